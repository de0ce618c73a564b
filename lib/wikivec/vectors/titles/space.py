"""The title vectors of a run, as `model/title_vectors` holds them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from wikivec.config.titles import TitleSettings
from wikivec.store.keys import open_array
from wikivec.vectors.numeric.arrays import Matrix, lengths
from wikivec.vectors.titles.categories import Categories
from wikivec.vectors.titles.signals import TitleFeatures


@dataclass(frozen=True)
class TitleSpace:
    """One row per article, in the order of the title index."""

    vectors: Matrix  # (titles, dim), zeros where the table has a null
    norms: Matrix  # (titles,)
    mean: Matrix  # (dim,) subtract it from a word vector to bring that into this space
    features: TitleFeatures
    settings: TitleSettings

    @classmethod
    def open(cls, folder: Path) -> Self:
        return cls(
            vectors=open_array(folder / "vectors.npy"),
            norms=open_array(folder / "norms.npy"),
            mean=open_array(folder / "mean.npy"),
            features=TitleFeatures.open(folder),
            settings=TitleSettings.model_validate_json((folder / "settings.json").read_bytes()),
        )

    @classmethod
    def build(cls, vectors: Matrix, mean: Matrix, features: TitleFeatures, settings: TitleSettings) -> Self:
        return cls(vectors, lengths(vectors), mean, features, settings)

    def save(self, folder: Path) -> None:
        self.features.save(folder)
        for name in ("vectors", "norms", "mean"):
            np.save(folder / f"{name}.npy", getattr(self, name))
        (folder / "settings.json").write_text(self.settings.model_dump_json())

    @property
    def categories(self) -> Categories:
        return self.features.categories
