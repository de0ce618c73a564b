"""k-means: each word is in the one partition whose centre is nearest. BoWV's partitions."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from wikivec.config.documents import PartitionSettings
from wikivec.vectors.averaging.partitioners.interface import Arrays, Points, revive
from wikivec.vectors.numeric.arrays import Matrix

SEEDING_WORDS = 100  # for each partition
SEEDING_ITERATIONS = 15


def start(points: Points, settings: PartitionSettings, rng: np.random.Generator) -> Arrays:
    """Greedy k-means++ (Arthur and Vassilvitskii 2007), then Lloyd's iterations, on some of the words."""
    vectors = points.vectors[rng.permutation(len(points.vectors))[: SEEDING_WORDS * settings.k]]
    chosen = [0]
    squares = np.vecdot(vectors, vectors)
    distances = np.maximum(squares + squares[0] - 2 * (vectors @ vectors[0]), 1e-9)  # squared
    for _ in range(1, settings.k):
        candidates = rng.choice(len(vectors), 6, p=distances / distances.sum())
        outcomes = np.clip(
            squares + squares[candidates, None] - 2 * vectors[candidates] @ vectors.T, 1e-9, distances
        )
        best = outcomes.sum(axis=1).argmin()
        chosen.append(candidates[best])
        distances = outcomes[best]
    parameters: Arrays = {"centres": vectors[chosen]}
    for _ in range(SEEDING_ITERATIONS):
        parameters = update(parameters, statistics(parameters, Points(vectors)), rng)
    return parameters


def _nearest(parameters: Arrays, points: Points) -> tuple[NDArray[np.intp], Matrix]:
    centres = parameters["centres"].astype(np.float32)
    closeness = points.vectors @ centres.T - 0.5 * np.einsum("ij,ij->i", centres, centres)
    nearest = closeness.argmax(axis=1)
    return nearest, closeness[np.arange(len(nearest)), nearest]


def statistics(parameters: Arrays, points: Points) -> Arrays:
    nearest, closeness = _nearest(parameters, points)
    k, (words, dim) = len(parameters["centres"]), points.vectors.shape
    members = sparse.csc_array((np.ones(words, np.float32), nearest, np.arange(words + 1)), shape=(k, words))
    return {
        "mass": np.bincount(nearest, minlength=k),
        "sums": members @ points.vectors,
        "score": dim * closeness.sum(dtype=np.float64),  # on the scale of a log-likelihood
    }


def update(parameters: Arrays, statistics: Arrays, rng: np.random.Generator) -> Arrays:
    mass = statistics["mass"]
    centres, _ = revive(statistics["sums"] / np.maximum(mass, 1)[:, None], mass, rng)
    return {"centres": centres}


def weights(parameters: Arrays, points: Points) -> Matrix:
    nearest, _ = _nearest(parameters, points)
    return np.eye(len(parameters["centres"]), dtype=np.float32)[nearest]
