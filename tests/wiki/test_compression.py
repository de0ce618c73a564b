import bz2
import gzip
import lzma
import random

import pytest

from wikivec.errors import InputError
from wikivec.store.files import LocalFiles
from wikivec.wiki import compression
from wikivec.wiki.compression import check_bz2, open_input

TEXT = random.Random(0).randbytes(250_000)
BLOCKS = bz2.compress(TEXT, 1)  # three blocks in one stream
STREAMS = bz2.compress(b"one") + bz2.compress(b"") + BLOCKS


def check(tmp_path, content):
    (tmp_path / "a.bz2").write_bytes(content)
    check_bz2(LocalFiles(), str(tmp_path / "a.bz2"))


@pytest.mark.parametrize("chunk", [1, 7, 11, 12, 1000])
def test_markers_are_found_across_chunks(tmp_path, monkeypatch, chunk):
    monkeypatch.setattr(compression, "_CHUNK", chunk)
    content = b"".join(bz2.compress(TEXT[:size]) for size in range(30))
    check(tmp_path, content)
    with (tmp_path / "a.bz2").open("rb") as stream:
        assert len(list(compression._markers(stream))) == 29 + 30


@pytest.mark.parametrize("cut", [1, 2, 4, 5, 10, 11, 100_000])
def test_a_bz2_file_cut_short_is_refused(tmp_path, cut):
    check(tmp_path, STREAMS)
    with pytest.raises(InputError, match=r"a\.bz2: is cut short"):
        check(tmp_path, STREAMS[:-cut])


def test_damage_to_any_marker_is_found(tmp_path):
    (tmp_path / "a.bz2").write_bytes(STREAMS)
    with (tmp_path / "a.bz2").open("rb") as stream:
        places = [bit // 8 for bit, _, _ in compression._markers(stream)]
    assert len(places) == 7
    for place in places:
        for offset in (2, 8):  # in the marker, and in its checksum
            damaged = bytearray(STREAMS)
            damaged[place + offset] ^= 1
            with pytest.raises(InputError, match=r"damaged|cut short"):
                check(tmp_path, damaged)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.xml", b"", "is empty"),
        ("a.xml", gzip.compress(b"x"), r"must end in \.gz"),
        ("a.xml.bz2", b"<html>", "not compressed"),
        ("a.xml.xz", lzma.compress(b"x"), "unpack it"),
        ("a.xml.gz", gzip.compress(b"x")[:-2], "cut short"),
        ("a.xml.gz", gzip.compress(b"x")[:-8] + bytes(8), "damaged"),
    ],
    ids=["empty", "unnamed", "misnamed", "xz", "short", "checksum"],
)
def test_a_file_that_cannot_be_unpacked_is_named(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with (
        pytest.raises(InputError, match=f"{name}: .*{cause}"),
        open_input(LocalFiles(), str(tmp_path / name)) as f,
    ):
        f.read()
