import bz2
import gzip
import json
import random
from datetime import UTC, datetime

import pytest
from dumps import dump, page, rows, sql_table

from wikivec.config.loading import load_settings
from wikivec.errors import WikivecError
from wikivec.stages import pipeline

WIKI = dump(
    page(1, "數學", "數學研究[[数]]、[[算术]]和[[紅鏈]]。[[分類:學科]][[Category:甲乙]][[Category:科学]]"),
    page(2, "數", "数是概念。[[Category:概念]]"),
    page(3, "算术", redirect="算學"),
    page(4, "算學", redirect="数学"),
    page(5, "环", redirect="环"),
    page(6, "Category:学科", "见[[:Category:别处]]。[[分類:學科]][[Category:知识]][[Category:甲乙]]", ns=14),
    page(7, "Category:甲乙", "__HIDDENCAT__[[Category:知识]]", ns=14),
    page(8, "Category:模板所加", ns=14),
    page(9, "Talk:數學", "讨论", ns=1),
)


@pytest.fixture
def extract(spark, tmp_path_factory):
    def run(files, *overrides, scheme=""):
        """Extract a folder that holds `files`, or a path. With a scheme, the JVM reads and writes."""
        folder = tmp_path_factory.mktemp("a [b] c%20")
        for name, content in files.items() if isinstance(files, dict) else ():
            (folder / name).write_bytes(content)
        source = folder if isinstance(files, dict) else files
        try:
            settings = load_settings([], overrides)
            pipeline.run([f"{scheme}{source}"], f"{scheme}{folder}/out", settings, until="extract")
        except WikivecError:
            assert not list(folder.rglob("*.parquet")) and not (folder / "out" / "manifest.json").exists()
            raise
        return folder / "out"

    return run


def record(out):
    return json.loads((out / "manifest.json").read_text())["stages"]["extract"]


def categories(out):
    found = rows(out, "category_links", "page_id", "position")
    return [(row["page_id"], row["position"], row["category"], row["hidden"]) for row in found]


def parents(out):
    return [tuple(row.values())[:3] for row in rows(out, "category_parents", "category", "parent")]


def test_a_dump_with_repeated_pages_becomes_four_tables(extract):
    older = dump(page(2, "數", "旧文", revision=0))
    out = extract({"a.xml": older, "b.xml.gz": gzip.compress(WIKI), "c.xml.bz2": bz2.compress(WIKI)})
    first, second = rows(out, "articles")
    assert (first["title"], first["text"], second["text"]) == (
        "數學",
        "数学研究数、算术和红链。",
        "数是概念。",
    )
    links = [(first["text"][link["start"] : link["end"]], link["page_id"]) for link in first["links"]]
    assert links == [("数", 2), ("算术", 1), ("红链", None)]
    assert {row["title"]: row["page_id"] for row in rows(out, "redirects")} == {
        "算术": 1,
        "算學": 1,
        "环": None,
    }
    assert categories(out) == [
        (1, 0, "学科", False),
        (1, 1, "甲乙", True),
        (1, 2, "科学", False),
        (2, 0, "概念", False),
    ]
    assert parents(out) == [("学科", "甲乙", True), ("学科", "知识", False), ("甲乙", "知识", True)]
    assert record(out)["dropped"]["repeated or older copies of a page"] == 9


NAMES = {11: "学科", 12: "甲乙", 13: "科学", 14: "模板所加", 15: "It's_(a),(b)"}
TARGETS = [(key, 14, name) for key, name in NAMES.items()] + [(16, 0, "不是分类")]
LAYOUTS = {
    "named": (["cl_from", "cl_to", "cl_sortkey"], [(1, NAMES[key], b"\xff'") for key in NAMES]),
    "both": (
        ["cl_from", "cl_to", "cl_target_id"],
        [(1, NAMES[key], None) if key % 2 else (1, "", key) for key in NAMES],
    ),
    "targets": (
        ["cl_from", "cl_sortkey", "cl_target_id"],
        [*((1, b"\xff", key) for key in [*NAMES, 16]), (404, b"", 11)],
    ),
}


def with_sql(layout, targets=TARGETS):
    properties = [(8, "hiddencat", ""), (2, "disambiguation", ""), (6, "other", "")]
    properties += [(1, "wikibase_item", "Q395"), (6, "wikibase_item", "Q1")]
    return {
        "zhwiki-20260101-pages-articles.xml": WIKI,
        "zhwiki-20260101-categorylinks.sql.gz": gzip.compress(sql_table("categorylinks", *layout)),
        "zhwiki-20260101-linktarget.sql": sql_table(
            "linktarget", ["lt_id", "lt_namespace", "lt_title"], targets, line_per_row=True
        ),
        "zhwiki-20260101-page_props.sql": sql_table(
            "page_props", ["pp_page", "pp_propname", "pp_value"], properties
        ),
    }


@pytest.mark.parametrize(("layout", "scheme"), [*((layout, "") for layout in LAYOUTS), ("both", "file://")])
def test_sql_brings_the_categories_of_templates_and_the_hidden_flag(extract, layout, scheme):
    out = extract(with_sql(LAYOUTS[layout]), scheme=scheme)
    assert categories(out) == [
        (1, 0, "学科", False),
        (1, 1, "甲乙", False),
        (1, 2, "科学", False),
        (1, 3, "It's (a),(b)", False),
        (1, 4, "模板所加", True),
        (2, 0, "概念", False),  # newer than the table
    ]
    found = [(row["is_disambiguation"], row["wikidata_id"]) for row in rows(out, "articles")]
    assert found == [(False, "Q395"), (True, None)]


def test_what_only_sql_knows_is_carried_over_month_after_month(extract):
    links = [(1, name) for name in NAMES.values()] + [(6, "学科"), (6, "知识"), (6, "模板所加")]
    month = first = extract(with_sql((["cl_from", "cl_to"], links)))
    edited = WIKI.replace("[[Category:科学]]".encode(), "[[Category:新的]]".encode())
    for _ in range(2):
        month = extract({"a.xml": edited}, f"extract.carry_from={month}")
    assert (
        categories(month)
        == [
            (1, 0, "学科", False),
            (1, 1, "甲乙", True),  # its page says so
            (1, 2, "新的", False),  # and what an editor took away is gone
            *categories(first)[3:],
        ]
    )
    assert ("学科", "模板所加", True) in parents(month)
    found = [(row["is_disambiguation"], row["wikidata_id"]) for row in rows(month, "articles")]
    assert found == [(False, "Q395"), (True, None)]
    details = record(month)["details"]
    assert (details["categories from"], details["properties from"]) == (
        "wikitext and an earlier run",
        "an earlier run",
    )
    with pytest.raises(WikivecError, match="holds no run of this wiki"):
        extract({"a.xml": edited}, f"extract.carry_from={month}/absent")


def test_sql_brings_the_parents_that_templates_add(extract):
    links = [(1, "学科"), (6, "科学"), (6, "模板所加"), (8, "科学"), (9, "科学")]
    assert parents(extract(with_sql((["cl_from", "cl_to"], links)))) == [
        ("学科", "模板所加", True),
        ("学科", "科学", False),
        ("模板所加", "科学", True),
        ("甲乙", "知识", False),  # newer than the table
    ]


def test_an_article_can_be_cited_and_cut_into_sections(extract):
    bare = "<page><title>A/B?</title><ns>0</ns><id>2</id><revision><text>乙</text></revision></page>"
    cited = page(1, "青 河", "甲\n== [[歷史]] ==\n乙\n===近代===\n丙", revision=77, day=9)
    properties = sql_table("page_props", ["pp_page", "pp_propname", "pp_value"], [(1, "wikibase_item", "Q7")])
    files = {"zhwiki-20260101-pages-articles.xml": dump(cited, bare)}
    first, second = rows(extract(files | {"zhwiki-20260101-page_props.sql": properties}), "articles")
    columns = ["wikidata_id", "revision_id", "timestamp", "url", "sections"]
    assert [first[name] for name in columns] == [
        *("Q7", 77, datetime(2026, 1, 9, tzinfo=UTC), "https://wiki.example/wiki/%E9%9D%92_%E6%B2%B3"),
        [{"start": 2, "level": 2, "heading": "历史"}, {"start": 7, "level": 3, "heading": "近代"}],
    ]
    assert [second[name] for name in columns] == [None, None, None, "https://wiki.example/wiki/A/B%3F", []]


def test_templates_and_groups_come_from_anywhere_in_the_dump(extract):
    text = "{{NoteTA|G1=IT}}{{表}}\n{{线|东}}的軟體建于{{年}}，长{{算}}米。"
    later = dump(
        page(2, "Template:線", ns=10, redirect="Template:路线"),
        page(3, "Template:路线", "[[{{{1}}}线]]<noinclude>说明</noinclude>", ns=10, revision=2),
        page(4, "Template:年", "{{#expr:{{CURRENTYEAR}}-1}}年", ns=10),
        page(5, "Template:算", "{{#invoke:算|长度}}", ns=10),
        page(6, "Module:CGroup/IT", "return {Item('software', 'zh-cn:软件;zh-tw:軟體')}", ns=828),
    )
    out = extract(
        {"a.xml": dump(page(1, "东线", text), page(3, "Template:路线", "旧", ns=10)), "b.xml": later}
    )
    (article,) = rows(out, "articles")
    assert (article["text"], article["links"][0]["page_id"]) == ("东线的软件建于2025年。", 1)
    details, counts = record(out)["details"], record(out)["counts"]
    assert (details["templates behind holes"], details["dropped templates"]) == ({"算": 1}, {"表": 1})
    assert (counts["holes in sentences"], counts["template pages"]) == (1, 5)


def test_a_join_that_resolves_nothing_is_an_error(extract):
    with pytest.raises(WikivecError, match=r"linktarget\.sql: names the category of only 0 of 7"):
        extract(with_sql(LAYOUTS["targets"], [(99, 14, "别的")]))
    with pytest.raises(WikivecError, match=r"categorylinks\.sql\.gz: knows 0 of the 2 articles"):
        extract(with_sql((["cl_from", "cl_to"], [(404, "别的")])))


def test_an_sql_table_cut_short_is_named(extract):
    files = with_sql(LAYOUTS["named"])
    files["zhwiki-20260101-page_props.sql"] = files["zhwiki-20260101-page_props.sql"].rpartition(b"--")[0]
    with pytest.raises(WikivecError, match=r"page_props\.sql: is cut short"):
        extract(files)


def test_without_linktarget_the_wikitext_serves_and_that_is_said_once(extract, data, capsys):
    assert record(extract(data / "dumps/aawiki-20260101"))["details"]["categories from"] == "wikitext"
    assert capsys.readouterr().err.count("linktarget") == 1


_random = random.Random(0)
PAGES = [
    page(n, f"页{n}", f"[[页{n + 1}]]{_random.randbytes(_random.randrange(900)).hex()}") for n in range(600)
]
LARGE = dump(*PAGES)
STREAMS = [bz2.compress(LARGE[start : start + 70_001]) for start in range(0, len(LARGE), 70_001)]
COPIES = {
    "a.xml": b"\xef\xbb\xbf" + LARGE.replace(b"\n", b"\r\n"),
    "a.xml.gz": gzip.compress(LARGE),
    "single.xml.bz2": bz2.compress(LARGE, 1),
    "multi.xml.bz2": b"".join(STREAMS),
}


def test_rows_are_the_same_for_any_packing_and_number_of_tasks(extract):
    expected = rows(extract({"a.xml": LARGE}), "articles")
    assert len(expected) == len(PAGES)
    parts = {"a.xml": dump(*PAGES[:100]), "b.xml": dump(), "c.xml.bz2": bz2.compress(dump(*PAGES[100:]), 1)}
    for files in (parts, *({name: content} for name, content in COPIES.items())):
        out = extract(files, "tasks=13")
        assert rows(out, "articles") == expected
        assert not record(out)["dropped"]  # no page was read twice


def test_rows_are_the_same_through_hadoop_at_any_split_size(extract, spark):
    expected = rows(extract({"a.xml": LARGE}), "articles")
    before = spark.conf.get("spark.sql.files.maxPartitionBytes")
    spark.conf.set("spark.sql.files.maxPartitionBytes", "30011")
    try:
        for name, content in COPIES.items():
            out = extract({name: content}, scheme="file://")
            assert rows(out, "articles") == expected
            assert not record(out)["dropped"]
    finally:
        spark.conf.set("spark.sql.files.maxPartitionBytes", before)


def flipped(content, place):
    return content[:place] + bytes([content[place] ^ 0x10]) + content[place + 1 :]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        pytest.param("a.xml", LARGE[:-2000], "cut short", id="in a page"),
        pytest.param("a.xml", LARGE[: LARGE.rindex(b"</page>")], "cut short", id="before a page's end"),
        pytest.param("a.xml", LARGE.removesuffix(b"</mediawiki>\n"), "cut short", id="after a page"),
        pytest.param("a.xml.bz2", b"".join(STREAMS[:-1]), "cut short", id="at a stream boundary"),
        pytest.param(
            "a.xml", LARGE.replace(b"<id>77</id>", b"<id>77"), "malformed: in the page '页77'", id="tag"
        ),
        pytest.param("a.xml", dump(page(1, "Talk:A", ns=1)), "no articles", id="no articles"),
        pytest.param("a.xml", dump(), "no articles", id="no pages"),
    ],
)
def test_a_faulty_dump_is_named_and_leaves_no_table(extract, name, content, cause):
    with pytest.raises(WikivecError, match=f"{name}: .*{cause}"):
        extract({name: content})


@pytest.mark.parametrize("scheme", ["", "file://"])
@pytest.mark.parametrize("fault", ["gzip trailer", "gzip checksum", "bz2 block", "last bz2 block"])
def test_damage_far_from_the_header_is_named(extract, fault, scheme):
    content = dump(*PAGES * 3)  # the driver reads only the first MiB
    name, damaged = {
        "gzip trailer": lambda: ("a.xml.gz", gzip.compress(content)[:-3]),
        "gzip checksum": lambda: ("a.xml.gz", flipped(gzip.compress(content), -6)),
        "bz2 block": lambda: ("a.xml.bz2", flipped(bz2.compress(content, 1), -150_000)),
        "last bz2 block": lambda: ("a.xml.bz2", flipped(bz2.compress(content, 1), -300)),
    }[fault]()
    with pytest.raises(WikivecError, match=f"{name}: is (cut short or )?damaged"):
        extract({name: damaged}, scheme=scheme)


@pytest.mark.parametrize("name", ["enwiki-2022.xml.bz2", "jawiki-2022.xml.bz2"])
def test_real_truncated_dumps_are_refused(extract, data, name):
    with pytest.raises(WikivecError, match=f"{name}: is cut short"):
        extract(data / "dumps/truncated" / name)


def test_a_bad_page_is_counted_and_spares_the_rest(extract):
    out = extract({"a.xml": dump(page(1, "坏", "{{" * 50_000), page(2, "好", "正文。"))})
    assert rows(out, "articles")[1]["text"] == "正文。"
    assert any(name.startswith("pages past a limit") for name in record(out)["counts"])


def test_a_limit_takes_the_first_articles(extract):
    out = extract({"a.xml": LARGE[:-2000]}, "extract.limit=3")
    assert [row["page_id"] for row in rows(out, "articles")] == [0, 1, 2]


def test_a_corpus_enters_at_the_same_point(extract):
    out = extract({"a.csv": "id,title,text,categories\n7,數學,數學很難,甲|乙\n3,,,\n".encode()})
    found = [(row["page_id"], row["title"], row["text"]) for row in rows(out, "articles")]
    assert found == [(3, None, ""), (7, "數學", "数学很难")]
    assert categories(out) == [(7, 0, "甲", False), (7, 1, "乙", False)]
    assert rows(out, "redirects") == []
