"""Arrays as binary values, for temporary tables: Spark converts and stores a list one item at a time."""

import numpy as np
import pyarrow as pa
from numpy.typing import DTypeLike

from wikivec.vectors.numeric.arrays import Rows


def to_binary(values: np.ndarray, offsets: Rows | None = None) -> pa.Array:
    """One value for each row of a matrix, or for each run of `values` that `offsets` cuts."""
    if offsets is None:
        offsets = np.arange(len(values) + 1) * values.shape[1]
    buffers = (offsets.astype(np.int64) * values.itemsize, np.ascontiguousarray(values).reshape(-1))
    return pa.Array.from_buffers(pa.large_binary(), len(offsets) - 1, [None, *map(pa.py_buffer, buffers)])


def from_binary(column: pa.Array, dtype: DTypeLike) -> tuple[np.ndarray, Rows]:
    """The inverse of `to_binary`: all the numbers, and the offsets of each value's run."""
    _, bounds, data = column.cast(pa.large_binary()).buffers()
    offsets = np.frombuffer(bounds, np.int64)[column.offset :][: len(column) + 1]
    values = np.frombuffer(data or b"", np.uint8)[offsets[0] : offsets[-1]].view(dtype)
    return values, (offsets - offsets[0]) // values.itemsize
