"""`search` and lookups by name."""

import shutil

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wikivec
from wikivec.errors import UsageError
from wikivec.search import name_search
from wikivec.search import names as name_index
from wikivec.search.fuzzy import fuzzy_score

RETITLED = {
    "长江": "PlayStation 3",
    "黄河": "IPhone",
    "香蕉": "Albert Einstein",
    "葡萄": "Zürich",
    "数学": "Mercury (planet)",
    "代数": "Mercury (element)",
    "苹果 (消歧义)": "Mercury",
    "北京": "AIDS",
    "上海": "Aids",
}


def names(found):
    return [neighbour.name for neighbour in found]


def test_every_title_and_redirect_finds_its_page_first(model):
    index = model.artifacts.titles
    firsts = [found[0] for found in model.search(index.names.strings, k=1)]
    assert [found.page_id for found in firsts] == index.page_ids[index.name_rows].tolist()
    assert {found.score for found in firsts} == {1}


@pytest.mark.parametrize(
    ("query", "meant"),
    [
        ("數學", "数学"),
        (" ｌｉｎｕｘ ", "Linux"),
        ("苹果电影", "苹果 (电影)"),
        ("蘋果（電影）", "苹果 (电影)"),
        ("艾萨克牛顿", "艾萨克·牛顿"),
        ("艾薩克", "艾萨克·牛顿"),
        ("线形代数", "线性代数"),
        ("微积份", "微积分"),
        ("linxu", "Linux"),
        ("长江有多长", "长江"),
    ],
)
def test_a_name_is_found_however_it_is_typed(model, query, meant):
    assert model.search(query)[0].name == meant


def test_names_in_latin_letters(retitled):
    model = retitled(RETITLED)
    meant = {
        "playstation3": "PlayStation 3",
        "einstein": "Albert Einstein",
        "einstien": "Albert Einstein",
        "einstein, albert": "Albert Einstein",
        "albert ein": "Albert Einstein",
        "zurich": "Zürich",
        "planet mercury": "Mercury (planet)",
        "AIDS": "AIDS",
        "Aids": "Aids",
    }
    assert {query: model.search(query)[0].name for query in meant} == meant


def test_lookups_agree_with_tokens(retitled, model):
    changed = retitled(RETITLED)
    assert [page.title for page in changed.pages("playstation 3")] == ["PlayStation 3"]
    assert [page.title for page in changed.pages("iphone")] == ["IPhone"]
    assert [page.title for page in changed.pages("aids")] == ["Aids", "AIDS"]
    assert np.array_equal(changed.title("playstation_3"), model.title("长江"))


def test_disambiguation_pages_are_left_out_unless_asked_for(retitled, model):
    page = "苹果 (消歧义)"
    for among in ("titles", "articles"):
        assert page not in names(model.similar("苹果", 1000, among=among))
        assert page in names(model.similar("苹果", 1000, among=among, disambiguation=True))
    assert page not in names(model.search("苹果", 1000))
    assert page in names(model.search("苹果", 3, disambiguation=True))
    assert model.search(page)[0].name == page
    assert set(names(retitled(RETITLED).search("Mercury", 2))) == {"Mercury (planet)", "Mercury (element)"}


def test_the_more_popular_page_wins_a_tie(retitled, model):
    popularity = np.where(model.artifacts.titles.is_disambiguation, 0.5, model.artifacts.popularity)
    rare, common = (model.artifacts.titles.titles[int(row)].as_py() for row in popularity.argsort()[[0, -1]])
    assert names(retitled({rare: "Tie A", common: "Tie B"}).search("tie", 2)) == ["Tie B", "Tie A"]


def test_a_category_limits_a_search(model):
    found = model.search("长江的果肉", 100, category="水果")
    assert found and {hit.name for hit in found} <= {page.title for page in model.members("水果")}


@settings(max_examples=50)
@given(
    st.text(st.characters(), max_size=8)
    | st.sampled_from(["\ud800", "\0", "()", "a\nb", "长江" * 3000, "(a)"])
)
def test_no_text_is_an_error(model, query):
    found = model.search(query, 3)
    assert len(found) <= 3 and [hit.score for hit in found] == sorted(
        (hit.score for hit in found), reverse=True
    )


def test_nothing_fits_nothing(model):
    assert model.search(["", " ", None, "？！"]) == [[], [], [], []] and model.search([]) == []
    with pytest.raises(UsageError):
        model.search("数学", k=0)


def test_names_are_found_with_no_index_and_before_any_training(run, model, monkeypatch):
    monkeypatch.setattr(name_index, "CHUNK_NAMES", 7)
    monkeypatch.setattr(name_search, "COMPARED", 4)
    shutil.rmtree(run / "model" / "index")
    assert wikivec.load(run).search("线形代数")[0] == model.search("线形代数")[0]
    for folder in (run / "model").iterdir():
        if folder.name != "titles":
            shutil.rmtree(folder)
    assert wikivec.load(run).search("線形代數")[0].name == "线性代数"


def test_fuzzy_score_needs_all_of_the_query():
    assert (
        fuzzy_score("art", "sparta")
        == fuzzy_score("who was newton", "newton")
        == fuzzy_score("北京", "南京")
        == fuzzy_score("capital of australia", "history of the australian capital territory")
        == 0
    )
    assert (
        1
        == fuzzy_score("new york", "newyork")
        > fuzzy_score("york", "new york")
        > fuzzy_score("yor", "new york")
        > 0
    )
