import pyarrow as pa

from wikivec.wiki.category_links import in_page_order
from wikivec.wiki.site import Site


def links(**columns):
    names, rows, from_template = in_page_order(pa.record_batch(columns), Site("zh"))
    return list(zip(rows.tolist(), names.to_pylist(), from_template.tolist(), strict=True))


def test_listed_categories_come_in_the_pages_order_and_then_by_name():
    found = links(categories=[["河流", "數學", "旧"], ["乙", "甲"]], listed=["b|数学|a|河流", None])
    assert found[:4] == [(0, "河流", False), (0, "数学", False), (0, "a", True), (0, "b", True)]
    assert found[4:] == [(1, "乙", False), (1, "甲", False)]


def test_added_categories_follow_the_written_ones():
    found = links(categories=[["乙"], []], added=[["b", "a"], None])
    assert found == [(0, "乙", False), (0, "a", True), (0, "b", True)]
