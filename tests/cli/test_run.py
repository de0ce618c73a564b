"""`run`, `demo` and `status`, as a user meets them."""

import json
import shlex
import shutil
import subprocess
import sys

import numpy as np
import pyarrow.parquet as pq
import pytest
from dumps import dump, page

from wikivec.cli import main
from wikivec.store import tables

TABLES = ("articles", "redirects", "category_links", "tokens")
TABLES += ("word_vectors", "title_vectors", "partitions", "document_vectors")


@pytest.fixture
def wikivec(capsys):
    def call(*arguments):
        """The exit code, standard output and standard error."""
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        return stop.value.code, *capsys.readouterr()

    return call


@pytest.fixture
def copy(demo_run, tmp_path):
    return shutil.copytree(demo_run, tmp_path / "copy")


def test_the_demo_skips_what_is_finished_and_its_neighbours_make_sense(wikivec, copy):
    code, out, err = wikivec("demo", "--out", copy)
    assert (code, err.count("up to date")) == (0, 6)
    assert "model-written" in err
    assert {"代数", "几何学", "微积分"} & set(out.split("数学: ")[1].splitlines()[0].split("、"))
    assert (copy / "report.html").is_file()
    program, *suggested = shlex.split(out.split("Next: ")[1].splitlines()[0])
    assert (program, wikivec(*suggested)[0]) == ("wikivec", 0)


def test_a_title_method_reruns_only_titles_and_needs_no_input(wikivec, copy):
    code, _, err = wikivec("run", "--out", copy, "--set", "titles.method=avg-headwords")
    assert code == 0
    assert [line.split(":")[0] for line in err.splitlines() if "started" in line] == ["titles"]


def test_status_shows_counts_and_damage(wikivec, copy):
    code, out, _ = wikivec("status", copy)
    assert code == 0 and "articles 131" in out and "red links" in out
    assert json.loads(wikivec("status", copy, "--json")[1])["stages"]["extract"]["rows"]["articles"] == 131
    next((copy / "tokens").glob("*.parquet")).unlink()
    code, _, err = wikivec("status", copy)
    assert code == 1 and "is missing" in err


@pytest.mark.parametrize(
    ("content", "options", "code", "message"),
    [
        (None, [], 1, "a.xml: no such file"),
        (b"hello", [], 1, "a.xml: is not a MediaWiki XML dump"),
        (dump(page(1, "A")), ["--set", "train.dimm=3"], 2, "Did you mean train.dim?"),
        (dump(page(1, "A")), ["--until", "tokens"], 2, "no stage 'tokens'"),
    ],
    ids=["missing", "no dump", "misspelt", "no stage"],
)
def test_a_fault_is_one_line_and_leaves_nothing(wikivec, tmp_path, content, options, code, message):
    if content:
        (tmp_path / "a.xml").write_bytes(content)
    result = wikivec("run", tmp_path / "a.xml", "--out", tmp_path / "out", *options)
    assert result[:2] == (code, "")
    assert message in result[2] and result[2].count("\n") == 1
    assert not (tmp_path / "out").exists()


def test_the_command_line_imports_nothing_heavy():
    script = "import sys, wikivec.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"pyspark", "numpy", "numba", "pyarrow", "pydantic"}.intersection(loaded)


@pytest.mark.parametrize(("name", "articles"), [("zhwiki-2018-head.xml", 23), ("ltgwiki-2017.xml.gz", 903)])
def test_a_real_dump_gives_all_eight_tables(wikivec, spark, data, tmp_path, name, articles):
    assert wikivec("run", data / "dumps" / name, "--out", tmp_path)[0] == 0
    found = {table: pq.read_table(tmp_path / table) for table in TABLES}
    for table, content in found.items():
        assert content.schema.names == getattr(tables, table.upper()).names
    page_ids = sorted(found["articles"]["page_id"].to_pylist())
    assert len(set(page_ids)) == articles
    for table in ("title_vectors", "document_vectors"):
        assert sorted(found[table]["page_id"].to_pylist()) == page_ids
        assert np.isfinite(found[table]["vector"].combine_chunks().flatten().to_numpy()).all()
    with_text = sum(map(bool, found["articles"]["text"].to_pylist()))
    assert articles - found["document_vectors"]["vector"].null_count >= 0.98 * with_text
