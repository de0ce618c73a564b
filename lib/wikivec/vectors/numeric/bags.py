"""Texts as bags: each distinct row once, weighed by how often and how early it occurs."""

from typing import Any, NamedTuple, Self

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from wikivec.compiling import compiled, subroutine
from wikivec.vectors.numeric.arrays import Matrix, Rows

LEAD_TOKENS = 30  # a word first met this far in has half the lead's bonus


class Bags(NamedTuple):
    offsets: NDArray[np.int64]  # (texts + 1,)
    rows: NDArray[np.int32]  # in the order met
    counts: Matrix
    firsts: NDArray[np.int64]  # where in the input each was first met

    @classmethod
    def of(cls, offsets: Rows, rows: NDArray[np.int32]) -> Self:
        """For texts that start at `offsets` in `rows`."""
        return cls.of_spans(np.column_stack([offsets[:-1], offsets[1:]]), rows)

    @classmethod
    def of_spans(cls, spans: Rows, rows: NDArray[np.int32]) -> Self:
        """For texts that are each a (start, end) in `rows`."""
        sizes = spans[:, 1] - spans[:, 0]
        offsets, *arrays = _fill_each(spans, rows, sizes.sum(), sizes.max(initial=0))
        return cls(offsets, *(array[: offsets[-1]] for array in arrays))

    def weights(self, counts: str) -> Matrix:
        """For `documents.counts`."""
        return 1 + np.log(self.counts) if counts == "log" else self.counts

    def lead_weights(self, lead: float, positions: Rows) -> Matrix:
        """For `documents.lead`. `positions` holds each input's place in its text."""
        return lead_weight(np.float32(lead), LEAD_TOKENS, positions[self.firsts].astype(np.float32))


@register_jitable
def lead_weight(lead: Any, reach: float, position: Any) -> Any:
    return 1 + lead * reach / (reach + position)


@compiled
def empty_bags(texts: int, size: int, longest: int) -> tuple[Bags, NDArray[np.int32]]:
    """Room for texts of `size` rows together, and the slots that `fill_bag` needs for the longest."""
    arrays = np.empty(size, np.int32), np.empty(size, np.float32), np.empty(size, np.int64)
    return Bags(np.zeros(texts + 1, np.int64), *arrays), np.empty(4 * longest + 1, np.int32)


@subroutine
def fill_bag(bags: Bags, text: int, rows: Rows, start: int, end: int, slots: Rows) -> None:
    """Make rows[start:end] the bag of a text, through a hash table that stays in the cache."""
    room = 1
    while room < 2 * (end - start):
        room *= 2
    for each in range(room):
        slots[each] = -1
    size = bags.offsets[text]
    for at in range(start, end):
        row = rows[at]
        slot: Any = (np.int64(row) * 0x9E3779B1 >> 16) & (room - 1)
        while slots[slot] >= 0 and bags.rows[slots[slot]] != row:
            slot = (slot + 1) & (room - 1)
        if slots[slot] < 0:
            slots[slot], bags.rows[size], bags.counts[size], bags.firsts[size] = size, row, 0, at
            size += 1
        bags.counts[slots[slot]] += 1
    bags.offsets[text + 1] = size


@compiled
def _fill_each(spans: Rows, rows: Rows, size: int, longest: int) -> Bags:
    bags, slots = empty_bags(len(spans), size, longest)
    for text in range(len(spans)):
        fill_bag(bags, text, rows, spans[text, 0], spans[text, 1], slots)
    return bags
