"""One-against-the-rest linear SVMs with squared hinge loss, which is liblinear's default.

Document vectors are wide, so they are solved in the dual by coordinate descent: one Gram matrix then serves
every label, fold and C.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from wikivec.compiling import compiled
from wikivec.evaluate.features import Features
from wikivec.vectors.arrays import Matrix

Signs = NDArray[np.int8]  # (problems, rows): +1 or −1, and 0 for a row that is held out
Rows = NDArray[np.intp]
Scores = tuple[Matrix, Callable[[], Matrix]]  # (problems, rows), and on demand (problems, test documents)
# Given some training documents, their signs and rising values of C: the scores at each C.
Solver = Callable[[Rows, Signs, Sequence[float]], Iterator[Scores]]

LARGEST_GRAM = 20_000  # training documents, which take 1.6 GB
BIAS = 0.1  # the squared value of the constant feature
TOLERANCE = 0.02  # in units of the margin
MOST_SWEEPS = 50


def solver(train: Features, test: Features) -> Solver:
    return (dual if train.documents <= LARGEST_GRAM else primal)(train, test)


def dual(train: Features, test: Features) -> Solver:
    """The features are centred and scaled to a mean squared length of 1, so C means the same for all."""
    gram = train.gram()
    means = gram.mean(axis=1)
    scale = np.float32(1 / max(gram.diagonal().mean() - means.mean(), 1e-9))
    gram -= means
    gram -= (means - means.mean() - BIAS / scale)[:, None]
    gram *= scale

    def solve(rows: Rows, signs: Signs, costs: Sequence[float]) -> Iterator[Scores]:
        own = gram if len(rows) == len(gram) else gram[np.ix_(rows, rows)]
        alphas, scores = np.zeros((2, *signs.shape), np.float32)
        rng = np.random.default_rng(0)

        def on_test() -> Matrix:
            coefficients = np.zeros((len(gram), len(signs)), np.float32)
            coefficients[rows] = (alphas * signs).T
            bias = BIAS * coefficients.sum(axis=0)
            coefficients = scale * (coefficients - coefficients.mean(axis=0))
            return (test.times(train.combine(coefficients), len(signs)) - means @ coefficients + bias).T

        for cost in costs:  # each starts from the last one's solution
            for _ in range(MOST_SWEEPS):
                if _sweep(own, signs, alphas, scores, 0.5 / cost, rng.permutation(len(rows))) < 3 * TOLERANCE:
                    break
            yield scores, on_test

    return solve


@compiled
def _sweep(gram: Matrix, signs: Signs, alphas: Matrix, scores: Matrix, ridge: float, order: Rows) -> float:
    """Visit each row once for all problems, while it is in the cache. Returns the largest correction."""
    largest = 0.0
    for row in order:
        products = gram[row]
        curvature = products[row] + ridge
        for problem in range(len(signs)):
            sign, alpha = signs[problem, row], alphas[problem, row]
            step = max((1 - sign * scores[problem, row] - ridge * alpha) / curvature, -alpha)
            if sign != 0 and abs(step) * curvature > TOLERANCE:
                largest = max(largest, abs(step) * curvature)
                alphas[problem, row] += step
                own, change = scores[problem], np.float32(step * sign)
                for other in range(len(products)):
                    own[other] += change * products[other]
    return largest


def primal(train: Features, test: Features) -> Solver:
    """liblinear, for more documents than a Gram matrix can hold."""
    from sklearn.svm import LinearSVC

    seen, unseen = train.matrix(), test.matrix()
    spread = max(seen.power(2).sum() / train.documents - np.square(seen.mean(axis=0)).sum(), 1e-9)

    def solve(rows: Rows, signs: Signs, costs: Sequence[float]) -> Iterator[Scores]:
        for cost in costs:
            weights = np.zeros((seen.shape[1], len(signs)), np.float32)
            bias = np.sign(signs.sum(axis=1, keepdims=True)).astype(np.float32)  # if only one sign is seen
            for problem, own in enumerate(signs):
                if own.min() < 0 < own.max():
                    svm = LinearSVC(
                        C=cost / spread, intercept_scaling=(BIAS * spread) ** 0.5, tol=1e-2, random_state=0
                    )
                    svm.fit(seen[rows[own != 0]], own[own != 0])
                    weights[:, problem], bias[problem] = svm.coef_[0], svm.intercept_
            scores = (unseen @ weights).T + bias
            yield (seen[rows] @ weights).T + bias, scores.copy

    return solve
