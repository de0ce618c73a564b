import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import arrays
from sklearn.metrics import f1_score

from wikivec.evaluate.label_scores import multi_class, multi_label, weighted_f1


def test_multi_class():
    truth, margins = np.eye(2, dtype=bool)[[0, 0, 0, 1]], np.eye(2)[[0, 0, 1, 1]]
    assert multi_class(truth, margins) == pytest.approx({"accuracy": 75, "macro F1": 50 * (4 / 5 + 2 / 3)})


def test_multi_label_ranks_only_documents_that_have_a_label():
    truth = np.array([[1, 0, 1, 0, 0, 0], [0, 1, 0, 0, 0, 0], [0] * 6], bool)
    margins = np.array([[6, 5, 4, 3, 2, 1]] * 3, np.float32)
    assert multi_label(truth, margins, 4.5) == pytest.approx(
        {
            "P@1": 50,
            "P@5": 30,
            "nDCG@5": 50 * (1.5 / (1 + 1 / np.log2(3)) + 1 / np.log2(3)),
            "coverage error": 2.5,
            "LRAP": 50 * ((1 + 2 / 3) / 2 + 1 / 2),
            "F1": 100 / 3,
        }
    )


@given(arrays(bool, (6, 3)).filter(np.any), arrays(bool, (6, 3)))
def test_weighted_f1_is_scikit_learns(truth, predicted):
    expected = f1_score(truth, predicted, average="weighted", zero_division=0)
    assert weighted_f1(truth, predicted) == pytest.approx(100 * expected)
