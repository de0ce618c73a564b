import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import logsumexp
from scipy.stats import multivariate_normal
from sklearn.linear_model import orthogonal_mp
from sklearn.metrics import adjusted_rand_score

from wikivec.config.documents import PartitionSettings
from wikivec.vectors.averaging.partitioners import gmm_full
from wikivec.vectors.averaging.partitioners.interface import revive
from wikivec.vectors.averaging.partitions import PARTITIONERS, Partitions, add_statistics
from wikivec.vectors.numeric.arrays import unit


def topics(k=5, each=60, dim=12, noise=0.1, seed=0):
    rng = np.random.default_rng(seed)
    labels = np.repeat(np.arange(k), each)
    return unit(np.eye(dim)[labels] + noise * rng.normal(size=(len(labels), dim))), labels


def fit(vectors, **chosen):
    return Partitions.fit(vectors, PartitionSettings(shared=0, **chosen), np.random.default_rng(0))


@pytest.mark.parametrize("method", PARTITIONERS)
def test_planted_topics_are_found(method):
    vectors, labels = topics()
    strongest = abs(fit(vectors, method=method, k=5).memberships(vectors).toarray()).argmax(axis=1)
    assert adjusted_rand_score(labels, strongest) == 1


@pytest.mark.parametrize("method", PARTITIONERS)
def test_a_pass_in_batches_equals_one_over_all_words_and_raises_the_score(method):
    vectors, _ = topics(noise=0.4)
    rough = fit(vectors, method=method, k=6, sample=100, iterations=1)
    whole = rough.statistics(vectors)
    summed = add_statistics(rough.statistics(part) for part in np.array_split(vectors, 7))
    for name, value in whole.items():
        np.testing.assert_allclose(summed[name], value, rtol=1e-4, atol=1e-4)
    assert rough.updated(summed, np.random.default_rng(0)).statistics(vectors)["score"] > whole["score"]


def test_gmm_takes_the_textbook_em_step():
    vectors, _ = topics(noise=0.5)
    mixture = fit(vectors, k=4, iterations=2, threshold=0)
    centres, priors, precision = (mixture.parameters[name] for name in ("centres", "priors", "precision"))
    densities = [multivariate_normal(centre, np.linalg.inv(precision)).logpdf(vectors) for centre in centres]
    joint = np.column_stack(densities) + np.log(priors)
    posterior = np.exp(joint - logsumexp(joint, axis=1, keepdims=True))
    means = posterior.T @ vectors / posterior.sum(axis=0)[:, None]
    covariance = sum((vectors - m).T * p @ (vectors - m) for m, p in zip(means, posterior.T, strict=True))

    statistics = mixture.statistics(vectors)
    stepped = mixture.updated(statistics, np.random.default_rng(0)).parameters
    np.testing.assert_allclose(mixture.memberships(vectors).toarray(), posterior, atol=1e-5)
    assert statistics["score"] == pytest.approx(logsumexp(joint, axis=1).sum(), abs=0.01)
    np.testing.assert_allclose(stepped["centres"], means, atol=1e-5)
    np.testing.assert_allclose(np.linalg.inv(stepped["precision"]), covariance / len(vectors), atol=1e-5)


def test_the_full_gmm_takes_the_textbook_em_step_from_vectors_as_trained(monkeypatch):
    monkeypatch.setattr(gmm_full, "PRIOR_WORDS", 0)
    vectors = topics(dim=6, noise=0.5)[0] * np.linspace(1, 3, 300, dtype=np.float32)[:, None]
    mixture = fit(vectors, method="gmm-full", normalize=False, k=4, iterations=2, threshold=0)
    centres, priors, whiteners = (mixture.parameters[name] for name in ("centres", "priors", "whiteners"))
    covariances = np.linalg.inv(whiteners @ whiteners.mT)
    densities = [
        multivariate_normal(*pair).logpdf(vectors) for pair in zip(centres, covariances, strict=True)
    ]
    joint = np.column_stack(densities) + np.log(priors)
    posterior = np.exp(joint - logsumexp(joint, axis=1, keepdims=True))

    statistics = mixture.statistics(vectors)
    stepped = mixture.updated(statistics, np.random.default_rng(0)).parameters
    np.testing.assert_allclose(mixture.memberships(vectors).toarray(), posterior, atol=1e-5)
    assert statistics["score"] == pytest.approx(logsumexp(joint, axis=1).sum(), abs=0.01)
    for shares, centre, whitener in zip(posterior.T, stepped["centres"], stepped["whiteners"], strict=True):
        np.testing.assert_allclose(centre, np.average(vectors, 0, shares), atol=1e-5)
        covariance = np.cov(vectors.T, aweights=shares, ddof=0)
        np.testing.assert_allclose(np.linalg.inv(whitener @ whitener.T), covariance, atol=1e-4)


def test_a_partition_with_fewer_words_than_dimensions_keeps_them_when_they_move():
    vectors, labels = topics(k=2, each=200, dim=50)
    vectors, labels = vectors[:220], labels[:220]
    moved = vectors + 0.03 * np.random.default_rng(1).normal(size=vectors.shape)
    strongest = fit(vectors, method="gmm-full", k=2).memberships(moved).toarray().argmax(axis=1)
    assert adjusted_rand_score(labels, strongest) == 1


@pytest.mark.parametrize("method", PARTITIONERS)
def test_threads_share_a_fit_and_do_not_change_it(method, monkeypatch):
    vectors, _ = topics(noise=0.3)
    whole = fit(vectors, method=method, k=5, iterations=3)
    monkeypatch.setattr("wikivec.vectors.averaging.partitions.SPAN", 64)
    shared = fit(vectors, method=method, k=5, iterations=3)
    np.testing.assert_allclose(shared.parameters["centres"], whole.parameters["centres"], atol=1e-4)


def test_ksvd_codes_are_those_of_orthogonal_matching_pursuit():
    vectors, _ = topics(dim=20, noise=0.5)
    dictionary = fit(vectors, method="ksvd", k=10, threshold=0)
    codes = dictionary.memberships(vectors)
    expected = orthogonal_mp(dictionary.parameters["centres"].T.astype(float), vectors.T, n_nonzero_coefs=5)
    assert set(np.diff(codes.indptr)) == {5}
    np.testing.assert_allclose(codes.toarray(), expected.T, atol=1e-4)


def test_the_sparse_gmm_drops_small_weights_and_keeps_every_word():
    vectors, _ = topics(noise=0.8)
    full, cut, two = (
        fit(vectors, k=8, iterations=1, **chosen).memberships(vectors).toarray()
        for chosen in ({"threshold": 0}, {"threshold": 0.6}, {"threshold": 0, "nonzeros": 2})
    )
    assert (full.max(axis=1) < 0.6).any()
    np.testing.assert_array_equal(cut, full * (full == full.max(axis=1, keepdims=True)))
    np.testing.assert_array_equal(two, full * (full >= np.sort(full)[:, -2:-1]))


@pytest.mark.parametrize("method", PARTITIONERS)
@pytest.mark.parametrize("fault", ["empty", "duplicate"])
def test_an_empty_or_collapsed_partition_comes_back(method, fault):
    vectors, _ = topics(k=3, noise=0.05)
    partitions = fit(vectors, method=method, k=3, nonzeros=1)
    centres = partitions.parameters["centres"]
    centres[2] = np.eye(12)[11] if fault == "empty" else centres[1]
    rng = np.random.default_rng(0)
    for _ in range(4):
        partitions = partitions.updated(partitions.statistics(vectors), rng)
    assert np.bincount(partitions.memberships(vectors).indices, minlength=3).min() >= 10


def test_reviving_leaves_healthy_partitions_alone():
    centres, mass = revive(np.eye(3), np.array([5.0, 1.0, 9.0]), np.random.default_rng(0))
    assert (centres == np.eye(3)).all()
    assert mass.tolist() == [5, 1, 9]


@settings(max_examples=40)
@given(st.sampled_from(list(PARTITIONERS)), st.integers(1, 80), st.integers(1, 40), st.integers(1, 5))
def test_a_tiny_or_repetitive_vocabulary_gets_finite_memberships(method, words, dim, distinct):
    rng = np.random.default_rng(words)
    vectors = rng.normal(size=(distinct, dim)).astype(np.float32)[rng.integers(distinct, size=words)]
    partitions = fit(vectors, method=method, iterations=5)
    memberships = partitions.memberships(vectors)
    assert partitions.k == max(1, words // 10)
    assert np.isfinite(memberships.data).all()
    assert np.diff(memberships.indptr).min() >= 1
