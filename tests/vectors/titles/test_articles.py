import numpy as np
import pyarrow as pa

from wikivec.vectors.numeric.arrays import offsets_of, unit
from wikivec.vectors.titles.articles import OPENING, Texts, TextStatistics, TextWhitening, mean_word

TOKENS = pa.list_(pa.string())


def summed(words, titles, *batches):
    """The whitening and the mentioning texts, from batches of text vectors and their opening titles."""
    statistics = TextStatistics(titles, mean_word(words))
    for texts, named in batches:
        numbers = np.array([title for opening in named for title in opening], np.int32)
        statistics.add(texts, numbers, offsets_of(list(map(len, named))))
    return statistics.whitening(), statistics.mentioning()[:titles]


def test_a_text_is_its_weighted_words_less_its_own_title(words):
    tokens = pa.array([["f"], ["b", "x", "c", "e"], None, ["x"], []], TOKENS)[1:]
    found = Texts.read(tokens, words, np.array([2, -1, -1, -1])).vectors(words, mean_word(words))
    centred = words.vectors - words.vectors.mean(axis=0)
    expected = np.log(10 / 5) * centred[1] + np.log(10 / 2) / np.sqrt(1 + 3 / 50) * centred[4]
    np.testing.assert_allclose(found[0], expected / np.linalg.norm(expected), atol=1e-6)
    assert not found[1:].any()


def test_a_joined_token_with_no_vector_counts_as_its_parts(words):
    texts = Texts.read(pa.array([["a", "b_x_c"]], TOKENS), words)
    assert (texts.word_rows.tolist(), texts.positions.tolist()) == ([0, 1, 2], [0, 1, 1])


def test_only_titles_in_the_opening_are_mentioned(words):
    tokens = pa.array([["a", "b", "b", *["x"] * OPENING, "c"], [], ["c"]], TOKENS)
    found = Texts.read(tokens, words).opening_titles(np.array([-1, 7, 8, -1, -1, -1]))
    assert [part.tolist() for part in found] == [[7, 7, 8], [0, 2, 2, 3]]


def test_the_statistics_are_the_same_in_any_batches(words, tmp_path):
    texts = unit(np.random.default_rng(1).normal(size=(4, 8)).astype(np.float32))
    titles = [[0, 2, 0], [], [0], []]
    whole, mentioning = summed(words, 3, (texts, titles))
    np.testing.assert_allclose(mentioning, [(2 * texts[0] + texts[2]) / 3, np.zeros(8), texts[0]], atol=1e-6)

    parts, again = summed(words, 3, *((texts[at : at + 1], titles[at : at + 1]) for at in range(4)))
    parts.save(tmp_path)
    np.testing.assert_allclose(again, mentioning, atol=1e-6)
    np.testing.assert_allclose(TextWhitening.open(tmp_path).apply(texts), whole.apply(texts), atol=1e-5)


def test_whitening_narrows_a_dominant_topic(words):
    texts = np.random.default_rng(2).normal(size=(5000, 8)).astype(np.float32) * np.float32([4, *[1] * 7])
    found, _ = summed(words, 1, (texts, [[]] * 5000))
    spreads = (texts @ found.whitening).std(axis=0)
    np.testing.assert_allclose(spreads[0] / spreads[1:], 2, rtol=0.05)


def test_a_lone_text_keeps_its_direction_and_none_gives_no_nan(words):
    tokens = pa.array([["b", "c"]], TOKENS)
    text = Texts.read(tokens, words).vectors(words, mean_word(words))
    for seen in (text, np.zeros_like(text)):
        found, _ = summed(words, 1, (seen, [[]]))
        np.testing.assert_allclose(found.embed(tokens, words), text, atol=1e-5)
