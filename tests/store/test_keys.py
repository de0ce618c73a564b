import zlib

import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from wikivec.store.keys import Keys

words = st.lists(st.text("ab数", max_size=3))


@given(words, words)
def test_lookups_agree_with_a_list(stored, asked):
    keys = Keys.build(stored)
    assert keys.rows(asked).tolist() == [stored.index(key) if key in stored else -1 for key in asked]
    for key in asked:
        assert keys.all_rows(key) == [row for row, other in enumerate(stored) if other == key]


def test_strings_with_one_hash_stay_apart():
    assert zlib.crc32(b"plumless") == zlib.crc32(b"buckeroo")
    assert Keys.build(["plumless", "buckeroo"]).rows(["buckeroo", "plumless"]).tolist() == [1, 0]
    assert Keys.build(["plumless"]).row("buckeroo") is None


def test_saved_keys_open_and_take_nulls(tmp_path):
    Keys.build(["数学", "a b"]).save(tmp_path)
    assert Keys.open(tmp_path).rows(pa.array(["a b", None, "数学"])).tolist() == [1, -1, 0]
