"""What is known of each title, before any method combines it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wikivec.store.keys import open_array
from wikivec.vectors.numeric.arrays import Matrix, Rows, gather, lengths, owners, select_runs, weighted_sums
from wikivec.vectors.titles.categories import Categories
from wikivec.vectors.words.space import WordSpace


class Scope(NamedTuple):
    """Where headwords are counted."""

    table: str
    column: str


ARTICLE, FIRST_SENTENCE = Scope("tokens", "tokens"), Scope("articles", "text")
# For some titles, how often the headword of each of their categories occurs. Few methods ask.
CountHeadwords = Callable[[Scope, Rows], Rows]


@dataclass(frozen=True)
class TitleFeatures:
    """Every title's categories and token."""

    categories: Categories
    word_rows: Rows  # (titles,) the vocabulary row of the title's token, or -1

    @classmethod
    def open(cls, folder: Path) -> Self:
        return cls(Categories.open(folder / "categories"), open_array(folder / "word_rows.npy"))

    def save(self, folder: Path) -> None:
        self.categories.save(folder / "categories")
        np.save(folder / "word_rows.npy", self.word_rows)

    def title_rows(self, words: WordSpace) -> Rows:
        """For each word, the first title whose token it is, or -1."""
        titled = np.flatnonzero(self.word_rows >= 0)
        tokens, firsts = np.unique(self.word_rows[titled], return_index=True)
        rows = np.full(len(words.keys), -1, np.int32)
        rows[tokens] = titled[firsts]
        return rows


@dataclass(frozen=True)
class Signals:
    """A batch of titles. Their categories lie in one run per title, in page order."""

    words: WordSpace
    features: TitleFeatures
    rows: Rows  # of the titles
    count_headwords: CountHeadwords

    @cached_property
    def context(self) -> Matrix:
        """(titles, dim) The skip-gram vector of each title's token."""
        return gather(self.words.vectors, self.features.word_rows[self.rows])

    @property
    def counts(self) -> NDArray[np.int64]:
        """(titles,) How often each title's token occurs in the corpus."""
        return gather(self.words.counts, self.features.word_rows[self.rows])

    def usual_length(self, mean: Matrix) -> np.float32:
        """The median length of a centred word vector, over words spread through the vocabulary."""
        return np.median(lengths(self.words.vectors[:: 1 + len(self.words.keys) // 1000] - mean))

    @cached_property
    def _runs(self) -> tuple[Rows, Rows]:
        return select_runs(self.features.categories.link_offsets, self.rows)

    @property
    def offsets(self) -> Rows:
        return self._runs[1]

    @cached_property
    def owners(self) -> Rows:
        """(links,) The title of each link, counted within the batch."""
        return owners(self.offsets)

    @property
    def mentions(self) -> Rows:
        """(links,) How often the article holds the category's headword."""
        return self.count_headwords(ARTICLE, self.rows)

    @property
    def in_first_sentence(self) -> NDArray[np.bool_]:
        return self.count_headwords(FIRST_SENTENCE, self.rows) > 0

    @property
    def categories(self) -> Rows:
        return self.features.categories.links[self._runs[0]]

    @cached_property
    def headwords(self) -> Matrix:
        """(links, dim) w_K"""
        return gather(self.words.vectors, self.features.categories.heads[self.categories])

    @cached_property
    def category_words(self) -> tuple[Matrix, Rows]:
        """Per link, w_1 + ... + w_K and K, over the known words."""
        known = self.features.categories
        items, offsets = select_runs(known.word_offsets, self.categories)
        sums = weighted_sums(self.words.vectors, known.words[items], np.ones(len(items)), offsets)
        return sums, np.diff(offsets)

    def total(self, values: np.ndarray) -> np.ndarray:
        """Per title, the sum of one number per link."""
        return np.bincount(self.owners, values, len(self.rows))

    def weighted_sum(self, vectors: Matrix, weights: np.ndarray) -> Matrix:
        """Per title, the weighted sum of one vector per link."""
        return weighted_sums(vectors, np.arange(len(vectors)), weights, self.offsets)
