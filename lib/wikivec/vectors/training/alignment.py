"""Keeping the axes of an earlier word space, so that vectors compare from month to month."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from wikivec.errors import UsageError
from wikivec.store.keys import Keys
from wikivec.vectors.words import WordSpace

ANCHORS = 30_000  # the commonest shared words, whose vectors are the surest, decide the rotation
BLOCK = 8192  # rows handled at a time

Matrix = NDArray[np.float32]


def procrustes(source: Matrix, target: Matrix) -> Matrix:
    """The orthogonal R that brings source · R nearest to target (Schönemann 1966)."""
    left, _, right = np.linalg.svd((source.T @ target).astype(np.float64))
    return (left @ right).astype(np.float32)


@dataclass(frozen=True)
class Alignment:
    """The words that a new vocabulary shares with an earlier space."""

    previous: WordSpace
    rows: NDArray[np.intp]  # in the new vocabulary, ascending
    previous_rows: NDArray[np.int32]

    @classmethod
    def of(cls, keys: Keys, dim: int, previous: WordSpace) -> Self:
        if previous.dim != dim:
            raise UsageError(
                f"The `previous` run's word vectors have {previous.dim} dimensions, and these would have "
                f"{dim}: set train.dim = {previous.dim}, or unset `previous`"
            )
        found = previous.keys.rows(keys.strings)
        rows = np.flatnonzero(found >= 0)
        if not len(rows):
            raise UsageError("The `previous` run shares no word with this one: is it of another wiki?")
        return cls(previous, rows, found[rows])

    def rotate(self, vectors: Matrix) -> None:
        """Turn `vectors` in place onto the earlier axes. Their lengths and mutual angles stay."""
        rotation = procrustes(*self._pairs(vectors, slice(ANCHORS)))
        for start in range(0, len(vectors), BLOCK):
            vectors[start : start + BLOCK] @= rotation

    def median_cosine(self, vectors: Matrix) -> float:
        """Between the old and new vectors of shared words, taken evenly from common to rare."""
        new, old = self._pairs(vectors, slice(None, None, len(self.rows) // BLOCK + 1))
        return float(np.median(np.vecdot(new, old)))

    def _pairs(self, vectors: Matrix, part: slice) -> tuple[Matrix, Matrix]:
        return _unit(vectors[self.rows[part]]), _unit(self.previous.vectors[self.previous_rows[part]])


def _unit(vectors: Matrix) -> Matrix:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-30)
