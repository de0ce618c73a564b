"""A mention's score: a logistic regression on whether an editor links that name to that page.

tests/benchmarks/linking_weights.py fits the weights, on dev articles.
"""

from dataclasses import dataclass

import numpy as np

from wikivec.vectors.numeric.arrays import Matrix, Rows, owners

Features = dict[str, np.ndarray]

# The links that a candidate is credited with: as an anchor's target, a namesake, a redirect and a title.
PSEUDO_LINKS = np.array([0, 0.25, 0.4, 0.5])
FIT = 10.0  # a cosine higher by 1 / FIT outweighs a prior that is e times lower
LEAST_FIT = 0.1  # lower cosines arise by chance, and leave the choice to the prior
LEAD = 100  # characters; editors link less and less after the start of a text
SLIGHT_LINKED = 0.1  # the link probability that one character, a number or a function word needs
FEWEST_ARTICLES = 900  # as in the smallest wiki that the weights fit; among a dozen, no name would be rare
RAREST = 1e-4  # share of the articles; a rarer name is no likelier to be linked


@dataclass(frozen=True)
class Weights:
    bias: float
    threshold: float  # the default
    by_feature: dict[str, float]

    def scores(self, features: Features) -> Matrix:
        logits = self.bias + sum(weight * features[name] for name, weight in self.by_feature.items())
        return (1 / (1 + np.exp(-logits))).astype(np.float32)


WITH_LINKS = Weights(
    bias=-0.32,
    threshold=0.32,
    by_feature={
        "linked": 0.59,
        "not linked": -0.92,
        "never linked": 0.83,
        "anchor only": 0.4,
        "inside a word": -0.18,
        "position": -0.3,
        "fit": 2.59,
        "choice": 0.65,
    },
)
FROM_TITLES = Weights(
    bias=-5.15,
    threshold=0.16,
    by_feature={
        "frequency": -0.35,
        "length": 1.34,
        "capital": 0.8,
        "inside a word": -0.03,
        "position": -0.26,
        "fit": 1.66,
        "choice": 0.53,
    },
)


def link_probability(links: Rows, occurrences: Rows) -> np.ndarray:
    """The share of the articles holding a name that link it, drawn towards a half where they are few."""
    return (links + 0.5) / (np.maximum(occurrences, links) + 1)


def choose(links: Rows, titled: Rows, fits: Matrix, offsets: Rows) -> tuple[Rows, np.ndarray]:
    """For each run of candidates, the likeliest by prior and fit together, and its probability."""
    weights = (links + PSEUDO_LINKS[titled]) * np.exp(FIT * np.maximum(fits, LEAST_FIT, dtype=np.float64))
    best = np.lexsort((-weights, owners(offsets)))[offsets[:-1]]
    return best, weights[best] / np.add.reduceat(weights, offsets[:-1])
