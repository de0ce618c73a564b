"""The words inside a joined token, so that joining a title never loses them."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wikivec.vectors.numeric.arrays import Matrix, Rows, offsets_of, owners, ratio, select_runs, token_offsets
from wikivec.vectors.words.units import IDEOGRAPH, SPACED, Units, distinct_tokens, places_in_runs

LONGEST_PART = 8  # units
SHORTEST_NAME = 3  # Han characters; a known word with fewer has no subwords worth counting

# The row of each string in a vocabulary, or -1: `Keys.rows`.
Lookup = Callable[[pa.Array], NDArray[np.int32]]


class KnownWords(NamedTuple):
    """The known words of some texts, one after another."""

    offsets: Rows  # (texts + 1,)
    rows: NDArray[np.int32]
    positions: Rows  # within its text, of the token that each word came from
    known: Matrix  # (texts,) the share of a text's tokens that was known; a token may be known in part


def known_words(tokens: pa.Array, lookup: Lookup, *, subwords: bool = True, names: bool = True) -> KnownWords:
    """The rows of a list<string> array.

    With `subwords`, an unknown token counts as the longest known words in it, from the left.
    With `names` too, a known name is followed by its words, so that a part of it still meets it.
    """
    distinct, places = distinct_tokens(tokens)
    own = lookup(distinct)
    sources, rows, shares = np.flatnonzero(own >= 0), own[own >= 0], (own >= 0).astype(np.float32)
    if subwords:
        split = np.arange(len(own)) if names else np.flatnonzero(own < 0)
        wholes, subword_rows, covered = _subwords(Units.of(distinct.take(split)), own[split] >= 0, lookup)
        shares[split] = np.maximum(shares[split], covered)
        sources, rows = np.append(sources, split[wholes]), np.append(rows, subword_rows)
    order = np.argsort(sources, kind="stable")
    items, starts = select_runs(offsets_of(np.bincount(sources, minlength=len(own))), places)
    offsets = token_offsets(tokens)
    return KnownWords(
        starts[offsets],
        rows[order][items],
        np.repeat(places_in_runs(offsets), np.diff(starts)),
        mean_by_text(shares[places], offsets),
    )


def mean_by_text(values: np.ndarray, offsets: Rows) -> Matrix:
    """The mean of a number for each token, and 0 for a text with none."""
    return ratio(np.bincount(owners(offsets), values, len(offsets) - 1), np.diff(offsets))


def _subwords(units: Units, is_known: NDArray[np.bool_], lookup: Lookup) -> tuple[Rows, Rows, Matrix]:
    """Each subword's token and row, and the share of each token's units that its subwords cover."""

    def count(weights: np.ndarray | None) -> np.ndarray:
        return np.bincount(units.tokens, weights, len(is_known))

    sizes = count(None)
    is_name = (count(units.kinds == IDEOGRAPH) >= SHORTEST_NAME) | (count(units.kinds == SPACED) > 0)
    is_split = ~is_known | (is_name & (sizes > 1))
    bounds = offsets_of(sizes)
    lengths, rows = _longest_words(units, np.flatnonzero(is_split[units.tokens]), bounds, is_known, lookup)

    is_subword, at = np.zeros(len(rows), bool), bounds[:-1][is_split & (sizes > 0)]
    while len(at):
        is_subword[at] = rows[at] >= 0
        following = at + lengths[at]
        at = following[following < bounds[units.tokens[at] + 1]]
    return units.tokens[is_subword], rows[is_subword], ratio(count(is_subword * lengths), sizes)


def _longest_words(
    units: Units, first: Rows, bounds: Rows, is_known: NDArray[np.bool_], lookup: Lookup
) -> tuple[Rows, NDArray[np.int32]]:
    """The units and row of the longest word that starts at each of `first`; with none, 1 and -1."""
    lengths, rows = np.ones(len(units.tokens), np.int64), np.full(len(units.tokens), -1, np.int32)
    counts = np.minimum(bounds[units.tokens[first] + 1] - first, LONGEST_PART)
    first, sizes = np.repeat(first, counts), places_in_runs(offsets_of(counts)) + 1
    token, last = units.tokens[first], first + sizes - 1
    is_trivial = (sizes == np.diff(bounds)[token]) | (units.ends[last] - units.starts[first] == 1)
    tried = np.flatnonzero(~(is_known[token] & is_trivial))
    found = lookup(pa.array(units.strings(first[tried], last[tried]), pa.large_string()))
    hits, found = tried[found >= 0], found[found >= 0]
    is_longest = np.diff(first[hits], append=-1) != 0
    hits = hits[is_longest]
    lengths[first[hits]], rows[first[hits]] = sizes[hits], found[is_longest]
    return lengths, rows
