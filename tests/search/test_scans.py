import numpy as np
import pytest

from wikivec.search import scans
from wikivec.vectors.numeric.arrays import unit
from wikivec.vectors.numeric.quantised import Quantised


@pytest.fixture(params=["compiled", "NumPy"], autouse=True)
def route(request, monkeypatch):
    for name, plain in (("_hamming", scans._hamming_by_chunk), ("_sum_levels", scans._sum_levels_at_once)):
        monkeypatch.setattr(
            scans, name, plain if request.param == "NumPy" else getattr(scans, name)._dispatcher
        )


def test_hamming_counts_the_bits_that_differ():
    codes = np.random.default_rng(0).integers(2**64, size=(3, 9001), dtype=np.uint64)
    own, counted = codes[:, 0].copy(), codes[:, 1].copy()
    differing = np.ascontiguousarray((codes.T ^ own) & counted).view(np.uint8)
    assert np.array_equal(scans.hamming(codes, own, counted), np.unpackbits(differing, axis=1).sum(axis=1))


@pytest.mark.parametrize("bits", [4, 8])
def test_cosines_are_those_of_the_unpacked_vectors(bits):
    vectors = unit(np.random.default_rng(0).normal(size=(50, 101)))
    vectors[7] = 0
    packed, rows = Quantised.of(vectors, bits), np.array([7, 49, 0, 3])
    expected = [-np.inf, *packed[rows[1:]] @ vectors[0]]
    assert scans.unit_cosines(packed, rows, vectors[0]) == pytest.approx(expected, abs=1e-4)
