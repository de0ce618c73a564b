"""A linear map from a document's blocks to a short vector.

Being linear, it gives the same result as adding up reduced word-topic vectors, with no table of those.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray

from wikivec.compiling import compiled
from wikivec.vectors.averaging.blocks import Blocks
from wikivec.vectors.numeric.arrays import Matrix


@dataclass(frozen=True)
class Projection:
    """Partition k's block is multiplied by axes[starts[k]:starts[k + 1]], and added to their columns."""

    axes: Matrix  # (axes, width)
    columns: NDArray[np.int32]  # (axes,)
    starts: NDArray[np.int64]  # (k + 1,)
    dim: int

    @classmethod
    def build(cls, matrices: Sequence[np.ndarray], columns: Sequence[np.ndarray], dim: int) -> Self:
        """From each partition's (width, n) matrix and the n columns that its result is added to."""
        return cls(
            np.ascontiguousarray(np.hstack(matrices).T, np.float32),
            np.concatenate(columns).astype(np.int32),
            np.cumsum([0, *map(len, columns)]),
            dim,
        )

    @classmethod
    def side_by_side(cls, matrices: Sequence[np.ndarray]) -> Self:
        """Give each partition columns of its own."""
        ends = np.cumsum([matrix.shape[1] for matrix in matrices])
        return cls.build(matrices, np.split(np.arange(ends[-1]), ends[:-1]), int(ends[-1]))

    def after(self, matrices: Matrix) -> Self:
        """The same map, preceded by a (width, width) matrix on each partition's block."""
        own = np.split(self.axes, self.starts[1:-1])
        return replace(
            self, axes=np.vstack([axes @ matrix.T for axes, matrix in zip(own, matrices, strict=True)])
        )

    def apply(self, blocks: Blocks) -> Matrix:
        reduced = np.zeros((len(blocks.starts) - 1, self.dim), np.float32)
        documents = blocks.documents
        for partition, own in blocks.by_partition():
            span = slice(self.starts[partition], self.starts[partition + 1])
            _scatter(reduced, documents[own], self.columns[span], blocks.values[own] @ self.axes[span].T)
        return reduced


@compiled
def _scatter(target: Matrix, rows: NDArray[np.intp], columns: NDArray[np.int32], values: Matrix) -> None:
    for row in range(len(rows)):
        line = target[rows[row]]
        for column in range(len(columns)):
            line[np.uint32(columns[column])] += values[row, column]


# From a (words, width) sample of each partition's word-topic vectors, a projection to so many dimensions.
Reducer = Callable[[Sequence[Matrix], int, np.random.Generator], Projection]
