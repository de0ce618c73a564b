from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.special import log_softmax

from wikivec.vectors.joint.kernels import ONE, Learner, Objective, step, to_fixed
from wikivec.vectors.numeric.arrays import offsets_of
from wikivec.vectors.numeric.bags import Bags


def plain_loss(table, bags, answers, scale, margin):
    vectors = bags @ table
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    right = np.eye(len(vectors) - len(answers))[answers]
    cosines = vectors[: len(answers)] @ vectors[len(answers) :].T
    return -(log_softmax(scale * (cosines - margin * right), axis=1) * right).sum()


def test_a_step_is_adagrad_on_the_numerical_gradient():
    rng = np.random.default_rng(0)
    fixed = to_fixed(rng.normal(size=(12, 160)) / 4)
    table, rates, squares = fixed / np.float64(ONE), rng.random((12, 2)), rng.random((12, 2))
    bags, answers = rng.random((8, 12)) * (rng.random((8, 12)) < 0.8), np.array([0, 2, 2, 1, 0])
    bags[:, 0], bags[:, 5] = 1, 0
    parts = {(0, 7): Objective(2, 0, 0), (7, 160): Objective(5, 0.2, 0)}

    def losses(table):
        return [plain_loss(table[:, slice(*part)], bags, answers, *own[:2]) for part, own in parts.items()]

    gradient = np.zeros_like(table)
    for place in np.ndindex(table.shape):
        nudge = np.zeros_like(table)
        nudge[place] = 1e-6
        gradient[place] = (sum(losses(table + nudge)) - sum(losses(table - nudge))) / 2e-6
    total = squares + np.add.reduceat(gradient**2, [0, 7], axis=1)

    learner = Learner(fixed, np.array([0, 7, 160]), rates.astype(np.float32), squares.astype(np.float32))
    sparse = csr_array(bags, dtype=np.float32)
    loss = step(
        learner, list(parts.values()), Bags(sparse.indptr, sparse.indices, sparse.data, answers), answers, rng
    )
    assert loss == pytest.approx(losses(table)[1] / len(answers), rel=1e-4)
    np.testing.assert_allclose(learner.squares, total, rtol=1e-4)
    expected = table - (rates / np.sqrt(total)).repeat([7, 153], axis=1) * gradient
    np.testing.assert_allclose(learner.table / ONE, expected, atol=1e-4)
    assert abs((learner.table - expected * ONE).mean()) < 0.05  # rounding is not biased


@given(st.lists(st.lists(st.integers(0, 40) | st.integers(0, 2**31 - 1), max_size=30), max_size=4))
def test_a_bag_counts_its_rows_in_the_order_met(texts):
    rows = np.array([row for text in texts for row in text], np.int32)
    bags = Bags.of(offsets_of(np.array([*map(len, texts)], int)), rows)
    for text, start, end in zip(texts, bags.offsets[:-1], bags.offsets[1:], strict=True):
        assert [*zip(bags.rows[start:end], bags.counts[start:end], strict=True)] == [*Counter(text).items()]
    assert (rows[bags.firsts] == bags.rows).all()
