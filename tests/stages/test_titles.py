"""Spark's title vectors against the formulas, written out one title at a time."""

import shutil
from collections import defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import wikivec
from wikivec.config.settings import Settings
from wikivec.model.headwords import HeadwordCounts
from wikivec.stages import pipeline
from wikivec.store.keys import Keys
from wikivec.store.manifest import Manifest
from wikivec.text.tokenizer import Tokenizer
from wikivec.vectors.titles import TitleSpace
from wikivec.vectors.titles.signals import ARTICLE, FIRST_SENTENCE
from wikivec.vectors.words.inner_words import known_words


def rows(run, table):
    return pq.read_table(run / table).to_pylist()


def unit(vector):
    return vector / (np.linalg.norm(vector) or 1)


class Plain:
    """A run's tables as dictionaries."""

    def __init__(self, run):
        self.tokenizer = Tokenizer.open(run / "model" / "lexicon")
        self.stats = {row["word"]: row for row in rows(run, "word_vectors")}
        self.word = {word: np.array(row["vector"]) for word, row in self.stats.items()}
        self.keys = Keys.build(list(self.word))
        self.mean = np.mean(list(self.word.values()), axis=0)
        self.tokens = {row["page_id"]: row["tokens"] for row in rows(run, "tokens")}
        self.text = {row["page_id"]: row["text"] for row in rows(run, "articles")}
        self.token = dict(zip(sorted(self.tokens), self.tokenizer.title_tokens.to_pylist(), strict=True))
        self.categories = defaultdict(list)
        for link in sorted(rows(run, "category_links"), key=lambda link: link["position"]):
            words = self.tokenizer.words(link["category"])
            if not link["hidden"] and any(word in self.word for word in words):
                self.categories[link["page_id"]].append(words)

    def category(self, page, weight=lambda page, head: 1, d=1):
        vectors, weights = [], []
        for *others, head in self.categories[page]:
            known = [(word, 1) for word in others] + [(head, d)]
            words, shares = zip(
                *[(self.word[word], share) for word, share in known if word in self.word], strict=True
            )
            vectors.append(np.average(words, axis=0, weights=shares))
            weights.append(weight(page, head))
        return np.average(vectors, axis=0, weights=weights if any(weights) else None) if vectors else None

    def mentions(self, page, head):
        return sum(token.endswith(head) for token in self.tokens[page])

    def in_first_sentence(self, page, head):
        sentence = self.text[page].split("\n")[0].split("。")[0]
        return any(token.endswith(head) for token in self.tokenizer.tokenize([sentence])[0].as_py())

    def linear(self, page, category, alpha):
        context = self.word.get(self.token[page])
        if context is None or category is None:
            return category if context is None else context
        return alpha * context + (1 - alpha) * category

    def artifacts(self, token):
        if token in self.word:
            return [token]
        return [self.keys[row] for row in known_words(pa.array([[token]]), self.keys.rows).rows]

    def blend(self):
        texts, mentioning = {}, defaultdict(list)
        for page, tokens in self.tokens.items():
            kept = [
                (at, word)
                for at, token in enumerate(tokens)
                for word in self.artifacts(token)
                if word != self.token[page]
            ]
            total = np.zeros_like(self.mean)
            for at, word in kept:
                idf = np.log((len(self.tokens) + 1) / self.stats[word]["doc_count"])
                total += idf / np.sqrt(1 + at / 50) * (self.word[word] - self.mean)
            texts[page] = unit(total)
            for at, word in kept:
                if at < 200:
                    mentioning[word].append(texts[page])

        matrix = np.array([text for text in texts.values() if text.any()])
        centre = matrix.sum(axis=0) / (len(matrix) + 1)
        scatter = matrix.T @ matrix - np.outer(matrix.sum(axis=0), centre)
        dim = len(centre)
        spreads, axes = np.linalg.eigh(
            scatter * dim / np.trace(scatter) + np.eye(dim) * dim / (len(matrix) + 1)
        )
        whitening = axes @ np.diag(spreads**-0.25) @ axes.T
        sample = list(self.word.values())[:: 1 + len(self.word) // 1000]
        usual = np.median([np.linalg.norm(word - self.mean) for word in sample])

        for page, token in self.token.items():
            rest = np.zeros(dim)
            if texts[page].any():
                rest += unit((texts[page] - centre) @ whitening)
            if mentioning[token]:
                rest += 0.8 * unit((np.mean(mentioning[token], axis=0) - centre) @ whitening)
            if (category := self.category(page)) is not None:
                rest += 0.3 * unit(category - self.mean)
            if token not in self.word:
                yield page, usual * unit(rest) if rest.any() else None
                continue
            context, count = self.word[token] - self.mean, self.stats[token]["count"]
            alpha = 0.6 * count / (count + 20) if rest.any() else 1
            yield page, alpha * context + (1 - alpha) * np.linalg.norm(context) * unit(rest)


@pytest.fixture(scope="module")
def plain(demo_run):
    return Plain(demo_run)


def assert_column(run, column, expected):
    found = rows(run, "title_vectors")
    assert sorted(row["page_id"] for row in found) == sorted(expected)
    assert sum(vector is not None for vector in expected.values()) > len(expected) / 2
    for row in found:
        if expected[row["page_id"]] is None:
            assert row[column] is None
        else:
            np.testing.assert_allclose(
                row[column], expected[row["page_id"]], atol=2e-3
            )  # texts pass as float16


def rerun(demo_run, tmp_path, tasks, **titles):
    run = shutil.copytree(demo_run, tmp_path / "run")
    pipeline.run([], str(run), Settings(tasks=tasks, titles=titles), until="titles")
    return run


def test_the_default_matches_its_formula(demo_run, plain):
    assert_column(demo_run, "vector", dict(plain.blend()))
    assert_column(
        demo_run, "context_vector", {page: plain.word.get(word) for page, word in plain.token.items()}
    )
    assert_column(demo_run, "category_vector", {page: plain.category(page) for page in plain.token})


def test_the_default_does_not_depend_on_the_partitions(demo_run, plain, tmp_path):
    run = rerun(demo_run, tmp_path, 5, alpha=0.6)
    assert len(list((run / "title_vectors").glob("*.parquet"))) == 5
    assert_column(run, "vector", dict(plain.blend()))


def test_a_weighted_sum_in_one_partition(demo_run, plain, tmp_path):
    run = rerun(demo_run, tmp_path, 1, method="wsc", d=2)
    expected = {
        page: plain.linear(page, plain.category(page, plain.mentions, 2), 0.9) for page in plain.token
    }
    assert_column(run, "vector", expected)
    assert not TitleSpace.open(run / "model" / "title_vectors").mean.any()

    before, after = (
        Manifest.model_validate_json((r / "manifest.json").read_bytes()) for r in (demo_run, run)
    )
    assert [name for name, record in before.stages.items() if record != after.stages.get(name)] == [
        "titles",
        "tagger",
        "category_graph",
        "category_vectors",
        "index",
    ]


def test_the_first_sentence_in_three_partitions(demo_run, plain, tmp_path):
    run = rerun(demo_run, tmp_path, 3, method="first-sentence", alpha=0.5)
    categories = {page: plain.category(page, plain.in_first_sentence) for page in plain.token}
    assert_column(run, "vector", {page: plain.linear(page, categories[page], 0.5) for page in plain.token})


def test_headwords_are_counted_from_the_tables_when_asked(demo_run, plain):
    artifacts = wikivec.load(demo_run).artifacts
    count, categories = HeadwordCounts(artifacts), artifacts.title_vectors.categories
    for asked in ([5, 2], range(len(artifacts.titles))):
        links = [
            (artifacts.titles.page_ids[row], head)
            for row in asked
            for head in categories.headwords.take(categories.of(row)).to_pylist()
        ]
        assert count(ARTICLE, np.array(asked)).tolist() == [plain.mentions(*link) for link in links]
        found = count(FIRST_SENTENCE, np.array(asked)) > 0
        assert found.tolist() == [plain.in_first_sentence(*link) for link in links]


def test_the_model_holds_the_table_in_the_space_of_its_words(demo_run, plain):
    model = wikivec.load(demo_run)
    for row in rows(demo_run, "title_vectors"):
        np.testing.assert_array_equal(model.title(row["page_id"]), np.float32(row["vector"]))
    np.testing.assert_allclose(model.word("数学"), plain.word["数学"] - plain.mean, atol=1e-6)
