"""A Gaussian mixture with a covariance for each partition, by EM, as in SCDV-MS (Gupta et al. 2020)."""

import numpy as np

from wikivec.config.documents import PartitionSettings
from wikivec.vectors.averaging.partitioners import kmeans
from wikivec.vectors.averaging.partitioners.gmm import RIDGE, softmax
from wikivec.vectors.averaging.partitioners.interface import Arrays, Points, revive
from wikivec.vectors.numeric.arrays import Matrix

# A partition often has fewer words than dimensions. Its covariance then has no inverse, and it would lose
# each word whose vector moves at all. So it also gets this many words' worth of the mean variance.
PRIOR_WORDS = 20
NEGLIGIBLE = 1e-6  # a word with less weight than this is left out of a partition's covariance


def start(points: Points, settings: PartitionSettings, rng: np.random.Generator) -> Arrays:
    parameters = kmeans.start(points, settings, rng)
    return update(parameters, _moments(parameters, points, kmeans.weights(parameters, points).T), rng)


def _posterior(parameters: Arrays, points: Points) -> tuple[Matrix, float]:
    """P(partition | word) of shape (k, words), and the log-likelihood."""
    centres, whiteners = parameters["centres"].astype(np.float32), parameters["whiteners"]
    logits = np.empty((len(centres), len(points.vectors)), np.float32)
    for own, centre, whitener in zip(logits, centres, whiteners, strict=True):
        whitened = points.vectors @ whitener
        whitened -= centre @ whitener
        own[:] = np.log(whitener.diagonal() / np.sqrt(2 * np.pi)).sum() - np.vecdot(whitened, whitened) / 2
    logits += np.log(parameters["priors"], dtype=np.float32)[:, None]
    return softmax(logits)


def _moments(parameters: Arrays, points: Points, posterior: Matrix) -> Arrays:
    """Measured from the present centres, so that single precision is enough."""
    sums, scatters = [], []
    for centre, shares in zip(parameters["centres"].astype(np.float32), posterior, strict=True):
        members = np.flatnonzero(shares > NEGLIGIBLE)
        roots = np.sqrt(shares[members])
        offsets = (points.vectors[members] - centre) * roots[:, None]
        sums.append(roots @ offsets)
        scatters.append(offsets.T @ offsets)
    return {"mass": posterior.sum(axis=1), "sums": np.stack(sums), "scatters": np.stack(scatters)}


def statistics(parameters: Arrays, points: Points) -> Arrays:
    posterior, log_likelihood = _posterior(parameters, points)
    return _moments(parameters, points, posterior) | {"score": np.asarray(log_likelihood)}


def update(parameters: Arrays, statistics: Arrays, rng: np.random.Generator) -> Arrays:
    mass, sums = statistics["mass"].astype(np.float64), statistics["sums"]
    moves, identity = sums / np.maximum(mass, 1e-9)[:, None], np.eye(sums.shape[1])
    scatters = statistics["scatters"] - moves[:, :, None] * sums[:, None, :]
    variance = max(np.einsum("kii", scatters).sum() / mass.sum() / len(identity), RIDGE)
    covariances = (scatters + PRIOR_WORDS * variance * identity) / (mass + PRIOR_WORDS)[:, None, None]
    whiteners = np.linalg.inv(np.linalg.cholesky(covariances)).mT.astype(np.float32)  # triangular
    means = parameters["centres"] + moves
    centres, mass = revive(means, mass, rng)
    # A revived partition takes the shape of the one that it split, which is the nearest.
    sources = [np.square(means - centre).sum(axis=1).argmin() for centre in centres]
    return {"centres": centres, "priors": mass / mass.sum(), "whiteners": whiteners[sources]}


def weights(parameters: Arrays, points: Points) -> Matrix:
    return _posterior(parameters, points)[0].T
