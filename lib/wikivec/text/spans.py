"""Compiled work on spans of code points: hashing them, looking them up and writing them as tokens."""

from typing import Any

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from wikivec.compiling import compiled, compiled_no_alloc, inlined
from wikivec.text.alphabet import Codes
from wikivec.text.lexicon import HALF, HASH_START, Hashes, HashSet, extend_hash, hash_span, mix

Offsets = NDArray[np.int64]
Bytes = NDArray[np.uint8]

_AHEAD = 256  # hashes looked up together

for _function in (mix, extend_hash, hash_span):
    register_jitable(_nrt=False)(_function)


@compiled
def scale(value: Any, size: int) -> int:
    """A hash's place among `size` buckets."""
    return np.int64(((value >> HALF) * np.uint64(size)) >> HALF)  # type: ignore[return-value]


@inlined
def find(table: HashSet, value: Any) -> int:
    """The place of a hash in a set, or -1."""
    bucket = scale(value, len(table.starts) - 1)
    found = -1
    for place in range(table.starts[bucket], table.starts[bucket + 1]):
        if table.hashes[place] == value:
            found = place
    return found


def find_each(table: HashSet, values: Hashes) -> Offsets:
    places = np.empty(len(values), np.int64)
    fill_places(table, values, places)
    return places


@compiled_no_alloc
def fill_places(table: HashSet, values: Hashes, places: NDArray[np.integer]) -> None:
    """`find` for many hashes."""
    for first in range(0, len(values), _AHEAD):
        last = min(first + _AHEAD, len(values))
        for item in range(first, last):  # with no branch, this loop fetches many buckets at once
            place = table.starts[scale(values[item], len(table.starts) - 1)]
            is_first = place < len(table.hashes) and table.hashes[place] == values[item]
            places[item] = place if is_first else -1
        for item in range(first, last):
            if places[item] < 0:
                places[item] = find(table, values[item])


@compiled
def hash_spans(folded: Codes, starts: Offsets, ends: Offsets) -> Hashes:
    hashes = np.empty(len(starts), np.uint64)
    for span in range(len(starts)):
        hashes[span] = hash_span(folded, starts[span], ends[span])
    return hashes


@compiled
def sum_spans(flags: NDArray[np.bool_], starts: Offsets, ends: Offsets) -> NDArray[np.int32]:
    sums = np.zeros(len(starts), np.int32)
    for span in range(len(starts)):
        for at in range(starts[span], ends[span]):
            sums[span] += flags[at]
    return sums


@compiled
def mark_prefixes(folded: Codes, starts: Offsets, ends: Offsets, bits: Bytes) -> None:
    """Set the bit of every prefix of every span."""
    for span in range(len(starts)):
        value, after_space = HASH_START, False
        for at in range(starts[span], ends[span]):
            value, after_space = extend_hash(value, after_space, folded[at])
            bit = scale(value, 8 * len(bits))
            bits[bit >> 3] |= 1 << (bit & 7)
