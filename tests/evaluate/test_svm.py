import numpy as np
import pytest
from sklearn.svm import LinearSVC

from wikivec.evaluate import svm
from wikivec.evaluate.features import Features


@pytest.fixture(scope="module")
def problem():
    rng = np.random.default_rng(0)
    labels = rng.integers(3, size=200)
    matrix = (rng.normal(size=(200, 30)) + 1.5 * np.eye(30)[labels] + 2).astype(np.float32)
    return matrix, np.where(labels[:150] == np.arange(3)[:, None], 1, -1).astype(np.int8)


@pytest.mark.parametrize("cost", [0.1, 3.0])
def test_the_dual_solver_agrees_with_liblinear_on_held_out_and_test_rows(problem, cost, monkeypatch):
    monkeypatch.setattr(svm, "MOST_SWEEPS", 1000)
    matrix, signs = problem
    rows = np.arange(20, 150)
    own = signs[:, rows] * (rows < 120).astype(np.int8)
    *_, (scores, on_test) = svm.dual(*Features.dense(matrix).split(150))(rows, own.copy(), [0.03, cost])

    centred = matrix - matrix[:150].mean(axis=0)
    scaled = centred / np.sqrt(np.square(centred[:150]).sum(axis=1).mean())
    for label in range(3):
        reference = LinearSVC(C=cost, intercept_scaling=svm.BIAS**0.5).fit(
            scaled[20:120], signs[label, 20:120]
        )
        expected = reference.decision_function(scaled)
        np.testing.assert_allclose(scores[label], expected[rows], atol=0.06)
        np.testing.assert_allclose(on_test()[label], expected[150:], atol=0.06)


def test_past_the_largest_gram_matrix_the_primal_solver_gives_the_same_answers(problem, monkeypatch):
    matrix, signs = problem
    halves = Features.dense(matrix - matrix.mean(axis=0)).split(150)
    _, by_gram = next(svm.solver(*halves)(np.arange(150), signs, [1.0]))
    monkeypatch.setattr(svm, "LARGEST_GRAM", 100)
    monkeypatch.delattr(Features, "gram")
    _, by_liblinear = next(svm.solver(*halves)(np.arange(150), signs, [1.0]))
    np.testing.assert_allclose(by_liblinear(), by_gram(), atol=0.08)
