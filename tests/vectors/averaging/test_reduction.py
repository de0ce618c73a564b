import numpy as np
import pyarrow as pa
import pytest
from numpy.polynomial import Polynomial
from scipy.optimize import approx_fprime

from wikivec.vectors.averaging import fitting
from wikivec.vectors.averaging.fitting import REDUCERS
from wikivec.vectors.averaging.reducers.autoencoder import loss_and_gradients


@pytest.mark.parametrize("name", REDUCERS)
def test_a_reducer_keeps_cosines(name, encoder_for, documents):
    whole, short = (
        encoder_for("documents.method=scdv", f"documents.reduce={reduce}", "documents.dim=40")
        .encode(pa.array(documents))
        .astype(float)
        for reduce in ("none", name)
    )
    assert short.shape[1] == 40
    assert abs(short @ short.T - whole @ whole.T).mean() < 0.1


@pytest.mark.parametrize("name", REDUCERS)
@pytest.mark.parametrize("dim", [1, 7])
def test_a_reducer_takes_an_empty_partition(name, dim):
    rng = np.random.default_rng(0)
    projection = REDUCERS[name]([rng.random((9, 4), np.float32), np.zeros((0, 4), np.float32)], dim, rng)
    assert projection.dim == dim
    assert np.isfinite(projection.axes).all()


def test_a_sample_of_words_keeps_the_second_moments(encoder_for, monkeypatch):
    encoder = encoder_for()
    exact = fitting.word_topics(encoder)[-1]
    monkeypatch.setattr(fitting, "SAMPLE_WORDS", 0)
    monkeypatch.setattr(fitting, "FEWEST_WORDS", 120)
    sample = fitting.word_topics(encoder)[-1]
    assert len(sample) <= 120 < len(exact)
    assert np.linalg.norm(sample) == pytest.approx(np.linalg.norm(exact), rel=1e-4)
    assert np.linalg.norm(sample.T @ sample - exact.T @ exact) < 0.25 * np.linalg.norm(exact.T @ exact)


def test_the_autoencoders_gradients_match_finite_differences():
    rng = np.random.default_rng(0)
    layers, batch = [rng.normal(size=shape) for shape in ((4, 2), (2, 3), 3, (3, 4))], rng.normal(size=(5, 4))
    for index, gradient in enumerate(loss_and_gradients(layers, batch)[1]):

        def loss(flat, index=index):
            changed = [*layers[:index], flat.reshape(layers[index].shape), *layers[index + 1 :]]
            return loss_and_gradients(changed, batch)[0]

        np.testing.assert_allclose(gradient.ravel(), approx_fprime(layers[index].ravel(), loss), atol=1e-3)


def test_the_autoencoders_codes_tell_apart_the_points_of_a_curve_that_pca_folds():
    along = np.linspace(-1, 1, 200, dtype=np.float32)
    curve = np.column_stack([along, 0.6 * np.sin(3.6 * along)])

    def lost(name):
        """What a polynomial in the codes cannot rebuild. Only the projection is used, as in a run."""
        codes = curve @ REDUCERS[name]([curve], 1, np.random.default_rng(0)).axes[0]
        return sum(np.square(Polynomial.fit(codes, column, 9)(codes) - column).sum() for column in curve.T)

    assert lost("autoencoder") < 0.2 * lost("pca")
