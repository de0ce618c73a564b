import pytest

from wikivec.errors import InputError
from wikivec.store.files import LocalFiles
from wikivec.store.pointer import resolve


@pytest.mark.parametrize("content", [b"2026-01-01\n", b"2026-01-01", b"\xef\xbb\xbf2026-01-01 \r\n"])
def test_a_pointer_is_followed(tmp_path, content):
    (tmp_path / "2026-01-01").mkdir()
    (tmp_path / "current").write_bytes(content)
    assert resolve(LocalFiles(), f"{tmp_path}/") == f"{tmp_path}/2026-01-01"


def test_a_run_folder_stands_for_itself(tmp_path):
    assert resolve(LocalFiles(), str(tmp_path)) == str(tmp_path)
    (tmp_path / "manifest.json").touch()
    (tmp_path / "current").write_text("somebody's notes")
    assert resolve(LocalFiles(), str(tmp_path)) == str(tmp_path)


@pytest.mark.parametrize(
    ("content", "cause"), [("", "should hold"), ("../..", "should hold"), ("2026-01-01", "is not there")]
)
def test_a_bad_pointer_is_named(tmp_path, content, cause):
    (tmp_path / "current").write_text(content)
    with pytest.raises(InputError, match=f"current: .*{cause}"):
        resolve(LocalFiles(), str(tmp_path))
