"""Compiled work on spans of code points: hashing them, looking them up and writing them as tokens."""

from typing import Any

import numpy as np
import pyarrow as pa
from numba.extending import register_jitable
from numpy.typing import NDArray

from wikivec.compiling import compiled, compiled_no_alloc, inlined
from wikivec.text.alphabet import BLANK, SILENT, Codes
from wikivec.text.lexicon import HALF, HASH_START, Hashes, HashSet, extend_hash, hash_span, mix

Offsets = NDArray[np.int64]
Bytes = NDArray[np.uint8]

_UNDERSCORE = ord("_")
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
    _find_each(table, values, places)
    return places


@compiled_no_alloc
def _find_each(table: HashSet, values: Hashes, places: Offsets) -> None:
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


@compiled
def _write(spelt: Codes, tokens: Offsets, title_offsets: Offsets, titles: Bytes) -> tuple[Offsets, Bytes]:
    room = 0
    for token in range(len(tokens)):
        start, end, row = tokens[token, 0], tokens[token, 1], tokens[token, 2]
        room += 4 * (end - start) if row < 0 else title_offsets[row + 1] - title_offsets[row]
    offsets, out, size = np.zeros(len(tokens) + 1, np.int64), np.empty(room, np.uint8), 0
    for token in range(len(tokens)):
        start, end, row = tokens[token, 0], tokens[token, 1], tokens[token, 2]
        if row >= 0:
            for at in range(title_offsets[row], title_offsets[row + 1]):
                out[size] = titles[at]
                size += 1
        else:
            pending = False
            for at in range(start, end):
                if spelt[at] == BLANK:
                    pending = size > offsets[token]
                elif spelt[at] != SILENT:
                    size = _put(out, _put(out, size, _UNDERSCORE) if pending else size, np.int64(spelt[at]))
                    pending = False
        offsets[token + 1] = size
    return offsets, out[:size]


@inlined
def _put(out: Bytes, size: int, code: Any) -> int:
    """Append a character as UTF-8, and return the new size."""
    more = int(code >= 0x80) + int(code >= 0x800) + int(code >= 0x10000)  # continuation bytes
    out[size] = (0xFF80 >> more) & 0xFF | code >> 6 * more if more else code
    for byte in range(1, more + 1):
        out[size + byte] = 0x80 | (code >> 6 * (more - byte)) & 0x3F
    return size + more + 1


def spell_tokens(spelt: Codes, tokens: Offsets, title_tokens: pa.LargeStringArray) -> pa.Array:
    """Each (start, end, row) as the token of that title, or with row -1 as `Alphabet.spell` of its span."""
    _, title_offsets, titles = (memoryview(part or b"").toreadonly() for part in title_tokens.buffers())
    offsets, out = _write(
        spelt, tokens, np.frombuffer(title_offsets, np.int64), np.frombuffer(titles, np.uint8)
    )
    return pa.LargeStringArray.from_buffers(len(tokens), pa.py_buffer(offsets), pa.py_buffer(out))
