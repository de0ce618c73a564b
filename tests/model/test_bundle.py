import json
import pickle
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from resealing import reseal

import wikivec
from wikivec.cli import commands
from wikivec.errors import InputError, UsageError
from wikivec.model.export.card import write_card
from wikivec.model.export.formats import export
from wikivec.model.loading import integrity
from wikivec.vectors.numeric.arrays import unit

TEXTS = ["长江流入东海", "香蕉的果肉很甜"]


@pytest.fixture(scope="module")
def bundle(demo_run, tmp_path_factory):
    out = tmp_path_factory.mktemp("bundle") / "made"
    commands.main(["export", str(demo_run), "--format", "bundle", "--out", str(out)], standalone_mode=False)
    return out.rename(out.with_name("moved"))


def cosine(first, second):
    return (unit(first) * unit(second)).sum(axis=-1).min()


def size(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


def test_a_bundle_answers_as_its_run_does(bundle, model):
    small = pickle.loads(pickle.dumps(wikivec.load(bundle)))
    for call in ("word", "title", "article", "encode"):
        assert cosine(getattr(small, call)("數學"), getattr(model, call)("数学")) > 0.97
    assert cosine(small.category("水果"), model.category("水果")) > 0.99
    assert small.pages("蘋果") == model.pages("蘋果") and small.members("水果") == model.members("水果")
    assert small.search("线形代数")[0] == model.search("线形代数")[0]
    assert small.similarity("长江", "黄河") == pytest.approx(model.similarity("长江", "黄河"), abs=0.03)
    integrated = [each.similarity("长江", "黄河", match="integrated") for each in (small, model)]
    assert integrated[0] == pytest.approx(integrated[1], abs=0.03)
    for among in ("words", "titles", "articles"):
        for exact in (False, True):
            best = small.similar(text=TEXTS[1], among=among, exact=exact)[0]
            assert best.name in [hit.name for hit in model.similar(text=TEXTS[1], k=3, among=among)]
    assert (
        [found[:4] for found in small.link(TEXTS[0])] == [found[:4] for found in model.link(TEXTS[0])] != []
    )
    assert small.verify() > 50
    with pytest.raises(InputError, match="a bundle has no tables"):
        small.explain("长江", "黄河")


@pytest.mark.parametrize("name", ["words", "title_vectors"])
def test_matrices_take_a_seventh_of_the_room(bundle, demo_run, name):
    small, large = ((folder / name / "vectors.npy").stat().st_size for folder in (bundle, demo_run / "model"))
    assert small < large / 7


def test_the_card_names_the_dump_the_settings_and_the_licence(bundle):
    card = (bundle / "README.md").read_text(encoding="utf-8")
    assert all(part in card for part in ("`zhwiki-sample.xml`", '"dim": 300', "CC BY-SA", "131 articles"))


def test_a_bundle_names_no_file_of_a_corpus_and_no_password(run, tmp_path):
    for file in ("manifest.json", "model/documents/settings.json"):  # as format 2 wrote them
        path = run / file
        path.write_text(
            re.sub(r'(stop_words": ?)null', r'\1"ftp://user:secret@localhost/a"', path.read_text())
        )
        assert "secret" in path.read_text()
    site = run / "model/titles/site.json"
    site.write_text(json.dumps(json.loads(site.read_bytes()) | {"namespaces": {}}))
    manifest = run / "manifest.json"
    manifest.write_text(re.sub(r'"wiki": "\w+"', '"wiki": null', manifest.read_text()))
    export(wikivec.load(reseal(run)), tmp_path / "out", "bundle", only="encode")
    written = "".join(
        path.read_text() for kind in ("json", "md") for path in (tmp_path / "out").rglob(f"*.{kind}")
    )
    assert "secret" not in written and "zhwiki-sample" not in written


def test_a_bundle_named_model_is_no_part_of_the_folder_around_it(bundle, run):
    shutil.rmtree(run / "model")
    shutil.copytree(bundle, run / "model")
    assert np.array_equal(wikivec.load(run / "model").article("数学"), wikivec.load(bundle).article("数学"))


def test_a_name_in_the_card_stays_text(bundle, tmp_path):
    facts = json.loads((bundle / "bundle.json").read_bytes())
    write_card(tmp_path, facts | {"sources": {"`<script>\n# x": "0"}, "is_wiki": False})
    card = (tmp_path / "README.md").read_text(encoding="utf-8")
    assert "<script>" not in card and "\n# x" not in card and "CC BY-SA" not in card


def test_a_bundle_for_encode_alone(bundle, model, tmp_path):
    export(model, tmp_path / "small", "bundle", only="encode")
    small = wikivec.load(tmp_path / "small")
    assert size(tmp_path / "small") < size(bundle) and small.language == "zh"
    assert small.tokenize("艾薩克·牛頓和线性代数") == model.tokenize("艾薩克·牛頓和线性代数")
    assert np.array_equal(small.encode(TEXTS), wikivec.load(bundle).encode(TEXTS))
    with pytest.raises(InputError, match="this bundle was exported without it"):
        small.search("数学")


def test_a_run_of_format_1_gets_an_index_in_its_bundle(tmp_path):
    shutil.unpack_archive(
        Path(__file__).parents[1] / "store/formats/1.tar.xz", tmp_path / "old", filter="data"
    )
    old = wikivec.load(tmp_path / "old")
    export(old, tmp_path / "bundle", "bundle")
    small = wikivec.load(tmp_path / "bundle")
    assert small.tokenize("H₂O 數學⼈⼝") == old.tokenize("H₂O 數學⼈⼝")
    assert cosine(small.encode("研究数量"), old.encode("研究数量")) > 0.97
    assert cosine(small.article("数学"), old.article("数学")) > 0.97


def test_only_a_bundle_is_replaced_and_only_if_asked(bundle, model, tmp_path):
    out = shutil.copytree(bundle, tmp_path / "out")
    with pytest.raises(InputError, match="--overwrite"):
        export(model, out, "bundle")
    with pytest.raises(InputError, match="is not a bundle"):
        export(model, tmp_path, "bundle", overwrite=True)
    (out / "words" / "mine.txt").write_text("precious")
    with pytest.raises(InputError, match=r"mine\.txt: is in the way"):
        export(model, out, "bundle", overwrite=True)
    (out / "words" / "mine.txt").unlink()
    export(model, out, "bundle", only="encode", overwrite=True)
    assert not (out / "index").exists() and list(tmp_path.iterdir()) == [out]
    with pytest.raises(UsageError):
        export(model, tmp_path / "other", "bundle", top=5)


def test_damage_is_not_given_new_hashes(run, tmp_path, monkeypatch):
    monkeypatch.setattr(integrity, "LARGE_BYTES", 0)
    with (run / "model" / "words" / "vectors.npy").open("r+b") as file:
        file.seek(10_000)
        file.write(b"damage")
    loaded = wikivec.load(run)
    with pytest.raises(InputError, match=r"vectors\.npy: is damaged"):
        export(loaded, tmp_path / "bundle", "bundle")
