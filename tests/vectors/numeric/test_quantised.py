import numpy as np
import pytest

from wikivec.vectors.numeric.arrays import lengths, unit
from wikivec.vectors.numeric.quantised import Quantised, open_matrix, rotate, unrotate


@pytest.mark.parametrize(("bits", "least_cosine"), [(8, 0.9999), (4, 0.985)])
@pytest.mark.parametrize("dim", [1, 7, 300])
def test_rows_keep_their_length_and_nearly_their_direction(tmp_path, bits, least_cosine, dim):
    rng = np.random.default_rng(0)
    vectors = np.float32(rng.normal(size=(1200, dim)) * rng.lognormal(0, 3, (1200, 1)))
    vectors[0] = 0
    Quantised.of(vectors, bits).save(tmp_path / "vectors.npy")
    stored = open_matrix(tmp_path / "vectors.npy")

    assert stored.shape == vectors.shape and stored.packed.shape[1] <= dim * bits / 8 + 5
    np.testing.assert_allclose(lengths(stored[:]), lengths(vectors), rtol=1e-5)
    assert (unit(stored[1:]) * unit(vectors[1:])).sum(axis=1).min() > least_cosine
    for rows in (5, slice(3, 9), np.array([[7, -1], [0, 7]]), np.array([], int)):
        assert np.array_equal(stored[rows], np.asarray(stored)[rows])


@pytest.mark.parametrize("dim", [1, 2, 7, 768])
def test_spreading_is_a_rotation_that_leaves_no_large_number(dim):
    identity = np.eye(dim, dtype=np.float32)
    rotation = rotate(identity)
    assert rotation.dtype == np.float32 and np.abs(rotation).max() < 1.5 / dim**0.5
    np.testing.assert_allclose(rotation @ rotation.T, identity, atol=1e-5)
    np.testing.assert_allclose(unrotate(rotation), identity, atol=1e-5)


def test_a_plain_matrix_opens_as_it_is(tmp_path):
    np.save(tmp_path / "vectors.npy", np.eye(3, dtype=np.float32))
    assert np.array_equal(open_matrix(tmp_path / "vectors.npy") @ np.ones(3), np.ones(3))
