"""A corpus as the trainer reads it: a vocabulary, and documents as runs of word ids."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wikivec.store.keys import Keys

PASSAGE = 10_000  # a longer document is trained on in pieces of at most this many words

COUNTS = pa.schema([("word", pa.string()), ("count", pa.int64()), ("doc_count", pa.int64())])


def count_words(documents: pa.Array) -> pa.Table:
    """The COUNTS of the words in an array of token lists."""
    tokens = documents.flatten().dictionary_encode()
    size = len(tokens.dictionary)
    codes = tokens.indices.to_numpy()
    pairs = np.sort(np.repeat(np.arange(len(documents)) * size, _lengths(documents)) + codes)
    distinct = pairs[np.diff(pairs, prepend=-1) != 0] % max(size, 1)
    columns = [tokens.dictionary, np.bincount(codes, minlength=size), np.bincount(distinct, minlength=size)]
    return pa.table(columns, schema=COUNTS)


def merge_counts(tables: Iterable[pa.Table]) -> pa.Table:
    sums = [("count", "sum"), ("doc_count", "sum")]
    merged = pa.concat_tables(tables).group_by("word", use_threads=False).aggregate(sums)
    return merged.select(["word", "count_sum", "doc_count_sum"]).rename_columns(COUNTS.names)


@dataclass(frozen=True)
class Vocabulary:
    """Words from the commonest down."""

    keys: Keys
    counts: NDArray[np.int64]
    doc_counts: NDArray[np.int64]

    @classmethod
    def of(cls, counts: pa.Table, min_count: int) -> Self:
        kept = counts.filter(pc.field("count") >= min_count)
        kept = kept.sort_by([("count", "descending"), ("word", "ascending")])
        return cls(Keys.build(kept["word"]), kept["count"].to_numpy(), kept["doc_count"].to_numpy())

    def __len__(self) -> int:
        return len(self.keys)


def to_ids(documents: pa.Array, keys: Keys) -> pa.LargeListArray:
    """Token lists as lists of rows of `keys`, less the unknown words."""
    ids = keys.rows(documents.flatten())
    known = np.flatnonzero(ids >= 0)
    offsets = known.searchsorted(_offsets(_lengths(documents)))
    return pa.LargeListArray.from_arrays(offsets, ids[known])


@dataclass(frozen=True)
class Corpus:
    ids: NDArray[np.int32]  # every document, end to end; read-only
    spans: NDArray[np.int64]  # (documents, 2) the start and end of each in ids

    @classmethod
    def of(cls, documents: pa.Array) -> Self:
        """Hold an array of id lists in memory."""
        offsets = _offsets(_lengths(documents))
        return cls(documents.flatten().to_numpy(), np.column_stack([offsets[:-1], offsets[1:]]))

    def passages(self) -> NDArray[np.int64]:
        """The spans, with long documents cut evenly and empty ones left out."""
        starts, lengths = self.spans[:, 0], self.spans[:, 1] - self.spans[:, 0]
        pieces = -(-lengths // PASSAGE)
        document = np.repeat(np.arange(len(pieces)), pieces)
        piece = np.arange(len(document)) - _offsets(pieces)[document]
        cuts = lengths[document, None] * (piece[:, None] + [0, 1]) // pieces[document, None]
        return starts[document, None] + cuts


def _lengths(lists: pa.Array) -> NDArray[np.int64]:
    return pc.list_value_length(lists).fill_null(0).to_numpy().astype(np.int64)


def _offsets(lengths: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.concatenate([[0], np.cumsum(lengths)])
