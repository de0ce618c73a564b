"""Add rows of one matrix to rows of another, where either is far larger than the cache."""

import numpy as np
from numpy.typing import NDArray

from wikivec.compiling import compiled_no_alloc
from wikivec.vectors.numeric.arrays import Matrix, Rows
from wikivec.vectors.numeric.simd import prefetch_row

AHEAD = 8  # rows that are on their way from memory


@compiled_no_alloc
def add_rows(target: Matrix, to: Rows, source: Matrix, rows: Rows, weights: NDArray[np.float32]) -> None:
    """target[to[i]] += weights[i] · source[rows[i]], for each i in turn."""
    for item in range(len(rows)):
        coming = min(item + AHEAD, len(rows) - 1)
        prefetch_row(source, rows[coming])
        prefetch_row(target, to[coming])
        total, vector, weight = target[to[item]], source[rows[item]], weights[item]
        for column in range(len(vector)):
            total[column] += weight * vector[column]
