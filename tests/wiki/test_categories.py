import pytest

from wikivec.wiki.categories import declares_hidden, is_stub, looks_hidden
from wikivec.wiki.site import Site

MAINTENANCE = {
    "zh": [
        "含有英語的條目",
        "自2018年1月缺少来源的条目",
        "引文格式1错误：日期",
        "CS1英语来源 (en)",
        "優良條目",
        "本地和维基数据均无相关图片",
    ],
    "en": [
        "All articles with unsourced statements",
        "Use dmy dates from May 2020",
        "CS1 errors: dates",
        "Good articles",
    ],
    "ja": ["出典を必要とする記事/2020年5月", "外部リンクがリンク切れになっている記事"],
}
TOPICS = {
    "zh": ["中国河流", "维基百科", "文學作品", "软件维护", "1901年出生"],
    "en": [
        "Articles of Confederation",
        "Living people",
        "Software maintenance",
        "People from March",
        "Wikipedia",
    ],
    "ja": ["日本の漫画家", "新聞記事"],
}


@pytest.mark.parametrize("language", MAINTENANCE)
def test_maintenance_is_told_from_topics_by_name(language):
    names = MAINTENANCE[language] + TOPICS[language]
    assert [name for name in names if looks_hidden(name, Site(language))] == MAINTENANCE[language]


@pytest.mark.parametrize(
    ("language", "name"), [("zh", "中國地理小作品"), ("en", "Physics stubs"), ("ja", "地理関連のスタブ項目")]
)
def test_stub_categories(language, name):
    assert is_stub(name, Site(language))
    assert looks_hidden(name, Site(language))
    assert not any(is_stub(other, Site(language)) for other in MAINTENANCE[language] + TOPICS[language])


@pytest.mark.parametrize(
    ("wikitext", "hidden"),
    [
        ("__HIDDENCAT__", True),
        ("__隱藏分類__", True),
        ("说明{{Hidden_category}}", True),
        ("{{Template:追蹤分類|a=b}}", True),
        ("{{Wikipedia category|hidden=yes}}", True),
        ("<!-- __HIDDENCAT__ --><nowiki>{{hiddencat}}</nowiki>", False),
        ("{{Commons category}}[[Category:河流]]", False),
    ],
)
def test_a_category_page_may_hide_itself(wikitext, hidden):
    assert declares_hidden(wikitext, Site("zh")) is hidden
