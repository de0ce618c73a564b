"""The titles of a wiki as a lexicon, in flat arrays that every process on a host maps once.

A *form* is a title, a redirect or a title less its bracket, as the alphabet folds it. Only its 64-bit hash is
kept: among three million forms, a look-up meets a false one about once in 10¹² times.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wikivec.store.keys import open_array
from wikivec.text.alphabet import BLANK, SILENT

Hashes = NDArray[np.uint64]

HASH_START = 0xCBF29CE484222325
HASH_FACTOR = 0x9E3779B97F4A7C15  # 2⁶⁴ over the golden ratio

# What is known of a form.
NAME = 1  # its shape or its links show that it is a name
PHRASE = 2  # it is common and hardly ever linked
CAPITALISED = 4  # the wiki spells it with a capital after its first letter


LONGEST_FORM = 255  # characters, as many as MediaWiki allows bytes
AS_WRITTEN = -1  # in place of a title's row: the form is its own token


def hash_key(folded: Iterable[int]) -> int:
    """The hash of folded code points, where a run of spaces counts as one, or as none at either end."""
    value, pending = HASH_START, False
    for code in folded:
        if code == BLANK:
            pending = value != HASH_START
        elif code != SILENT:
            for part in (BLANK, code) if pending else (code,):
                value = (value ^ part) * HASH_FACTOR % 2**64
                value ^= value >> 32
            pending = False
    return value


class HashSet(NamedTuple):
    """Sorted hashes, with a directory by their leading bits that leaves about two to compare."""

    hashes: Hashes
    starts: NDArray[np.int32]  # (buckets + 1,)

    @classmethod
    def build(cls, hashes: Hashes) -> Self:
        hashes = np.sort(hashes)
        hashes = np.append(hashes[:1], hashes[1:][hashes[1:] != hashes[:-1]])
        buckets = len(hashes) // 2 + 1
        sizes = np.bincount(((hashes >> 32) * np.uint64(buckets) >> 32).astype(np.int64), minlength=buckets)
        return cls(hashes, np.append(0, np.cumsum(sizes)).astype(np.int32))

    def place(self, value: int) -> int | None:
        place = int(self.hashes.searchsorted(np.uint64(value)))
        return place if place < len(self.hashes) and int(self.hashes[place]) == value else None


class Lexicon(NamedTuple):
    forms: HashSet
    aliases: HashSet  # a form's hash plus the row of a page that it names
    function_words: HashSet
    exact: HashSet  # unfolded titles that decide a token: AIDS beside Aids
    known_words: HashSet  # the segmenter's dictionary; a title may cut into any other word
    prefixes: NDArray[np.uint8]  # a bit for the hash of each prefix of a form: a trie without the nodes
    form_rows: NDArray[np.int32]  # the title whose token each form takes, or AS_WRITTEN
    form_traits: NDArray[np.uint8]
    exact_rows: NDArray[np.int32]
    page_ids: NDArray[np.int64]  # (titles,) ascending
    own_forms: Hashes  # (titles,) what an article calls its own subject; 0 for nothing

    @classmethod
    def open(cls, folder: Path) -> Self:
        def part(name: str, kind: type) -> HashSet | np.ndarray:
            if kind is HashSet:
                return HashSet(*(open_array(folder / f"{name}.{half}.npy") for half in HashSet._fields))
            return open_array(folder / f"{name}.npy")

        return cls._make(part(name, kind) for name, kind in cls.__annotations__.items())

    def read_only(self) -> Self:
        """As when mapped: numba would compile everything a second time for writable arrays."""
        for part in self:
            for array in part if isinstance(part, HashSet) else [part]:
                array.flags.writeable = False
        return self

    def save(self, folder: Path) -> None:
        for name, part in self._asdict().items():
            if isinstance(part, HashSet):
                for half, array in part._asdict().items():
                    np.save(folder / f"{name}.{half}.npy", array)
            else:
                np.save(folder / f"{name}.npy", part)
