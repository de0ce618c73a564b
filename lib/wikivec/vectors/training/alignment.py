"""Aligning with an earlier word space, so that vectors compare from month to month.

Rotation matches the dimensions but leaves each training's own noise, about a fifth of a vector's variance.
Keeping a share of the old direction averages that noise out.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from wikivec.config.train import TrainSettings
from wikivec.errors import UsageError
from wikivec.vectors.numeric.arrays import Matrix, unit
from wikivec.vectors.training.vocabulary import Vocabulary
from wikivec.vectors.words.space import WordSpace

ROTATION_WORDS = 30_000  # the commonest shared words, whose vectors are the surest, decide the rotation
BLOCK = 8192  # rows handled at a time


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
    shares: Matrix  # (rows, 1) of its old direction that each word keeps

    @classmethod
    def of(cls, vocabulary: Vocabulary, settings: TrainSettings, previous: WordSpace) -> Self:
        if previous.dim != settings.dim:
            raise UsageError(
                f"The `previous` run's word vectors have {previous.dim} dimensions, and these would have "
                f"{settings.dim}: set train.dim = {previous.dim}, or unset `previous`"
            )
        found = previous.keys.rows(vocabulary.keys.strings)
        rows = np.flatnonzero(found >= 0)
        if not len(rows):
            raise UsageError("The `previous` run shares no word with this one: is it of another wiki?")
        # A word that has become commoner is better known now, and keeps less.
        evidence = np.minimum(previous.counts[found[rows]] / vocabulary.counts[rows], 1)
        return cls(previous, rows, found[rows], (settings.inertia * evidence).astype(np.float32)[:, None])

    def rotate(self, vectors: Matrix) -> None:
        """Turn `vectors` in place onto the earlier space. Their lengths and mutual angles stay."""
        rotation = procrustes(*self._pairs(vectors, slice(ROTATION_WORDS)))
        for start in range(0, len(vectors), BLOCK):
            vectors[start : start + BLOCK] @= rotation

    def blend(self, vectors: Matrix) -> None:
        """Turn each shared word's rotated vector, in place, part of the way to its old one. Lengths stay."""
        for start in range(0, len(self.rows), BLOCK):
            part = slice(start, start + BLOCK)
            new, old = self._pairs(vectors, part)
            lengths = np.linalg.norm(vectors[self.rows[part]], axis=1, keepdims=True)
            vectors[self.rows[part]] = lengths * unit(new + self.shares[part] * (old - new))

    def median_cosine(self, vectors: Matrix) -> float:
        """Between the old and new vectors of shared words, taken evenly from common to rare."""
        new, old = self._pairs(vectors, slice(None, None, len(self.rows) // BLOCK + 1))
        return float(np.median(np.vecdot(new, old)))

    def _pairs(self, vectors: Matrix, part: slice) -> tuple[Matrix, Matrix]:
        return unit(vectors[self.rows[part]]), unit(self.previous.vectors[self.previous_rows[part]])
