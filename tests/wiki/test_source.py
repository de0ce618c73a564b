from pathlib import Path

import pandas as pd
import pytest
from dumps import dump, sql_table

from wikivec.config.extract import ExtractSettings
from wikivec.errors import InputError, UsageError
from wikivec.inputs import sampling
from wikivec.store.files import LocalFiles
from wikivec.text.source_language import choose_language, own_language
from wikivec.wiki.source import find_source

LINKS = sql_table("categorylinks", ["cl_from", "cl_target_id"], [])
LEGACY_SUMS = "zhwiki-20260101-sha1sums.txt"


def find(tmp_path, files, *given):
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    return find_source([str(tmp_path / name) for name in given or [""]], lambda path: LocalFiles())


def test_a_folder_as_downloaded_gives_its_pages_and_tables(tmp_path):
    pages = ["zhwiki-2026-01-01-p1p9.xml", "zhwiki-20260101-pages-articles1.xml-p1p9"]
    others = [
        "SHA256SUMS",
        "dumpstatus.json",
        "zhwiki-20260101-stub-articles.xml",
        "x-index.txt.bz2",
        "._a.xml",
    ]
    files = dict.fromkeys(pages, dump()) | dict.fromkeys(others, b"?")
    tables = ["zhwiki-20260101", "zhwiki-20251201", "enwiki-20260101"]
    source = find(tmp_path, files | {f"{prefix}-categorylinks.sql": LINKS for prefix in tables})
    assert [Path(path).name for path in source.paths] == pages
    assert Path(source.sql["categorylinks"].path).name == "zhwiki-20260101-categorylinks.sql"
    assert source.missing_sql() == ["linktarget", "page_props"]
    assert own_language(source) == "zh"


def test_the_old_layout_needs_no_linktarget(tmp_path):
    files = {"a.xml": dump(), "categorylinks.sql": sql_table("categorylinks", ["cl_from", "cl_to"], [])}
    assert find(tmp_path, files, "a.xml").missing_sql() == ["page_props"]


@pytest.mark.parametrize(
    ("files", "given", "error", "cause"),
    [
        ({}, ["a.xml"], InputError, "no such file"),
        ({"a.xlsx": b"PK"}, ["a.xlsx"], InputError, "save it as CSV"),
        ({"notes.pdf": b"x"}, [], InputError, "holds no dump"),
        ({"a.xml": dump(), "b.xml": dump(wiki="zhwikinews")}, [], InputError, "one wiki"),
        ({"a.xml": dump(), "b.xml.bz2.part": b"BZh"}, [], InputError, "unfinished download"),
        ({"a.xml": dump(), "b.csv": b"text"}, ["a.xml", "b.csv"], UsageError, "one or the other"),
        ({"categorylinks.sql": LINKS}, ["categorylinks.sql"], InputError, "give the XML"),
    ],
)
def test_input_that_makes_no_run(tmp_path, files, given, error, cause):
    with pytest.raises(error, match=cause):
        find(tmp_path, files, *given)


def test_a_corpus_shows_its_language(tmp_path):
    assert own_language(find(tmp_path, {"a.csv": "text\n数学是研究数量的学科".encode()})) == "zh"


def test_a_code_that_would_leave_chinese_uncut_is_refused(tmp_path):
    source = find(tmp_path, {"a.xml": dump()})
    assert choose_language(source, "yue", "auto") == "yue"
    assert choose_language(source, "cn", "unicode") == "cn"
    with pytest.raises(UsageError, match="set language=zh"):
        choose_language(source, "cn", "auto")


def parts(*names):
    return {f"zhwiki-20260101-pages-articles{name}": dump() for name in names}


def shards(*ranges):
    return {f"zhwiki-2026-01-01-p{first}p{last}.xml": dump() for first, last in ranges}


def listing(files, name="SHA256SUMS"):
    return {name: "".join(f"{'0' * 64}  ./{name}.bz2\n" for name in files).encode()}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (parts(".xml") | {"zhwiki-20260201-pages-articles.xml": dump()}, "two dates"),
        (parts("1.xml", "3.xml"), "lacks part 2"),
        (parts("2.xml-p101p200"), "lacks part 1"),
        (parts("1.xml-p1p100", "2.xml-p101p200", "2.xml-p301p400"), "page ids 201 to 300"),
        (shards((1, 1), (3, 3)), "page ids 2 to 2"),
        (shards((1, 100)) | listing(shards((1, 100), (101, 200))), r"lacks zhwiki-2026-01-01-p101p200\.xml"),
        (
            parts("1.xml-p1p9") | listing(parts("1.xml-p1p9", "2.xml-p10p20"), LEGACY_SUMS),
            r"lacks \S+s2\.xml",
        ),
    ],
)
def test_a_folder_that_is_not_one_whole_dump_is_refused_but_its_files_are_not(tmp_path, files, cause):
    with pytest.raises(InputError, match=cause):
        find(tmp_path, files)
    names = [name for name in files if ".xml" in name]
    assert len(find(tmp_path, files, *names).paths) == len(names)


@pytest.mark.parametrize(
    "files",
    [
        parts("1.xml-p1p100", "2.xml-p101p200", "2.xml-p201p205"),
        parts(".xml", "3.xml-p201p300"),
        shards((10, 5000), (5003, 9000)),
        shards((1, 1), (9, 9)) | listing(shards((1, 1), (9, 9))),
        parts(".xml") | listing(parts(".xml", "1.xml-p1p9"), LEGACY_SUMS),
        parts("1.xml-p1p9") | listing(parts("1.xml-p1p9", "-multistream2.xml-p10p20"), LEGACY_SUMS),
    ],
)
def test_a_whole_dump_is_taken(tmp_path, files):
    assert len(find(tmp_path, files).paths) == sum(".xml" in name for name in files)


def test_beside_a_dump_all_that_is_unread_is_named(tmp_path, capsys):
    (tmp_path / "old").mkdir()
    find(tmp_path, {"a.xml": dump(), "categorylinks.sql": LINKS, "b.csv": b"text", "old/a.xml": dump()})
    assert capsys.readouterr().err == f"Passed over: {tmp_path}/b.csv, {tmp_path}/old/a.xml\n"


@pytest.mark.parametrize("kind", ["csv", "jsonl", "jsonl.gz", "parquet", "groups.parquet", "folder"])
@pytest.mark.parametrize(("chinese", "language"), [(600, "zh"), (30, "und")])
def test_the_language_is_guessed_from_all_through_a_corpus(tmp_path, monkeypatch, kind, chinese, language):
    monkeypatch.setattr(sampling, "SMALL_BYTES", 100)
    table = pd.DataFrame({"body": ["the river is long"] * (3000 - chinese) + ["长江是很长的河流"] * chinese})
    path = tmp_path / f"a.{kind}"
    if kind == "folder":
        for part in range(100):
            table[30 * part :][:30].to_csv(tmp_path / f"{part:03}.csv")
    elif kind == "csv":
        table.to_csv(path)
    elif "json" in kind:
        table.to_json(path, orient="records", lines=True)
    else:
        table.to_parquet(path, row_group_size=30 if "groups" in kind else None)
    source, settings = find(tmp_path, {}), ExtractSettings(text_column="body")
    assert choose_language(source, None, "auto", settings) == language
    assert choose_language(source, "en", "auto", settings) == "en"
