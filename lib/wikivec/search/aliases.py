"""`model/aliases`: each name of a page by a hash of its letters, so any part of a query can be looked up.

Beside titles and redirects, these are the names that leads give, and the same with digits and in pinyin.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wikivec.inputs.batching import batched
from wikivec.script.characters import code_points
from wikivec.script.chinese import is_chinese
from wikivec.search.names import CHUNK_NAMES, WIDE, NameIndex, without_bracket
from wikivec.search.numerals import with_digits
from wikivec.search.pinyin import Readings, read_characters, spell_out
from wikivec.store.keys import open_array
from wikivec.text.alphabet import BLANK, Codes
from wikivec.text.lexicon import Hashes
from wikivec.vectors.numeric.arrays import Rows, offsets_of

MOST_SHARING = 20  # pages that one name from a lead may have; more, and it is a label such as `born`
MOST_PLACES = 48  # in a query, at which a name may start or end

_TABLES = ("names", "lead_names", "digits", "pinyin")
_FACTOR = 0x9E3779B97F4A7C15
_INVERSE = pow(_FACTOR, -1, 1 << 64)
_FIRST_JAMO, _FIRST_VOWEL, _LAST_JAMO = 0x1100, 0x1160, 0x11FF  # loose keys spell Hangul in these


class HashTable(NamedTuple):
    hashes: Hashes  # ascending
    values: NDArray[np.int32]

    @classmethod
    def build(cls, chunks: Sequence[tuple[Hashes, Rows]]) -> Self:
        hashes, values = map(
            np.concatenate, zip((np.empty(0, np.uint64), np.empty(0, int)), *chunks, strict=True)
        )
        order = np.argsort(values, kind="stable")
        order = order[np.argsort(hashes[order], kind="stable")]
        hashes, values = hashes[order], values[order].astype(np.int32)
        is_new = np.append(True, (hashes[1:] != hashes[:-1]) | (values[1:] != values[:-1]))[: len(hashes)]
        return cls(hashes[is_new & (hashes != 0)], values[is_new & (hashes != 0)])

    def get(self, hashes: Hashes) -> list[tuple[int, int]]:
        """The place of each hash that is here among those given, with each of its values."""
        if not len(self.hashes):
            return []
        starts = self.hashes.searchsorted(hashes)
        known = np.flatnonzero(self.hashes.take(starts, mode="clip") == hashes)
        spans = zip(
            known.tolist(), starts[known], self.hashes.searchsorted(hashes[known], "right"), strict=True
        )
        return [(at, value) for at, start, end in spans for value in self.values[start:end].tolist()]


@dataclass(frozen=True)
class Aliases:
    """Keys are `NameIndex.loose_keys`, and their spaces do not count."""

    names: HashTable  # to title rows: titles and redirects, with and without a bracket
    lead_names: HashTable  # to title rows
    digits: HashTable  # to title rows: names of both kinds, where they have other numerals
    pinyin: HashTable  # to places in `titles.names`
    readings: Readings  # empty outside Chinese

    @classmethod
    def build(cls, index: NameIndex, lead_names: Iterable[tuple[int, str]]) -> Self:
        """`lead_names` each follow their page's row."""
        titles = index.titles
        readings = read_characters() if is_chinese(titles.site.language) else np.empty(0, np.uint8)
        chunks: dict[str, list[tuple[Hashes, Rows]]] = {name: [] for name in _TABLES}

        def add(table: str, written: Sequence[str], rows: Rows) -> tuple[Codes, Rows]:
            keys = index.loose_keys(written)
            changed = {at: other for at, key in enumerate(keys) if (other := with_digits(key)) != key}
            chunks["digits"].append((_hash_each(*_letters([*changed.values()])), rows[[*changed]]))
            chunks[table].append((_hash_each(*(letters := _letters(keys))), rows))
            return letters

        for start in range(0, len(titles.names), CHUNK_NAMES):
            whole = titles.names.strings[start : start + CHUNK_NAMES].to_pylist()
            bare, rows = [*map(without_bracket, whole)], titles.name_rows[start : start + CHUNK_NAMES]
            longer = [at for at, name in enumerate(whole) if name != bare[at]]
            add("names", [whole[at] for at in longer], rows[longer])
            for letters, bounds, places in spell_out(readings, *add("names", bare, rows)):
                chunks["pinyin"].append((_hash_each(letters, bounds), start + places))
        for some in batched(lead_names, lambda _: 1, CHUNK_NAMES):
            add("lead_names", [name for _, name in some], np.array([row for row, _ in some]))
        names, leads, digits, pinyin = map(HashTable.build, chunks.values())
        return cls(names, _without_labels(leads), digits, pinyin, readings)

    @classmethod
    def open(cls, folder: Path) -> Self:
        names, leads, digits, pinyin = (
            HashTable(*(open_array(folder / f"{name}.{half}.npy") for half in HashTable._fields))
            for name in _TABLES
        )
        return cls(names, leads, digits, pinyin, open_array(folder / "readings.npy"))

    def save(self, folder: Path) -> None:
        np.save(folder / "readings.npy", self.readings)
        for name in _TABLES:
            for half, array in getattr(self, name)._asdict().items():
                np.save(folder / f"{name}.{half}.npy", array)

    def in_leads(self, key: str) -> list[int]:
        """The rows of the pages whose leads give this name."""
        return _values(self.lead_names, key)

    def with_other_numerals(self, key: str) -> list[int]:
        """The rows of the pages that have this name but for how its numbers are written."""
        plain = with_digits(key)
        return _values(self.digits, plain) + (_values(self.names, plain) if plain != key else [])

    def read_as(self, key: str) -> list[int]:
        """The places of the names that have this pinyin, which may spell ü as v."""
        return _values(self.pinyin, key.replace("v", "u"))

    def homophones(self, key: str) -> list[int]:
        """The places of the names that may be read as this one."""
        ways = spell_out(self.readings, *_letters([key]))
        return [
            place for letters, bounds, _ in ways for _, place in self.pinyin.get(_hash_each(letters, bounds))
        ]

    def within(self, key: str) -> list[tuple[int, int, int]]:
        """Each name of several characters that a query holds: its page's row, its start and its end."""
        codes = code_points(f" {key} ")
        before, after = codes[:-1][codes[1:] != BLANK], codes[1:][codes[1:] != BLANK]
        is_wide = (np.maximum(before, after) >= WIDE) | ((after >= _FIRST_JAMO) & (after < _FIRST_VOWEL))
        edges = np.append(np.flatnonzero((before == BLANK) | is_wide), len(after))[:MOST_PLACES]
        first, last = np.nonzero(edges[:, None] + 1 < edges)
        is_syllable = (
            (last == first + 1) & (after[edges[first]] >= _FIRST_JAMO) & (after[edges[first]] <= _LAST_JAMO)
        )
        starts, ends = edges[first[~is_syllable]], edges[last[~is_syllable]]
        hashes = _hash_spans(after, starts, ends)
        found = self.names.get(hashes) + self.lead_names.get(hashes)
        return [(row, int(starts[at]), int(ends[at])) for at, row in found]


def _values(table: HashTable, key: str) -> list[int]:
    value = 0
    for letter in reversed(key.replace(" ", "")):  # as `_hash_spans`, which takes far longer for one key
        value = (value + ord(letter)) * _FACTOR % (1 << 64)
    return [found for _, found in table.get(np.array([value], np.uint64))]


def _without_labels(table: HashTable) -> HashTable:
    _, counts = np.unique(table.hashes, return_counts=True)
    kept = np.repeat(counts <= MOST_SHARING, counts)
    return HashTable(table.hashes[kept], table.values[kept])


def _letters(keys: Sequence[str]) -> tuple[Codes, Rows]:
    keys = [key.replace(" ", "") for key in keys]
    return code_points("".join(keys)), offsets_of(np.fromiter(map(len, keys), np.int64, len(keys)))


def _hash_each(codes: Codes, offsets: Rows) -> Hashes:
    return _hash_spans(codes, offsets[:-1], offsets[1:])


def _hash_spans(codes: Codes, starts: Rows, ends: Rows) -> Hashes:
    """A polynomial in each span's letters, from running sums. It is 0 for no letters."""
    sums, inverses = np.zeros(len(codes) + 1, np.uint64), np.full(len(codes) + 1, _INVERSE, np.uint64)
    np.cumsum(np.full(len(codes), _FACTOR, np.uint64).cumprod() * codes, out=sums[1:])
    inverses[0] = 1
    return (sums[ends] - sums[starts]) * inverses.cumprod()[starts]
