"""Damage each file of a run in turn, keeping its size, and use the model. Give it a copy.

Each try must end in answers or in a WikivecError. Anything else, a crash above all, fails the script.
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
from wikivec.model.lookup import UnknownKeyError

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


def use(folder):
    model = wikivec.load(folder)
    calls = [
        lambda: model.encode([TEXT]),
        lambda: model.search(["数学", "线形代数", TEXT]),
        lambda: [model.similar("数学", among=among) for among in ("words", "titles")],
        lambda: model.similar(text=TEXT, among="titles"),
        lambda: [(model.members(name), model.category(name)) for name in model.categories("代数")],
        lambda: model.pages("數學"),
    ]
    if model.artifacts.has_table("tokens"):
        calls += [
            lambda: model.similar("数学", among="articles", exact=True),
            lambda: model.explain("数学", "代数"),
        ]
    if model.artifacts.has("anchors"):
        calls.append(lambda: model.link(TEXT))
    for call in calls:
        with suppress(UnknownKeyError):
            call()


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
    use(folder)
    for path in files * options.rounds:
        content = path.read_bytes()
        path.unlink()
        path.write_bytes(damaged(content, rng))
        try:
            use(folder)
            outcomes["answered"] += 1
        except wikivec.WikivecError:
            outcomes["refused"] += 1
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
