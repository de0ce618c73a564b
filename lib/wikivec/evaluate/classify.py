"""Score document vectors by a linear classifier that is tuned on the training documents alone."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from wikivec.evaluate import label_scores, svm
from wikivec.evaluate.features import Features, mean_vectors, tfidf
from wikivec.evaluate.label_scores import Truth
from wikivec.evaluate.labelled import Labelled
from wikivec.evaluate.svm import Rows, Signs, Solver
from wikivec.vectors.arrays import Matrix
from wikivec.vectors.documents import DocumentEncoder

COSTS = (0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0)
THRESHOLDS = np.linspace(-0.8, 0.2, 21)
FOLDS = 5
ENOUGH_HELD_OUT = 4000  # documents; further folds are not run
PATIENCE = 2  # values of C that may fail to do better
TUNING_LABELS = 50  # the commonest, where a document may have several
FEW, DRAWS = 10, 5  # labelled documents for each class, drawn so many times
FEW_SCORE = f"accuracy, {FEW} per class"


def contenders(encoder: DocumentEncoder, tokens: pa.Array, fitted: int) -> dict[str, Callable[[], Features]]:
    """The method and its baselines, made one at a time. tf-idf is fitted on the first `fitted` documents."""
    return {
        encoder.settings.method: lambda: Features.encoded(encoder, tokens),
        "tf-idf": lambda: Features.sparse(tfidf(tokens, fitted)),
        "mean vector": lambda: Features.dense(mean_vectors(encoder, tokens)),
    }


def classify(features: Features, data: Labelled, seed: int) -> dict[str, float]:
    solve = svm.solver(*features.split(data.train))
    known, tested = data.truth[: data.train], data.truth[data.train :]
    rng = np.random.default_rng(seed)
    margins, cost, threshold = _fit(solve, np.arange(data.train), known, data.multi_label, rng)
    if data.multi_label:
        scores = label_scores.multi_label(tested, margins, threshold)
    else:
        draws = [_few(known, rng) for _ in range(DRAWS)]
        few = [label_scores.accuracy(tested, _fit(solve, rows, known[rows], False, rng)[0]) for rows in draws]
        scores = label_scores.multi_class(tested, margins) | {FEW_SCORE: float(np.mean(few))}
    return scores | {"C": cost, "non-zeros": features.nonzeros}


def _fit(
    solve: Solver, rows: Rows, truth: Truth, multi_label: bool, rng: np.random.Generator
) -> tuple[Matrix, float, float]:
    """The test documents' margins, and the C and threshold that cross-validation chose."""
    commonest = np.argsort(-truth.sum(axis=0), kind="stable")[:TUNING_LABELS]
    cost, threshold = _tune(solve, rows, truth[:, commonest] if multi_label else truth, multi_label, rng)
    seen = truth.any(axis=0)
    _, on_test = next(solve(rows, _signs(truth[:, seen]), [cost]))
    known = on_test().T
    margins = np.full(
        (len(known), truth.shape[1]), known.min() - 1, np.float32
    )  # last: what training never saw
    margins[:, seen] = known
    return margins, cost, threshold


def _tune(
    solve: Solver, rows: Rows, truth: Truth, multi_label: bool, rng: np.random.Generator
) -> tuple[float, float]:
    order = rng.permutation(len(rows))
    order = order[np.argsort(truth[order].argmax(axis=1), kind="stable")]  # folds get each class evenly
    folds = [order[fold::FOLDS] for fold in range(min(FOLDS, 1 + FOLDS * ENOUGH_HELD_OUT // len(rows)))]
    signs = np.stack([_signs(truth)] * len(folds))
    for own, fold in zip(signs, folds, strict=True):
        own[:, fold] = 0
    held_out, results = truth[np.concatenate(folds)], []
    for cost, (scores, _) in zip(COSTS, solve(rows, np.concatenate(signs), COSTS), strict=True):
        margins = np.vstack(
            [own[:, fold].T for own, fold in zip(np.split(scores, len(folds)), folds, strict=True)]
        )
        if multi_label:
            quality, threshold = max((label_scores.weighted_f1(held_out, margins > t), t) for t in THRESHOLDS)
        else:
            quality, threshold = label_scores.accuracy(held_out, margins), 0.0
        results.append((quality, cost, threshold))
        best = max(results, key=lambda result: result[0])  # the lowest C among equals
        if len(results) - results.index(best) > PATIENCE:
            break
    return best[1], float(best[2])


def _signs(truth: Truth) -> Signs:
    return np.ascontiguousarray(np.where(truth.T, 1, -1), np.int8)


def _few(truth: Truth, rng: np.random.Generator) -> Rows:
    return np.sort(np.concatenate([rng.permutation(np.flatnonzero(label))[:FEW] for label in truth.T]))
