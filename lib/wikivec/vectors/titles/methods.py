"""The title methods. Equation numbers are the paper's. A new method is a function and a row in METHODS."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wikivec.config.titles import TitleSettings
from wikivec.vectors.numeric.arrays import Matrix, centre, lengths, present, ratio, unit
from wikivec.vectors.titles.articles import TextWhitening
from wikivec.vectors.titles.signals import ARTICLE, FIRST_SENTENCE, Scope, Signals

# For `blend`; chosen on the dev halves. An article's own text has weight 1.
MENTIONING = 0.8
CATEGORY = 0.3
TRUST = 20  # occurrences at which a title's context vector gets half of α

# One vector per category


def mean_of_words(titles: Signals, d: float = 1) -> Matrix:
    """Equations 2, 6 and 8: (w_1 + ... + w_{K-1} + d w_K) / (K + d - 1)."""
    sums, sizes = titles.category_words
    extra = (d - 1) * present(titles.headwords)
    return ratio(sums + np.float32(d - 1) * titles.headwords, (sizes + extra)[:, None])


# One vector per title, from those of its categories


def weighted_mean(titles: Signals, categories: Matrix, weights: np.ndarray | int = 1) -> Matrix:
    """Over the categories that have a vector; with equal weights where all of a title's are 0."""
    usable = present(categories)
    weights = weights * usable
    weights = np.where(titles.total(weights)[titles.owners] > 0, weights, usable)
    return titles.weighted_sum(categories, ratio(weights, titles.total(weights)[titles.owners]))


def top(titles: Signals, categories: Matrix, n: int) -> Matrix:
    """The sum over the n categories that have a vector and are mentioned most; ties go by page order."""
    order = np.lexsort((-titles.mentions, ~present(categories), titles.owners))
    ranks = np.argsort(order) - titles.offsets[titles.owners]
    return titles.weighted_sum(categories, ranks < n)


def avg_words(titles: Signals, settings: TitleSettings) -> Matrix:
    """Equations 1 and 2."""
    return weighted_mean(titles, mean_of_words(titles))


def avg_headwords(titles: Signals, settings: TitleSettings) -> Matrix:
    """Equations 3 and 4."""
    return weighted_mean(titles, titles.headwords)


def wsc(titles: Signals, settings: TitleSettings) -> Matrix:
    """Weighted sum of categories, equations 5 and 6."""
    categories = titles.headwords if settings.d == "headword" else mean_of_words(titles, settings.d)
    return weighted_mean(titles, categories, titles.mentions)


def top_n(titles: Signals, settings: TitleSettings) -> Matrix:
    """Equations 7 and 8."""
    return top(titles, mean_of_words(titles), settings.n)


def first_sentence(titles: Signals, settings: TitleSettings) -> Matrix:
    """What section V proposes: the categories that the first sentence names, or else all."""
    return weighted_mean(titles, mean_of_words(titles), titles.in_first_sentence)


# Combining


def linear_combination(context: Matrix, other: Matrix, alpha: float | Matrix) -> Matrix:
    """Equation 9. A title with only one of the two vectors gets that one."""
    share = np.where(present(context) & present(other), alpha, present(context)).astype(np.float32)[:, None]
    return share * context + (1 - share) * other


class TextSignals(NamedTuple):
    """For a batch of titles; each matrix is (titles, dim)."""

    own: Matrix  # the text of the title's own article
    mentioning: Matrix  # the mean text of the articles whose opening holds the title
    whitening: TextWhitening


def blend(titles: Signals, category: Matrix, texts: TextSignals, alpha: float) -> Matrix:
    """Equation 9, centred, with texts beside the categories, and less trust in a rare title's context."""
    whiten, mean, counts = texts.whitening.apply, texts.whitening.word_mean, titles.counts
    context = centre(titles.context, mean)
    rest = whiten(texts.own) + MENTIONING * whiten(texts.mentioning) + CATEGORY * unit(centre(category, mean))
    length = np.where(present(context), lengths(context), titles.usual_length(mean))
    return linear_combination(context, unit(rest) * length[:, None], alpha * ratio(counts, counts + TRUST))


@dataclass(frozen=True)
class Method:
    category: Callable[[Signals, TitleSettings], Matrix]
    counts_in: Scope | None = None  # where `category` counts headwords, if it does
    alpha: float = 0.9
    uses_categories: bool = True
    uses_texts: bool = False  # `blend` in place of equation 9; its vectors are less the mean word

    @property
    def is_linear(self) -> bool:
        """Whether it is equation 9, so that `wikivec evaluate` can tune its α."""
        return self.uses_categories and not self.uses_texts


METHODS = {
    "blend": Method(avg_words, alpha=0.6, uses_texts=True),
    "context": Method(avg_words, uses_categories=False),
    "avg-words": Method(avg_words),
    "avg-headwords": Method(avg_headwords),
    "wsc": Method(wsc, ARTICLE),
    "top-n": Method(top_n, ARTICLE),
    "first-sentence": Method(first_sentence, FIRST_SENTENCE),
}


def title_vectors(
    titles: Signals, settings: TitleSettings, texts: TextSignals | None
) -> tuple[Matrix, Matrix]:
    """The `vector` and the `category_vector` of each title. `texts` is for a method that uses them."""
    method = METHODS[settings.method]
    category = method.category(titles, settings)
    alpha = method.alpha if settings.alpha is None else settings.alpha
    if texts is not None:
        return blend(titles, category, texts, alpha), category
    if method.is_linear:
        return linear_combination(titles.context, category, alpha), category
    return titles.context, category
