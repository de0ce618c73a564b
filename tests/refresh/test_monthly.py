"""Refresh against a mirror on loopback. Most tests copy the demo run in place of running the pipeline."""

import bz2
import json
import os
import re
import shutil
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
from dumps import page, sql_table
from mirror import serving
from resealing import reseal

import wikivec
from wikivec.cli import main
from wikivec.cli.run import SAMPLE
from wikivec.refresh import building
from wikivec.store.changes import read_changes
from wikivec.store.files import LocalFiles
from wikivec.store.folder import hold
from wikivec.store.history import read_history, write_history
from wikivec.store.manifest import read_manifest, write_manifest
from wikivec.store.pointer import resolve
from wikivec.store.report import REPORT, SIGNATURE
from wikivec.store.tables import vector_column, vector_matrix

JAN, FEB, MAR, APR = (f"2026-0{month}-01" for month in (1, 2, 3, 4))


class Wiki:
    def __init__(self, site, root, capsys):
        self.site, self.root, self.capsys = site, root, capsys
        self.home = root / "samplewiki"
        self.spoil = lambda run: None  # applied to each copied run

    def call(self, command, *arguments, code=0):
        mirror = ["--mirror", self.site.url, "--set", "refresh.max_age=36500"] if command == "refresh" else []
        with pytest.raises(SystemExit) as end:
            main([command, "samplewiki", "--root", str(self.root), *mirror, *arguments])
        said = "".join(self.capsys.readouterr())
        assert end.value.code == code, said
        return said

    def month(self, date, *arguments, code=0):
        self.site.export("samplewiki", date, date.encode())
        return self.call("refresh", *arguments, code=code)

    @property
    def current(self):
        return Path(resolve(LocalFiles(), str(self.home))).name

    @property
    def runs(self):
        return sorted(path.name for path in self.home.glob("2*"))


@pytest.fixture
def real(tmp_path, capsys):
    with serving() as site:
        yield Wiki(site, tmp_path, capsys)


@pytest.fixture
def wiki(real, demo_run, monkeypatch):
    def copy(inputs, out, settings, **_):
        shutil.copytree(demo_run, out, dirs_exist_ok=True)
        real.spoil(Path(out))
        return read_manifest(LocalFiles(), out)

    monkeypatch.setattr(building.pipeline, "run", copy)
    monkeypatch.setattr("wikivec.report.report_finished_run", print)
    return real


def test_a_real_month_follows_the_last_while_a_reader_works(wiki, monkeypatch, tmp_path):
    wiki.month(JAN)
    monkeypatch.undo()
    reader = wikivec.load(wiki.home)
    before = np.array(reader.title("数学"))

    text = Path(SAMPLE).read_text()
    gone = next(
        found for found in re.findall(r"(?s)<page>.*?</page>", text) if "<title>长江</title>" in found
    )
    text = text.replace(gone, page(9001, "拓扑空间", "拓扑空间是[[数学]]研究的结构。[[Category:数学]]"))
    text = re.sub(r"(?s)(<title>代数</title>.*?<text[^>]*>)", r"\1新的一句话。", text, count=1)
    text = text.replace("<title>苹果 (消歧义)</title>", "<title>苹果 (多义)</title>")
    (shard,) = wiki.site.export("samplewiki", FEB, bz2.compress(text.encode()))
    wiki.site.faults[shard] = ["cut"]
    props = sql_table("page_props", ["pp_page", "pp_propname", "pp_value"], [])
    wiki.site.legacy("samplewiki", "20260201", pagepropstable={"page_props.sql": props})
    said = wiki.call("refresh")

    assert wiki.current == FEB and "1 titles added" in said
    changes = read_changes(LocalFiles(), str(wiki.home / FEB))
    listed = [[entry.title for entry in pages] for pages in (changes.added, changes.removed, changes.renamed)]
    assert listed == [["拓扑空间"], ["长江"], ["苹果 (多义)"]]
    assert [entry.title for entry in changes.edited] == ["代数"]
    assert changes.moved[0].cosine < changes.median_cosine and changes.median_cosine > 0.9
    manifest = read_manifest(LocalFiles(), str(wiki.home / FEB))
    assert manifest.stages["documents"].details["carried"] and manifest.settings["train.min_count"] == 1
    assert manifest.settings["extract.carry_from"] == str(wiki.home / JAN)
    assert not list((wiki.home / ".wikivec").rglob("*.bz2*"))
    assert np.array_equal(reader.title("数学"), before) and reader.similar("长江", k=3)
    assert not np.array_equal(wikivec.load(wiki.home).title("数学"), before)

    model = contents(wiki.home / FEB / "model")
    for table in ("redirects", "word_vectors"):
        next((wiki.home / FEB / table).glob("*.parquet")).unlink()
    assert "Repaired" in wiki.call("refresh") and contents(wiki.home / FEB / "model") == model
    assert "Nothing new" in wiki.call("refresh") and not list((wiki.home / ".wikivec").rglob("*.bz2*"))

    for lost in ("word_vectors/*.parquet", "model/words/vectors.npy"):
        next((wiki.home / FEB).glob(lost)).unlink()
    shutil.rmtree(wiki.home / JAN)  # which it was aligned to
    write_history(LocalFiles(), str(wiki.home), {FEB: read_history(LocalFiles(), str(wiki.home))[FEB]})
    assert "add --overwrite" in wiki.call("refresh", code=1)
    assert "Repaired" in wiki.call("refresh", "--overwrite") and wikivec.load(wiki.home).verify()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_first_month_after_an_upgrade_passes_and_keeps_its_settings(real, spark):
    shutil.unpack_archive(
        Path(__file__).parents[1] / "store/formats/1.tar.xz", real.home / JAN, filter="data"
    )
    manifest = real.home / JAN / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"limit": 12', '"limit": null'))
    (real.home / "current").write_text(JAN)
    kept = set(pq.read_table(real.home / JAN / "articles")["title"].to_pylist())
    text = re.sub(
        r"(?s)<page>.*?<title>(.*?)</title>.*?</page>",
        lambda p: p[0] * (p[1] in kept),
        Path(SAMPLE).read_text(),
    )
    real.site.export("samplewiki", FEB, bz2.compress(text.encode()))
    real.call("refresh")
    settings = read_manifest(LocalFiles(), str(real.home / FEB)).settings
    assert (real.current, settings["train.dim"], settings["documents.method"]) == (FEB, 8, "whitened")


@pytest.mark.parametrize(
    ("options", "expected"),
    [([], (9, 1, 2)), (["--set", "refresh.align=false"], (5, None, 2)), (["--reset", "titles"], (9, 1, 1))],
)
def test_a_month_starts_from_the_settings_and_choices_of_the_last(wiki, monkeypatch, options, expected):
    wiki.month(JAN)
    with hold(LocalFiles(), str(wiki.home / JAN)) as folder:
        folder.manifest.settings |= {"train.window": 9, "titles.n": 2}  # an old default, and a user's key
        folder.manifest.named = ["titles.n"]
        folder.save()
    seen = []

    def stop(inputs, out, choices, **_):
        settings = choices.apply(read_manifest(LocalFiles(), out).settings)
        seen.append((settings.train.window, settings.train.min_count, settings.titles.n))
        raise OSError("stopped")

    monkeypatch.setattr(building.pipeline, "run", stop)
    wiki.month(FEB, *options, code=1)
    assert seen == [expected]


def test_a_mirror_that_has_stopped_is_a_failure(wiki):
    wiki.month(JAN)
    age = (datetime.now(UTC) - datetime.fromisoformat(f"{JAN}T00Z")).days
    assert "Nothing new" in wiki.call("refresh", "--set", f"refresh.max_age={age + 1}")
    assert f"since {JAN}" in wiki.call("refresh", "--set", f"refresh.max_age={age - 1}", code=1)
    assert wiki.current == JAN


def test_settings_are_checked_each_day_against_the_wikis_own_method(wiki):
    wiki.month(JAN)
    assert "Did you mean train.dim?" in wiki.call("refresh", "--set", "train.dims=3", code=2)
    with hold(LocalFiles(), str(wiki.home / JAN)) as folder:
        folder.manifest.settings["documents.method"] = "whitened"
        folder.save()
    assert "Nothing new" in wiki.call("refresh", "--set", "documents.reduce=none")


def test_a_month_begun_in_a_new_vector_space_is_finished_in_it(wiki):
    wiki.month(JAN)
    wiki.spoil = turn_axes
    wiki.month(FEB, "--set", "refresh.align=false", "--limit", "5")
    wiki.call("refresh")
    assert wiki.current == FEB


@pytest.mark.parametrize("folder", [JAN, f"{JAN}/", ".", "../link"])
def test_run_leaves_a_published_month_alone(wiki, monkeypatch, capsys, folder):
    wiki.month(JAN)
    monkeypatch.undo()
    (wiki.root / "link").symlink_to(wiki.home / JAN)
    before = contents(wiki.home)
    with pytest.raises(SystemExit) as end:
        main(["run", SAMPLE, "--out", f"{wiki.home}/{folder}", "--set", "train.dim=5", "--overwrite"])
    assert end.value.code == 2 and "wikivec refresh" in capsys.readouterr().err
    assert contents(wiki.home) == before


@pytest.mark.parametrize("lost", ["manifest.json", "model/titles/*.npy", "."])
@pytest.mark.parametrize("newer", [False, True])
def test_a_month_that_cannot_be_repaired_says_how_to_go_back(wiki, lost, newer):
    wiki.month(JAN)
    wiki.month(FEB)
    if newer:
        wiki.site.export("samplewiki", MAR, b"new")
    shutil.rmtree(wiki.home / FEB) if lost == "." else next((wiki.home / FEB).glob(lost)).unlink()
    assert f"go back to {JAN} with `wikivec rollback samplewiki --root {wiki.root}`" in wiki.call(
        "refresh", code=1
    )
    wiki.call("rollback")
    assert "is missing" in wiki.call("rollback", "--to", FEB, code=1)
    wiki.call("refresh")
    assert wiki.current == (MAR if newer else JAN)


def test_damage_that_a_new_month_does_not_need_does_not_hold_it_up(wiki):
    wiki.month(JAN)
    next((wiki.home / JAN / "redirects").glob("*.parquet")).unlink()
    assert "does not need it" in wiki.month(FEB) and wiki.current == FEB


def test_a_failed_report_does_not_block_a_good_month(wiki, monkeypatch):
    monkeypatch.setattr("wikivec.report.report_finished_run", lambda _: 1 / 0)
    assert "report: not written. ZeroDivisionError" in wiki.month(JAN)
    assert wiki.current == JAN


@pytest.mark.parametrize("first", [False, True])
def test_failed_months_do_not_pile_up(wiki, first):
    if not first:
        wiki.month(JAN)
    wiki.spoil = SPOILERS["title_vectors: complete"]
    for date in (FEB, MAR, APR):
        wiki.month(date, code=1)
    assert wiki.runs == ([APR] if first else [JAN, APR])
    assert [path.name for path in (wiki.home / ".wikivec/dumps").iterdir()] == [APR]


def test_how_many_runs_to_keep_is_remembered(wiki):
    wiki.month(JAN, "--set", "refresh.keep=4")
    for date in (FEB, MAR, APR):
        wiki.month(date)
    assert wiki.runs == [JAN, FEB, MAR, APR]


def test_an_export_does_without_tables_that_are_listed_and_refused(wiki):
    wiki.site.legacy("samplewiki", "20260101", pagepropstable={"page_props.sql": b"1"})
    wiki.site.faults["/samplewiki/20260101/samplewiki-20260101-page_props.sql"] = [410]
    assert "without SQL tables" in wiki.month(JAN) and wiki.current == JAN


def test_with_nothing_new_no_dump_is_fetched_and_spark_is_not_loaded(wiki):
    wiki.month(JAN)
    wiki.site.requests.clear()
    command = [sys.executable, "-X", "importtime", "-m", "wikivec", "refresh", "samplewiki"]
    command += ["--set", "refresh.max_age=36500"]
    result = subprocess.run(
        [*command, "--root", wiki.root, "--mirror", wiki.site.url], capture_output=True, text=True, check=True
    )
    assert "Nothing new" in result.stdout and not re.search("pyspark|numba|pyarrow", result.stderr)
    assert [path[-1] for path, _ in wiki.site.requests] == ["/", "/", "/"]


def test_the_root_may_be_a_hadoop_uri(wiki, demo_run, spark, monkeypatch, tmp_path):
    def copy(inputs, out, settings, **_):
        assert [Path(path.replace(wiki.root, str(tmp_path))).read_text() for path in inputs] == [out[-10:]]
        return read_manifest(
            LocalFiles(), str(shutil.copytree(demo_run, wiki.home / out[-10:], dirs_exist_ok=True))
        )

    monkeypatch.setattr(building.pipeline, "run", copy)
    spark.conf.set("fs.viewfs.mounttable.monthly.link./d", tmp_path.as_uri())
    wiki.root = "viewfs://monthly/d"
    for date in (JAN, FEB, MAR):
        wiki.month(date, "--set", "refresh.keep=2")
    wiki.call("rollback")
    assert (wiki.current, wiki.runs) == (FEB, [FEB, MAR])


def rewrite_vectors(run, table, change):
    for part in (run / table).glob("*.parquet"):
        rows = pq.read_table(part)
        column = rows["vector"].combine_chunks()
        matrix = vector_matrix(column, len(column.drop_null()[0])).copy()
        pq.write_table(rows.drop("vector").append_column("vector", change(matrix)), part)


def edit_manifest(run, change):
    manifest = read_manifest(LocalFiles(), str(run))
    change(manifest.stages)
    write_manifest(LocalFiles(), str(run), manifest)


def turn_axes(run):
    path = run / "model/title_vectors/vectors.npy"
    np.save(path, np.roll(np.load(path), 1, axis=1))


SPOILERS = {
    "word_vectors: finite": lambda run: rewrite_vectors(
        run, "word_vectors", lambda m: vector_column(m + np.inf)
    ),
    "document_vectors: finite": lambda run: rewrite_vectors(
        run, "document_vectors", lambda m: vector_column(m * np.nan)
    ),
    "title_vectors: coverage": lambda run: rewrite_vectors(
        run, "title_vectors", lambda m: vector_column(m, np.arange(len(m)) % 10 > 0)
    ),
    "title_vectors: complete": lambda run: next((run / "title_vectors").glob("*.parquet")).unlink(),
    "redirects: rows": lambda run: edit_manifest(
        run, lambda stages: stages["extract"].rows.update(redirects=9)
    ),
    "document_vectors: rows": lambda run: edit_manifest(run, lambda stages: stages.pop("documents")),
    "documents: alignment": lambda run: edit_manifest(
        run, lambda stages: stages["documents"].details.update(carried=False)
    ),
    "title_vectors: alignment": turn_axes,
    "document_vectors: alignment": lambda run: rewrite_vectors(
        run, "document_vectors", lambda m: vector_column(np.roll(m, 1, axis=1))
    ),
}


@pytest.mark.parametrize("check", SPOILERS)
def test_a_run_that_fails_a_check_is_not_published(wiki, check):
    wiki.month(JAN)
    wiki.spoil = SPOILERS[check]
    assert check in wiki.month(FEB, code=1)
    assert wiki.current == JAN
    recorded = json.loads((wiki.home / "history.json").read_text())[FEB]["checks"]
    assert check in [entry["name"] for entry in recorded if not entry["passed"]]
    assert "that passed its checks" in wiki.call("rollback", "--to", FEB, code=2)


def test_a_refused_run_passes_under_a_looser_limit_with_no_new_download(wiki):
    wiki.month(JAN)
    wiki.spoil = SPOILERS["redirects: rows"]
    wiki.month(FEB, code=1)
    assert "download" not in wiki.call("refresh", "--set", "refresh.max_row_loss=0.5")
    assert wiki.current == FEB


def test_a_fallen_score_holds_a_run_back(wiki, demo_run, tmp_path):
    model = wikivec.load(demo_run)
    titles = [title for title in pq.read_table(demo_run / "articles")["title"].to_pylist() if title.isalpha()]
    unit = {title: model.title(title) / np.linalg.norm(model.title(title)) for title in titles}
    pairs = zip(titles, titles[1:] + titles[:1], strict=True)
    (tmp_path / "pairs.txt").write_text("".join(f"{a}\t{b}\t{unit[a] @ unit[b]:.4f}\n" for a, b in pairs))
    options = ["--set", f"refresh.evaluate=['{tmp_path}/pairs.txt']", "--set", "refresh.align=false"]
    wiki.month(JAN, *options)
    wiki.month(FEB, *options)

    def shuffle(run):
        path = run / "model/title_vectors/vectors.npy"
        np.save(path, np.random.default_rng(0).permutation(np.load(path)))
        reseal(run)

    wiki.spoil = shuffle
    assert "pairs.txt: score" in wiki.month(MAR, *options, code=1)
    assert wiki.current == FEB


def test_a_wrong_checksum_changes_nothing(wiki):
    wiki.month(JAN)
    (shard,) = wiki.site.export("samplewiki", FEB, b"ab")
    wiki.site.files[shard] = b"cd"
    assert "checksum" in wiki.call("refresh", code=1)
    assert (wiki.current, wiki.runs) == (JAN, [JAN])


def test_a_trial_is_not_published_and_does_not_block_the_full_run(wiki):
    assert "partial" in wiki.month(JAN, "--limit", "5")
    assert not (wiki.home / "current").exists()
    wiki.call("refresh")
    assert wiki.current == JAN


def test_a_rollback_lasts_until_a_newer_dump_and_its_run_is_kept(wiki):
    keep = ("--set", "refresh.keep=2")
    wiki.month(JAN)
    assert "no run before" in wiki.call("rollback", code=1)
    wiki.month(FEB)
    wiki.call("rollback")
    assert "Nothing new" in wiki.call("refresh", *keep)
    assert (wiki.current, wiki.runs) == (JAN, [JAN, FEB])
    wiki.call("rollback", "--to", FEB)
    assert wiki.current == FEB
    wiki.call("rollback")
    wiki.month(MAR, *keep)
    assert (wiki.current, wiki.runs) == (MAR, [JAN, MAR])


def test_pruning_removes_only_what_a_refresh_wrote(wiki, demo_run):
    for date in (JAN, FEB, MAR):
        wiki.month(date)
    shutil.copytree(demo_run, wiki.home / "2025-01-01")
    theirs = {wiki.home / JAN / name for name in (REPORT, "articles/mine.parquet", "model/words/index.faiss")}
    for path in theirs:
        path.write_text("mine")
    (wiki.home / FEB / REPORT).write_text(SIGNATURE)
    wiki.month(APR, "--set", "refresh.keep=2")
    assert wiki.runs == ["2025-01-01", JAN, MAR, APR]
    assert {path for path in (wiki.home / JAN).rglob("*") if path.is_file()} == theirs
    assert read_manifest(LocalFiles(), str(wiki.home / "2025-01-01")).stages


def test_an_old_run_that_is_being_written_is_pruned_later(wiki):
    wiki.month(JAN)
    wiki.month(FEB)
    with hold(LocalFiles(), str(wiki.home / JAN)):
        assert "busy" in wiki.month(MAR, "--set", "refresh.keep=2")
    assert wiki.runs == [JAN, FEB, MAR]
    wiki.call("refresh", "--set", "refresh.keep=2")
    assert wiki.runs == [FEB, MAR]


def test_a_second_refresh_is_refused(wiki):
    said = []
    wiki.spoil = lambda run: said.append(wiki.call("refresh", code=1))
    wiki.month(JAN)
    assert f"is busy: process {os.getpid()}" in said[0]


@pytest.mark.parametrize(("name", "nth"), [("current", 1), *(("history.json", nth) for nth in (1, 2, 3, 4))])
def test_a_refresh_that_dies_at_any_write_is_finished_by_the_next(wiki, monkeypatch, name, nth):
    wiki.month(JAN)
    wiki.month(FEB)
    write, seen = LocalFiles.write, []

    def dying(files, path, content):
        seen.append(Path(path).name)
        if seen[-1] == name and seen.count(name) == nth:
            raise OSError("died")
        write(files, path, content)

    monkeypatch.setattr(LocalFiles, "write", dying)
    wiki.month(MAR, "--set", "refresh.keep=2", code=1)
    assert wiki.current in (FEB, MAR)
    wiki.call("refresh", "--set", "refresh.keep=2")
    assert (wiki.current, wiki.runs) == (MAR, [FEB, MAR])
    wiki.call("rollback")
    assert wiki.current == FEB


def test_a_lost_pointer_is_reported_and_restored(wiki):
    wiki.month(JAN)
    (wiki.home / "current").unlink()
    assert f"--to {JAN}" in wiki.call("refresh", code=1)
    wiki.call("rollback", "--to", JAN)
    assert wiki.current == JAN


@pytest.mark.parametrize("name", ["current", "history.json"])
def test_somebody_elses_file_is_not_overwritten(real, name):
    real.home.mkdir()
    (real.home / name).write_text("mine")
    assert name in real.month(JAN, code=1)
    assert (real.home / name).read_text() == "mine"
