"""Parts of two runs are refused, and no damage crashes the interpreter."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest

import wikivec
from wikivec.config.settings import Settings
from wikivec.errors import InputError
from wikivec.model.loading import integrity

TESTS = Path(__file__).parents[1]


@pytest.fixture
def old(tmp_path):
    shutil.unpack_archive(TESTS / "store" / "formats" / "1.tar.xz", tmp_path / "old", filter="data")
    return tmp_path / "old"


@pytest.fixture(scope="module")
def other(demo_run, spark, tmp_path_factory):
    """The same wiki with another seed, which gives every file the same shape."""
    from wikivec.cli.run import SAMPLE
    from wikivec.stages import pipeline

    folder = tmp_path_factory.mktemp("other") / "run"
    pipeline.run([SAMPLE], str(folder), Settings(seed=2))
    return folder


def swap(source, target):
    shutil.rmtree(target) if target.is_dir() else target.unlink()
    (shutil.copytree if source.is_dir() else shutil.copy)(source, target)


def roll(path):
    matrix = np.load(path)
    np.save(path, np.roll(matrix, 1, axis=-1))


@pytest.mark.parametrize("alone", [False, True], ids=["run", "model alone"])
@pytest.mark.parametrize("part", ["words", "title_vectors", "documents", "index", "words/vectors.npy"])
def test_a_part_of_another_run_is_refused(run, other, part, alone):
    swap(other / "model" / part, run / "model" / part)
    with pytest.raises(InputError, match="from another run"):
        wikivec.load((run / "model").rename(run / "copy") if alone else run)


@pytest.mark.parametrize("manifest", [True, False])
def test_a_table_of_another_run_is_refused(run, other, manifest):
    swap(other / "document_vectors", run / "document_vectors")
    if not manifest:
        (run / "manifest.json").unlink()
    with pytest.raises(InputError, match="document_vectors"):
        wikivec.load(run).article("数学")


@pytest.mark.parametrize(
    "file",
    [
        "words/vectors.npy",
        "title_vectors/word_mean.npy",
        "partitions/anchors.npy",
        "documents/word_partitions.npy",
    ],
)
def test_format_1_is_told_from_another_training(old, file, monkeypatch):
    monkeypatch.setattr(integrity, "LARGE_BYTES", 0)
    folder = old / "model"
    assert wikivec.load(folder).encode("数学").any()
    roll(folder / file)
    with pytest.raises(InputError, match="from another run"):
        wikivec.load(folder).encode("数学")


def test_a_table_of_format_1_is_told_from_another(old):
    path = old / "document_vectors" / "part-00000.parquet"
    content, value = path.read_bytes(), np.float32(pq.read_table(path)["vector"][0].as_py()).tobytes()
    path.write_bytes(content.replace(value, value[4:] + value[:4]))
    with pytest.raises(InputError, match="from another run"):
        wikivec.load(old).article("数学")


def test_format_1_searches(old):
    model = wikivec.load(old)
    assert model.search("數學")[0].name == "数学" and len(model.search("研究数量和结构", 5)) == 5


def test_only_a_full_check_reads_all_of_a_large_matrix(run, monkeypatch):
    monkeypatch.setattr(integrity, "LARGE_BYTES", 100_000)
    listed = json.loads((run / "manifest.json").read_bytes())["stages"].values()
    count = sum(len(files) for stage in listed for files in stage["outputs"].values())
    assert wikivec.load(run).verify() == count

    with (run / "model" / "words" / "vectors.npy").open("r+b") as file:
        file.seek(10_000)
        file.write(b"damage")
    for folder in (run, shutil.copytree(run / "model", run / "copy")):
        model = wikivec.load(folder)
        with pytest.raises(InputError, match=r"words/vectors\.npy: is damaged"):
            model.verify()


@pytest.mark.parametrize(
    ("file", "call"),
    [("documents/table.npy", "encode"), ("documents/table.npy", "search"), ("words/vectors.npy", "link")],
)
def test_rows_that_many_texts_share_are_always_checked(run, monkeypatch, file, call):
    monkeypatch.setattr(integrity, "LARGE_BYTES", 0)
    with (run / "model" / file).open("r+b") as stream:
        stream.seek(5_000)
        stream.write(b"\xff" * 4)
    model = wikivec.load(run)
    for _ in range(2):
        with pytest.raises(InputError, match=f"{file}: is damaged"):
            getattr(model, call)("哪条河流入东海")


def test_format_1_opens_without_its_manifest(old):
    vector = wikivec.load(old).encode("数学")
    assert np.array_equal(wikivec.load((old / "model").rename(old / "copy")).encode("数学"), vector)


@pytest.mark.parametrize("content", ['{"name": "an app"}', "[]"])
def test_another_programs_manifest_is_ignored(run, model, content):
    (run / "manifest.json").write_text(content)
    assert wikivec.load(run / "model").similar("数学") == model.similar("数学")


def test_a_full_check_says_when_it_has_no_hashes(old):
    assert wikivec.load(old).verify() > 70
    with pytest.raises(InputError, match="is of format 1"):
        wikivec.load((old / "model").rename(old / "copy")).verify()


def test_damage_at_the_same_size_is_an_error_or_harmless(run):
    script = TESTS / "benchmarks" / "fuzz_model.py"
    subprocess.run([sys.executable, script, run, "--rounds", "1"], check=True, timeout=600)
