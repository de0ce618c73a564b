import numpy as np
import pyarrow as pa
import pytest

from wikivec.search.aliases import Aliases
from wikivec.search.name_search import NameSearch
from wikivec.search.names import NameIndex
from wikivec.search.numerals import with_digits
from wikivec.text.alphabet import Alphabet
from wikivec.wiki.site import Site
from wikivec.wiki.titles import build_index

TITLES = ["李小龍", "劉德華", "杭州", "長沙銀行", "呂布", "路易十四", "1997年", "C♯", "C", "西歡"]
TITLES += ["艾薩克·牛頓", "서울", "Art"]


@pytest.fixture(scope="module")
def search():
    articles = {"page_id": range(len(TITLES)), "title": TITLES, "is_disambiguation": [False] * len(TITLES)}
    redirects = pa.table({"title": ["牛頓"], "target": ["艾薩克·牛頓"]})
    index = NameIndex(build_index(Site("zh"), pa.table(articles), redirects)[0], Alphabet.build("zh", ""))
    aliases = Aliases.build(index, [(0, "Bruce Lee"), (5, "Louis XIV")])
    return NameSearch(index, np.zeros(len(TITLES), np.float32), aliases, lambda text: 9 * (text == "喜欢"))


@pytest.mark.parametrize(
    ("query", "meant"),
    [
        ("bruce lee", "李小龍"),
        ("liu dehua", "劉德華"),
        ("Liú Déhuá", "劉德華"),
        ("changshayinhang", "長沙銀行"),
        ("lv bu", "呂布"),
        ("杭洲", "杭州"),
        ("牛盾", "艾薩克·牛頓"),
        ("路易14", "路易十四"),
        ("Louis 14", "路易十四"),
        ("一九九七年", "1997年"),
        ("C#", "C♯"),
        ("航洲", None),  # neither character is the name's
        ("喜欢", None),  # a word of its own
    ],
)
def test_a_page_is_found_by_any_name(search, query, meant):
    everything = np.ones(len(TITLES), bool)
    scores = search.find(query, 10, everything, everything)
    assert (TITLES[max(scores, key=scores.get)] if scores else None) == meant


@pytest.mark.parametrize(
    ("query", "held"),
    [
        ("牛顿去过杭州吗", ["杭州", "艾薩克·牛頓"]),
        ("서울은 sparta", ["서울"]),
        ("who was Bruce Lee?", ["李小龍"]),
        ("", []),
    ],
)
def test_names_within_a_query_start_and_end_with_its_words(search, query, held):
    found = search.aliases.within(search.index.loose_keys([query])[0])
    assert sorted(TITLES[row] for row, _, _ in found) == held


@pytest.mark.parametrize(
    ("key", "plain"),
    [
        ("第一百零五届", "第105届"),
        ("二〇〇八", "2008"),
        ("廿一", "21"),
        ("rocky iv", "rocky 4"),
        ("vi mix", "vi mix"),
    ],
)
def test_numerals_become_digits(key, plain):
    assert with_digits(key) == plain
