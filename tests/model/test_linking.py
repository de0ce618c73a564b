import json
import shutil
import unicodedata
from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import wikivec
from wikivec.cli.link import link
from wikivec.errors import UsageError
from wikivec.linking.anchors import Anchors
from wikivec.linking.link_counts import LINK_COUNTS
from wikivec.model.linking import _as_given, link_texts
from wikivec.wiki.titles import build_index

TEXT = "牛頓研究數學和物理學，後來發現了萬有引力。"


@pytest.fixture(scope="module")
def model(demo_run):
    return wikivec.load(demo_run)


@pytest.fixture(scope="module")
def articles(demo_run):
    return pq.read_table(demo_run / "articles")["text"].to_pylist()


def named(model, text, *threshold):
    return {text[mention.start : mention.end]: mention.title for mention in model.link(text, *threshold)}


@pytest.mark.parametrize(
    ("text", "name", "title"),
    [
        ("苹果发布了新手机", "苹果", "苹果公司"),
        ("我吃了一个很甜的苹果和一根香蕉", "苹果", "苹果"),
        ("我吃了一个苹果", "苹果", "苹果"),
        ("范冰冰主演的蘋果由李玉導演", "蘋果", "苹果 (电影)"),
    ],
)
def test_the_context_chooses_the_page(model, text, name, title):
    assert named(model, text)[name] == title


def test_the_prior_chooses_where_no_page_fits(model):
    assert named(model, "牛顿看见苹果落地，后来用微积分研究万有引力。", 0)["苹果"] == "苹果"


def test_either_script_and_no_small_words(model):
    assert named(model, TEXT).items() >= {"牛頓": "艾萨克·牛顿", "萬有引力": "万有引力"}.items()
    assert model.link(TEXT) == model.link("牛顿研究数学和物理学，后来发现了万有引力。")
    assert model.link("小猫在桌子上的时候", 0) == model.link("") == model.link(None) == []


def test_a_run_with_no_anchors_links_from_titles(model, demo_run, tmp_path):
    shutil.copytree(demo_run / "model", tmp_path / "copy", ignore=shutil.ignore_patterns("anchors"))
    bare = wikivec.load(tmp_path / "copy")
    assert not bare.artifacts.linker.anchors.links.any()
    assert named(bare, TEXT)["萬有引力"] == "万有引力"
    assert "梨" in named(model, "梨是水果", 0)
    assert "梨" not in named(bare, "梨是水果", 0)  # only links can show that one character is a name


def test_a_number_or_a_function_word_needs_links_to_be_a_name(model):
    artifacts, names = model.artifacts, ["21", "可以", "上", "21年"]
    pages = pa.table({"page_id": range(4), "title": names, "is_disambiguation": [False] * 4})
    index, _ = build_index(artifacts.titles.site, pages, pa.table({"title": names, "target": names})[:0])

    def found(linked):
        counts = pa.table([linked, range(len(linked)), [1] * len(linked)], schema=LINK_COUNTS)
        linker = replace(artifacts.linker, anchors=Anchors.build(index, artifacts.tokenizer, counts)[0])
        return linker.link(["21，可以，上，21年"], 0).rows.tolist()

    assert found([]) == [3]
    assert found(names[:3]) == [0, 1, 2, 3]


def test_offsets_are_into_the_text_as_given(model):
    text = f"\ufeffﬁ{unicodedata.normalize('NFD', 'é한')}😀\ud800\r\n萬有\u200b引力\u00ad和物理學"
    assert named(model, text, 0) == {"萬有\u200b引力": "万有引力", "物理學": "物理学"}


@settings(max_examples=100)
@given(*[st.text("aeﬁ\u0301\u200b\u00ad⼈人😀 \n", max_size=6)] * 2)
def test_a_span_maps_back_whatever_surrounds_it(model, before, after):
    tokenizer, text = model.artifacts.tokenizer, f"{before}数\u00ad学 {after}"
    start = tokenizer.normalise(text).index("数学")
    starts, ends = _as_given(tokenizer, text, [start], [start + 2])
    assert text[starts[0] : ends[0]] == "数\u00ad学"


def test_a_batch_gives_what_each_text_gives_alone(model, articles):
    found = link_texts(model.artifacts, [*articles[:20], ""]).to_pylist()
    for text, mentions in zip([*articles[:20], ""], found, strict=True):
        assert [tuple(row.values())[:4] for row in mentions] == [mention[:4] for mention in model.link(text)]


@pytest.mark.parametrize("threshold", [0.1, 0.5, 0.8])
def test_names_are_skipped_early_only_if_they_cannot_reach_the_threshold(model, articles, threshold):
    linker = model.artifacts.linker
    expected = linker.candidates(articles)[0].best(threshold)
    assert len(expected.rows)
    assert [part.tolist() for part in linker.link(articles, threshold)[:5]] == [
        part.tolist() for part in expected[:5]
    ]


def test_a_disambiguation_page_is_never_chosen(model):
    artifacts = model.artifacts
    for anchors in (
        artifacts.linker.anchors,
        Anchors.from_titles(artifacts.titles, artifacts.tokenizer, artifacts.words),
    ):
        assert artifacts.titles.is_disambiguation.any()
        assert not artifacts.titles.is_disambiguation[anchors.rows].any()


@pytest.mark.parametrize(("text", "threshold"), [(["a"], None), ("a", 2), ("a", "high"), ("a", float("nan"))])
def test_bad_arguments(model, text, threshold):
    with pytest.raises(UsageError):
        model.link(text, threshold)


def test_the_command_on_a_text_and_on_a_file(model, demo_run, tmp_path):
    def call(*arguments):
        return CliRunner().invoke(link, [str(demo_run), *map(str, arguments)], catch_exceptions=False).stdout

    expected = [mention._asdict() for mention in model.link(TEXT)]
    assert json.loads(call("--text", TEXT, "--json")) == expected
    assert "0-2  牛頓 -> 艾萨克·牛顿" in call("--text", TEXT)

    (tmp_path / "in.csv").write_text(f"id,body\n007,{TEXT}\n8,\n", "gb18030")
    call(
        tmp_path / "in.csv",
        "--out",
        tmp_path / "out.parquet",
        "--text-column",
        "body",
        "--encoding",
        "gb18030",
    )
    rows = pq.read_table(tmp_path / "out.parquet").to_pylist()
    assert [(row["id"], row["mentions"]) for row in rows] == [("007", expected), ("8", [])]
    with pytest.raises(UsageError, match="either"):
        call(tmp_path / "in.csv")


def test_a_spark_column(model, spark):
    frame = spark.createDataFrame([(1, TEXT), (2, None), (3, "没有")], "id int, text string").coalesce(1)
    rows = wikivec.with_links(frame, model).orderBy("id").collect()
    assert [list(map(tuple, row.mentions)) for row in rows] == [model.link(TEXT), [], []]
