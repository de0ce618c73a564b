"""The options that every search takes: how many answers, which pages may be among them, and how exactly."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from wikivec.errors import UsageError
from wikivec.model.lookup import member_rows
from wikivec.model.queries import Query, Spaces
from wikivec.model.results import Neighbour, page_neighbour
from wikivec.search.neighbours import Mask, Ranking
from wikivec.vectors.numeric.arrays import Matrix, unit

AMONG = ("titles", "words", "articles", "categories")


@dataclass(frozen=True)
class Selection:
    spaces: Spaces
    k: int
    category: str | None
    disambiguation: bool
    exact: bool
    depth: int = 0

    def __post_init__(self) -> None:
        check_count(self.k)
        if self.depth and self.category is None:
            raise UsageError("`depth` counts the levels below a category: give `category` too")

    @cached_property
    def in_category(self) -> Mask:
        artifacts = self.spaces.artifacts
        pages = np.full(len(artifacts.titles), self.category is None)
        if self.category is not None:
            pages[member_rows(artifacts, self.category, self.depth)] = True
        return pages

    @cached_property
    def pages(self) -> Mask:
        """Those that may be answers."""
        return (
            self.in_category
            if self.disambiguation
            else self.in_category & ~self.spaces.artifacts.titles.is_disambiguation
        )

    def among(self, given: str | None) -> str:
        among = given or ("titles" if self.spaces.has_titles or self.category is not None else "words")
        if among not in AMONG:
            raise UsageError(f"`among` must be one of {', '.join(AMONG)}, not {among!r}")
        if among in ("words", "categories") and self.category is not None:
            raise UsageError("`category` keeps to some pages: search among titles or articles")
        return among

    def nearest(self, queries: list[Query], among: str, by_renown: bool = False) -> list[list[Neighbour]]:
        artifacts, names = self.spaces.artifacts, None
        if among == "words":
            names, own = artifacts.words.keys.strings, [query.word_rows for query in queries]
        elif among == "categories":
            names, own = artifacts.title_vectors.categories.names, [query.category_rows for query in queries]
        else:
            own = [query.title_rows for query in queries]

        def neighbour(row: int, score: float) -> Neighbour:
            if names is None:
                return page_neighbour(artifacts, row, score)
            return Neighbour(names[row].as_py(), score, None)

        allowed = self.pages if names is None else np.ones(len(names), bool)
        vectors, count = (
            np.array([unit(query.vector) for query in queries]),
            self.k + max(map(len, own), default=0),
        )

        def near(vector: Matrix, k: int, some: Mask) -> Ranking:
            return self.spaces.nearest(vector[None], among, k, some, self.exact)[0]

        if by_renown:
            found = [artifacts.renown.rank(partial(near, vector), count, allowed) for vector in vectors]
        else:
            found = self.spaces.nearest(vectors, among, count, allowed, self.exact)
        return [
            [neighbour(row, score) for row, score in hits if row not in rows][: self.k]
            for hits, rows in zip(found, own, strict=True)
        ]


def check_count(k: int) -> None:
    if not isinstance(k, int | np.integer) or k < 1:
        raise UsageError(f"k must be a whole number from 1 up, not {k!r}")
