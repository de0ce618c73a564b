"""A Gaussian mixture with one covariance for all partitions, by EM. SCDV's partitions (Mekala et al. 2017).

With a shared covariance the quadratic term of the density is the same for every partition, so the
posterior is a softmax over one matrix product, and the covariance follows from XᵀX.
"""

import numpy as np

from wikivec.config.documents import PartitionSettings
from wikivec.vectors.averaging.partitioners import kmeans
from wikivec.vectors.averaging.partitioners.interface import Arrays, Points, revive
from wikivec.vectors.numeric.arrays import Matrix

RIDGE = 1e-6  # added to each variance, so that the covariance has an inverse
LOWEST_LOGIT = -30.0  # under the best one. Lower would end in denormal numbers, which are slow.


def start(points: Points, settings: PartitionSettings, rng: np.random.Generator) -> Arrays:
    hard = kmeans.statistics(kmeans.start(points, settings, rng), points)
    return update({}, {**hard, "scatter": points.scatter}, rng)


def _posterior(parameters: Arrays, points: Points) -> tuple[Matrix, float]:
    """P(partition | word) of shape (k, words), and the log-likelihood less its quadratic term."""
    centres, priors, precision = parameters["centres"], parameters["priors"], parameters["precision"]
    # Measured from the mixture's mean, the logits are small enough for single precision.
    mean = priors @ centres
    slopes = (centres - mean) @ precision
    offsets = np.log(priors) - 0.5 * np.einsum("ij,ij->i", slopes, centres + mean)
    logits = slopes.astype(np.float32) @ points.vectors.T
    logits += offsets.astype(np.float32)[:, None]
    return softmax(logits)


def softmax(logits: Matrix) -> tuple[Matrix, float]:
    """Each column of (k, words) as shares of 1, in place, and the sum of the columns' log-sum-exp."""
    best = logits.max(axis=0)
    logits -= best
    posterior = np.exp(np.maximum(logits, LOWEST_LOGIT, out=logits), out=logits)
    totals = posterior.sum(axis=0)
    posterior /= totals
    return posterior, float((best + np.log(totals)).sum(dtype=np.float64))


def statistics(parameters: Arrays, points: Points) -> Arrays:
    posterior, linear = _posterior(parameters, points)
    words, dim = points.vectors.shape
    mass = posterior.sum(axis=1, dtype=np.float64)
    sums = posterior @ points.centred + np.outer(mass, points.mean)
    precision, mean = parameters["precision"], parameters["priors"] @ parameters["centres"]
    quadratic = np.vdot(precision, points.scatter) - words * (2 * points.mean - mean) @ precision @ mean
    normaliser = np.linalg.slogdet(precision)[1] - dim * np.log(2 * np.pi)
    log_likelihood = linear + 0.5 * (words * normaliser - quadratic)
    return {"mass": mass, "sums": sums, "scatter": points.scatter, "score": np.asarray(log_likelihood)}


def update(parameters: Arrays, statistics: Arrays, rng: np.random.Generator) -> Arrays:
    mass, sums = statistics["mass"], statistics["sums"].astype(np.float64)
    centres = sums / np.maximum(mass, 1e-9)[:, None]
    variances, axes = np.linalg.eigh((statistics["scatter"] - centres.T @ sums) / mass.sum())
    precision = (axes / (np.maximum(variances, 0) + RIDGE)) @ axes.T
    centres, mass = revive(centres, mass, rng)
    return {"centres": centres, "priors": mass / mass.sum(), "precision": precision}


def weights(parameters: Arrays, points: Points) -> Matrix:
    return _posterior(parameters, points)[0].T
