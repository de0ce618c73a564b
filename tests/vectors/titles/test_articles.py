import numpy as np
import pyarrow as pa

from wikivec.vectors.arrays import unit
from wikivec.vectors.titles.articles import OPENING, TextAxes, Texts, digest, mean_word

TOKENS = pa.list_(pa.string())


def named(lists):
    return pa.array(lists, pa.list_(pa.int32()))


def test_a_text_is_its_weighted_words_less_its_own_title(words):
    tokens = pa.array([["f"], ["b", "x", "c", "e"], None, ["x"], []], TOKENS)[1:]
    found = Texts.read(tokens, words, np.array([2, -1, -1, -1])).vectors(words, mean_word(words))
    centred = words.vectors - words.vectors.mean(axis=0)
    expected = np.log(10 / 5) * centred[1] + np.log(10 / 2) / np.sqrt(1 + 3 / 50) * centred[4]
    np.testing.assert_allclose(found[0], expected / np.linalg.norm(expected), atol=1e-6)
    assert not found[1:].any()


def test_only_titles_in_the_opening_are_mentioned(words):
    tokens = pa.array([["a", "b", "b", *["x"] * OPENING, "c"], [], ["c"]], TOKENS)
    found = Texts.read(tokens, words).opening_titles(np.array([-1, 7, 8, -1, -1, -1]))
    assert found.to_pylist() == [[7, 7], [], [8]]


def test_the_digest_is_the_same_in_any_batches(words, tmp_path):
    texts = unit(np.random.default_rng(1).normal(size=(4, 8)).astype(np.float32))
    titles = named([[0, 2, 0], [], [0], []])
    whole, mentioning = digest([(texts, titles)], 3, mean_word(words))
    np.testing.assert_allclose(mentioning, [(2 * texts[0] + texts[2]) / 3, np.zeros(8), texts[0]], atol=1e-6)

    parts, again = digest([(texts[at : at + 1], titles[at : at + 1]) for at in range(4)], 3, mean_word(words))
    parts.save(tmp_path)
    np.testing.assert_allclose(again, mentioning, atol=1e-6)
    np.testing.assert_allclose(TextAxes.open(tmp_path).place(texts), whole.place(texts), atol=1e-5)


def test_the_axes_narrow_a_dominant_topic(words):
    texts = np.random.default_rng(2).normal(size=(5000, 8)).astype(np.float32) * np.float32([4, *[1] * 7])
    axes, _ = digest([(texts, named([[]] * 5000))], 1, mean_word(words))
    spreads = (texts @ axes.whitening).std(axis=0)
    np.testing.assert_allclose(spreads[0] / spreads[1:], 2, rtol=0.05)


def test_a_lone_text_keeps_its_direction_and_none_gives_no_nan(words):
    tokens = pa.array([["b", "c"]], TOKENS)
    text = Texts.read(tokens, words).vectors(words, mean_word(words))
    for seen in (text, np.zeros_like(text)):
        axes, _ = digest([(seen, named([[]]))], 1, mean_word(words))
        np.testing.assert_allclose(axes.embed(tokens, words), text, atol=1e-5)
