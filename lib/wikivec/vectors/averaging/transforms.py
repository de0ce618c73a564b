"""What is fitted to a corpus and fixes the meaning of a vector's entries. A refresh reuses it."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np

from wikivec.vectors.averaging.projection import Projection
from wikivec.vectors.numeric.arrays import Matrix


@dataclass(frozen=True)
class Transforms:
    """In the order in which they are applied."""

    whitening: Matrix | None = None  # (k, width, width)
    threshold: float = 0.0  # entries of a unit document vector under this are zeroed
    projection: Projection | None = None
    common: Matrix | None = None  # a unit direction, removed after the projection

    @classmethod
    def open(cls, folder: Path) -> Self:
        with np.load((folder / "axes.npz").open("rb")) as stored:
            projection = None
            if "axes" in stored:
                projection = Projection(
                    stored["axes"], stored["columns"], stored["starts"], int(stored["dim"])
                )
            return cls(stored.get("whitening"), float(stored["threshold"]), projection, stored.get("common"))

    def save(self, folder: Path) -> None:
        arrays = asdict(self.projection) if self.projection else {}
        optional = {"whitening": self.whitening, "common": self.common}
        arrays |= {name: array for name, array in optional.items() if array is not None}
        np.savez(folder / "axes.npz", allow_pickle=False, threshold=self.threshold, **arrays)
