"""Scores in percent, from a (documents, labels) matrix of truths and one of a classifier's margins."""

import numpy as np
from numpy.typing import NDArray
from sklearn import metrics

from wikivec.vectors.numeric.arrays import Matrix

Truth = NDArray[np.bool_]


def accuracy(truth: Truth, margins: Matrix) -> float:
    return 100 * float(truth[np.arange(len(truth)), margins.argmax(axis=1)].mean())


def multi_class(truth: Truth, margins: Matrix) -> dict[str, float]:
    macro = metrics.f1_score(truth.argmax(axis=1), margins.argmax(axis=1), average="macro")
    return {"accuracy": accuracy(truth, margins), "macro F1": 100 * macro}


def weighted_f1(truth: Truth, predicted: Truth) -> float:
    """The labels' F1, each weighed by its number of documents."""
    support = truth.sum(axis=0)
    f1 = 2 * (truth & predicted).sum(axis=0) / np.maximum(support + predicted.sum(axis=0), 1)
    return 100 * float(f1 @ support / max(1, support.sum()))


def multi_label(truth: Truth, margins: Matrix, threshold: float) -> dict[str, float]:
    """Rankings are scored on the documents that have a label. Coverage error is a rank, not a percentage."""
    f1 = weighted_f1(truth, margins > threshold)
    truth, margins = truth[truth.any(axis=1)], margins[truth.any(axis=1)]
    hits = np.take_along_axis(truth, np.argsort(-margins, axis=1, kind="stable")[:, :5], axis=1)
    return {
        "P@1": 100 * float(hits[:, 0].mean()),
        "P@5": 100 * float(hits.sum(axis=1).mean() / 5),
        "nDCG@5": 100 * metrics.ndcg_score(truth, margins, k=5, ignore_ties=True),
        "coverage error": metrics.coverage_error(truth, margins),
        "LRAP": 100 * metrics.label_ranking_average_precision_score(truth, margins),
        "F1": f1,
    }
