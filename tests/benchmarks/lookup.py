"""Time what a reader of a finished run waits for. The last line printed is JSON, in seconds.

Run it twice: the first run also reads the files from disk.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import wikivec

REPEATS = 3


def timed(work):
    started = time.perf_counter()
    work()
    return round(time.perf_counter() - started, 3)


def warm(work):
    work()
    return statistics.median(timed(work) for _ in range(REPEATS))


def python(*arguments):
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", help="a finished run folder")
    parser.add_argument("title", help="one of its titles")
    parser.add_argument("--tables", action="store_true", help="also search the articles and write a report")
    options = parser.parse_args()
    run, title = options.run, options.title
    model = wikivec.load(run)

    def misspell():
        with suppress(KeyError):
            model.similar(f"{title}qzx")

    first_lookup = "import sys, wikivec; wikivec.load(sys.argv[1]).title(sys.argv[2])"
    seconds = {
        "start Python, load and look up": warm(lambda: python("-c", first_lookup, run, title)),
        "similar among titles": warm(lambda: model.similar(title)),
        "similar among words": warm(lambda: model.similar(title, among="words")),
        "suggestions": warm(misspell),
        "wikivec similar": warm(lambda: python("-m", "wikivec", "similar", run, title)),
    }
    if options.tables:
        seconds["similar among articles"] = timed(lambda: model.similar(title, among="articles"))
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "report.html")
            seconds["wikivec report"] = timed(lambda: python("-m", "wikivec", "report", run, "--out", page))
    print(json.dumps({"words": len(model.parts.words.keys), "articles": len(model.parts.index), **seconds}))


if __name__ == "__main__":
    main()
