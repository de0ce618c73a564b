"""Sign bits after a random rotation, whose Hamming distances estimate angles (Charikar, 2002)."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from wikivec.store.keys import open_array
from wikivec.vectors.numeric.arrays import Matrix, present, unit

Codes = NDArray[np.uint64]  # (bits / 64, rows), so that a scan works on long runs of one word

FEWEST_BITS, MOST_BITS = 384, 768
# Where a query is near zero its sign says little. Leaving those bits out is worth a quarter more bits.
IGNORED_SHARE = 0.45


@dataclass(frozen=True)
class Hyperplanes:
    normals: Matrix  # (dim, bits)
    centre: Matrix  # (dim,) of the unit vectors; every plane passes through it, and so halves them

    @classmethod
    def fit(cls, sample: Matrix, rng: np.random.Generator) -> Self:
        dim = sample.shape[1]
        bits = int(np.clip(-(-dim // 64) * 64, FEWEST_BITS, MOST_BITS))
        rotation, _ = np.linalg.qr(rng.standard_normal((max(dim, bits), min(dim, bits))))
        normals = np.ascontiguousarray(rotation if dim >= bits else rotation.T, np.float32)
        return cls(normals, unit(sample).sum(axis=0) / np.float32(1 + present(sample).sum()))

    @classmethod
    def open(cls, folder: Path) -> Self:
        return cls(open_array(folder / "normals.npy"), open_array(folder / "centre.npy"))

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        np.save(folder / "normals.npy", self.normals)
        np.save(folder / "centre.npy", self.centre)

    @property
    def words(self) -> int:
        """Of 64 bits, in a code."""
        return self.normals.shape[1] // 64

    def encode(self, vectors: Matrix) -> Codes:
        return _pack(self._sides(vectors) > 0).T

    def distances(self, codes: Codes, query: Matrix) -> NDArray[np.uint16]:
        """For each row, how many of the query's clearest bits it differs in."""
        from wikivec.search.scans import hamming  # brings numba

        sides = self._sides(query)
        is_clear = np.abs(sides) >= np.sort(np.abs(sides))[int(IGNORED_SHARE * len(sides))]
        return hamming(codes, _pack(sides > 0), _pack(is_clear))

    def _sides(self, vectors: Matrix) -> Matrix:
        return (unit(vectors) - self.centre) @ self.normals


def _pack(bits: NDArray[np.bool_]) -> NDArray[np.uint64]:
    return np.packbits(bits, axis=-1).view("<u8")
