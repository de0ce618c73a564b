"""Counting words, and choosing those that get a vector."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wikivec.errors import UsageError, WikivecError
from wikivec.store.keys import Keys
from wikivec.vectors.numeric.arrays import owners, token_offsets

COUNTS = pa.schema({"word": pa.string(), "count": pa.int64(), "doc_count": pa.int64()})

MIN_COUNT = 5
SMALL_VOCABULARY = 5000  # an unset min_count falls until it lets this many words in
HELD_ROWS = 2_000_000  # counts that a task holds before it merges them and hands them on


def count_words(batches: Iterable[pa.Array]) -> Iterator[pa.RecordBatch]:
    """COUNTS for arrays of token lists, in bounded memory. A word recurs only past HELD_ROWS."""
    held: list[pa.RecordBatch] = []
    for documents in batches:
        if sum(map(len, held)) > HELD_ROWS:
            yield from merge_counts(held)
            held = []
        held.append(_count(documents))
    yield from merge_counts(held)


def _count(documents: pa.Array) -> pa.RecordBatch:
    tokens = documents.flatten().dictionary_encode()
    size = len(tokens.dictionary)
    codes = tokens.indices.to_numpy()
    pairs = np.sort((owners(token_offsets(documents)) << 32) + codes)
    distinct = pairs[np.diff(pairs, prepend=-1) != 0] & 0xFFFFFFFF
    columns = [tokens.dictionary, np.bincount(codes, minlength=size), np.bincount(distinct, minlength=size)]
    return pa.record_batch(columns, schema=COUNTS)


def merge_counts(batches: Iterable[pa.RecordBatch]) -> list[pa.RecordBatch]:
    groups = pa.Table.from_batches(batches, COUNTS).group_by("word", use_threads=False)
    merged = groups.aggregate([("count", "sum"), ("doc_count", "sum")])
    return merged.select(["word", "count_sum", "doc_count_sum"]).rename_columns(COUNTS.names).to_batches()


@dataclass(frozen=True)
class Vocabulary:
    """Words from the commonest down; equal counts are in the order of their code points."""

    keys: Keys
    counts: NDArray[np.int64]
    doc_counts: NDArray[np.int64]
    min_count: int
    rare_words: int  # those left out
    rare_tokens: int

    @classmethod
    def choose(cls, scan: Callable[[], Iterable[pa.RecordBatch]], min_count: int | None) -> Self:
        """`scan` streams COUNTS with one row a word. The rare words are never all in memory."""
        words = tokens = commonest = 0
        at_least = np.zeros(MIN_COUNT, np.int64)  # words that occur at least 1, 2, ... times
        for batch in scan():
            counts = batch["count"].to_numpy()
            words, tokens = words + len(counts), tokens + int(counts.sum())
            commonest = counts.max(initial=commonest)
            at_least += (counts[:, None] > np.arange(MIN_COUNT)).sum(axis=0)
        if not words:
            raise WikivecError("No article has any words, so there is nothing to train on")
        min_count = min_count or max(1, int((at_least >= SMALL_VOCABULARY).sum()))
        if min_count > commonest:
            raise UsageError(
                f"train.min_count = {min_count} leaves no words: the commonest has a count of {commonest}"
            )
        kept = pa.Table.from_batches(batch.filter(pc.field("count") >= min_count) for batch in scan())
        kept = kept.sort_by([("count", "descending"), ("word", "ascending")])
        counts, doc_counts = kept["count"].to_numpy(), kept["doc_count"].to_numpy()
        rare = words - len(kept), tokens - int(counts.sum())
        return cls(Keys.build(kept["word"]), counts, doc_counts, min_count, *rare)

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def tokens(self) -> int:
        return int(self.counts.sum())
