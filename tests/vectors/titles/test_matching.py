import numpy as np
import pytest

from wikivec.categories.graph import CategoryGraph
from wikivec.categories.vectors import category_vectors
from wikivec.config.titles import TitleSettings
from wikivec.errors import UsageError
from wikivec.vectors.titles import TitleSpace
from wikivec.vectors.titles.matching import MATCHES, similarity

TITLES = [("a", [("c d", 1), ("e f", 2)]), ("b", [("c f", 0)]), ("x", [("e f", 0)]), ("x", [("發 y", 0)])]


def cos(a, b):
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


@pytest.fixture(scope="module")
def space(words, features_of, tmp_path_factory):
    vectors = np.random.default_rng(3).normal(size=(4, 8)).astype(np.float32)
    vectors[3] = 0
    folder = tmp_path_factory.mktemp("titles")
    TitleSpace.build(vectors, np.full(8, 0.5, np.float32), features_of(TITLES)[0], TitleSettings()).save(
        folder
    )
    return TitleSpace.open(folder)


@pytest.fixture
def compare(words, space, features_of):
    """Of two terms, each a (word row, title row)."""
    count = features_of(TITLES)[1]
    return lambda a, b, match="cosine": similarity(words, space, a, b, match, count)


def test_each_rule_on_two_titles(words, space, compare):
    a, b, c, d, e, f = words.vectors
    expected = {
        "cosine": cos(*space.vectors[:2]),
        "integrated": cos(np.r_[a, (c + d + e + f) / 4], np.r_[b, (c + f) / 2]),
        "individual": max(cos(x, y) for x in (a, e + f) for y in (b, c + f)),
        "individual-headword": 1,
    }
    assert {match: compare((0, 0), (-1, 1), match) for match in MATCHES} == pytest.approx(expected)


def test_a_plain_word_is_centred_beside_a_title(words, space, compare):
    assert compare((2, -1), (0, 0)) == pytest.approx(cos(words.vectors[2] - 0.5, space.vectors[0]))


def test_a_missing_view_never_beats_a_negative_cosine(words, space, compare):
    cosines = {
        row: cos(vector, words.vectors[4] + words.vectors[5]) for row, vector in enumerate(words.vectors)
    }
    row = min(cosines, key=cosines.get)
    assert cosines[row] < 0
    assert compare((row, -1), (-1, 2), "individual") == pytest.approx(cosines[row])


def test_no_vector_and_no_such_rule(compare):
    assert [compare((0, 0), (-1, 3), match) for match in MATCHES] == [None] * len(MATCHES)
    with pytest.raises(UsageError, match="individual-headword"):
        compare((0, 0), (1, 1), "best")


def test_a_category_its_members_and_its_vector(space):
    graph = CategoryGraph.without_links(space.categories)
    (row,), (empty,) = graph.find("E_f"), graph.find("发 y")
    assert graph.members(row).tolist() == [0, 2]
    assert graph.names.take(space.categories.of(0)).to_pylist() == ["c d", "e f"]
    members = space.vectors[[0, 2]]
    expected = (members / np.linalg.norm(members, axis=1, keepdims=True)).mean(axis=0)
    np.testing.assert_allclose(
        category_vectors(space, np.array([row, empty])), [expected, 0 * expected], atol=1e-6
    )
    assert graph.find("nothing") == []
