"""Row-wise arithmetic. A row of zeros stands for a missing vector."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
Rows = NDArray[np.integer]


def lengths(vectors: Matrix) -> Matrix:
    return np.sqrt(np.einsum("...d,...d->...", vectors, vectors))


def ratio(numerators: np.ndarray, denominators: np.ndarray) -> Matrix:
    """A quotient that is 0 where the denominator is."""
    return (numerators / np.where(denominators == 0, np.inf, denominators).astype(np.float32)).astype(
        np.float32, copy=False
    )


def unit(vectors: np.ndarray) -> Matrix:
    return ratio(vectors, lengths(vectors)[..., None])


def present(vectors: Matrix) -> NDArray[np.bool_]:
    return np.asarray(vectors.any(axis=-1))


def gather(vectors: np.ndarray, rows: Rows) -> np.ndarray:
    """The given rows, with zeros for -1."""
    found = vectors[rows]
    found[rows < 0] = 0
    return found


def centre(vectors: Matrix, mean: Matrix) -> Matrix:
    return (vectors - mean) * present(vectors)[..., None]


def owners(offsets: Rows) -> Rows:
    """The run that each item belongs to, for runs that start at `offsets`."""
    return np.repeat(np.arange(len(offsets) - 1), np.diff(offsets))


def offsets_of(sizes: Rows) -> NDArray[np.int64]:
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def token_offsets(tokens: pa.Array) -> NDArray[np.int64]:
    """Where each document starts in `tokens.flatten()`, and where the last one ends."""
    return offsets_of(tokens.value_lengths().fill_null(0).to_numpy())


def select_runs(offsets: Rows, runs: Rows) -> tuple[Rows, Rows]:
    """The items of the chosen runs, and the offsets of those runs among them."""
    sizes = offsets[runs + 1] - offsets[runs]
    chosen = offsets_of(sizes)
    return np.arange(chosen[-1]) + np.repeat(offsets[runs] - chosen[:-1], sizes), chosen


def weighted_sums(vectors: Matrix, rows: Rows, weights: np.ndarray, offsets: Rows) -> Matrix:
    """For each run, the sum of weights[i] * vectors[rows[i]], with no copy of the rows."""
    from scipy.sparse import csr_array  # slow to import, and lookups do without it

    shape = (len(offsets) - 1, len(vectors))
    return csr_array((weights.astype(np.float32), rows, offsets), shape=shape) @ vectors
