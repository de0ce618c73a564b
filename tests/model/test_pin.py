"""Whatever refers to a loaded model gives that training's vectors, or an error."""

import copy
import gc
import multiprocessing
import pickle
import shutil
from operator import methodcaller

import numpy as np
import pytest
from resealing import reseal, retrain

import wikivec
from wikivec.errors import InputError
from wikivec.store import mapped

TEXTS = ["长江流入东海", "香蕉的果肉很甜"]


def saved(value):
    """A pickle, of something that this process no longer holds."""
    content = pickle.dumps(value)
    del value
    gc.collect()
    return content


def test_a_copy_keeps_the_training_that_was_loaded(run, model):
    loaded = wikivec.load(run)
    retrain(run / "model")
    for twin in (copy.copy(loaded), copy.deepcopy(loaded), pickle.loads(pickle.dumps(loaded))):
        assert np.array_equal(twin.word("数学"), model.word("数学"))
        assert np.array_equal(twin.encode(TEXTS), model.encode(TEXTS))


def test_a_pickle_opens_its_own_training_or_none(run, model, monkeypatch):
    monkeypatch.chdir(run)
    content = saved(wikivec.load("."))
    monkeypatch.chdir("/")
    assert np.array_equal(pickle.loads(content).word("数学"), model.word("数学"))
    gc.collect()
    retrain(run / "model"), reseal(run)
    with pytest.raises(InputError, match="no longer holds the training"):
        pickle.loads(content).word("数学")
    shutil.rmtree(run)
    with pytest.raises(InputError, match="moved or removed"):
        pickle.loads(content).word("数学")


def test_a_pool_gets_the_error_and_does_not_hang(run, model):
    loaded, ask = wikivec.load(run), methodcaller("word", "数学")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        assert np.array_equal(pool.apply_async(ask, [loaded]).get(60), ask(model))
        shutil.rmtree(run)
        with pytest.raises(InputError, match="moved or removed"):
            pool.apply_async(ask, [loaded]).get(60)


def test_a_file_that_is_written_over_in_place_is_noticed(run, monkeypatch):
    monkeypatch.setattr(mapped, "TURN_SECONDS", 1e-9)
    loaded, path = wikivec.load(run), run / "model" / "words" / "vectors.npy"
    np.save(path, -np.load(path))
    with pytest.raises(InputError, match=r"vectors\.npy: has been written to"):
        loaded.word("数学")


def test_a_saved_vectorizer_works_from_anywhere_with_its_training_alone(run, model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    content = saved(wikivec.Vectorizer("run").fit(TEXTS))
    other = shutil.copytree(run / "model", tmp_path / "elsewhere" / "run")
    monkeypatch.chdir(retrain(other).parent)
    assert np.array_equal(pickle.loads(content).transform(TEXTS), model.encode(TEXTS))

    gc.collect()
    moved = run.rename(tmp_path / "moved")
    with pytest.raises(InputError, match="no longer holds the training"):
        pickle.loads(content).transform(TEXTS)
    assert np.array_equal(
        pickle.loads(content).set_params(folder=moved).transform(TEXTS), model.encode(TEXTS)
    )


def test_a_vectorizer_follows_a_refresh_only_if_asked(run, model, tmp_path):
    months = tmp_path / "wiki"
    months.mkdir()
    first = run.rename(months / "2026-01-01")
    (months / "current").write_text(first.name)
    pinned, following = (saved(wikivec.Vectorizer(months, follow).fit(TEXTS)) for follow in (False, True))

    second = shutil.copytree(first, months / "2026-02-01")
    (months / "current").write_text(second.name)
    (second / "model" / "documents" / "note").touch()  # another checksum, and the same space
    reseal(second)
    assert np.array_equal(pickle.loads(pinned).transform(TEXTS), model.encode(TEXTS))
    gc.collect()
    shutil.rmtree(first)
    with pytest.raises(InputError, match="no longer holds the training"):
        pickle.loads(pinned).transform(TEXTS)
    assert np.array_equal(pickle.loads(following).transform(TEXTS), model.encode(TEXTS))

    retrain(second / "model"), reseal(second)
    with pytest.raises(InputError, match="another vector space"):
        pickle.loads(following).transform(TEXTS)
