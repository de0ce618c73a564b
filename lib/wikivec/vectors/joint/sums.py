"""Weighted sums of a quantised table's rows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wikivec.compiling import compiled_no_alloc, inlined
from wikivec.vectors.numeric.arrays import Matrix, Rows
from wikivec.vectors.numeric.quantised import Quantised
from wikivec.vectors.numeric.simd import prefetch_row

SCALE_BYTES = 4
AHEAD = 8  # rows that are fetched before they are needed
FEW_ROWS = 2000  # NumPy adds up so many in a few milliseconds, so a first query need not wait for a compiler


def add_rows(sums: Matrix, table: Quantised, offsets: Rows, rows: Rows, weights: Matrix) -> None:
    """Add weights[i] · table[rows[i]] to the sum of the run between two offsets that i is in."""
    if len(rows) <= FEW_ROWS:
        vectors = table[rows]
        for total, start, end in zip(sums, offsets[:-1], offsets[1:], strict=True):
            total += np.einsum("r,rd->d", weights[start:end], vectors[start:end])
    else:
        _sum_packed(table.packed, table.bits, offsets, rows, weights, sums)


@compiled_no_alloc
def _sum_packed(
    packed: NDArray[np.uint8], bits: int, offsets: Rows, rows: Rows, weights: Matrix, sums: Matrix
) -> None:
    """A row is its scale and then its levels. With 4 bits, the low halves of its bytes are the first half."""
    middle, width = np.float32((2**bits - 1) / 2), packed.shape[1] - SCALE_BYTES
    mask = np.uint8(2**bits - 1)
    for text in range(len(sums)):
        low, high, end = sums[text, :width], sums[text, width:], offsets[text + 1]
        for at in range(offsets[text], end, 4):  # four rows for each load and store of the sum: twice as fast
            a, wa = _row(packed, rows, weights, at, end)
            b, wb = _row(packed, rows, weights, at + 1, end)
            c, wc = _row(packed, rows, weights, at + 2, end)
            d, wd = _row(packed, rows, weights, at + 3, end)
            offset = middle * (wa + wb + wc + wd)
            for i in range(len(low)):
                first = wa * _level(a[i] & mask) + wb * _level(b[i] & mask) - offset
                low[i] += first + wc * _level(c[i] & mask) + wd * _level(d[i] & mask)
            for i in range(len(high)):
                first = wa * _level(a[i] >> 4) + wb * _level(b[i] >> 4) - offset
                high[i] += first + wc * _level(c[i] >> 4) + wd * _level(d[i] >> 4)


@inlined
def _row(packed: NDArray[np.uint8], rows: Rows, weights: Matrix, at: int, end: int) -> tuple[np.ndarray, Any]:
    """An entry's levels and their factor, which is 0 past the end."""
    prefetch_row(packed, rows[min(at + AHEAD, len(rows) - 1)])
    row, weight = packed[rows[min(at, end - 1)]], weights[at] if at < end else np.float32(0)
    return row[SCALE_BYTES:], weight * row[:SCALE_BYTES].view(np.float32)[0]


@inlined
def _level(value: Any) -> np.float32:
    return np.float32(np.uint8(value))  # numba would widen to 64 bits first
