import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lexicons import Wiki

from wikivec.store.tables import TOKENS
from wikivec.text import tokenizer as module
from wikivec.text.alphabet import table_codes
from wikivec.text.lexicon import HashSet, hash_span
from wikivec.text.spans import find, hash_spans
from wikivec.text.tokenizer import Tokenizer
from wikivec.text.tokens import spell_spans

PIECES = ["艾萨克·牛顿", "苹果", "电影", "的", "A", "b", "1", " ", "\n", "_", ".", "'", "《", "》", "\u0301"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=20).map("".join)


@pytest.fixture(scope="module")
def wiki():
    return Wiki("zh", ["艾萨克·牛顿", "苹果 (电影)", "A b"])


@pytest.fixture(scope="module")
def folder(wiki, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lexicon")
    wiki.tokenizer.save(folder)
    return folder


def test_a_saved_tokenizer_cuts_alike(folder):
    tokens = Tokenizer.open(folder).tokenize(pa.chunked_array([["艾薩克·牛頓的書"], [None, "。"]]))
    assert tokens.type == TOKENS.field("tokens").type
    assert tokens.to_pylist() == [["艾萨克·牛顿", "的", "书"], [], []]


@pytest.mark.parametrize(
    ("language", "text", "tokens"),
    [
        ("en", "H₂O, CO₂, ﬁle, 𝐁old", "h2o co2 file bold"),
        ("en", "hy\xadphen so\u200bme CO₂ laser", "hyphen some co2_laser"),
        ("en", "ok👍🏽😀 © 🇫🇷🇩🇪❤\ufe0f", "ok 👍🏽 😀 🇫🇷 🇩🇪 ❤"),
        ("zh", "⼈⼝很多，⻢⾞", "人口 很多 马车"),
        ("zh", "音\u200b乐，物\xad理，数\u200d学", "音乐 物理 数学"),
        ("zh", "水果😀😀硏究", "水果 😀 😀 研究"),
        ("th", "ตา\u200bกลม", "ตา กลม"),
    ],
)
def test_odd_characters_are_folded_and_not_lost(language, text, tokens):
    assert Wiki(language, ["CO₂ laser"]).cut(text) == tokens.split()


def test_titles_that_differ_only_in_an_odd_character_keep_their_own_tokens():
    assert Wiki("en", ["CO₂", "CO2"]).tokenizer.title_tokens.to_pylist() == ["CO₂", "co2"]


def test_a_lexicon_of_format_1_reads_text_as_it_did(tmp_path):
    shutil.unpack_archive(Path(__file__).parents[1] / "store/formats/1.tar.xz", tmp_path, filter="data")
    tokens = Tokenizer.open(tmp_path / "model/lexicon").tokenize(["嗰砲硏⼈ ﬁle H₂O a\u200bb😀"])
    assert tokens[0].as_py() == [*"𠮶砲硏", "ﬁle", "h", "o", "a", "b"]


def test_a_saved_tokenizer_holds_its_own_script_tables(folder, monkeypatch):
    monkeypatch.delattr("wikivec.script.converter.build_tables")
    assert Tokenizer.open(folder).words("砲兵嗰") == ["炮兵", "嗰"]


def test_no_texts(wiki):
    assert wiki.tokenizer.tokenize([]).to_pylist() == wiki.tokenizer.words_of_each([]).to_pylist() == []


def test_words_are_cut_without_the_lexicon(wiki):
    assert wiki.tokenizer.words("艾薩克·牛頓") == ["艾萨克", "牛顿"]


def test_looking_up_a_key_loads_no_segmenter_and_no_compiler(folder):
    program = (
        "import sys, pathlib; from wikivec.text.tokenizer import Tokenizer;"
        "assert Tokenizer.open(pathlib.Path(sys.argv[1])).token(' 蘋果 (電影)') == '苹果_(电影)';"
        "assert not {'numba', 'rjieba', 'jieba', 'pandas', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program, folder], check=True)


@given(st.lists(TEXTS, max_size=4))
def test_tokens_are_valid_and_do_not_depend_on_the_batch(wiki, texts):
    together = wiki.tokenizer.tokenize(texts)
    together.validate(full=True)
    assert together.to_pylist() == [wiki.cut(text) for text in texts]
    assert all(token.split() == [token] for token in together.flatten().to_pylist())


def test_a_new_text_is_cut_like_an_article_without_links(wiki):
    text = "艾萨克·牛顿吃苹果，cafe\u0301"
    assert wiki.cut(text) == wiki.cut_article(text, "艾萨克·牛顿")


def test_links_keep_their_place_across_batches(wiki, monkeypatch):
    monkeypatch.setattr(module, "_BATCH_CHARACTERS", 10)
    articles = wiki.articles(["书，" * count + "[[苹果 (电影)|苹果]]" for count in range(9)]).slice(1)
    expected = [["书"] * count + ["苹果_(电影)"] for count in range(1, 9)]
    assert wiki.tokenizer.tokenize_articles(articles).to_pylist() == expected


@given(TEXTS)
def test_compiled_spelling_and_hashing_match_plain_python(wiki, text):
    alphabet = wiki.tokenizer.alphabet
    spelt = alphabet.spelling[table_codes(text)]
    tokens = spell_spans(alphabet, table_codes(text), np.array([0]), np.array([len(text)]))
    assert tokens[0].as_py() == alphabet.spell(text)
    with np.errstate(over="ignore"):
        assert hash_spans(spelt, np.array([0]), np.array([len(text)]))[0] == hash_span(spelt, 0, len(text))


@given(st.lists(st.integers(0, 2**64 - 1)), st.integers(0, 2**64 - 1))
def test_a_hash_set_is_a_set(values, other):
    table, distinct = HashSet.build(np.array(values, np.uint64)), sorted(set(values))
    for value in [*values, other]:
        place = distinct.index(value) if value in distinct else None
        assert find(table, np.uint64(value)) == (-1 if place is None else place)
