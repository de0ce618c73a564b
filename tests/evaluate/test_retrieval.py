import gzip
import json

import bm25s
import numpy as np
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import ndcg_score

import wikivec
from wikivec.cli.evaluate_retrieval import retrieval
from wikivec.config.segment import SegmentSettings
from wikivec.errors import InputError
from wikivec.evaluate.bm25 import TermCounts
from wikivec.evaluate.retrieval import measure
from wikivec.evaluate.retrieval_files import RetrievalSet, read_retrieval_set
from wikivec.text.build import build_tokenizer


def write_squad(path, *paragraphs):
    listed = [{"context": text, "qas": [{"question": each} for each in asked]} for text, *asked in paragraphs]
    path.write_text(json.dumps({"data": [{"paragraphs": listed}]}), encoding="utf-8-sig")
    return str(path)


@pytest.fixture
def beir(tmp_path):
    (tmp_path / "qrels").mkdir()
    corpus = '{"_id": "007", "title": "T", "text": "one"}\n{"_id": 7, "text": "two"}\n'
    (tmp_path / "corpus.jsonl.gz").write_bytes(gzip.compress(corpus.encode()))
    (tmp_path / "queries.jsonl").write_text('{"_id": "a", "text": "1?"}\n{"_id": "b", "text": "2?"}\n')
    (tmp_path / "qrels/test.tsv").write_bytes(
        b"query-id\tcorpus-id\tscore\r\nb\t7\t2\r\n\r\nb\t007\t1\r\na\t7\t0\r\n"
    )
    return tmp_path


def test_beir_by_folder_or_by_qrels(beir):
    expected = RetrievalSet(["T\none", "two"], ["2?"], [{1: 2, 0: 1}], is_whole=True)
    assert read_retrieval_set(str(beir)) == read_retrieval_set(str(beir / "qrels/test.tsv")) == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("c\t7\t1", "line 2: 'c' is not an `_id` in queries"),
        ("a\t8\t1", "names no"),
        ("a\t7\tx", "not a number"),
    ],
)
def test_a_bad_judgement_is_named(beir, line, cause):
    (beir / "qrels/test.tsv").write_text(f"query-id\tcorpus-id\tscore\n{line}\n")
    with pytest.raises(InputError, match=cause):
        read_retrieval_set(str(beir))


def test_a_judged_passage_that_the_corpus_lacks_is_counted_and_never_found(beir):
    (beir / "qrels/test.tsv").write_text("query-id\tcorpus-id\tscore\na\t7\t1.0\na\t8\t1.0\nb\t8\t1\n")
    found = read_retrieval_set(str(beir))
    assert (found.relevant, found.missing) == ([{1: 1, -1: 1}, {-1: 1}], 1)
    first, second = (measure([(1, 1), (0, 0)], gains) for gains in found.relevant)
    assert first == pytest.approx({"nDCG@10": 1 / (1 + 1 / np.log2(3)), "P@1": 1, "recall@100": 0.5})
    assert not any(second.values())


def scores_of(run, file):
    (result,) = json.loads(CliRunner().invoke(retrieval, [str(run), str(file), "--json"]).stdout)
    return result


def test_a_passage_with_the_questions_id_is_no_hit(beir, demo_run):
    (beir / "corpus.jsonl.gz").unlink()
    (beir / "corpus.jsonl").write_text('{"_id": "007", "text": "长江"}\n{"_id": 7, "text": "长江很长"}\n')
    (beir / "queries.jsonl").write_text('{"_id": "007", "text": "长江"}\n')
    (beir / "qrels/test.tsv").write_text("query-id\tcorpus-id\tscore\n007\t7\t1\n")
    assert [own["P@1"] for own in scores_of(demo_run, beir)["scores"].values()] == [100] * 4


def test_questions_name_pages_of_the_run(demo_run, tmp_path):
    page_id = wikivec.load(demo_run).pages("香蕉")[0].page_id
    rows = [
        {"question": "香蕉是什么水果", "page_ids": [page_id, 10**9]},
        {"question": "？", "page_ids": [page_id]},
    ]
    (tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8-sig")
    result = scores_of(demo_run, tmp_path / "q.jsonl")
    assert (result["questions"], result["missing"]) == (2, 1)
    for method in ("search", "BM25"):
        assert [result["scores"][method][name] for name in ("P@1", "recall@100", "coverage")] == [50, 25, 50]


def test_questions_give_answers_that_a_passage_must_hold(demo_run, tmp_path):
    (tmp_path / "q.csv").write_text("Question,Answers\n长江流入哪个海,東海|东中国海\n长江有多长,一光年\n")
    scores = scores_of(demo_run, tmp_path / "q.csv")["scores"]
    assert {own["answer@20"] for own in scores.values()} == {50}


@pytest.mark.parametrize(
    ("line", "cause"),
    [('{"question": "a"}', "no question with"), ('{"question": "a", "page_ids": ["x"]}', "names no page")],
)
def test_questions_that_cannot_be_judged_are_refused(demo_run, tmp_path, line, cause):
    (tmp_path / "q.jsonl").write_text(line)
    assert cause in str(CliRunner().invoke(retrieval, [str(demo_run), str(tmp_path / "q.jsonl")]).exception)


def test_a_repeated_squad_passage_is_one_passage(tmp_path):
    found = read_retrieval_set(write_squad(tmp_path / "s.json", ["x", "1"], ["y"], ["x", "2"]))
    assert (found.passages, found.relevant) == (["x", "y"], [{0: 1}, {0: 1}])


@pytest.mark.parametrize(
    "content", ["[]", "{}", "a,b", '{"data": [{"paragraphs": [{"context": 1}]}]}', '{"data": []}']
)
def test_another_file_is_refused(tmp_path, content):
    (tmp_path / "s.json").write_text(content)
    with pytest.raises(InputError, match=r"s\.json: .*(SQuAD|no question)"):
        read_retrieval_set(str(tmp_path / "s.json"))


@given(st.permutations(range(30)), st.dictionaries(st.integers(0, 29), st.integers(1, 3), min_size=1))
def test_ndcg_is_scikit_learns(scores, relevant):
    gains = [relevant.get(row, 0) for row in range(30)]
    assert measure([*enumerate(scores)], relevant)["nDCG@10"] == pytest.approx(
        ndcg_score([gains], [scores], k=10)
    )


def test_a_tie_counts_against_the_right_passage():
    assert measure([*enumerate([1, 1, 1, 0])], {0: 1}) == {"nDCG@10": 0.5, "P@1": 0, "recall@100": 1}


def test_bm25_is_that_of_bm25s():
    rng, tokenizer = np.random.default_rng(0), build_tokenizer("en", "none", SegmentSettings())
    words = [[f"w{word}" for word in rng.zipf(1.5, rng.integers(1, 30))] for _ in range(60)]
    texts = [*map(" ".join, words)]
    batches = [(np.arange(20, 60), texts[20:]), (np.arange(20), texts[:20])]
    found, unknown = TermCounts.of(tokenizer, ["W2 w5 w5?", "z"], lambda count: map(count, batches)).rank(
        99, 0.9, 0.4
    )
    peer = bm25s.BM25(k1=0.9, b=0.4)
    peer.index(words, show_progress=False)
    scores = peer.get_scores(["w2", "w5", "w5"])
    assert dict(found) == pytest.approx(
        {row: scores[row] / scores.max() for row in np.flatnonzero(scores)}, rel=1e-5
    )
    assert unknown == []


def test_the_command_searches_the_runs_articles_too_and_each_once(demo_run, tmp_path):
    articles = pq.read_table(demo_run / "articles").to_pylist()
    text = next(article["text"] for article in articles if article["title"] == "香蕉")
    file = write_squad(tmp_path / "s.json", [text, text[:30]], ["企鹅在南极孵蛋。", "企鹅在哪里孵蛋"])
    result = scores_of(demo_run, file)
    assert result["articles"] == len(articles) - 1
    assert {name: own["P@1"] for name, own in result["scores"].items()} == {
        "search": 100,
        "joint": 100,
        "BM25": 100,
        "fusion": 100,
    }
    assert (
        "2 questions, 2 passages;"
        in CliRunner().invoke(retrieval, [str(demo_run), file, "--articles", "0"]).stdout
    )
