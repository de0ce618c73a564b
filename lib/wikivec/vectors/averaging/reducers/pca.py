"""Per-partition PCA: the axes that hold most of the word-topic vectors' length, wherever they lie."""

from collections.abc import Sequence

import numpy as np

from wikivec.threads import map_in_threads
from wikivec.vectors.averaging.projection import Projection
from wikivec.vectors.numeric.arrays import Matrix


def principal_axes(samples: Sequence[Matrix], dim: int) -> list[Matrix]:
    """Each partition's axes, as columns, among the `dim` strongest of all. Sums have no mean to remove."""
    spectra = map_in_threads(lambda sample: np.linalg.eigh((sample.T @ sample).astype(np.float64)), samples)
    energies = np.stack([spectrum.eigenvalues[::-1] for spectrum in spectra])
    energies[energies[:, 0] > 0, 0] = np.inf  # so that no document loses all its words
    strongest = np.argsort(-energies, axis=None, kind="stable")[:dim]
    shares = np.bincount(strongest // energies.shape[1], minlength=len(samples))
    return [
        spectrum.eigenvectors[:, ::-1][:, :share].astype(np.float32)
        for spectrum, share in zip(spectra, shares, strict=True)
    ]


def fit(samples: Sequence[Matrix], dim: int, rng: np.random.Generator) -> Projection:
    return Projection.side_by_side(principal_axes(samples, dim))
