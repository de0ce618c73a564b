import numpy as np
import pytest
from kernel_modes import compiled_kernels, plain_kernels

from wikivec.linking import weights as f
from wikivec.linking.contexts import HALF_WEIGHT, WINDOW, Words, sum_context
from wikivec.linking.linker import _choose
from wikivec.linking.scoring import FIT_WEIGHT, LEAST_FIT, link_density
from wikivec.linking.tagger import CANDIDATE, PAGE


@pytest.mark.parametrize("kernels", [compiled_kernels, plain_kernels])
def test_a_context_is_the_weighted_words_near_a_name_in_its_own_text(kernels):
    random = np.random.default_rng(0)
    vectors, mean = random.normal(size=(5, 8)).astype("f"), random.normal(size=8).astype("f")
    rows, edges = random.integers(5, size=3 * WINDOW + 5), [(0, 3 * WINDOW), (3 * WINDOW, 3 * WINDOW + 5)]
    starts, total = np.arange(len(rows)), np.empty(8, "f")
    words = Words(np.column_stack([starts, starts + 1, rows]), 1 + rows.astype("f"))
    for text in edges:
        for place in range(*text):
            with kernels():
                sum_context(words, place, place + 1, text, vectors, mean, total)
            expected = sum(
                (1 + rows[at]) * (vectors[rows[at]] - mean) / (1 + (abs(at - place) - 1) / HALF_WEIGHT)
                for at in range(*text)
                if rows[at] != rows[place] and abs(at - place) <= WINDOW
            )
            np.testing.assert_allclose(total, expected, atol=1e-4)


@pytest.mark.parametrize(
    ("priors", "odds", "best", "chance"),
    [((0.75, 0.25), 2, 0, 3 / 5), ((0.75, 0.25), 4, 1, 4 / 7), ((0.3, 0.1), 0.01, 0, 0.3)],
)
def test_fit_overturns_a_prior_only_by_enough(priors, odds, best, chance):
    candidates, pages, row = np.zeros(2, CANDIDATE), np.zeros(2, PAGE), np.zeros(f.COUNT, "f")
    candidates["row"], candidates["prior"], pages["norm"] = (0, 1), priors, 1
    titles = np.float32([[LEAST_FIT], [LEAST_FIT + np.log(odds) / FIT_WEIGHT]])
    with plain_kernels():
        assert _choose(candidates, pages, titles, -1, np.ones(1, "f"), row) == best
    assert np.exp(row[f.CHOICE]) == pytest.approx(chance, rel=1e-4)


def test_links_are_trusted_as_far_as_there_are_any():
    occurrences = np.full(1000, 5)
    densities = [link_density(np.arange(1000) < linked, occurrences) for linked in (0, 1, 500, 1000)]
    assert densities == pytest.approx([0, 0.001, 0.5, 1], abs=0.001)
