"""`search`, `passages` and `text`, and the stages behind them."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from dumps import rows

import wikivec
from wikivec.cli import commands
from wikivec.errors import InputError
from wikivec.evaluate.contests import in_memory
from wikivec.model.export.formats import export
from wikivec.model.loading import integrity
from wikivec.search import keywords
from wikivec.search.keywords import KeywordIndex
from wikivec.stages import keywords as stage
from wikivec.store.blobs import BLOBS_FILE

QUESTIONS = ["谁提出了万有引力定律", "哪条河流入东海", "果肉很甜，可以生吃"]


def names(found):
    return [neighbour.name for neighbour in found]


@pytest.fixture(scope="module")
def articles(demo_run):
    return {article["page_id"]: article for article in rows(demo_run, "articles")}


def test_the_table_holds_all_the_text_and_text_gives_it_whole(demo_run, model, articles):
    parts = {page_id: [] for page_id in articles}
    for passage in sorted(rows(demo_run, "passages"), key=lambda passage: passage["start"]):
        assert passage["text"] == articles[passage["page_id"]]["text"][passage["start"] : passage["end"]]
        assert passage["text"] != passage["heading"]
        parts[passage["page_id"]] += passage["text"].split()
    for page_id, article in articles.items():
        assert "".join(parts[page_id]) == "".join(article["text"].split())
        assert model.text(page_id) == article["text"]


def test_words_copied_from_a_passage_find_it(demo_run, model, articles):
    stored = [passage for passage in rows(demo_run, "passages") if len(passage["text"]) > 40]
    assert any(passage["heading"] for passage in stored)
    hits = model.passages([passage["text"][-30:] for passage in stored], 2, disambiguation=True)
    for passage, found in zip(stored, hits, strict=True):
        page = articles[passage["page_id"]]  # the sample has twins, such as 小提琴 and 大提琴
        expected = passage | {"title": page["title"], "url": page["url"], "score": None}
        assert expected in [hit._replace(score=None)._asdict() for hit in found]


@pytest.mark.parametrize("query", [*QUESTIONS, "牛頓"])
def test_pages_rank_as_their_best_passages_do(model, query):
    pages = [(hit.page_id, hit.score) for hit in model.search(query, 5)]
    assert [(hit.page_id, hit.score) for hit in model.passages(query, 5, one_per_page=True)] == pages
    passages = model.passages(query, 20)
    assert (passages[0].page_id, passages[0].score) == pages[0]
    assert len({(hit.page_id, hit.start) for hit in passages}) == len(passages)


def test_either_script_and_pinyin_find_a_page(model):
    assert model.search("誰提出了萬有引力定律") == model.search(QUESTIONS[0])
    assert "艾萨克·牛顿" in names(model.search(QUESTIONS[0], 2))
    assert [model.search(query)[0].name for query in ("chang jiang", "黄何")] == ["长江", "黄河"]


def test_passages_take_the_options_of_search(model):
    found = model.passages("长江的果肉", 100, category="水果")
    assert found and {hit.title for hit in found} <= {page.title for page in model.members("水果")}
    assert model.passages(["", None]) == [[], []]


def test_a_long_page_does_not_crowd_out_the_others(model):
    texts = ["苹果很甜。" * 20_000, *(f"有人说第{number}个苹果是酸的。" for number in range(5))]
    ranker, _ = in_memory(model.artifacts, texts)
    assert len(set(ranker.shortlists(["很甜苹果"], 5, np.ones(6, bool), None)[0].rows)) == 6


def test_a_bundle_ranks_as_its_run_and_holds_text_only_if_asked(model, demo_run, tmp_path):
    export(model, tmp_path / "plain", "bundle")
    arguments = ["export", str(demo_run), "--format", "bundle", "--text", "--out", str(tmp_path / "text")]
    commands.main(arguments, standalone_mode=False)
    plain, with_text = (wikivec.load(tmp_path / name) for name in ("plain", "text"))
    for small, whole in zip(plain.search(QUESTIONS, 3), model.search(QUESTIONS, 3), strict=True):
        assert [hit.score for hit in small] == pytest.approx([hit.score for hit in whole], abs=0.01)
        assert small[0].name == whole[0].name
    for call in (plain.text, plain.passages):
        with pytest.raises(InputError, match="with --text"):
            call("长江")
    assert (with_text.text("长江"), with_text.passages("长江", 1)) == (
        model.text("长江"),
        model.passages("长江", 1),
    )


@pytest.mark.parametrize("folder", ["keywords", "texts"])
def test_damage_is_noticed_when_it_is_read(run, monkeypatch, folder):
    monkeypatch.setattr(integrity, "LARGE_BYTES", 0)
    monkeypatch.setattr(integrity, "check_files", lambda *given: None)  # whose samples cover a small file
    path = run / "model" / folder / BLOBS_FILE
    path.write_bytes(path.read_bytes()[::-1])
    with pytest.raises(InputError, match=rf"{folder}/blobs\.bin: is damaged"):
        wikivec.load(run).passages(QUESTIONS[0])


def test_an_older_run_gets_the_new_stages_however_the_work_is_split(spark, tmp_path, monkeypatch):
    shutil.unpack_archive(Path(__file__).parents[1] / "store/formats/1.tar.xz", tmp_path, filter="data")
    old = wikivec.load(tmp_path)
    assert old.search("代数研究什么")[0].name == "代数" and "代数" in old.text("代数")
    with pytest.raises(InputError, match="the passages stage has not run"):
        old.passages("代数")

    monkeypatch.setattr(stage, "RANGE_CHARACTERS", 700)
    monkeypatch.setattr(keywords, "BATCH_CHARACTERS", 300)
    commands.main(["run", "--out", str(tmp_path), "--set", "tasks=3"], standalone_mode=False)
    model = wikivec.load(tmp_path)
    stored, titles = model.artifacts.keywords, model.artifacts.titles.titles.to_pylist()
    spans = np.split(stored.layout.spans, stored.layout.firsts[1:-1])
    expected = KeywordIndex.build(model.artifacts.tokenizer, titles, [*map(old.text, titles)], spans)
    assert np.array_equal(stored.terms, expected.terms) and np.array_equal(
        stored.lists.data, expected.lists.data
    )
    assert model.passages("代数")[0].text in old.text("代数")
