import numpy as np
import pytest
from gensim.models import KeyedVectors

from wikivec.errors import InputError, UsageError
from wikivec.model.export import formats as exporting
from wikivec.model.export.formats import export

TITLES = {"长江": '"Weird Al" (it\'s)', "黄河": "a\u3000b\tc", "珠江": "a b c", "淮河": None}


@pytest.fixture
def odd(retitled, model, monkeypatch):
    """A model with awkward titles, and some vectors that an export of it must hold."""
    monkeypatch.setattr(exporting, "CHUNK_ROWS", 1000)
    return retitled(TITLES), {
        "数学": model.word("数学"),
        "ENTITY/苹果_(电影)": model.title("苹果 (电影)"),
        'ENTITY/"Weird_Al"_(it\'s)': model.title("长江"),
    }


@pytest.mark.parametrize(
    ("name", "choices", "read"),
    [
        ("v.txt", {}, KeyedVectors.load_word2vec_format),
        (
            "v.txt",
            {"float16": True},
            lambda path: KeyedVectors.load_word2vec_format(path, datatype=np.float16),
        ),
        ("v.bin.gz", {}, lambda path: KeyedVectors.load_word2vec_format(path, binary=True)),
        ("v.kv", {"format": "gensim"}, KeyedVectors.load),
        ("v.kv", {"format": "gensim", "float16": True}, KeyedVectors.load),
    ],
)
def test_gensim_reads_back_the_same_vectors(odd, tmp_path, name, choices, read):
    model, expected = odd
    count = export(model, tmp_path / name, **choices)
    keyed = read(str(tmp_path / name))
    assert (
        count == len(keyed.key_to_index) == len(model.artifacts.words.keys) + len(model.artifacts.titles) - 1
    )
    for key, vector in expected.items():
        assert np.array_equal(keyed[key], vector.astype(np.float16 if "float16" in choices else np.float32))
    assert sum(key.startswith("ENTITY/a_b_c") for key in keyed.index_to_key) == 2
    assert keyed.most_similar("数学", topn=1)


def test_a_matrix_that_gensim_stores_apart_moves_with_it(model, tmp_path, monkeypatch):
    save = KeyedVectors.save
    monkeypatch.setattr(KeyedVectors, "save", lambda self, path: save(self, path, sep_limit=100_000))
    export(model, tmp_path / "v.kv", "gensim")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["v.kv", "v.kv.vectors.npy"]
    assert np.array_equal(KeyedVectors.load(str(tmp_path / "v.kv"), mmap="r")["数学"], model.word("数学"))


def test_tensorboard_serves_the_same_vectors(odd, tmp_path):
    projector = pytest.importorskip("tensorboard.plugins.projector.projector_plugin")
    from tensorboard.plugins.base_plugin import TBContext
    from werkzeug.test import Client

    model, expected = odd
    count = export(model, tmp_path / "board", "projector")
    apps = projector.ProjectorPlugin(TBContext(logdir=str(tmp_path / "board"))).get_plugin_apps()
    tensor, metadata = (Client(apps[route]).get("/?run=.&name=wikivec") for route in ("/tensor", "/metadata"))
    vectors = np.frombuffer(tensor.data, np.float32).reshape(count, -1)
    keys = [line.split("\t")[0] for line in metadata.text.splitlines()[1:]]
    assert len(keys) == count
    for key, vector in expected.items():
        assert np.array_equal(vectors[keys.index(key)], vector)


def test_top_keeps_the_commonest_of_each_kind(model, tmp_path):
    export(model, tmp_path / "all.kv", "gensim")
    everything = KeyedVectors.load(str(tmp_path / "all.kv"))
    by_count = sorted(everything.index_to_key, key=lambda key: -everything.get_vecattr(key, "count"))
    titles = [key for key in by_count if key.startswith("ENTITY/")][:3]
    words = [key for key in by_count if not key.startswith("ENTITY/")][:3]
    for only, expected in {None: words + titles, "words": words, "titles": titles}.items():
        export(model, tmp_path / "top.txt", top=3, only=only, overwrite=True)
        assert KeyedVectors.load_word2vec_format(tmp_path / "top.txt").index_to_key == expected


def test_nothing_is_replaced_unasked_or_by_a_failed_export(model, tmp_path, monkeypatch):
    (tmp_path / "metadata.tsv").write_text("precious")
    for out, format in ((tmp_path, "projector"), (tmp_path / "metadata.tsv", "word2vec")):
        with pytest.raises(InputError, match=r"metadata\.tsv: exists"):
            export(model, out, format)
    with pytest.raises(InputError, match="not a file that can be replaced"):
        export(model, tmp_path, overwrite=True)
    monkeypatch.setattr(exporting, "_numbers", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        export(model, tmp_path / "metadata.tsv", overwrite=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


@pytest.mark.parametrize("choices", [{"format": "glove"}, {"binary": True, "float16": True}, {"top": 0}])
def test_a_wrong_choice_is_refused(model, tmp_path, choices):
    with pytest.raises(UsageError):
        export(model, tmp_path / "v", **choices)
