import os
import subprocess
import sys
from pathlib import Path

import pytest

from wikivec.store.staging import staged, staged_folder

KILLED = """
import os, pathlib, sys
from wikivec.store.staging import staged
with staged(pathlib.Path(sys.argv[1]), ["a"], False) as new:
    (new / "a").write_text("half")
    os._exit(9)
"""


def test_what_a_killed_writer_left_goes_and_a_live_ones_stays(tmp_path):
    with staged(tmp_path, ["live"], False) as live:
        (live / "live").touch()
        assert subprocess.run([sys.executable, "-c", KILLED, tmp_path], check=False).returncode == 9
        assert len(list(tmp_path.iterdir())) == 2
        with staged(tmp_path, ["b"], False) as new:
            (new / "b").touch()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["b", "live"]


def test_the_current_folder_is_filled_and_not_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("old").mkdir()
    with staged_folder(tmp_path, lambda: None) as new:
        (new / "a").touch()
    assert os.listdir() == ["a"]  # noqa: PTH208


@pytest.mark.parametrize("name", [".", "new"])
def test_a_failure_changes_nothing(tmp_path, name):
    (tmp_path / "old").touch()
    with pytest.raises(KeyError), staged_folder(tmp_path / name, lambda: None) as new:
        (new / "a").touch()
        raise KeyError
    assert list(tmp_path.iterdir()) == [tmp_path / "old"]
