import gzip
import sys

import numpy as np
import pytest

from wikivec.errors import InputError, WikivecError
from wikivec.vectors.words.imported import read_vectors

TEXT = "3 2\nThe 9 9\nthe 1 2\nCat 3 -4.5\n"


def read(path):
    keys, vectors = read_vectors(path, lambda word: word.lower().replace(" ", "_"))
    return dict(zip(keys.strings.to_pylist(), vectors.tolist(), strict=True))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("words.txt", TEXT.encode()),
        ("words.vec", ("\ufeff" + TEXT.replace("\n", " \r\n\r\n")).encode()),
        ("glove.txt", TEXT.partition("\n")[2].replace(" ", "\t").encode()),
        ("words.txt.gz", gzip.compress(TEXT.encode())),
    ],
)
def test_text_as_it_is_saved(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read(tmp_path / name) == {"the": [1, 2], "cat": [3, -4.5]}


def test_a_key_may_hold_spaces(tmp_path):
    (tmp_path / "words.txt").write_text("2 2\nWindows 10 1 2\nSt. Louis 3 4\n")
    assert read(tmp_path / "words.txt") == {"windows_10": [1, 2], "st._louis": [3, 4]}


def test_what_gensim_writes(tmp_path):
    models = pytest.importorskip("gensim.models")
    model = models.Word2Vec([["a", "b", "c"]], vector_size=4, min_count=1, epochs=1, workers=1)
    model.save(str(tmp_path / "whole.model"))
    model.wv.save(str(tmp_path / "words.kv"), separately=["vectors"])
    model.wv.save_word2vec_format(str(tmp_path / "words.bin"), binary=True)
    for name in ("whole.model", "words.kv", "words.bin"):
        assert read(tmp_path / name) == {word: model.wv[word].tolist() for word in "abc"}


def test_without_gensim_text_is_read_and_its_formats_name_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    (tmp_path / "words.txt").write_text(TEXT)
    assert len(read(tmp_path / "words.txt")) == 2
    with pytest.raises(WikivecError, match=r"Reading words\.kv needs gensim, which is not"):
        read(tmp_path / "words.kv")


def test_a_pickle_under_another_name_is_not_unpickled(tmp_path):
    vectors = pytest.importorskip("gensim.models").KeyedVectors(2)
    vectors.add_vectors(["a"], np.ones((1, 2)))
    vectors.save(str(tmp_path / "words.txt"))
    with pytest.raises(InputError, match="UTF-8"):
        read(tmp_path / "words.txt")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("w.txt", "3 2\na 1 2\n", "holds 1 words, and its first line promises 3"),
        ("w.txt", "a 1 2\nb 1\n", "line 2 is not a word and 2 numbers"),
        ("w.txt", "a 1 2\nb 0.1 0.2 0.3\n", "line 2 is not a word and 2 numbers"),
        ("w.txt", "a 1 2\nb nan 2\n", "the vector of 'b' is not finite"),
        ("w.txt", "0 2\n", "holds no vectors"),
        ("w.bin", "5 300\na 123", "is not a whole file in word2vec's binary format"),
        ("w.kv", "3 2\na 1 2\n", "is not a whole file in gensim's format"),
    ],
)
def test_a_fault_names_its_cause(tmp_path, name, content, cause):
    if not name.endswith(".txt"):
        pytest.importorskip("gensim")
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=cause):
        read(tmp_path / name)
