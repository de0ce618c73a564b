"""What a text is made of, as 64-bit hashes. Stored tables depend on every detail here.

A token gives its units (characters, or words in a spaced script), each pair of neighbouring characters, the
prefixes of its words, and itself. A hash depends on the letters alone, so 北京 is the same feature as a
token, inside 北京大学, and where the segmenter cut between its two characters. A short word is its own
prefix too, or it would weigh less than a long one.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wikivec.compiling import compiled_no_alloc
from wikivec.inputs.batching import even_runs
from wikivec.text.lexicon import Hashes
from wikivec.vectors.numeric.arrays import Rows, offsets_of, token_offsets
from wikivec.vectors.words.units import SPACED, Units, distinct_tokens, places_in_runs

PREFIXES = (3, 4)  # letters; a prefix is the same feature as the word that it spells
CHUNK_TOKENS = 500_000
TEXT_TOKENS = 20  # as much memory as a text's vector takes


class Spelling(NamedTuple):
    """The features of some tokens, each taken alone."""

    offsets: Rows  # (tokens + 1,) into the hashes
    hashes: Hashes
    wholes: Hashes  # (tokens,) the feature that is the token itself; 0 for one with no unit
    firsts: Hashes  # (tokens,) its first unit if that is a character, or else 0
    lasts: Hashes
    units: Hashes  # (units,)
    stems: Hashes  # (units,) its longest prefix if it has that, or else itself
    unit_offsets: Rows  # (tokens + 1,)

    @classmethod
    def of(cls, tokens: pa.Array) -> Self:
        units = Units.of(tokens)
        sizes = units.ends - units.starts
        starts = offsets_of(sizes)
        letters = np.repeat(units.starts, sizes) + places_in_runs(starts)
        sums = _running_hashes(units.codes[letters].astype(np.uint64), starts)
        own, *prefixes = (
            sums[starts[:-1] + np.minimum(sizes, size)] - sums[starts[:-1]] for size in (sizes, *PREFIXES)
        )
        counts = np.bincount(units.tokens, minlength=len(tokens))
        bounds = offsets_of(counts)
        wholes = np.diff(_running_hashes(own, bounds)[bounds])
        wholes[counts == 1] = own[bounds[:-1][counts == 1]]

        is_word = units.kinds == SPACED
        characters = np.append(own * ~is_word, np.uint64(0))  # the 0 is for a token with no unit
        firsts, lasts = (characters[np.where(counts > 0, at, -1)] for at in (bounds[:-1], bounds[1:] - 1))
        paired = np.flatnonzero(
            (characters[:-2] != 0) & (characters[1:-1] != 0) & (np.diff(units.tokens) == 0)
        )
        kinds = [
            (units.tokens, own),
            (units.tokens[paired], _pair(own, paired, own, paired + 1)),
            *((units.tokens[is_word], prefix[is_word]) for prefix in prefixes),
            (np.flatnonzero(counts > 1), wholes[counts > 1]),
        ]
        sources, hashes = map(np.concatenate, zip(*kinds, strict=True))
        offsets = offsets_of(np.bincount(sources, minlength=len(tokens)))
        return cls(
            offsets, hashes[sources.argsort(kind="stable")], wholes, firsts, lasts, own, prefixes[-1], bounds
        )


class Items(NamedTuple):
    """Each feature of some texts, in the order of their tokens."""

    offsets: NDArray[np.int64]  # (texts + 1,)
    rows: NDArray[np.int32]
    positions: NDArray[np.int32]  # of its token in its text


@dataclass(frozen=True)
class TextFeatures:
    """The features of some texts. Each distinct token is spelt once."""

    spelling: Spelling
    places: NDArray[np.int32]  # (tokens,) among the distinct ones
    token_offsets: NDArray[np.int64]  # (texts + 1,)
    meets: NDArray[np.bool_]  # (tokens,) whether a pair of characters reaches across to the next token
    hashes: Hashes  # those of the spelling, then those pairs

    @classmethod
    def of(cls, tokens: pa.Array, stop_words: pa.Array) -> Self:
        """From a list<string> array."""
        distinct, places = distinct_tokens(tokens)
        if len(stop_words):
            distinct = pc.if_else(pc.is_in(distinct, stop_words), "", distinct)
        spelling, offsets = Spelling.of(distinct), token_offsets(tokens)
        follows = np.append((spelling.firsts != 0)[places], False)
        follows[offsets] = False
        meets = (spelling.lasts != 0)[places] & follows[1:]
        before = np.flatnonzero(meets)
        pairs = _pair(spelling.lasts, places[before], spelling.firsts, places[before + 1])
        return cls(spelling, places, offsets, meets, np.append(spelling.hashes, pairs))

    @property
    def sizes(self) -> Rows:
        """The tokens in each text."""
        return np.diff(self.token_offsets)

    @property
    def counts(self) -> Rows:
        """How many items each of `hashes` stands for."""
        spelt = np.diff(self.spelling.offsets)
        counts = np.bincount(self.places, minlength=len(spelt)).repeat(spelt)
        return np.append(counts, np.ones(len(self.hashes) - len(counts), np.int64))

    def items(self, rows: NDArray[np.int32]) -> Items:
        """From the row of each of `hashes`."""
        size = self.counts.sum()
        items = Items(np.zeros_like(self.token_offsets), np.empty(size, np.int32), np.empty(size, np.int32))
        _list_items(self.token_offsets, self.places, self.meets, self.spelling.offsets, rows, items)
        return items


@compiled_no_alloc
def _list_items(
    offsets: Rows, places: Rows, meets: NDArray[np.bool_], spelt: Rows, rows: Rows, items: Items
) -> None:
    size, pair = 0, spelt[-1]
    for text in range(len(offsets) - 1):
        for token in range(offsets[text], offsets[text + 1]):
            for at in range(spelt[places[token]], spelt[places[token] + 1]):
                items.rows[size], items.positions[size] = rows[at], token - offsets[text]
                size += 1
            if meets[token]:
                items.rows[size], items.positions[size] = rows[pair], token - offsets[text]
                size, pair = size + 1, pair + 1
        items.offsets[text + 1] = size


def chunks(tokens: pa.Array) -> list[slice]:
    """Runs of texts that are small enough to work on at once; always at least one."""
    return even_runs(np.diff(token_offsets(tokens)) + TEXT_TOKENS, CHUNK_TOKENS)


def _mix(values: Hashes, positions: Rows | int) -> Hashes:
    """SplitMix64's output at each position of the stream that each value seeds."""
    steps = np.full(len(values), positions).view(np.uint64) + np.uint64(1)
    mixed = values + steps * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed = (mixed ^ mixed >> np.uint64(shift)) * np.uint64(factor)
    return mixed ^ mixed >> np.uint64(31)


def _running_hashes(values: Hashes, offsets: Rows) -> Hashes:
    """Sums whose difference between a run's start and a later place is the hash of the values between."""
    return np.append(np.uint64(0), _mix(values, places_in_runs(offsets)).cumsum())


def _pair(firsts: Hashes, of_first: Rows, seconds: Hashes, of_second: Rows) -> Hashes:
    """The hash of each two characters, as of a token of those two."""
    return _mix(firsts, 0)[of_first] + _mix(seconds, 1)[of_second]
