import os
import shutil

import numpy as np
import pytest

from wikivec.errors import InputError
from wikivec.store import mapped
from wikivec.store.keys import open_array
from wikivec.store.mapped import Snapshot, lay_out


@pytest.fixture
def snapshot(tmp_path):
    (tmp_path / "m" / "inner").mkdir(parents=True)
    for number in range(100):
        np.save(tmp_path / "m" / "inner" / f"{number}.npy", np.arange(number))
    return Snapshot.take(tmp_path, ["m"])


@pytest.mark.parametrize(
    "array", [np.eye(3, 2, dtype="f2").T, np.empty((0, 4)), np.array(7), np.arange(3) > 0]
)
def test_an_array_is_read_as_numpy_wrote_it(tmp_path, array):
    np.save(tmp_path / "a.npy", array)
    found = open_array(tmp_path / "a.npy")
    assert np.array_equal(found, array) and found.dtype == array.dtype and not found.flags.writeable


def test_a_mapped_path_never_leads_to_what_replaced_it(snapshot, tmp_path):
    shutil.rmtree(tmp_path / "m")
    (tmp_path / "m" / "inner").mkdir(parents=True)
    np.save(tmp_path / "m" / "inner" / "3.npy", np.zeros(3))
    folder = snapshot.path("m")
    (path,) = folder.glob("*/3.npy")
    assert open_array(path).tolist() == [0, 1, 2]
    assert np.load(lay_out(folder, tmp_path / "spare") / "inner" / "3.npy").tolist() == [0, 1, 2]
    with pytest.raises(InputError, match="has been replaced"):
        np.load(path)


def test_few_calls_look_at_files_and_a_second_of_calls_at_each_once(snapshot, monkeypatch):
    seen, stat, now = [], os.stat, snapshot._due
    monkeypatch.setattr(mapped.time, "monotonic", lambda: now)
    monkeypatch.setattr(mapped.os, "stat", lambda path, **options: seen.append(path) or stat(path, **options))
    counts = set()
    for _ in range(64):
        now += 1 / 64
        snapshot.check_not_overwritten()
        counts.add(len(seen))
    assert counts == {25, 50, 75, 100} and len(set(seen)) == 100
