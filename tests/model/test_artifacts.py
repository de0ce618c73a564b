import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pytest

import wikivec
from wikivec.errors import InputError


def test_a_lookup_imports_nothing_heavy(demo_run):
    script = (
        "import sys, wikivec; model = wikivec.load(sys.argv[1]); model.word('數學'); model.pages('数学');"
        "found = model.similar('數學', 1);"
        "print(found, {'numba', 'pandas', 'pyspark', 'scipy', 'sklearn'} & set(sys.modules))"
    )
    environment = os.environ | {"PYTHONPATH": str(Path(wikivec.__file__).parents[1])}
    output = subprocess.check_output([sys.executable, "-c", script, demo_run], env=environment, text=True)
    assert output.startswith("[Neighbour(") and output.endswith(" set()\n")


def test_a_table_holds_parquet_files_alone(demo_run):
    assert {path.suffix for path in demo_run.glob("[!m.]*/*")} == {".parquet"}


def test_the_model_folder_is_enough_under_any_name(demo_run, model, tmp_path):
    alone = wikivec.load(shutil.copytree(demo_run / "model", tmp_path / "zh [1]"))
    assert alone.similar("数学") == model.similar("数学")
    assert np.array_equal(alone.encode(["数学"]), model.encode(["数学"]))
    assert alone.search("哪条河流入东海") == model.search("哪条河流入东海")
    assert alone.article("数学") @ model.article("数学") > 0.999
    with pytest.raises(InputError, match="tokens: is missing"):
        alone.explain("长江", "黄河")


def test_a_loaded_model_outlives_its_files(run, model, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(run / "nowhere"))  # so that it can make no copy
    loaded = wikivec.load(run)
    shutil.rmtree(run)
    (run / "model" / "words").mkdir(parents=True)
    np.save(run / "model" / "words" / "vectors.npy", np.zeros(3))
    assert loaded.similar("数学") == model.similar("数学")
    assert loaded.similar(text="长江流入东海") == model.similar(text="长江流入东海")
    assert loaded.explain("长江", "黄河") == model.explain("长江", "黄河")
    assert loaded.link("长江流入东海") == model.link("长江流入东海")
    assert loaded.search("哪条河流入东海") == model.search("哪条河流入东海")


def test_the_pointer_is_followed_once(run, tmp_path, model):
    month = run.rename(tmp_path / "2026-01-01")
    (tmp_path / "current").write_text("2026-01-01\n")
    loaded = wikivec.load(tmp_path)
    (tmp_path / "current").write_text("2026-02-01\n")
    assert pickle.loads(pickle.dumps(loaded)).artifacts.folder == month / "model"
    assert loaded.similar("数学", among="articles") == model.similar("数学", among="articles")


def test_a_partial_run_offers_what_it_has(run):
    for name in ("title_vectors", "partitions", "documents", "index"):
        shutil.rmtree(run / "model" / name)
    model = wikivec.load(run)
    best = model.similar("数学")[0]
    assert best.page_id is None
    assert model.similarity("数学", best.name) == pytest.approx(best.score, abs=1e-5)
    assert model.similar(text="数学", k=1, among="words")[0].name == "数学"
    with pytest.raises(InputError, match="the titles stage has not run"):
        model.title("数学")
    with pytest.raises(InputError, match="the documents stage has not run"):
        model.encode(["数学"])


def use_everything(run):
    model = wikivec.load(run)
    model.similar("数学")
    model.similar(text="数学", exact=True)


@pytest.mark.parametrize(
    "name",
    [
        "words/vectors.npy",
        "titles/titles.arrow",
        "lexicon/tokenizer.json",
        "documents/settings.json",
        "words/format.json",
    ],
)
def test_a_damaged_or_missing_file_is_named(run, name):
    path = run / "model" / name
    for size in (path.stat().st_size // 2, 0):
        os.truncate(path, size)
        with pytest.raises(InputError, match=f"{name}: is damaged"):
            use_everything(run)
    path.unlink()
    with pytest.raises(InputError, match=f"{name}: is missing"):
        use_everything(run)


def test_a_table_that_is_damaged_or_short_is_refused(run):
    part = max((run / "document_vectors").glob("*.parquet"), key=lambda path: path.stat().st_size)
    content = bytearray(part.read_bytes())
    content[len(content) // 2] ^= 0xFF
    part.write_bytes(content)
    with pytest.raises(InputError, match=f"{part.name}: is damaged"):
        use_everything(run)
    part.unlink()
    with pytest.raises(InputError, match=r"document_vectors(/.*parquet)?: is missing"):
        wikivec.load(run).artifacts.table("document_vectors")


def test_a_newer_format_is_refused_on_loading(run):
    (run / "model" / "documents" / "format.json").write_text('{"wikivec_format": 99}')
    with pytest.raises(InputError, match="upgrade wikivec"):
        wikivec.load(run)


def test_what_is_no_run_is_refused(tmp_path):
    (tmp_path / "file").touch()
    causes = {
        tmp_path: "holds no model",
        tmp_path / "x": "no such",
        tmp_path / "file": "is a file",
        "s3a://b/r": "wikivec fetch",
    }
    for path, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            wikivec.load(path)
