from functools import partial

import numpy as np
import pyarrow.parquet as pq
import pytest

import wikivec
from wikivec.errors import UsageError


def cosine(a, b):
    return float(a @ b / np.linalg.norm(a) / np.linalg.norm(b))


def ranked(vectors, query, without, k=5, loss=lambda name: 0):
    scores = {
        name: cosine(vector, query) - loss(name)
        for name, vector in vectors.items()
        if name not in [*without, "苹果 (消歧义)"]
    }
    best = sorted(scores, key=scores.get, reverse=True)[:k]
    return [(name, pytest.approx(scores[name], abs=1e-5)) for name in best]


def pairs(neighbours):
    return [(name, score) for name, score, _ in neighbours]


@pytest.fixture(scope="module")
def spaces(demo_run, model):
    def read(table, key):
        rows = pq.read_table(demo_run / table).to_pylist()
        return {row[key]: np.array(row["vector"]) for row in rows}

    words = {
        word: vector - model.artifacts.title_vectors.mean
        for word, vector in read("word_vectors", "word").items()
    }
    return {
        "words": words,
        "titles": read("title_vectors", "title"),
        "articles": read("document_vectors", "title"),
    }


@pytest.mark.parametrize("among", ["words", "titles", "articles"])
def test_neighbours_and_analogies_match_a_plain_search(model, spaces, among):
    vectors, similar = spaces[among], partial(model.similar, among=among, exact=True)
    assert pairs(similar("長江", 5)) == ranked(vectors, vectors["长江"], ["长江"])
    assert pairs(similar(vectors["长江"], 5)) == ranked(vectors, vectors["长江"], [])
    terms = ["数学", "代数", "水果"]
    a, b, c = (vectors[term] / np.linalg.norm(vectors[term]) for term in terms)

    def loss(name):
        artifacts = model.artifacts
        return (
            0.35 * (1 - artifacts.renown.values[artifacts.titles.find(name)[0]]) if among == "titles" else 0
        )

    found = model.analogy(*terms, 5, among=among, exact=True)
    assert pairs(found) == ranked(vectors, b - a + c, terms, loss=loss)


@pytest.mark.parametrize("among", ["titles", "articles"])
def test_a_category_limits_the_search(model, spaces, among):
    members = {page.title: spaces[among][page.title] for page in model.members("水果")}
    found = model.similar("长江", 100, among=among, category="水果", exact=True)
    assert pairs(found) == ranked(members, spaces[among]["长江"], [], 100)


def test_a_text_finds_articles_by_its_encoding(model, spaces):
    text = "這條河流發源於高原，向東流入大海"
    assert pairs(model.similar(text=text, k=5, exact=True)) == ranked(
        spaces["articles"], model.encode(text), []
    )


@pytest.mark.parametrize("start", [{"text": "果肉很甜，可以生吃"}, {"query": "果肉"}, {"query": "分类:水果"}])
def test_texts_words_and_categories_find_titles(model, start):
    (best,) = model.similar(k=1, among="titles", **start)
    assert best.name in {"水果", *(page.title for page in model.members("水果"))}


def test_sparse_vectors_are_searched_too(sparse_run, demo_run):
    model = wikivec.load(sparse_run)
    tokens = pq.read_table(demo_run / "tokens").sort_by("page_id")["tokens"]
    vectors = dict(
        zip(model.artifacts.titles.titles.to_pylist(), model.artifacts.encoder.encode(tokens), strict=True)
    )
    assert np.allclose(model.article("长江"), vectors["长江"], atol=1e-6)
    assert pairs(model.similar("长江", 5, among="articles")) == ranked(vectors, vectors["长江"], ["长江"])


def test_a_run_with_no_titles_searches_words_and_gives_page_ids(retitled, model):
    untitled = retitled(dict.fromkeys(model.artifacts.titles.titles.to_pylist()))
    assert untitled.similar("长江") == model.similar("长江", among="words")
    found = untitled.similar(model.pages("长江")[0].page_id, among="articles")
    assert found == [hit._replace(name=None) for hit in model.similar("长江", among="articles", exact=True)]


def test_similarity_follows_the_match_rule(model, demo_run):
    expected = cosine(model.title("长江"), model.word("果肉"))
    assert model.similarity("長江", "果肉") == pytest.approx(expected, abs=1e-5)
    rows = pq.read_table(demo_run / "title_vectors", filters=[("title", "in", ["长江", "苹果"])]).to_pylist()
    joined = [np.array(row["context_vector"] + row["category_vector"]) for row in rows]
    assert model.similarity("长江", "苹果", match="integrated") == pytest.approx(cosine(*joined), abs=1e-5)


@pytest.mark.parametrize("among", ["articles", "titles", "words"])
def test_a_blank_text_in_a_batch_finds_nothing(model, among):
    found = model.similar(text=["", "长江流入东海", None, "？"], among=among)
    assert found == [[], model.similar(text="长江流入东海", among=among), [], []]
    assert model.similar(text=[""], among=among) == [[]]


def test_reasons_add_up_to_the_cosine(model):
    reasons = model.explain("长江", "黄河", k=1000)
    shares = [reason.share for reason in reasons]
    assert shares[:-1] == sorted(shares[:-1], reverse=True)
    shared = model.artifacts.encoder.memberships.shape[1] - 1
    assert (reasons[-1].partition, reasons[-1].topic) == (shared, [])
    assert sum(shares) == pytest.approx(model.article("长江") @ model.article("黄河"), abs=1e-4)
    assert reasons[0].topic and reasons[0].first and reasons[0].second


@pytest.mark.parametrize(
    "call",
    [
        {},
        {"query": "数学", "text": "数学"},
        {"query": "数学", "k": 0},
        {"query": "数学", "among": "pages"},
        {"query": "数学", "among": "words", "category": "水果"},
        {"query": np.ones(3)},
        {"query": np.full(300, np.nan)},
    ],
)
def test_a_wrong_call_is_refused(model, call):
    with pytest.raises(UsageError):
        model.similar(**call)


def test_a_text_with_no_known_word_finds_nothing(model):
    with pytest.raises(KeyError, match="No word of"):
        model.similar(text="qqqq zzzz")
