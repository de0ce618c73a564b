"""Ways to compare two terms. A rule gives each term one or more views; a pair scores its best cosine."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from wikivec.errors import UsageError
from wikivec.vectors.numeric.arrays import Matrix, Rows, centre, gather, present, unit
from wikivec.vectors.titles.methods import METHODS, mean_of_words, top
from wikivec.vectors.titles.signals import CountHeadwords, Signals
from wikivec.vectors.titles.space import TitleSpace
from wikivec.vectors.words.space import WordSpace


@dataclass(frozen=True)
class Terms:
    """Words and titles to compare. A term may be both; -1 says that it is no word, or no title."""

    words: WordSpace
    space: TitleSpace
    word_rows: Rows
    title_rows: Rows
    count_headwords: CountHeadwords

    def take(self, places: Rows) -> "Terms":
        return replace(self, word_rows=self.word_rows[places], title_rows=self.title_rows[places])

    def context(self) -> Matrix:
        """The skip-gram vector of each title's token, or else of the word."""
        own = np.where(self.title_rows >= 0, self.space.features.word_rows[self.title_rows], -1)
        return gather(self.words.vectors, np.where(own >= 0, own, self.word_rows))

    def category(self, formula: Callable[[Signals], Matrix]) -> Matrix:
        """A category vector for the terms that are titles."""
        vectors = np.zeros((len(self.title_rows), self.words.dim), np.float32)
        titled = self.title_rows >= 0
        titles = Signals(self.words, self.space.features, self.title_rows[titled], self.count_headwords)
        vectors[titled] = formula(titles)
        return vectors


def cosine(terms: Terms) -> list[Matrix]:
    """The title's vector, or else the word's in the same space."""
    titles = gather(terms.space.vectors, terms.title_rows)
    return [np.where(present(titles)[:, None], titles, centre(terms.context(), terms.space.mean))]


def integrated(terms: Terms) -> list[Matrix]:
    """Integrated Match, equation 10: `context_vector` followed by `category_vector`."""
    settings = terms.space.settings
    category = terms.category(lambda titles: METHODS[settings.method].category(titles, settings))
    return [np.hstack([terms.context(), category])]


def individual(terms: Terms) -> list[Matrix]:
    """Individual Match, algorithm 1: the context vector, and the mean word of the top category."""
    return [terms.context(), terms.category(lambda titles: top(titles, mean_of_words(titles), 1))]


def individual_headword(terms: Terms) -> list[Matrix]:
    """Individual Match with the top category's headword."""
    return [terms.context(), terms.category(lambda titles: top(titles, titles.headwords, 1))]


Rule = Callable[[Terms], list[Matrix]]
MATCHES: dict[str, Rule] = {
    "cosine": cosine,
    "integrated": integrated,
    "individual": individual,
    "individual-headword": individual_headword,
}


def unit_views(views: list[Matrix]) -> Matrix:
    """(views, terms, dim) A missing view repeats the other, so that it never beats a negative cosine."""
    stacked = unit(np.stack(views))
    if len(views) == 1:
        return stacked
    fallback = stacked[present(stacked).argmax(axis=0), np.arange(stacked.shape[1])]
    return np.where(present(stacked)[..., None], stacked, fallback)


def best_cosines(first: Matrix, second: Matrix) -> Matrix:
    """Term by term, the highest cosine between any view of the one and any view of the other."""
    return np.einsum("vtd,wtd->vwt", first, second).max(axis=(0, 1))


def similarity(
    words: WordSpace,
    space: TitleSpace,
    a: tuple[int, int],
    b: tuple[int, int],
    match: str,
    count_headwords: CountHeadwords,
) -> float | None:
    """Compare two terms, each a (word row, title row). None if one has no vector under this rule."""
    if match not in MATCHES:
        raise UsageError(f"unknown match {match!r}: choose from {', '.join(MATCHES)}")
    word_rows, title_rows = np.transpose([a, b])
    views = unit_views(MATCHES[match](Terms(words, space, word_rows, title_rows, count_headwords)))
    return float(best_cosines(views[:, :1], views[:, 1:])[0]) if present(views[0]).all() else None
