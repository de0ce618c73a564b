"""Dictionary learning: each word is a sparse mix of k unit atoms. P-SIF's partitions (Gupta et al. 2020).

This is the approximate K-SVD of Rubinstein et al. (2008): batch orthogonal matching pursuit for the codes,
then one power iteration for each atom in turn. The atoms need only CᵀC and CᵀX, which add up over batches.
"""

import numpy as np

from wikivec.compiling import compiled
from wikivec.config.documents import PartitionSettings
from wikivec.vectors.averaging.partitioners import kmeans
from wikivec.vectors.averaging.partitioners.interface import Arrays, Points, revive
from wikivec.vectors.numeric.arrays import Matrix, unit


def start(points: Points, settings: PartitionSettings, rng: np.random.Generator) -> Arrays:
    nonzeros = min(settings.nonzeros or max(1, settings.k // 2), settings.k)
    return {"centres": unit(kmeans.start(points, settings, rng)["centres"]), "nonzeros": np.array(nonzeros)}


@compiled
def matching_pursuit(correlations: Matrix, gram: np.ndarray, nonzeros: int) -> Matrix:
    """The codes of words, given their products with the atoms and the atoms' with each other."""
    words, k = correlations.shape
    codes = np.zeros((words, k), np.float32)
    basis = np.empty((nonzeros, k))  # each atom's product with the chosen atoms, made orthonormal
    along = np.empty(nonzeros)  # the word's coordinates in that basis
    chosen = np.empty(nonzeros, np.int64)
    for word in range(words):
        residual = correlations[word].astype(np.float64)
        size = 0
        while size < nonzeros:
            atom = 0
            for other in range(k):
                if abs(residual[other]) > abs(residual[atom]):
                    atom = other
            fresh = basis[size]
            for other in range(k):
                fresh[other] = gram[atom, other]
            for earlier in range(size):
                overlap = basis[earlier, atom]
                for other in range(k):
                    fresh[other] -= overlap * basis[earlier, other]
            if abs(residual[atom]) < 1e-6 or fresh[atom] < 1e-6:
                break  # the word is explained, or the atom adds no direction
            scale = 1 / np.sqrt(fresh[atom])
            along[size] = residual[atom] * scale
            for other in range(k):
                fresh[other] *= scale
                residual[other] -= along[size] * fresh[other]
            chosen[size] = atom
            size += 1
        for step in range(size - 1, -1, -1):
            for later in range(step + 1, size):
                along[step] -= basis[step, chosen[later]] * along[later]
            along[step] /= basis[step, chosen[step]]
            codes[word, chosen[step]] = along[step]
    return codes


def weights(parameters: Arrays, points: Points) -> Matrix:
    atoms = parameters["centres"].astype(np.float64)
    correlations = points.vectors @ parameters["centres"].T
    return matching_pursuit(correlations, atoms @ atoms.T, int(parameters["nonzeros"]))


def statistics(parameters: Arrays, points: Points) -> Arrays:
    codes = weights(parameters, points)
    sums = codes.T @ points.vectors
    explained = np.vdot(sums, parameters["centres"].astype(np.float64))
    return {
        "mass": np.count_nonzero(codes, axis=0),
        "overlaps": codes.T @ codes,
        "sums": sums,
        "score": np.asarray(10 * explained),  # converged once the squared error falls by under 0.0001 a word
    }


def update(parameters: Arrays, statistics: Arrays, rng: np.random.Generator) -> Arrays:
    atoms = parameters["centres"].astype(np.float64)
    overlaps, sums = statistics["overlaps"], statistics["sums"]
    for atom in np.flatnonzero(statistics["mass"]):
        # What the other atoms leave unexplained, summed over the words that use this one.
        unexplained = sums[atom] - overlaps[atom] @ atoms + overlaps[atom, atom] * atoms[atom]
        atoms[atom] = unit(unexplained[None])[0]
    return {**parameters, "centres": unit(revive(atoms, statistics["mass"], rng)[0])}
