from dataclasses import replace

import numpy as np
import pyarrow as pa
import pytest
from scipy.sparse import random_array
from sklearn.feature_extraction.text import TfidfVectorizer

from wikivec.evaluate import features
from wikivec.evaluate.classify import FEW_SCORE, classify
from wikivec.evaluate.features import Features, Slab, tfidf
from wikivec.evaluate.labelled import Labelled


def test_tfidf_is_scikit_learns_and_sees_only_the_fitted_documents():
    documents = [["a", "b", "a"], ["b", "c"], [], ["c", "c", "c", "new", "a"], ["new"]]
    reference = TfidfVectorizer(analyzer=list, sublinear_tf=True).fit(documents[:3]).transform(documents)
    np.testing.assert_allclose(tfidf(pa.array(documents), 3).toarray(), reference.toarray(), atol=1e-6)


def test_slabs_act_as_the_matrix_that_they_stand_for(monkeypatch):
    monkeypatch.setattr(features, "BAND", 7)
    rng = np.random.default_rng(0)
    thin = random_array((60, 50), density=0.03, format="csr", dtype=np.float32, rng=rng)
    some, values = np.flatnonzero(rng.random(60) < 0.4), rng.random((60, 3), np.float32)
    whole = Features(60, [*Features.sparse(thin).slabs, Slab(some, values[some])])
    matrix = np.hstack([thin.toarray(), values * np.isin(np.arange(60), some)[:, None]])
    train, test = whole.split(40)
    coefficients = rng.random((40, 2), np.float32)
    np.testing.assert_allclose(train.gram(), matrix[:40] @ matrix[:40].T, atol=1e-5)
    np.testing.assert_allclose(
        (test.matrix() @ test.matrix().T).toarray(), matrix[40:] @ matrix[40:].T, atol=1e-5
    )
    expected = matrix[40:] @ matrix[:40].T @ coefficients
    np.testing.assert_allclose(test.times(train.combine(coefficients), 2), expected, atol=1e-4)


def test_test_labels_choose_nothing():
    rng = np.random.default_rng(0)
    truth = np.eye(4, dtype=bool)[rng.integers(4, size=300)]
    vectors = Features.dense((truth + 0.3 * rng.normal(size=truth.shape)).astype(np.float32))
    data = Labelled([""] * 300, truth, 200, multi_label=False)
    scrambled = replace(data, truth=np.vstack([truth[:200], np.roll(truth[200:], 1, axis=1)]))
    right, wrong = classify(vectors, data, seed=0), classify(vectors, scrambled, seed=0)
    assert min(right["accuracy"], right[FEW_SCORE]) > 85
    assert wrong["accuracy"] < 10
    assert right["C"] == wrong["C"]


def test_a_label_that_training_never_saw_ranks_last():
    truth = np.random.default_rng(0).random((200, 7)) < 0.3
    truth[:150, 6], truth[150:, 6] = False, True
    scores = classify(Features.dense(truth[:, :6].astype(np.float32)), Labelled([], truth, 150, True), seed=0)
    assert scores["coverage error"] == 7
    assert scores["F1"] == pytest.approx(100 * truth[150:, :6].sum() / truth[150:].sum())
