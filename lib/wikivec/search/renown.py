"""How well known each page is. Of thousands of stubs, one is always nearer to an analogy than its answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from wikivec.search.neighbours import Mask, Ranking
from wikivec.vectors.numeric.arrays import Matrix, Rows

LONG_PAGE = 150_000  # characters
WEIGHT = (
    0.35  # what the least known page loses of its cosine; chosen on the odd rows of three sets of analogies
)
BEST_KNOWN_SHARE = 0.02  # of the pages, which are searched on their own too
NEAREST = 100


def length_share(lengths: Rows) -> Matrix:
    """From 0 to 1, on a log scale."""
    return np.minimum(np.log1p(lengths, dtype=np.float32) / np.float32(np.log(LONG_PAGE)), 1)


@dataclass(frozen=True)
class Renown:
    values: Matrix  # from 0 to 1
    is_best_known: Mask

    @classmethod
    def of(cls, popularity: Matrix, lengths: Rows | None) -> Self:
        """Mentions alone would favour a district that a bot names in each of its villages."""
        values = popularity if lengths is None else (popularity + length_share(lengths)) / 2
        return cls(values, values > np.quantile(values, 1 - BEST_KNOWN_SHARE))

    def rank(self, nearest: Callable[[int, Mask], Ranking], k: int, allowed: Mask) -> Ranking:
        """At least the best `k`, by cosine less what a page lacks in renown."""
        cosines = dict(nearest(k + NEAREST, allowed) + nearest(NEAREST, allowed & self.is_best_known))
        scores = [(row, cosine - WEIGHT * (1 - float(self.values[row]))) for row, cosine in cosines.items()]
        return sorted(scores, key=lambda hit: (-hit[1], hit[0]))
