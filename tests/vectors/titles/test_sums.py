import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from wikivec.vectors.titles.sums import add_rows


@given(st.integers(0, 40), st.integers(1, 70), st.integers(0, 99))
def test_rows_add_up_as_in_numpy(items, dim, seed):
    rng = np.random.default_rng(seed)
    target, source = rng.random((3, dim), np.float32), rng.random((7, dim), np.float32)
    to, rows, weights = (
        rng.integers(3, size=items),
        rng.integers(7, size=items),
        rng.random(items, np.float32),
    )
    expected = target.copy()
    np.add.at(expected, to, weights[:, None] * source[rows])
    add_rows(target, to, source, rows, weights)
    np.testing.assert_allclose(target, expected, rtol=1e-5)
