import json
import shutil
import tracemalloc
import unicodedata
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from kernel_modes import compiled_kernels, plain_kernels

import wikivec
from wikivec.cli.link import link
from wikivec.errors import UsageError
from wikivec.linking.anchors import Anchors
from wikivec.linking.link_counts import LINK_COUNTS
from wikivec.linking.linker import Linker
from wikivec.linking.proper_names import OPENINGS
from wikivec.linking.scoring import NAMES_AND_TERMS
from wikivec.linking.tagger import MOST_CANDIDATES, Tagger
from wikivec.model import linking
from wikivec.model.linking import _as_given
from wikivec.vectors.numeric.quantised import Quantised
from wikivec.vectors.titles import TitleSpace
from wikivec.vectors.titles.signals import TitleFeatures
from wikivec.wiki.titles import build_index

TEXT = "牛頓研究數學和物理學，後來發現了萬有引力。"


@pytest.fixture(scope="module")
def model(demo_run):
    return wikivec.load(demo_run)


@pytest.fixture(scope="module")
def articles(demo_run):
    return pq.read_table(demo_run / "articles")["text"].to_pylist()


def named(model, text, *threshold, **options):
    return {text[found.start : found.end]: found.title for found in model.link(text, *threshold, **options)}


def roughly(mentions):
    """A kernel that is still being compiled runs as Python, which rounds otherwise."""
    return [found._replace(score=pytest.approx(found.score, abs=1e-4)) for found in mentions]


def linker_of(model, titles, links=()):
    """The model's linker with other titles, and with links as (anchor, row, count)."""
    artifacts = model.artifacts
    pages = pa.table(
        {"page_id": range(len(titles)), "title": titles, "is_disambiguation": [False] * len(titles)}
    )
    index, _ = build_index(artifacts.titles.site, pages, pa.table({"title": titles, "target": titles})[:0])
    counts = pa.Table.from_pylist(
        [dict(zip(LINK_COUNTS.names, link, strict=True)) for link in links], LINK_COUNTS
    )
    anchors, _ = Anchors.build(index, artifacts.tokenizer, counts)
    anchors = replace(anchors, occurrences=anchors.occurrences + 3)
    space, rows = artifacts.title_vectors, np.arange(len(titles)) % len(artifacts.titles)
    categories = replace(space.categories, links=rows[:0], link_offsets=np.zeros(len(titles) + 1, int))
    features = TitleFeatures(categories, np.full(len(titles), -1))
    space = TitleSpace.build(space.vectors[rows], space.mean, features, space.settings)
    space.vectors.flags.writeable = False
    tagger = Tagger.build(anchors, index, artifacts.tokenizer, artifacts.words, space, OPENINGS.empty_table())
    return Linker(anchors, tagger, artifacts.tokenizer, artifacts.words.vectors, space.vectors)


def rows_in(linker, text, threshold=None):
    return linker.link([text], threshold, False, False)[0][:, 3].tolist()


@pytest.mark.parametrize(
    ("text", "name", "title"),
    [("苹果发布了新手机", "苹果", "苹果公司"), ("范冰冰主演的蘋果由李玉導演", "蘋果", "苹果 (电影)")],
)
def test_the_context_chooses_the_page(model, text, name, title):
    assert named(model, text)[name] == title
    assert named(model, "我吃了一个很甜的苹果和一根香蕉", as_editor=True)["苹果"] == "苹果"


def test_the_prior_chooses_where_no_page_fits(model):
    assert named(model, "牛顿看见苹果落地，后来用微积分研究万有引力。", 0)["苹果"] == "苹果"


def test_names_and_terms_are_tagged_and_everyday_nouns_are_not(model):
    text = "牛顿在上海和北京研究万有引力，也喜欢水果。"
    assert list(named(model, text)) == ["牛顿", "上海", "北京", "万有引力"]
    assert list(named(model, text, only="names")) == ["牛顿", "上海", "北京"]
    assert "水果" in named(model, text, as_editor=True)


def test_either_script_and_no_small_words(model):
    assert named(model, TEXT).items() >= {"牛頓": "艾萨克·牛顿", "萬有引力": "万有引力"}.items()
    assert model.link(TEXT) == roughly(model.link("牛顿研究数学和物理学，后来发现了万有引力。"))
    assert model.link("小猫在桌子上的时候", 0) == model.link("") == model.link(None) == []


def test_white_space_breaks_no_name_and_an_address_holds_none(model):
    assert named(model, "他发现了万有\r\n引力")["万有\r\n引力"] == "万有引力"
    assert not named(model, "万有\n\n引力")
    assert list(named(model, "见 https://example.org/wiki/北京，上海")) == ["上海"]
    linker = linker_of(model, ["卡拉OK", "2005 年安曼袭击", "New York"])
    assert rows_in(linker, "卡拉 OK，2005年安曼袭击，New\nYork，NewYork", 0) == [0, 1, 2]


@pytest.mark.parametrize("lacking", [["tagger"], ["tagger", "anchors"]])
def test_an_older_run_links_with_what_it_has(model, demo_run, tmp_path, lacking):
    shutil.copytree(demo_run / "model", tmp_path / "copy", ignore=shutil.ignore_patterns(*lacking))
    older = wikivec.load(tmp_path / "copy")
    assert named(older, TEXT).items() >= {"萬有引力": "万有引力"}.items()
    assert list(named(older, "上海和北京有水果", only="names")) == ["上海", "北京"]
    assert ("梨" in named(older, "梨是水果", 0)) == ("anchors" not in lacking)  # one character needs links


def test_a_number_or_a_function_word_needs_links_and_a_date_is_never_tagged(model):
    names, text = ["21", "可以", "上", "21年"], "21，可以，上，21年"
    bare, linked = (
        linker_of(model, names),
        linker_of(model, names, zip(names, range(4), [3] * 4, strict=True)),
    )
    assert (rows_in(bare, text, 0), rows_in(linked, text, 0)) == ([], [1, 2])
    assert linked.link([text], 0, False, True)[0][:, 3].tolist() == [0, 1, 2, 3]


def test_one_link_in_a_wiki_hardly_changes_the_other_names(model):
    titles = model.artifacts.titles.titles.to_pylist()
    without, with_one = (
        linker_of(model, titles, links).candidates([TEXT], NAMES_AND_TERMS)
        for links in ([], [("长江", 0, 1)])
    )
    assert without.scores.max() > 0.5
    np.testing.assert_allclose(with_one.scores, without.scores, atol=0.02)


def test_a_context_that_does_not_fit_lowers_the_score(model):
    linker = model.artifacts.linker
    pages = linker.tagger.pages.copy()
    pages["trust"], pages.flags.writeable = 1, False  # as on a large wiki
    linker = replace(linker, tagger=linker.tagger._replace(pages=pages))
    fitting, unfitting = (
        linker.link([text], 0, True, False)[1][0]
        for text in ("牛顿研究物理学和力学的定律", "牛顿是很甜的热带水果，果肉可以吃，香蕉芒果也是")
    )
    assert unfitting < fitting - 0.15


def test_an_anchor_of_ten_thousand_pages_takes_little_memory_and_means_none_of_them(model):
    pages = 10_000
    linker = linker_of(
        model, [f"页{row}甲" for row in range(pages)], [("详情", row, 1) for row in range(pages)]
    )
    assert linker.tagger.names["candidates"].max() == MOST_CANDIDATES
    assert rows_in(linker, "详情，" * 4000) == []
    tracemalloc.start()
    rows_in(replace(linker, title_vectors=Quantised.of(linker.title_vectors, 4)), "详情" * 1750)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6


def test_the_kernels_give_the_same_compiled_and_plain(model, articles):
    texts = [*articles[:3], "See 《苹果》 in New York's café, 艾萨克·牛顿"]
    with compiled_kernels():
        compiled = model.link(texts, 0.01)
    with plain_kernels():
        plain = model.link(texts, 0.01)
    assert plain == list(map(roughly, compiled))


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


def test_a_list_gives_what_each_text_gives_alone(model, articles, monkeypatch):
    texts = [*articles[:20], None, f"ﬁ{TEXT}", ""]
    monkeypatch.setattr(linking, "RUN_CHARACTERS", 500)
    assert model.link(texts) == [roughly(model.link(text)) for text in texts]
    assert model.link([]) == []


def test_a_disambiguation_page_is_never_chosen(model):
    artifacts = model.artifacts
    for anchors in (
        artifacts.linker.anchors,
        Anchors.from_titles(artifacts.titles, artifacts.tokenizer, artifacts.words),
    ):
        assert artifacts.titles.is_disambiguation.any()
        assert not artifacts.titles.is_disambiguation[anchors.rows].any()


@pytest.mark.parametrize(
    "options",
    [
        *({"threshold": threshold} for threshold in (2, "high", float("nan"))),
        *({"text": 1984}, {"only": "people"}, {"only": "names", "as_editor": True}),
    ],
)
def test_bad_arguments(model, options):
    with pytest.raises(UsageError):
        model.link(**{"text": "a"} | options)


def test_the_command_on_a_text_and_on_a_file(model, demo_run, tmp_path):
    def call(*arguments):
        return CliRunner().invoke(link, [str(demo_run), *map(str, arguments)], catch_exceptions=False).stdout

    expected = [mention._asdict() for mention in roughly(model.link(TEXT))]
    assert json.loads(call("--text", TEXT, "--json")) == expected
    assert "萬有引力" not in call("--text", TEXT, "--only", "names")
    assert "數學" in call("--text", TEXT, "--as-editor")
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
    assert [list(map(tuple, row.mentions)) for row in rows] == [roughly(model.link(TEXT)), [], []]
