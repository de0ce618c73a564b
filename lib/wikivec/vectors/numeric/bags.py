"""Texts as bags: each distinct row once, weighed by how often and how early it occurs."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wikivec.compiling import compiled_no_alloc
from wikivec.vectors.numeric.arrays import Matrix, Rows

LEAD_TOKENS = 30  # a word first met this far in has half the lead's bonus


class Bags(NamedTuple):
    offsets: NDArray[np.int64]  # (texts + 1,)
    rows: NDArray[np.int32]  # in the order met
    counts: Matrix
    firsts: NDArray[np.int64]  # where in the input each was first met

    @classmethod
    def of(cls, offsets: Rows, rows: NDArray[np.int32], known_rows: int) -> Self:
        """For texts that start at `offsets` in `rows`."""
        starts = np.zeros(len(offsets), np.int64)
        arrays: list[np.ndarray] = [np.zeros(len(rows), kind) for kind in (np.int32, np.float32, np.int64)]
        _count(offsets, rows, np.zeros(known_rows, np.int32), starts, *arrays)
        return cls(starts, *(array[: starts[-1]] for array in arrays))

    def weights(self, counts: str) -> Matrix:
        """For `documents.counts`."""
        return 1 + np.log(self.counts) if counts == "log" else self.counts

    def lead_weights(self, lead: float | Matrix, positions: Rows) -> Matrix:
        """For `documents.lead`, one or for each text. `positions` holds each input's place in its text."""
        leads = np.broadcast_to(np.float32(lead), len(self.offsets) - 1).repeat(np.diff(self.offsets))
        return 1 + leads * LEAD_TOKENS / (LEAD_TOKENS + positions[self.firsts].astype(np.float32))


@compiled_no_alloc
def _count(
    offsets: Rows, rows: Rows, ends: Rows, starts: Rows, distinct: Rows, counts: Matrix, firsts: Rows
) -> None:
    """One pass, and no sort: `ends` holds the place just past each row's latest entry."""
    size = 0
    for text in range(len(offsets) - 1):
        for at in range(offsets[text], offsets[text + 1]):
            row = rows[at]
            if ends[row] <= starts[text]:
                distinct[size] = row
                firsts[size] = at
                size += 1
                ends[row] = size
            counts[ends[row] - 1] += 1
        starts[text + 1] = size
