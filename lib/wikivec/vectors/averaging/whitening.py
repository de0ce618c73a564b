"""Whitening within each partition: v(w) becomes v(w) · W_k, at unit length.

The words of one partition point much the same way. Whitening damps what they share, and so lets them differ.
Being linear but for the length, it is applied to whole blocks, and only the lengths are kept for each word.
"""

import numpy as np
from scipy.sparse import csr_array

from wikivec.threads import map_in_threads
from wikivec.vectors.numeric.arrays import Matrix, lengths, unit

VARIANCE_FLOOR = 0.1  # of the mean variance, so that noise is not blown up
SPAN = 8192  # words in one matrix product


def whitening(vectors: Matrix, power: float) -> Matrix:
    """(XᵀX + floor)^(−power / 2), up to a factor."""
    variances, axes = np.linalg.eigh((vectors.T @ vectors).astype(np.float64))
    if not variances.any():
        return np.eye(len(axes), dtype=np.float32)
    gains = (variances.clip(0) / variances.mean() + VARIANCE_FLOOR) ** (-power / 2)
    return (axes * gains @ axes.T).astype(np.float32)


def word_part(vectors: Matrix, extras: Matrix, rows: np.ndarray) -> Matrix:
    """v(w) of some words, with their further coordinate if there is one."""
    return np.column_stack([unit(vectors[rows]), extras[rows]]) if len(extras) else unit(vectors[rows])


def rescaled(memberships: csr_array, vectors: Matrix, extras: Matrix, matrices: Matrix) -> csr_array:
    """m_k(w) / |v(w) · W_k|."""
    by_partition = memberships.tocsc()

    def rescale(partition: int) -> None:
        first, end = by_partition.indptr[partition : partition + 2]
        for start in range(first, end, SPAN):
            span = slice(start, min(start + SPAN, end))
            whitened = word_part(vectors, extras, by_partition.indices[span]) @ matrices[partition]
            by_partition.data[span] /= lengths(whitened).clip(1e-6)

    map_in_threads(rescale, range(len(matrices)))
    return by_partition.tocsr()
