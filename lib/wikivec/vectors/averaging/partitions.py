"""Fit any partitioner from statistics that add up over batches of words, and keep the result."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse

from wikivec.config.documents import PartitionSettings
from wikivec.store.keys import open_array
from wikivec.threads import map_in_threads
from wikivec.vectors.averaging.partitioners import gmm, gmm_full, kmeans, ksvd
from wikivec.vectors.averaging.partitioners.interface import Arrays, Partitioner, Points
from wikivec.vectors.numeric.arrays import Matrix, unit

PARTITIONERS: dict[str, Partitioner] = {"gmm": gmm, "gmm-full": gmm_full, "kmeans": kmeans, "ksvd": ksvd}

WORDS_PER_PARTITION = 10  # fewer make no topic
TOLERANCE = 1e-3  # a fit has converged when an iteration gains less score than this, per word
SPAN = 4096  # words that a thread takes at a time


def add_statistics(batches: Iterable[Arrays]) -> Arrays:
    total: Arrays = {}
    for batch in batches:
        total |= {name: total.get(name, 0.0) + value.astype(np.float64) for name, value in batch.items()}
    return total


def _points(vectors: Matrix, settings: PartitionSettings) -> Points:
    return Points(unit(vectors) if settings.normalize else np.asarray(vectors))


@dataclass(frozen=True)
class Partitions:
    """A fitted partitioner."""

    settings: PartitionSettings
    parameters: Arrays

    @classmethod
    def fit(cls, vectors: Matrix, settings: PartitionSettings, rng: np.random.Generator) -> Self:
        """Iterate on the commonest words until the score stops rising."""
        points = _points(vectors[: settings.sample], settings)
        words = len(points.vectors)
        sized = settings.model_copy(update={"k": max(1, min(settings.k, words // WORDS_PER_PARTITION))})
        method = PARTITIONERS[settings.method]
        parameters, last_score = method.start(points, sized, rng), -np.inf
        spans = [Points(points.vectors[start : start + SPAN]) for start in range(0, words, SPAN)]
        for _ in range(settings.iterations):
            statistics = add_statistics(map_in_threads(partial(method.statistics, parameters), spans))
            parameters = method.update(parameters, statistics, rng)
            if abs(statistics["score"] - last_score) < TOLERANCE * words:
                break
            last_score = float(statistics["score"])
        return cls(settings, parameters)

    @classmethod
    def open(cls, folder: Path) -> Self:
        settings = PartitionSettings.model_validate_json((folder / "settings.json").read_bytes())
        with np.load((folder / "parameters.npz").open("rb")) as parameters:
            return cls(settings, dict(parameters))

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "settings.json").write_text(self.settings.model_dump_json())
        np.savez(folder / "parameters.npz", allow_pickle=False, **self.parameters)

    @property
    def k(self) -> int:
        """Partitions, counting the shared one."""
        return self.fitted + bool(self.settings.shared)

    @property
    def fitted(self) -> int:
        return len(self.parameters["centres"])

    @property
    def digest(self) -> str:
        """Equal for two runs when one has reused the other's partitions."""
        settings = self.settings.model_dump_json(exclude={"normalize"})  # which format 1 lacks
        return hashlib.sha256(settings.encode() + self.parameters["centres"].tobytes()).hexdigest()

    def statistics(self, vectors: Matrix) -> Arrays:
        return PARTITIONERS[self.settings.method].statistics(self.parameters, _points(vectors, self.settings))

    def updated(self, statistics: Arrays, rng: np.random.Generator) -> Self:
        parameters = PARTITIONERS[self.settings.method].update(self.parameters, statistics, rng)
        return replace(self, parameters=parameters)

    def memberships(self, vectors: Matrix) -> sparse.csr_array:
        """m(w) of each word, as a (words, k) matrix without the weights that the settings drop."""
        weights = PARTITIONERS[self.settings.method].weights(self.parameters, _points(vectors, self.settings))
        strength = np.abs(weights)  # K-SVD's weights have signs
        keep = strength >= np.minimum(self.settings.threshold, strength.max(axis=1, keepdims=True))
        if self.settings.nonzeros is not None:
            weakest = np.argsort(-strength, axis=1, kind="stable")[:, self.settings.nonzeros :]
            np.put_along_axis(keep, weakest, False, axis=1)
        shared = np.full((len(weights), self.k - self.fitted), self.settings.shared, np.float32)
        return sparse.csr_array(np.hstack([weights * keep, shared]))


def save_memberships(folder: Path, memberships: sparse.csr_array) -> None:
    np.save(folder / "shape.npy", memberships.shape)
    np.save(folder / "word_starts.npy", memberships.indptr.astype(np.int32))
    np.save(folder / "word_partitions.npy", memberships.indices.astype(np.int32))
    np.save(folder / "word_weights.npy", memberships.data.astype(np.float32))


def open_memberships(folder: Path) -> sparse.csr_array:
    weights, partitions, starts = (
        open_array(folder / f"word_{name}.npy") for name in ("weights", "partitions", "starts")
    )
    return sparse.csr_array((weights, partitions, starts), shape=tuple(open_array(folder / "shape.npy")))
