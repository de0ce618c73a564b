import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wikivec.store.keys import Keys
from wikivec.vectors.words.inner_words import known_words
from wikivec.vectors.words.units import Units

TOKENS = pa.list_(pa.string())
WORDS = ["香港", "香", "港", "演员", "一览", "北京", "大学", "北京大学", "コン", "コンピュータ"]
WORDS += ["new", "york", "new_york", "times", "aids"]
KEYS = Keys.build(WORDS)


def read(texts, **options):
    found = known_words(pa.array(texts, TOKENS), KEYS.rows, **options)
    return [[WORDS[row] for row in rows] for rows in np.split(found.rows, found.offsets[1:-1])]


@pytest.mark.parametrize(
    ("token", "units"),
    [
        ("new_york_(state)", "new york state"),
        ("艾萨克·牛顿", "艾 萨 克 牛 顿"),
        ("windows_10系统", "windows 10 系 统"),
        ("it's-3.14", "it's 3.14"),
        ("Ελλάδα", "ελλάδα"),
        ("()", ""),
    ],
)
def test_units(token, units):
    found = Units.of(pa.array(["a", token, "b"]))
    own = np.flatnonzero(found.tokens == 1)
    assert found.strings(own, own) == units.split()


@pytest.mark.parametrize(
    ("token", "words"),
    [
        ("香港演员一览", "香港 演员 一览"),
        ("港岛演员", "港 演员"),
        ("the_new_york_times", "new_york times"),
        ("AIDS", "aids"),
        ("北京大学", "北京大学 北京 大学"),
        ("new_york", "new_york new york"),
        ("香港", "香港"),
        ("コンピュータ", "コンピュータ"),
        ("newyork", ""),
    ],
)
def test_a_joined_token_counts_as_its_parts(token, words):
    assert read([[token]]) == [words.split()]


def test_parts_can_be_left_out():
    assert read([["北京大学", "香港演员"]], names=False) == [["北京大学", "香港", "演员"]]
    assert read([["北京大学", "香港演员"]], subwords=False) == [["北京大学"]]


def test_a_part_has_its_tokens_position_and_counts_towards_what_was_known():
    texts = pa.array([["x", "香港演员", "香港岛屿", "new"], [], None, [None]], TOKENS)
    found = known_words(texts, KEYS.rows)
    assert found.positions.tolist() == [1, 1, 2, 3]
    assert found.known.tolist() == [2.5 / 4, 0, 0, 0]


@given(
    st.lists(st.lists(st.text("香港演员北京大学_newyork", max_size=12), max_size=4), min_size=1, max_size=4)
)
def test_a_text_reads_the_same_in_any_batch(texts):
    assert read(texts) == [read([text])[0] for text in texts]
