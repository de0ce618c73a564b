"""Titles and redirects by their spelling: in any script or case, and by the n-grams that they share."""

import re
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from wikivec.script.characters import Form, from_code_points, normal_form
from wikivec.store.keys import open_array
from wikivec.text.alphabet import BLANK, KIND, MARK, SILENT, Alphabet, Codes, lines
from wikivec.vectors.numeric.arrays import Rows, offsets_of
from wikivec.wiki.titles import TitleIndex

CHUNK_NAMES = 100_000
MOST_POSTINGS = 200_000  # read for one query; its commonest n-grams are passed over
TELLING_GRAMS = 4  # a name that holds so many of a long query's rarest n-grams is worth comparing
WIDE = 0x2E80  # from here up are Han characters and kana, of which two say as much as three letters

_EDGE = ord("\n")  # before and after each name
_ACCENTS = range(0x300, 0x370)
_BRACKET = re.compile(r"(?:(?<=.) |(?<=[^\x00-\x7f]))\([^()]+\)$")  # 苹果 (电影) and 苹果(电影), but not f(x)

Hashes = NDArray[np.uint32]


@dataclass(frozen=True)
class Postings:
    """Numbers filed under hashes. Hashes share buckets, so the caller checks what it gets."""

    offsets: NDArray[np.uint32]  # (buckets + 1,)
    numbers: NDArray[np.int32]

    @classmethod
    def build(cls, chunks: Sequence[tuple[Hashes, Rows]], buckets: int) -> Self:
        pairs = [(hashes % buckets).astype(np.int64) << 32 | numbers for hashes, numbers in chunks]
        entries = np.concatenate([np.empty(0, np.int64), *pairs])
        entries.sort()
        entries = entries[np.append(True, entries[1:] != entries[:-1])[: len(entries)]]
        sizes = np.bincount(entries >> 32, minlength=buckets)
        return cls(offsets_of(sizes).astype(np.uint32), entries.astype(np.int32))

    @classmethod
    def open(cls, folder: Path) -> Self:
        return cls(open_array(folder / "offsets.npy"), open_array(folder / "numbers.npy"))

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True)
        np.save(folder / "offsets.npy", self.offsets)
        np.save(folder / "numbers.npy", self.numbers)

    def get(self, value: int) -> NDArray[np.int32]:
        bucket = value % (len(self.offsets) - 1)
        return self.numbers[self.offsets[bucket] : self.offsets[bucket + 1]]


@dataclass(frozen=True)
class NameIndex:
    """Names are known by their places in `titles.names`. What was not stored is built on first use."""

    titles: TitleIndex
    alphabet: Alphabet  # the run's own, so that names agree with tokens
    postings: dict[str, Postings] = field(default_factory=dict)

    def save(self, folder: Path) -> None:
        self._keys.save(folder / "keys")
        self._grams.save(folder / "grams")

    def names(self, places: Rows | Sequence[int]) -> list[str]:
        strings = self.titles.names.strings
        return [strings[int(place)].as_py() for place in places]

    def keys(self, names: Sequence[str]) -> list[str]:
        """Names blind to script, case and width."""
        return _strings(self._fold(names, "NFKC"))

    def loose_keys(self, names: Sequence[str]) -> list[str]:
        """Names blind to accents and punctuation too."""
        return _strings(self._loosen(names))

    def namesakes(self, name: str) -> tuple[list[int], list[int]]:
        """The title rows that have a name with the key of `name`, and those that add a bracket to it."""
        (key,) = self.keys([name.encode(errors="replace").decode()])
        places = self._keys.get(_hash(key)).tolist() if key else []
        if without_bracket(key) != key:
            places += self._keys.get(zlib.crc32(key.encode())).tolist()
        found = list(zip(self.titles.name_rows[places].tolist(), self.keys(self.names(places)), strict=True))
        same = dict.fromkeys(row for row, other in found if other == key)
        bracketed = dict.fromkeys(row for row, other in found if without_bracket(other) == key)
        return list(same), [row for row in bracketed if row not in same]

    def sharing_grams(self, name: str, lost: int) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
        """The places that lack at most `lost` of the n-grams of `name`, and the share that each has."""
        lists = sorted(map(self._grams.get, set(self._gram_hashes([name])[0].tolist())), key=len)
        read = lists[: 1 + np.searchsorted(np.cumsum([len(each) for each in lists]), MOST_POSTINGS)]
        read = read[: lost + TELLING_GRAMS]
        places, counts = np.unique(np.concatenate([np.empty(0, np.int32), *read]), return_counts=True)
        is_near = counts >= len(read) - lost
        return places[is_near], counts[is_near] / max(1, len(read))

    def byte_lengths(self, places: Rows) -> Rows:
        offsets = np.frombuffer(self.titles.names.strings.buffers()[1], np.int64)
        return offsets[places + 1] - offsets[places]

    @property
    def _keys(self) -> Postings:
        return self._postings("keys", self._key_hashes)

    @property
    def _grams(self) -> Postings:
        return self._postings("grams", self._gram_hashes)

    def _postings(self, kind: str, hashes_of: Callable[[list[str]], tuple[Hashes, Rows]]) -> Postings:
        if kind not in self.postings:
            names, chunks = self.titles.names.strings, []
            for start in range(0, len(names), CHUNK_NAMES):
                hashes, owners = hashes_of(names[start : start + CHUNK_NAMES].to_pylist())
                chunks.append((hashes, (owners + start).astype(np.int32)))
            self.postings[kind] = Postings.build(chunks, buckets=len(names) + 65_537)
        return self.postings[kind]

    def _key_hashes(self, names: list[str]) -> tuple[Hashes, Rows]:
        return np.fromiter(map(_hash, self.keys(names)), np.uint32, len(names)), np.arange(len(names))

    def _gram_hashes(self, names: list[str]) -> tuple[Hashes, Rows]:
        """Pairs of wide characters and triples of others, edges included, and the name that has each."""
        loose = self._loosen(names)
        codes = np.concatenate([[_EDGE], loose[loose != BLANK], [_EDGE]], dtype=np.uint64, casting="unsafe")
        first, second, third = codes[:-2], codes[1:-1], codes[2:]
        is_triple = (first < WIDE) & (second < WIDE) & (second != _EDGE)
        grams = first << 42 | second << 21 | third * is_triple
        hashes = (grams * np.uint64(0x9E3779B97F4A7C15) >> 32).astype(np.uint32)
        kept = is_triple | (np.maximum(first, second) >= WIDE)
        return hashes[kept], (np.cumsum(first == _EDGE) - 1)[kept]

    def _fold(self, names: Sequence[str], form: Form) -> Codes:
        codes, offsets = lines([normal_form(form, name) for name in names])
        folded = self.alphabet.folding.take(codes)
        folded[offsets[1:] - 1] = _EDGE
        return folded[folded != SILENT]

    def _loosen(self, names: Sequence[str]) -> Codes:
        codes = self._fold(names, "NFKD")
        codes = codes[(codes < _ACCENTS.start) | (codes >= _ACCENTS.stop)]
        # A run with `segment.letters_only` takes digits for spaces.
        is_digit = (codes >= ord("0")) & (codes <= ord("9"))
        codes[(self.alphabet.kinds.take(codes) & KIND < MARK) & ~is_digit & (codes != _EDGE)] = BLANK
        return codes


def without_bracket(name: str) -> str:
    return _BRACKET.sub("", name) if name.endswith(")") else name


def _hash(key: str) -> int:
    return zlib.crc32(without_bracket(key).encode())


def _strings(codes: Codes) -> list[str]:
    names = from_code_points(codes).split(chr(_EDGE))[:-1]
    return [" ".join(name.split()) for name in names]
