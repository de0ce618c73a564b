"""Each category's vector in the space of the titles, as `model/category_vectors` holds them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from wikivec.search.index import index_matrix
from wikivec.search.neighbours import CodeIndex
from wikivec.vectors.numeric.arrays import Matrix, Rows, owners, ratio, select_runs, weighted_sums
from wikivec.vectors.numeric.quantised import open_matrix
from wikivec.vectors.titles import TitleSpace


@dataclass(frozen=True)
class CategorySpace:
    """One row for each category that holds an article."""

    vectors: Matrix
    codes: CodeIndex | None  # without them, a search is exact

    @classmethod
    def of(cls, titles: TitleSpace) -> Self:
        """In memory, for a run that has no category_vectors."""
        return cls(category_vectors(titles, np.arange(len(titles.categories.names))), None)

    @classmethod
    def indexed(cls, vectors: Matrix) -> Self:
        return cls(vectors, index_matrix(vectors, 0, np.random.default_rng(0)) if len(vectors) else None)

    @classmethod
    def open(cls, folder: Path) -> Self:
        codes = CodeIndex.open(folder) if (folder / "codes.npy").exists() else None
        return cls(open_matrix(folder / "vectors.npy"), codes)

    def save(self, folder: Path) -> None:
        np.save(folder / "vectors.npy", self.vectors)
        if self.codes:
            self.codes.save(folder)


def category_vectors(titles: TitleSpace, rows: Rows) -> Matrix:
    links, offsets = select_runs(titles.categories.member_offsets, rows)
    return mean_directions(titles, titles.categories.member_rows[links], offsets)


def mean_directions(titles: TitleSpace, members: Rows, offsets: Rows) -> Matrix:
    """For each run of titles, the mean of their unit vectors. Zeros if none has a vector."""
    norms, runs, vectors = titles.norms[members], owners(offsets), titles.vectors
    weights = ratio(norms > 0, norms * np.bincount(runs, norms > 0)[runs])
    if not isinstance(vectors, np.ndarray):  # quantised: unpack only the rows in use
        distinct, members = np.unique(members, return_inverse=True)
        vectors = vectors[distinct]
    return weighted_sums(vectors, members, weights, offsets)
