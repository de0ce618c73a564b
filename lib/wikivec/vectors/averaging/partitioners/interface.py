"""What a partitioner is given and must define, and the repair of a partition that has died."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from wikivec.config.documents import PartitionSettings
from wikivec.vectors.numeric.arrays import Matrix, unit

Arrays = dict[str, np.ndarray]

SAME_DIRECTION = 0.9999  # the cosine at which two partitions have collapsed into one


@dataclass(frozen=True)
class Points:
    """A batch of word vectors."""

    vectors: Matrix

    @cached_property
    def mean(self) -> NDArray[np.float64]:
        return self.vectors.mean(axis=0, dtype=np.float64)

    @cached_property
    def centred(self) -> Matrix:
        """Offsets from the mean. Word vectors share much of their length, which would swamp float32 sums."""
        return self.vectors - self.mean.astype(np.float32)

    @cached_property
    def scatter(self) -> NDArray[np.float64]:
        """XᵀX, which is the same in every iteration."""
        return self.centred.T @ self.centred + len(self.vectors) * np.outer(self.mean, self.mean)


class Partitioner(Protocol):
    """The functions of a module in `wikivec.vectors.averaging.partitioners`."""

    def start(self, points: Points, settings: PartitionSettings, rng: np.random.Generator) -> Arrays:
        """First parameters, with `centres` of shape (k, dim) among them."""

    def statistics(self, parameters: Arrays, points: Points) -> Arrays:
        """Sums over words for `update`, with `score` among them, which a better fit raises."""

    def update(self, parameters: Arrays, statistics: Arrays, rng: np.random.Generator) -> Arrays:
        """Better parameters."""

    def weights(self, parameters: Arrays, points: Points) -> Matrix:
        """Each word's weight in each partition, of shape (words, k)."""


def revive(centres: np.ndarray, mass: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Centres and masses in which each empty or duplicate partition has taken half of the heaviest one."""
    empty = mass < 0.5
    directions = unit(centres) * ~empty[:, None]
    dead = empty | np.tril(directions @ directions.T > SAME_DIRECTION, -1).any(axis=1)
    centres, mass = centres.copy(), np.where(dead, 0.0, mass)
    for partition in np.flatnonzero(dead):
        heaviest = mass.argmax()
        step = 0.05 * np.linalg.norm(centres[heaviest]) * unit(rng.normal(size=(1, centres.shape[1])))[0]
        centres[partition] = centres[heaviest] + step
        centres[heaviest] -= step
        mass[partition] = mass[heaviest] = mass[heaviest] / 2
    return centres, mass
