"""Find a wiki's names in text.

A name is blind to script, width and letter case, except for whether it has any capital: that alone keeps
"US" from "us", and "Turkey" from "turkey". Only its hash is kept.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wikivec.compiling import compiled_no_alloc
from wikivec.store.keys import open_array
from wikivec.text.alphabet import BLANK, CAPITAL, KIND, LETTER, SILENT, Alphabet, Codes
from wikivec.text.cuts import JOINED, TextBatch, read_passage
from wikivec.text.lexicon import HASH_START, LONGEST_ENTRY, Hashes, HashSet, extend_hash
from wikivec.text.spans import Bytes, Offsets, find_each, hash_spans, mark_prefixes, scale, sum_spans
from wikivec.vectors.numeric.arrays import owners

_LINE_BREAK = ord("\n")
_FILTER_BITS = 4  # for each character of a name
_NO_WORDS = HashSet.build(np.empty(0, np.uint64))


class NameSpans(NamedTuple):
    """Names as spans of code points."""

    codes: Codes
    starts: Offsets
    ends: Offsets

    def hashes(self, alphabet: Alphabet) -> Hashes:
        """Each name's hash. Its last bit says whether the name has a capital."""
        capitals = sum_spans(alphabet.kinds.take(self.codes) & CAPITAL != 0, self.starts, self.ends) > 0
        return hash_spans(alphabet.folding.take(self.codes), self.starts, self.ends) >> 1 << 1 | capitals

    def are_names(self, alphabet: Alphabet) -> NDArray[np.bool_]:
        letters = sum_spans(alphabet.kinds.take(self.codes) & KIND >= LETTER, self.starts, self.ends)
        return (letters > 0) & (self.ends - self.starts <= LONGEST_ENTRY)


class _Growing(NamedTuple):
    """Spans that may yet become names."""

    starts: Offsets
    hashes: Hashes
    after_space: NDArray[np.bool_]
    capital: NDArray[np.bool_]


class NameMatcher(NamedTuple):
    names: HashSet  # a name is known by its place here
    prefixes: Bytes  # a bit for the hash of each prefix of a name

    @classmethod
    def build(cls, hashes: Hashes, spellings: list[NameSpans], alphabet: Alphabet) -> Self:
        characters = sum(int((spans.ends - spans.starts).sum()) for spans in spellings)
        prefixes = np.zeros(characters * _FILTER_BITS // 8 + 64, np.uint8)
        for spans in spellings:
            mark_prefixes(alphabet.folding.take(spans.codes), spans.starts, spans.ends, prefixes)
        prefixes.flags.writeable = False  # as when mapped, so that numba compiles once
        return cls(HashSet.build(hashes), prefixes)

    @classmethod
    def open(cls, folder: Path) -> Self:
        return cls(HashSet.open(folder, "names"), open_array(folder / "prefixes.npy"))

    def save(self, folder: Path) -> None:
        self.names.save(folder, "names")
        np.save(folder / "prefixes.npy", self.prefixes)

    def places(self, hashes: Hashes) -> Offsets:
        """The place of each name, or -1."""
        return find_each(self.names, hashes)

    def find(self, text: TextBatch) -> Offsets:
        """Every (start, end, name) that begins and ends where a word may, by start and then by end."""
        found = np.concatenate([np.empty((0, 3), np.int64), *map(np.column_stack, self._by_length(text))])
        return found[found[:, 0].argsort(kind="stable")]

    def count_texts(self, text: TextBatch, counts: NDArray[np.int32]) -> None:
        """Add to each name's count the texts that hold it."""
        texts = owners(text.offsets) << 32
        pairs = np.concatenate(
            [texts[:0], *(texts[starts] | names for starts, _, names in self._by_length(text))]
        )
        pairs.sort()
        np.add.at(counts, pairs[np.diff(pairs, prepend=-1) != 0] & 0xFFFFFFFF, np.int32(1))

    def _by_length(self, text: TextBatch) -> Iterator[tuple[Offsets, Offsets, Offsets]]:
        """All spans grow a character at a time, together, so that their waits for memory overlap."""
        starts = np.flatnonzero((text.cuts[:-1] != JOINED) & (text.folded != BLANK) & (text.folded != SILENT))
        size = len(starts)
        spans = _Growing(starts, np.full(size, HASH_START), np.zeros(size, bool), np.zeros(size, bool))
        ended, hashes = np.empty(size, np.int64), np.empty(size, np.uint64)
        for length in range(1, LONGEST_ENTRY + 1):
            size, count = _grow(text, self.prefixes, spans, size, length, ended, hashes)
            names = self.places(hashes[:count])
            known = np.flatnonzero(names >= 0)
            yield ended[known], ended[known] + length, names[known]
            if not size:
                return


def read_unsegmented(texts: Sequence[str], alphabet: Alphabet) -> TextBatch:
    """With no segmenter, which would take most of the time: a name may start at any Han character."""
    return read_passage(texts, alphabet, None, _NO_WORDS)


def leftmost_longest(starts: Offsets, ends: Offsets) -> NDArray[np.bool_]:
    """Which spans to keep so that none overlap. They are in the order that `NameMatcher.find` gives."""
    kept = np.zeros(len(starts), bool)
    _keep(np.ascontiguousarray(starts), np.ascontiguousarray(ends), kept)
    return kept


@compiled_no_alloc
def _keep(starts: Offsets, ends: Offsets, kept: NDArray[np.bool_]) -> None:
    free = 0
    for span in range(len(starts)):
        if starts[span] >= free and (span + 1 == len(starts) or starts[span + 1] != starts[span]):
            kept[span], free = True, ends[span]


@compiled_no_alloc
def _grow(
    text: TextBatch, prefixes: Bytes, spans: _Growing, size: int, length: int, ended: Offsets, hashes: Hashes
) -> tuple[int, int]:
    """Extend the first `size` spans to `length`. Count those that go on, and list those that may be names."""
    kept, count, one = 0, 0, np.uint64(1)
    for span in range(size):
        start = spans.starts[span]
        at = start + length - 1
        value, after_space = extend_hash(spans.hashes[span], spans.after_space[span], text.folded[at])
        capital = spans.capital[span] | (text.kinds[at] & CAPITAL != 0)
        bit = scale(value, 8 * len(prefixes))
        goes_on = (prefixes[bit >> 3] >> (bit & 7) & 1 == 1) & (text.codes[at] != _LINE_BREAK)
        spans.starts[kept], spans.hashes[kept] = start, value
        spans.after_space[kept], spans.capital[kept] = after_space, capital
        ended[count], hashes[count] = start, value >> one << one | np.uint64(capital)
        kept += goes_on
        count += goes_on & (not after_space) & (text.cuts[at + 1] != JOINED)
    return kept, count
