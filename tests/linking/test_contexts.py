import numpy as np
import pyarrow as pa

from wikivec.linking.contexts import HALF_WEIGHT, WINDOW, Contexts
from wikivec.linking.scoring import FIT, LEAST_FIT, choose
from wikivec.store.keys import Keys
from wikivec.vectors.numeric.arrays import unit
from wikivec.vectors.titles.articles import TextWhitening
from wikivec.vectors.words.space import WordSpace


def test_a_context_is_the_weighted_words_near_a_name_in_its_own_text():
    random = np.random.default_rng(0)
    vectors, mean = random.normal(size=(5, 8)).astype("f"), random.normal(size=8).astype("f")
    words = WordSpace(Keys.build(list("abcde")), vectors, np.ones(5, int), np.arange(1, 6), 9)
    texts = [random.integers(5, size=size) for size in (3 * WINDOW, 1, 4)]
    tokens = pa.array([["e", *("abcde"[word] for word in text)] for text in texts])  # the first is not used
    offsets = np.cumsum([0, *map(len, texts)])
    starts = np.arange(offsets[-1])
    spans = np.insert(np.column_stack([starts, starts + 1]), offsets[:-1], -1, axis=0)
    contexts = Contexts.read(tokens, spans, spans[:, 0] >= 0, words, mean)

    sources = offsets.searchsorted(starts, "right") - 1
    found = contexts.around(sources, starts, starts + 1, TextWhitening(mean, 0 * mean, np.eye(8, dtype="f")))
    expected = [
        sum(
            np.log(10 / (1 + word)) * (vectors[word] - mean) / (1 + (abs(at - place) - 1) / HALF_WEIGHT)
            for at, word in enumerate(text)
            if word != own and abs(at - place) <= WINDOW
        )
        + 0 * mean
        for text in texts
        for place, own in enumerate(text)
    ]
    np.testing.assert_allclose(found, unit(np.array(expected)), atol=1e-5)


def test_fit_overturns_a_prior_only_by_enough():
    fits = np.float32([0, np.log(2) / FIT, 0, np.log(4) / FIT, -0.5, 0]) + LEAST_FIT
    best, chances = choose(np.array([3, 1, 3, 1, 2, 1]), np.zeros(6, int), fits, np.array([0, 2, 4, 6]))
    assert best.tolist() == [0, 3, 4]
    np.testing.assert_allclose(chances, [3 / 5, 4 / 7, 2 / 3], rtol=1e-5)
