"""Damage each file of a run in turn, keeping its size, and use the model. Give it a copy.

Each call must give the sound model's answer, or a WikivecError. Anything else fails the script. Only damage
to a matrix with a row for each key may change an answer, and then only one that shows or ranks such rows.
"""

import argparse
import faulthandler
import gc
import sys
import traceback
import warnings
from collections import Counter
from contextlib import suppress
from pathlib import Path

import numpy as np

import wikivec
from wikivec import compiling
from wikivec.model.loading import integrity
from wikivec.model.loading.run_files import TABLES

TEXT = "数学是研究数量、结构的学科。線性代數和微积分 it's 3.14 Linux 艾萨克·牛顿"


def damaged(content, rng):
    """A few bits, or a run of bytes, in the header, at the end or anywhere."""
    data = np.frombuffer(content, np.uint8).copy()
    start, end = [(0, 128), (max(0, len(data) - 256), len(data)), (0, len(data)), (0, len(data))][
        rng.integers(4)
    ]
    places = rng.integers(start, min(end, len(data)), rng.choice([1, 1, 4, 64]))
    if rng.random() < 0.5:
        data[places] ^= np.uint8(1) << rng.integers(8, size=len(places), dtype=np.uint8)
    else:
        data[places[0] :][: rng.choice([4, 8, 4096])] = rng.choice([0, 0x7F, 0x80, 0xFF])
    return data.tobytes()


def has_tokens(call):
    return lambda model: call(model) if model.artifacts.has_table("tokens") else None


# Each call, with the folders whose large matrices it takes on trust.
CALLS = {
    "encode": (lambda model: model.encode([TEXT]).tolist(), ()),
    "search": (lambda model: model.search(["数学", "线形代数", TEXT]), ("index",)),
    "words": (lambda model: model.similar("数学", among="words"), ("words", "index")),
    "titles": (lambda model: model.similar("数学"), ("title_vectors", "index")),
    "text": (lambda model: model.similar(text=TEXT, among="titles"), ("title_vectors", "index")),
    "members": (lambda model: [model.members(name) for name in model.categories("代数")], ()),
    "category": (lambda model: model.category(model.categories("代数")[0]).tolist(), ("title_vectors",)),
    "pages": (lambda model: model.pages("數學"), ()),
    "exact": (has_tokens(lambda model: model.similar("数学", among="articles", exact=True)), ()),
    "explain": (has_tokens(lambda model: model.explain("数学", "代数")), ()),
    "link": (lambda model: model.link(TEXT), ("title_vectors",)),
}


def answers(folder):
    """Of the calls that are not refused."""
    found = {}
    with suppress(wikivec.WikivecError):
        model = wikivec.load(folder)
        for name, (call, _) in CALLS.items():
            with suppress(wikivec.WikivecError):
                found[name] = call(model)
    return found


def outcome(path, found, sound):
    changed = [name for name, answer in found.items() if answer != sound[name]]
    is_by_key = path.name in ("vectors.npy", "codes.npy")
    if wrong := [name for name in changed if not (is_by_key and {*CALLS[name][1]} & {*path.parts[-3:]})]:
        raise AssertionError(f"other answers from {wrong}")
    return "single vectors changed" if changed else "refused" if len(found) < len(sound) else "the same"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a copy of the demo's run, or of a model folder")
    parser.add_argument("--rounds", type=int, default=20, help="tries for each file")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    faulthandler.enable()
    warnings.simplefilter("ignore")
    compiling.INTERPRETED_CHARACTERS = 0  # plain Python checks its bounds
    integrity.LARGE_BYTES = 0  # as if every matrix were too large to hash
    folder, rng, outcomes = options.folder, np.random.default_rng(options.seed), Counter()
    roots = [folder / name for name in ("model", *TABLES)] if (folder / "model").exists() else [folder]
    files = sorted(
        path for root in roots for path in root.rglob("[!.]*") if path.is_file() and path.stat().st_size
    )
    sound = answers(folder)
    assert sound.keys() == CALLS.keys(), f"the sound model answers only {[*sound]}"
    for path in files * options.rounds:
        content = path.read_bytes()
        path.unlink()
        path.write_bytes(damaged(content, rng))
        try:
            outcomes[outcome(path, answers(folder), sound)] += 1
        except Exception as error:
            outcomes["failed"] += 1
            print(path, repr(error)[:200], traceback.extract_tb(error.__traceback__)[-1], file=sys.stderr)
        finally:
            path.unlink()
            path.write_bytes(content)
            gc.collect(1)
    print(dict(outcomes))
    sys.exit(bool(outcomes["failed"]))


if __name__ == "__main__":
    main()
