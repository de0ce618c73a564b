"""From a mention's features to its score, and the constants that the features are worked out with."""

import numpy as np

from wikivec.compiling import compiled_no_alloc
from wikivec.linking import weights as f
from wikivec.vectors.numeric.arrays import Matrix, Rows

NAMES_AND_TERMS, NAMES, AS_EDITOR = range(3)  # what to tag

# The links that a candidate is credited with: as an anchor's target, a namesake, a redirect and a title.
PSEUDO_LINKS = np.array([0, 0.1, 0.4, 0.5])
FIT_WEIGHT = 10.0  # a cosine higher by 0.1 outweighs a prior that is e times lower
LEAST_FIT = 0.1  # lower cosines arise by chance, and leave the choice to the prior
FULL_CONTEXT = 12.0  # the weight of about four words
WORK_IN_QUOTES, WORK_UNQUOTED = 20.0, 0.5  # times a work's prior
LEAD = 100  # characters; editors link less and less after the start of a text
SLIGHT_LINKED, SLIGHT_LINKS = (
    0.1,
    1,
)  # the link rate and links that one character, a number or a function word needs
TRUSTED_TOKENS = 5_000_000  # in a smaller wiki, a low fit may be the fault of the vectors
FEWEST_TOKENS = 1_000_000  # in a smaller wiki no name would be rare
USUAL_FREQUENCY = np.log(1e-5)
RARE, RARE_LINKED = (
    20,
    0.2,
)  # a wiki that links this share of the names in at most so many articles links fully
USUAL_BURSTINESS, MOST_BURSTINESS = 0.6, 1.3
PRIOR_CHANCES = 1.5  # the articles that a name's expected link rate counts as
THRESHOLD, EDITOR_THRESHOLD = 0.4, 0.32


def link_density(links: np.ndarray, occurrences: Rows) -> float:
    """From 0 for a wiki with no links, to 1 for one in which a missing link says as much as on Wikipedia."""
    rare = occurrences <= RARE
    return min(1.0, float(links[rare].sum() / (RARE_LINKED * occurrences[rare].sum() + 1)))


@compiled_no_alloc
def expected_link_rate(frequency: float, length: float, has_capital: float) -> float:
    """Editors link names that are rare, long and capitalised."""
    return sigmoid(-3.2 - 0.35 * frequency + 1.2 * length + 0.8 * has_capital)


@compiled_no_alloc
def link_rate(links: float, chances: float, expected: float) -> float:
    """The share of the articles holding a name that link it, drawn to `expected` where they are few."""
    return min((links + PRIOR_CHANCES * expected) / (chances + PRIOR_CHANCES), 0.999)


@compiled_no_alloc
def sigmoid(logit: float) -> float:
    return 1 / (1 + np.exp(-logit))


@compiled_no_alloc
def score(row: Matrix, mode: int) -> float:
    """Of a mention with this row of features. A date is below any threshold."""
    if mode == AS_EDITOR:
        return _chance(f.EDITOR, row)
    if row[f.DATE]:
        return -1
    is_term = _chance(f.UNSPACED_TERM if row[f.UNSPACED] else f.SPACED_TERM, row) * (mode != NAMES)
    return max(_chance(f.NAME, row), is_term) * _chance(f.PAGE, row) * np.exp(row[f.CHOICE])


@compiled_no_alloc
def _chance(regression: int, row: Matrix) -> float:
    logit = 0.0
    for feature in range(f.COUNT):
        logit += f.WEIGHTS[feature, regression] * row[feature]
    return sigmoid(logit)


@_chance.when_interpreted
def _chance_in_numpy(regression: int, row: Matrix) -> float:
    return sigmoid(float(f.WEIGHTS[:, regression] @ row))
