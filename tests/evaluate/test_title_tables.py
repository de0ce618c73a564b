import shutil
from dataclasses import replace

import numpy as np
import pyarrow.parquet as pq
import pytest
from gensim.models import KeyedVectors
from resealing import reseal
from scipy.stats import spearmanr

import wikivec
from wikivec.evaluate import title_tables
from wikivec.evaluate.questions import Questions, read_questions
from wikivec.evaluate.title_tables import headline, paper_table
from wikivec.store.keys import Keys
from wikivec.vectors.words.space import WordSpace


@pytest.fixture(autouse=True)
def few_resamples(monkeypatch):
    monkeypatch.setattr(title_tables, "RESAMPLES", 100)


@pytest.fixture(scope="module")
def model(demo_run):
    return wikivec.load(demo_run)


@pytest.fixture(scope="module")
def spaces(model):
    """For gensim: skip-gram, and the centred words with each title's vector in place of its token's."""
    words, titles = model.artifacts.words, model.artifacts.title_vectors
    titled = titles.features.word_rows >= 0
    blended = words.vectors - titles.mean
    blended[titles.features.word_rows[titled]] = titles.vectors[titled]
    found = [KeyedVectors(words.dim), KeyedVectors(words.dim)]
    for space, vectors in zip(found, (words.vectors, blended), strict=True):
        space.add_vectors(words.keys.strings.to_pylist(), vectors)
    return found


@pytest.fixture(scope="module")
def names(model):
    """Titles and other words, spelt as in the vocabulary."""
    words = model.artifacts.words.keys.strings.to_pylist()
    titles = [word for word in words if model.artifacts.titles.find(word)]
    return titles[:60] + [word for word in words if word not in titles and word.isalpha()][:30]


@pytest.fixture(scope="module")
def pairs(names, spaces):
    random = np.random.default_rng(0)
    rows = [random.choice(names, 2, replace=False).tolist() for _ in range(120)]
    gold = [float(spaces[1].similarity(*row)) + random.normal(0, 0.05) for row in rows]
    return Questions("pairs.txt", "pairs", [["没有这个词", names[0]], *rows], [1, *gold])


def by_method(table):
    return {row.method: row for row in table.rows}


def test_pairs_score_as_in_gensim(demo_run, pairs, spaces, tmp_path):
    path = tmp_path / "pairs.txt"
    path.write_text(
        "".join(f"{a}\t{b}\t{x}\n" for (a, b), x in zip(pairs.rows, pairs.gold, strict=True)), "utf-8"
    )
    found = headline(demo_run, path)
    expected = [100 * space.evaluate_word_pairs(path)[1].statistic for space in spaces]
    assert [found.baseline, found.score] == pytest.approx(expected, abs=0.01)
    assert (found.covered, found.total) == (120, 121)


def test_analogies_score_as_in_gensim(model, names, spaces, tmp_path):
    random, top = np.random.default_rng(1), len(spaces[0]) // 2
    rows = []
    for _ in range(120):
        a, b, c = random.choice(names, 3, replace=False).tolist()
        answers = spaces[random.integers(2)].most_similar([b, c], [a], topn=2, restrict_vocab=top)
        rows.append(f"{a} {b} {c} {answers[int(random.random() < 0.2)][0]}\n")
    rows[3] = f"{names[0]} {names[1]} {names[2]} {spaces[0].index_to_key[-1]}\n"  # beyond the candidates
    for name, part in (("all", rows), ("dev", rows[::2]), ("test", rows[1::2])):
        (tmp_path / name).write_text("".join([": section\n", *part]), "utf-8")

    table = paper_table(model.artifacts, read_questions(tmp_path / "all"), None, top)
    assert 0 < table.covered < table.total
    for method, space in zip(("skip-gram", "blend"), spaces, strict=True):
        expected = [100 * space.evaluate_word_analogies(tmp_path / half, top)[0] for half in ("dev", "test")]
        assert [by_method(table)[method].dev, by_method(table)[method].test] == pytest.approx(expected)
        assert 0 < expected[1] < 100


def test_halves_rules_and_intervals(model, pairs):
    table = paper_table(model.artifacts, pairs, model.artifacts, None)
    found = by_method(table)
    assert (table.covered_dev, table.covered_test) == (60, 60)
    for method in ("integrated", "individual", "individual-headword"):
        scores = [round(model.similarity(*row, match=method), 6) for row in pairs.rows[1::2]]
        assert found[method].test == pytest.approx(100 * spearmanr(scores, pairs.gold[1::2])[0], abs=0.1)

    blend, same = found["blend"], found[f"skip-gram, second run, {model.artifacts.words.dim} dimensions"]
    assert blend.gain == pytest.approx(blend.test - found["skip-gram"].test)
    assert 0 < blend.interval[0] < blend.gain < blend.interval[1]
    assert (same.gain, same.interval) == (0, (0, 0))  # only a paired bootstrap gives this


def test_a_second_run_may_have_other_words_and_dimensions(model, pairs, demo_run, tmp_path):
    words, lost = model.artifacts.words, pairs.rows[1][0]
    kept = np.array([row for row in reversed(range(len(words.keys))) if words.keys[row] != lost])
    other = shutil.copytree(demo_run / "model", tmp_path / "model")
    keys, doubled = Keys.build(words.keys.strings.take(kept)), np.tile(words.vectors[kept], 2)
    WordSpace(keys, doubled, words.counts[kept], words.doc_counts[kept], words.documents).save(
        other / "words"
    )

    table = paper_table(model.artifacts, pairs, wikivec.load(reseal(other)).artifacts, None)
    assert table.covered == sum(lost not in row for row in pairs.rows[1:])
    second = by_method(table)[f"skip-gram, second run, {2 * words.dim} dimensions"]
    assert (second.dev, second.test) == pytest.approx((table.rows[0].dev, table.rows[0].test), abs=0.01)


def test_alpha_is_tuned_on_the_dev_half_alone(model, demo_run, names):
    stored = {row["page_id"]: row for row in pq.read_table(demo_run / "title_vectors").to_pylist()}

    def vector(name, alpha):
        row = stored[model.pages(name)[0].page_id]
        context = np.array(row["context_vector"])
        found = alpha * context + (1 - alpha) * np.array(row["category_vector"] or context)
        return found / np.linalg.norm(found)

    rows = [[a, b] for a in names[:10] for b in names[10:20]]
    alphas = [0.3, 0.8] * 50  # what each row's gold score is made with
    gold = [vector(a, alpha) @ vector(b, alpha) for (a, b), alpha in zip(rows, alphas, strict=True)]
    found = by_method(paper_table(model.artifacts, Questions("", "pairs", rows, gold), None, None))[
        "avg-words"
    ]
    assert (found.alpha, found.dev) == (0.3, pytest.approx(100, abs=0.01))
    assert found.test < 99


def test_rankings_average_over_their_seeds(model, demo_run, names, tmp_path):
    def ranking(seed, k):
        others = sorted(names[10 : 10 + k], key=lambda name: -model.similarity(seed, name))
        return [seed, *others]

    right, wrong = ranking(names[0], 8), ranking(names[1], 4)
    rows = [[*right, "没有这个词"], ranking(names[2], 5), [wrong[0], *wrong[:0:-1]], ranking(names[3], 2)]
    (tmp_path / "kore.txt").write_text("\n".join("\n\t".join(row) for row in rows), "utf-8")
    found = headline(demo_run, tmp_path / "kore.txt")
    assert (found.score, found.covered, found.total) == (pytest.approx(100 / 3), 3, 4)


def test_either_script_scores_the_same(demo_run, tmp_path):
    (tmp_path / "s.txt").write_text("数学 物理学 9\n数学 长江 1\n黄河 长江 8\n苹果 香蕉 2\n", "utf-8")
    (tmp_path / "t.txt").write_text("數學 物理學 9\n數學 長江 1\n黃河 長江 8\n蘋果 香蕉 2\n", "utf-8")
    simplified, traditional = (headline(demo_run, tmp_path / name) for name in ("s.txt", "t.txt"))
    assert replace(traditional, name="s.txt") == simplified
    assert simplified.covered == 4
