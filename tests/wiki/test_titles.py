import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from wikivec.wiki.site import Site
from wikivec.wiki.titles import TitleIndex, build_index


def index_of(articles, redirects, language="zh"):
    return build_index(
        Site(language),
        pa.table(
            {
                "page_id": list(articles),
                "title": pa.array(articles.values(), pa.string()),
                "is_disambiguation": [False] * len(articles),
            }
        ),
        pa.table(
            {"title": pa.array(redirects, pa.string()), "target": pa.array(redirects.values(), pa.string())}
        ),
    )


@given(st.dictionaries(st.sampled_from("CDEFGHIJ"), st.sampled_from("ABCDEFGHIJK")))
def test_redirects_end_where_following_them_one_by_one_does(redirects):
    def follow(name):
        for _ in redirects:
            name = redirects.get(name, name)
        return {"A": 7, "B": 3}.get(name)

    index, ends = index_of({7: "A", 3: "B"}, redirects, "en")
    assert ends.to_pylist() == [follow(name) for name in redirects]
    assert index.resolve(pa.array(list("ABCK"))).to_pylist() == [follow(name) for name in "ABCK"]


def test_a_missing_name_leads_to_the_other_script_and_an_existing_one_never_does(tmp_path):
    index_of({1: "後", 2: "后", 3: "数学", 4: "Ab c"}, {"算學": "數學"})[0].save(tmp_path)
    index = TitleIndex.open(tmp_path)
    assert index.resolve(pa.array(["后", "後", "數學", "算学", "无"])).to_pylist() == [2, 1, 3, 3, None]
    assert [index.find(name) for name in ("后", "數學", "算学", "ab_c", "无")] == [[1], [2], [2], [3], []]


def test_untitled_documents_have_rows_but_no_names():
    index, _ = index_of({5: None, 2: None}, {})
    assert index.rows_of(pa.array([5, 9, None])).tolist() == [1, -1, -1]
    assert index.resolve(pa.array(["A"])).to_pylist() == [None]
