import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wikivec.wiki.site import ARTICLE, CATEGORY, FILE, Site


@pytest.mark.parametrize(
    ("written", "title"),
    [
        (" new__york  city ", "New york city"),
        ("數學#歷史", "數學"),
        (":apple", "Apple"),
        ("ßeta", "ßeta"),
        ("AT&amp;T", "AT&T"),
        ("R&copyright;", "R&copyright;"),
        ("%E6%95%B0%E5%AD%A6", "数学"),
        ("100%", "100%"),
        ("a\u3000b\u200e\xa0", "A b"),
        ("e\u0301", "É"),
        ("ქართული", "ქართული"),
        ("#section", ""),
    ],
)
def test_titles_are_spelt_as_the_wiki_stores_them(written, title):
    assert Site("en").normalise_title(written) == title


def test_a_wiki_may_keep_first_letters():
    assert Site("en", capitalises=False).normalise_title("iPod") == "iPod"


@given(st.text("aß _#:\t\u200e数"))
def test_normalising_twice_changes_nothing(text):
    title = Site("en").normalise_title(text)
    assert Site("en").normalise_title(title) == title


def test_prefixes_ignore_case_spacing_and_script():
    site = Site("zh")
    assert site.split_title(" 分類 : 中国_山脉") == (CATEGORY, "中国 山脉")
    assert site.split_title("cat:湖") == (CATEGORY, "湖")
    assert site.split_title("Re:从零开始") == (ARTICLE, "Re:从零开始")
    assert Site("en").split_title("Cat:Dog") == (ARTICLE, "Cat:Dog")


def test_a_dumps_own_names_join_the_english_ones():
    site = pickle.loads(pickle.dumps(Site("xx", ((14, "Kategoreja"),))))
    assert site.namespace("kategoreja") == site.namespace("Category") == CATEGORY


@pytest.mark.parametrize("language", ["zh", "ja", "en"])
def test_every_real_name_for_files_and_categories_is_known(data, language):
    query = json.loads((data / "site" / f"{language}wiki-siteinfo.json").read_text(encoding="utf-8"))["query"]
    rows = [*query["namespaces"].values(), *query["namespacealiases"]]
    names = {row.get("name") or row["alias"]: row["id"] for row in rows if row["id"] in (FILE, CATEGORY)}
    assert len(names) >= 3
    assert {name: Site(language).namespace(name) for name in names} == names
