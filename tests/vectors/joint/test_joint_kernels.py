import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.special import log_softmax

from wikivec.vectors.joint import sums
from wikivec.vectors.joint.kernels import step
from wikivec.vectors.numeric.quantised import Quantised


def plain_loss(table, bags, answers, scale, margin):
    vectors = bags @ table
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    right = np.eye(len(vectors) - len(answers))[answers]
    cosines = vectors[: len(answers)] @ vectors[len(answers) :].T
    return -(log_softmax(scale * (cosines - margin * right), axis=1) * right).sum()


def test_a_step_is_adagrad_on_the_numerical_gradient():
    rng = np.random.default_rng(0)
    table, rates, squares = rng.normal(size=(12, 16)), rng.random(12), rng.random(12)
    bags, answers = rng.random((8, 12)) * (rng.random((8, 12)) < 0.5), np.array([0, 2, 2, 1, 0])
    bags[:, 0], bags[:, 5] = 1, 0
    gradient = np.zeros_like(table)
    for place in np.ndindex(table.shape):
        nudge = np.zeros_like(table)
        nudge[place] = 1e-6
        above, below = (plain_loss(table + sign * nudge, bags, answers, 5, 0.2) for sign in (1, -1))
        gradient[place] = (above - below) / 2e-6
    total = squares + (gradient**2).sum(axis=1)

    arrays = [array.astype(np.float32) for array in (table, rates, squares)]
    loss = step(*arrays, csr_array(bags, dtype=np.float32), answers, 5, 0.2)
    assert loss == pytest.approx(plain_loss(table, bags, answers, 5, 0.2) / len(answers), rel=1e-4)
    np.testing.assert_allclose(arrays[2], total, rtol=1e-4)
    np.testing.assert_allclose(arrays[0], table - (rates / np.sqrt(total))[:, None] * gradient, atol=1e-4)


@pytest.mark.parametrize("few", [0, sums.FEW_ROWS])
@pytest.mark.parametrize(("bits", "dim"), [(8, 48), (8, 7), (4, 48), (4, 7)])
def test_sums_of_quantised_rows(bits, dim, few, monkeypatch):
    monkeypatch.setattr(sums, "FEW_ROWS", few)
    rng = np.random.default_rng(0)
    table = Quantised.of(rng.normal(size=(20, dim)).astype(np.float32), bits)
    offsets, rows, weights = (
        np.array([0, 4, 4, 30]),
        rng.integers(20, size=30, dtype=np.int32),
        rng.random(30, np.float32),
    )
    found = np.zeros((3, dim), np.float32)
    sums.add_rows(found, table, offsets, rows, weights)
    np.testing.assert_allclose(found, csr_array((weights, rows, offsets), (3, 20)) @ table[:], atol=1e-5)
