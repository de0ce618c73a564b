"""`run`, `demo` and `status`, as a user meets them."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
from dumps import dump, page

from wikivec import load
from wikivec.cli import main
from wikivec.cli.run import SAMPLE
from wikivec.cli.status import summary
from wikivec.store import tables
from wikivec.store.files import LocalFiles
from wikivec.store.manifest import VECTOR_COUNTS, read_manifest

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
    assert code == 0 and "up to date" in err and "started" not in err
    assert "model-written" in err
    assert {"代数", "几何学", "微积分"} & set(out.split("数学: ")[1].splitlines()[0].split("、"))
    assert "爱因斯坦" in out.split("爱因思坦: ")[1].split("、")[0] and "长江" in out.split("最长的河流: ")[1]
    assert "牛顿 → 艾萨克·牛顿" in out
    assert (copy / "report.html").is_file()
    program, *suggested = shlex.split(out.split("Next: ")[1].splitlines()[0])
    assert (program, wikivec(*suggested)[0]) == ("wikivec", 0)


def test_a_title_method_reruns_only_titles_and_needs_no_input(wikivec, copy):
    code, _, err = wikivec("run", "--out", copy, "--set", "titles.method=avg-headwords")
    assert code == 0
    assert started(err) - {"index", "anchors", "tagger", "category_graph", "category_vectors"} == {"titles"}
    assert 'since titles.method was "blend" and is now "avg-headwords"' in err
    assert 'titles.method = "avg-headwords"' in wikivec("status", copy)[1]


def started(said):
    return {line.split(":")[0] for line in said.splitlines() if ": started" in line}


def contents(run):
    return {path: path.read_bytes() for path in run.rglob("*") if path.is_file() and path.suffix != ".log"}


@pytest.fixture
def format_1(tmp_path):
    """Made with train.dim = 8 from the sample's first 12 articles."""
    shutil.unpack_archive(
        Path(__file__).parents[1] / "store/formats/1.tar.xz", tmp_path / "old", filter="data"
    )
    return tmp_path / "old"


@pytest.mark.parametrize(
    ("run", "command", "message"),
    [
        ("copy", "run {other}", "INPUT was zhwiki-sample.xml and is now other.xml"),
        ("copy", "run {sample} --limit 5", "--limit was unset and is now 5"),
        ("copy", "run {run}/articles --overwrite", "is part of the run"),
        ("format_1", "demo", "--limit was 12 and is now unset"),
        ("format_1", "run {sample} --limit 12", "another version of wikivec made it"),
    ],
)
def test_a_finished_run_is_not_replaced_unasked(wikivec, request, tmp_path, run, command, message):
    run, other = request.getfixturevalue(run), tmp_path / "other.xml"
    other.write_bytes(dump(page(1, "A", "text")))
    before = contents(run)
    code, _, err = wikivec(*command.format(other=other, sample=SAMPLE, run=run).split(), "--out", run)
    assert code == 2 and message in err
    assert contents(run) == before


def test_a_format_1_run_takes_a_title_method_and_keeps_its_other_vectors(wikivec, spark, format_1):
    kept = [format_1 / name for name in ("model/words", "model/documents", "document_vectors")]
    before = list(map(contents, kept))
    code, _, err = wikivec("run", "--out", format_1, "--set", "titles.method=avg-words")
    assert code == 0 and "titles" in started(err) and "extract: kept as it is" in err
    assert list(map(contents, kept)) == before
    assert load(format_1).title("数学").shape == (8,)
    assert {'documents.method = "whitened"', "train.dim = 8"} <= set(
        map(str.strip, wikivec("status", format_1)[1].splitlines())
    )


def test_lost_tables_are_repaired_with_no_training(wikivec, copy):
    model = contents(copy / "model")
    for table in ("articles", "redirects", "tokens"):
        next((copy / table).glob("*.parquet")).unlink()
    assert "give the INPUT" in wikivec("run", "--out", copy)[2]
    code, _, err = wikivec("run", SAMPLE, "--out", copy, "--set", "tasks=3")
    assert (code, started(err)) == (0, {"extract", "segment"})
    assert contents(copy / "model") == model and wikivec("status", copy, "--verify")[0] == 0


def test_document_vectors_are_restored_from_their_encoder(wikivec, copy, monkeypatch):
    before = contents(copy / "model"), pq.read_table(copy / "document_vectors").sort_by("page_id")
    next(copy.glob("document_vectors/*.parquet")).unlink()
    monkeypatch.setattr("wikivec.stages.documents._fit", lambda *_: pytest.fail("trained again"))
    assert wikivec("run", "--out", copy)[0] == 0
    assert (contents(copy / "model"), pq.read_table(copy / "document_vectors").sort_by("page_id")) == before


@pytest.mark.parametrize("lost", ["word_vectors/*.parquet", "model/words/vectors.npy"])
def test_word_vectors_are_restored_from_their_other_copy(wikivec, copy, monkeypatch, lost):
    before = contents(copy / "model"), pq.read_table(copy / "word_vectors")
    next(copy.glob(lost)).unlink()
    monkeypatch.setattr("wikivec.stages.train._run", lambda *_: pytest.fail("trained again"))
    assert wikivec("run", "--out", copy)[0] == 0
    assert (contents(copy / "model"), pq.read_table(copy / "word_vectors")) == before


def test_reading_options_are_remembered(wikivec, spark, tmp_path):
    (tmp_path / "a.csv").write_bytes("编号,正文\n007,数学是研究数量的学科。\n".encode("gb18030"))
    command = ["run", tmp_path / "a.csv", "--out", tmp_path / "out", "--until", "extract"]
    assert wikivec(*command, "--text-column", "正文", "--id-column", "编号", "--encoding", "gb18030")[0] == 0
    assert pq.read_table(tmp_path / "out/articles")["source_id"].to_pylist() == ["007"]
    assert "extract: up to date" in wikivec(*command)[2]


@pytest.mark.parametrize("out", ["", " "])
def test_an_empty_out_is_an_error(wikivec, tmp_path, monkeypatch, out):
    monkeypatch.chdir(tmp_path)
    assert wikivec("run", "absent.xml", "--out", out) == (
        2,
        "",
        "Error: --out is empty: name a folder for the run\n",
    )


def test_the_summary_counts_vectors(wikivec, demo_run):
    manifest = read_manifest(LocalFiles(), str(demo_run))
    for table, label in VECTOR_COUNTS.items():
        assert label in manifest.producer(table).counts
        manifest.producer(table).counts[label] = 100
        assert f"{table} 100 (and 31 without a vector)" in summary(manifest)


def test_verify_finds_damage_that_keeps_size_and_time(wikivec, copy):
    before = (path := copy / "model/words/vectors.npy").stat()
    path.write_bytes(path.read_bytes()[::-1])
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert wikivec("status", copy)[0] == 0
    code, _, err = wikivec("status", copy, "--verify")
    assert code == 1 and "model/words/vectors.npy is damaged" in err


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
