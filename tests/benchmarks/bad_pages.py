"""CPU time on pages that repeat a piece of markup: does it grow faster than their size?

Every piece and pair of pieces from the property tests is tried at two sizes, and the slowest again at 2 MiB.
"""

import runpy
import time
from itertools import product
from pathlib import Path

TESTS = runpy.run_path(str(Path(__file__).parents[1] / "wiki" / "wikitext" / "test_bad_pages.py"))
SMALL, LARGE, FULL = 1 << 11, 1 << 14, 1 << 21  # bytes


def seconds(piece, size):
    wikitext = piece * (size // len(piece.encode()))
    start = time.process_time()
    TESTS["ZH"].clean("青河", wikitext)
    return time.process_time() - start


def growth(piece, rounds=1):
    """Time per byte on the large page, over that on the small one: 1 if linear, 8 if quadratic."""
    small, large = (min(seconds(piece, size) for _ in range(rounds)) / size for size in (SMALL, LARGE))
    return large / small, large


def main():
    pieces = {a + b for a, b in product(["", *TESTS["TOKENS"]], TESTS["TOKENS"])}
    measured = {piece: growth(piece) for piece in pieces}
    suspects = sorted(pieces, key=lambda piece: -measured[piece][0])[:50]
    worst, piece = max((growth(piece, 5)[0], piece) for piece in suspects)
    print(f"{len(pieces):,} pieces; time per byte grows {worst:.1f} times at most, with {piece!r}")
    for piece in ["{{", "[[", *sorted(pieces, key=lambda piece: -measured[piece][1])[:4]]:
        print(f"2 MiB of {piece!r}: {seconds(piece, FULL):.2f} s")


if __name__ == "__main__":
    main()
