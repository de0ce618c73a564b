"""Score document vectors by scikit-learn's linear SVM, tuned on the training documents alone."""

import warnings
from collections.abc import Callable

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from wikivec.errors import WikivecError
from wikivec.evaluate import label_scores
from wikivec.evaluate.features import Features, mean_vectors, tfidf
from wikivec.evaluate.label_scores import Truth
from wikivec.evaluate.labelled import Labelled
from wikivec.progress import say
from wikivec.vectors.encoders import Encoder, as_stored
from wikivec.vectors.numeric.arrays import Matrix

COSTS = (0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0)
THRESHOLDS = np.linspace(-0.8, 0.2, 21)
FOLDS = 5
ENOUGH_HELD_OUT = 4000  # documents; further folds are not run
PATIENCE = 2  # values of C that may fail to do better
TUNING_LABELS = 50  # the commonest, where a document may have several
FEW, DRAWS = 10, 5  # labelled documents for each class, drawn so many times
FEW_SCORE = f"accuracy, {FEW} per class"
BIAS = 0.3  # the value of the constant feature
TOLERANCE = 0.1  # liblinear's own default for its dual solver
MOST_ITERATIONS = 20_000


class NotConvergedError(WikivecError):
    """liblinear stopped early, so its scores would not be the SVM's."""


def contenders(encoder: Encoder, tokens: pa.Array, fitted: int) -> dict[str, Callable[[], Features]]:
    """The method and its baselines, made one at a time. tf-idf is fitted on the first `fitted` documents."""
    return {
        encoder.settings.method: lambda: as_stored(encoder, tokens),
        "tf-idf": lambda: tfidf(tokens, fitted),
        "mean vector": lambda: mean_vectors(encoder, tokens),
    }


def classify(features: Features, data: Labelled, seed: int) -> dict[str, float]:
    nonzeros = float((features != 0).sum() / len(data.truth))
    train, test = _standardised(features[: data.train], features[data.train :])
    del features  # they may take gigabytes
    known, tested = data.truth[: data.train], data.truth[data.train :]
    rng = np.random.default_rng(seed)
    cost, threshold = _tune(train, known, data.multi_label, rng)
    margins = svm_margins(train, known, test, cost)
    if data.multi_label:
        scores = label_scores.multi_label(tested, margins, threshold)
    else:
        few = []
        for rows in [_few(known, rng) for _ in range(DRAWS)]:
            own_cost, _ = _tune(train[rows], known[rows], False, rng)
            few.append(label_scores.accuracy(tested, svm_margins(train[rows], known[rows], test, own_cost)))
        scores = label_scores.multi_class(tested, margins) | {FEW_SCORE: float(np.mean(few))}
    return scores | {"C": cost, "non-zeros": nonzeros}


def _standardised(train: Features, test: Features) -> tuple[Features, Features]:
    """With a total variance of 1, so that C means the same for all. Centring dense ones speeds liblinear."""
    mean = train.mean(axis=0)
    values = train if isinstance(train, np.ndarray) else train.data
    variance = np.square(values).sum() / train.shape[0] - mean @ mean
    if isinstance(train, np.ndarray):
        train, test = train - mean, test - mean
    scale = max(float(variance), 1e-6) ** -0.5
    return train * scale, test * scale


def svm_margins(train: Features, truth: Truth, test: Features, cost: float) -> Matrix:
    """(test documents, labels), each label against the rest. One that training never saw ranks last."""

    def fit(targets: NDArray[np.generic]) -> Matrix:
        svm = LinearSVC(
            C=cost, dual=True, tol=TOLERANCE, intercept_scaling=BIAS, max_iter=MOST_ITERATIONS, random_state=0
        )
        with warnings.catch_warnings():
            warnings.filterwarnings("error", category=ConvergenceWarning)
            warnings.filterwarnings("ignore", "The number of unique classes")
            try:
                return svm.fit(train, targets).decision_function(test)
            except ConvergenceWarning as error:
                raise NotConvergedError(f"The SVM did not converge at C = {cost:g}") from error

    seen = truth.any(axis=0)
    margins = np.ones((test.shape[0], truth.shape[1]), np.float32)  # for a label that every document has
    if seen.sum() > 2 and (truth.sum(axis=1) == 1).all():  # liblinear then copies the documents only once
        margins[:, seen] = fit(truth.argmax(axis=1))
    else:
        for label in np.flatnonzero(seen & ~truth.all(axis=0)):
            margins[:, label] = fit(truth[:, label])
    margins[:, ~seen] = min(margins.min(), 0) - 1
    return margins


def _tune(train: Features, truth: Truth, multi_label: bool, rng: np.random.Generator) -> tuple[float, float]:
    """The C and the threshold that cross-validation chooses."""
    if multi_label:
        truth = truth[:, np.argsort(-truth.sum(axis=0), kind="stable")[:TUNING_LABELS]]
    order = rng.permutation(len(truth))
    order = order[np.argsort(truth[order].argmax(axis=1), kind="stable")]  # folds get each class evenly
    count = min(FOLDS, len(truth), 1 + FOLDS * ENOUGH_HELD_OUT // len(truth))
    folds = [(np.setdiff1d(order, order[fold::FOLDS]), order[fold::FOLDS]) for fold in range(count)]
    held_out = np.vstack([truth[fold] for _, fold in folds])
    results: list[tuple[float, float, float]] = []
    for cost in COSTS:
        try:
            margins = np.vstack([svm_margins(train[rest], truth[rest], train[f], cost) for rest, f in folds])
        except NotConvergedError as error:
            if not results:
                raise
            say(f"{error}, so only lower values were compared")
            break
        if multi_label:
            quality, threshold = max((label_scores.weighted_f1(held_out, margins > t), t) for t in THRESHOLDS)
        else:
            quality, threshold = label_scores.accuracy(held_out, margins), 0.0
        results.append((quality, cost, threshold))
        best = max(results, key=lambda result: result[0])  # the lowest C among equals
        if len(results) - results.index(best) > PATIENCE:
            break
    return best[1], float(best[2])


def _few(truth: Truth, rng: np.random.Generator) -> NDArray[np.intp]:
    return np.sort(np.concatenate([rng.permutation(np.flatnonzero(label))[:FEW] for label in truth.T]))
