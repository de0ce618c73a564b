"""From the schools dump to vectors, beside Wikipedia2Vec. The last line is JSON.

Both train 300 dimensions with a window of 5 and 5 negatives. wikivec runs all its stages and five epochs.
Wikipedia2Vec's preparation is timed once and its training for one epoch, which is then counted five times.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

import joblib
from measuring import DATA, WIKIVEC, Measure, comparison, measure

EPOCHS = 5


def wikipedia2vec(python, dump, work):
    """The measures of its preparation and of one epoch."""
    db, words, links, mentions = (work / name for name in ("db", "words", "links", "mentions"))
    steps = [
        ["build-dump-db", dump, db],
        ["build-dictionary", db, words],
        ["build-link-graph", db, words, links],
        ["build-mention-db", db, words, mentions],
        [
            *("train-embedding", db, words, work / "model", "--link-graph", links, "--mention-db", mentions),
            *("--dim-size", 300, "--window", 5, "--negative", 5, "--iteration", 1),
        ],
    ]
    program = [python, "-c", "from wikipedia2vec.cli import cli; cli()"]
    *preparation, epoch = (
        measure([*program, *step, "--pool-size", joblib.cpu_count()], work / "log") for step in steps
    )
    return preparation, epoch


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--peer-python", default=sys.executable, help="where Wikipedia2Vec is installed")
    options = parser.parse_args()
    dump = options.data / "rebuilt/enwiki-schools-2007.xml.bz2"
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        ours = measure([*WIKIVEC, "run", dump, "--out", work / "run"], work / "log")
        print((work / "log").read_text(), flush=True)
        preparation, epoch = wikipedia2vec(options.peer_python, dump, work)
    preparing = sum(step.seconds for step in preparation)
    theirs = Measure(preparing + EPOCHS * epoch.seconds, max(step.peak_mb for step in [*preparation, epoch]))
    note = f"the peer: {preparing:.0f} s of preparation and {EPOCHS} × one epoch of {epoch.seconds:.0f} s"
    print(json.dumps([comparison("schools dump to vectors", "Wikipedia2Vec", ours, theirs, note)]))


if __name__ == "__main__":
    main()
