"""Count a corpus's features in two steps that executors can share, and give the commonest their rows.

Hashes are cut into ranges. A task counts its texts and hands on each range; another adds a range up.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wikivec.compiling import compiled, compiled_no_alloc
from wikivec.text.lexicon import HashSet
from wikivec.text.tokens import TokenLists
from wikivec.vectors.joint.dictionary import FeatureRows, chunks
from wikivec.vectors.joint.features import FEATURES_PER_BYTE, OTHER, FeatureTables, list_features, room_for
from wikivec.vectors.numeric.simd import prefetch_row

RANGE_BITS = 6
COUNTS = pa.schema({"range": pa.int32(), "counts": pa.large_binary()})  # the bytes of `Counts`
TOTALS = pa.schema({"features": pa.int64(), "commonest": pa.large_binary(), "units": pa.large_binary()})
FULLEST = 6_000_000  # features that a task holds before it hands them on
FEWEST_BUCKETS = 4096
# A corpus of n features gets ROWS_FACTOR · n^ROWS_POWER rows, as its common features grow by Heaps' law.
ROWS_FACTOR, ROWS_POWER = 0.2, 0.8
AHEAD = 12  # slots that are fetched before they are needed

# Rows of (hash, twice its count, plus 1 if it is a unit). As a hash table, a hash of 0 is a free slot.
Counts = NDArray[np.uint64]
_ONE, _TWO = np.uint64(1), np.uint64(2)


class CountedFeatures(NamedTuple):
    features: FeatureRows
    counts: NDArray[np.float64]  # of each row; for a bucket, that of one feature in it


class _Counter:
    def __init__(self) -> None:
        self.slots, self.size = np.zeros((1, 2), np.uint64), 0

    def make_room(self, more: int) -> None:
        if 3 * len(self.slots) < 4 * (self.size + more):
            counts = self.counts()
            self.slots, self.size = (
                np.zeros((1 << (4 * (self.size + more) // 3).bit_length(), 2), np.uint64),
                0,
            )
            self.add(counts)

    def add(self, counts: Counts) -> None:
        self.make_room(len(counts))
        self.size += _add_counts(self.slots, counts)

    def counts(self) -> Counts:
        return self.slots[self.slots[:, 0] != 0]


def count_features(features: FeatureRows, batches: Iterable[pa.Array]) -> Iterator[pa.RecordBatch]:
    """COUNTS, from list<string> arrays."""
    counter = _Counter()
    for tokens in batches:
        for run in chunks(tokens):
            counter.add(_list_counts(features.tables, TokenLists.of(tokens[run])))
            if counter.size >= FULLEST:
                yield from _by_range(counter.counts())
                counter = _Counter()
    yield from _by_range(counter.counts())


def add_up(batches: Iterable[pa.RecordBatch], rows: int) -> Iterator[pa.RecordBatch]:
    """TOTALS, from all the COUNTS of some ranges. Each range keeps its share of at most `rows` features."""
    counters: dict[int, _Counter] = defaultdict(_Counter)
    for batch in batches:
        for number, counts in zip(batch["range"].to_pylist(), batch["counts"].to_pylist(), strict=True):
            counters[number].add(_as_counts(counts))
    for counts in map(_Counter.counts, counters.values()):
        commonest, units = _commonest(counts, rows >> RANGE_BITS), counts[counts[:, 1] & _ONE != 0, 0]
        columns = [int((counts[:, 1] >> _ONE).sum())], [commonest.tobytes()], [units.tobytes()]
        yield pa.record_batch(list(columns), TOTALS)


def choose_rows(features: FeatureRows, totals: pa.Table, least: int, most: int) -> CountedFeatures:
    """From the TOTALS of all ranges: as many rows as the corpus repays, within these bounds."""
    total, counts = sum(totals["features"].to_pylist()), _as_counts(b"".join(totals["commonest"].to_pylist()))
    rows = min(most, max(least, 2 * FEWEST_BUCKETS, int(ROWS_FACTOR * total**ROWS_POWER)))
    buckets = max(FEWEST_BUCKETS, features.buckets, 1 << (rows // 3).bit_length() - 1)
    own = _commonest(counts, max(0, rows - buckets))
    own = own[own[:, 0].argsort()]
    if len(own) == len(counts):  # they will serve only new text
        buckets = max(FEWEST_BUCKETS, features.buckets)
    seen = HashSet.build(np.frombuffer(b"".join(totals["units"].to_pylist()), np.uint64))
    by_row = (own[:, 1] >> _ONE).astype(np.float64)
    return CountedFeatures(
        replace(features, own=HashSet.build(own[:, 0]), buckets=buckets, seen=seen),
        np.append(by_row, np.full(buckets, by_row.min(initial=total) / 2)),
    )


def _as_counts(data: bytes) -> Counts:
    return np.frombuffer(data, np.uint64).reshape(-1, 2).copy()


def _commonest(counts: Counts, size: int) -> Counts:
    """Equal counts go by their hashes' low bits, so that neither the ranges nor the tasks matter."""
    return counts[np.lexsort((counts[:, 0] << np.uint64(RANGE_BITS), ~counts[:, 1]))[:size]]


def _by_range(counts: Counts) -> Iterator[pa.RecordBatch]:
    ranges = (counts[:, 0] >> np.uint64(64 - RANGE_BITS)).astype(np.uint8)
    counts = counts[ranges.argsort(kind="stable")]
    runs = np.split(counts, np.bincount(ranges, minlength=1 << RANGE_BITS).cumsum()[:-1])
    yield pa.record_batch([range(len(runs)), [run.tobytes() for run in runs]], COUNTS)


@compiled
def _list_counts(tables: FeatureTables, lists: TokenLists) -> Counts:
    """Each feature of some texts, counted once for each time that it occurs."""
    found, bounds, total = room_for(lists), lists.tokens.bounds, 0
    counts = np.empty((FEATURES_PER_BYTE * (bounds[-1] - bounds[0]), 2), np.uint64)
    for text in range(len(lists.offsets) - 1):
        for at in range(list_features(tables, lists, text, found)[0]):
            counts[total, 0], counts[total, 1] = found.hashes[at], _TWO + np.uint64(found.roles[at] != OTHER)
            total += 1
    return counts[:total]


@compiled_no_alloc
def _add_counts(slots: Counts, counts: Counts) -> int:
    """Say how many were new."""
    mask, new = np.uint64(len(slots) - 1), 0
    for at in range(len(counts)):
        prefetch_row(slots, np.int64(counts[min(at + AHEAD, len(counts) - 1), 0] & mask))
        value, count = counts[at, 0], counts[at, 1]
        slot = value & mask
        while slots[slot, 0] != value and slots[slot, 0] != 0:
            slot = (slot + _ONE) & mask
        new += slots[slot, 0] == 0
        slots[slot, 0], slots[slot, 1] = value, (slots[slot, 1] + (count & ~_ONE)) | (count & _ONE)
    return new
