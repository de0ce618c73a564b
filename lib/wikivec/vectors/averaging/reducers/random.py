"""Random projection: each partition is rotated at random and added into its own random set of columns.

Products within a partition are kept exactly, and those between partitions are noise of the same size as a
dense Gaussian matrix leaves, for width / dim of its arithmetic and storage.
"""

from collections.abc import Sequence

import numpy as np

from wikivec.vectors.averaging.projection import Projection
from wikivec.vectors.numeric.arrays import Matrix


def fit(samples: Sequence[Matrix], dim: int, rng: np.random.Generator) -> Projection:
    width = samples[0].shape[1]
    size = min(width, dim)
    rotations = []
    for _ in samples:
        axes, triangle = np.linalg.qr(rng.normal(size=(width, size)))
        rotations.append(axes * np.sign(triangle.diagonal()))  # QR alone favours one sign
    return Projection.build(rotations, [rng.choice(dim, size, replace=False) for _ in samples], dim)
