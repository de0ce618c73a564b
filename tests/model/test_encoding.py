import json
import pickle

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.linear_model import RidgeClassifier
from sklearn.pipeline import make_pipeline
from tqdm import tqdm

import wikivec
from wikivec.errors import InputError, UsageError
from wikivec.model.export import bulk
from wikivec.model.export.bulk import encode_file

TEXTS = ["长江流入东海", "qqqq", "香蕉的果肉很甜", "黄河的支流", "葡萄可以生吃"]


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setattr(bulk, "BATCH_CHARACTERS", 8)
    rows = "".join(f"d{number};{text}\r\n" for number, text in enumerate(TEXTS))
    (tmp_path / "texts.csv").write_text(f"ID;Text\r\n{rows}", encoding="utf-8-sig", newline="")
    return tmp_path / "texts.csv"


def test_encode_takes_any_column_of_text(model):
    expected = model.encode(["长江流入东海", ""])
    assert np.linalg.norm(expected, axis=1) == pytest.approx([1, 0])
    given = ["長江流入東海", None]
    for texts in (
        given,
        iter(given),
        pa.array(given),
        pd.Series([given[0], np.nan], [7, 3]),
        pd.array(given),
    ):
        assert np.array_equal(model.encode(texts), expected)
    assert np.allclose(model.encode(given[0]), expected[0], atol=1e-6)
    assert model.encode([]).shape == (0, expected.shape[1])


@pytest.mark.parametrize("texts", [pd.DataFrame({"text": TEXTS}), [["长江", "黄河"]], [3]])
def test_encode_refuses_what_is_not_text(model, texts):
    with pytest.raises(UsageError):
        model.encode(texts)


READERS = {
    "parquet": lambda path: pq.read_table(path).to_pylist(),
    "jsonl": lambda path: [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()],
}


@pytest.mark.parametrize("kind", READERS)
def test_a_file_is_encoded_in_order(model, source, kind):
    assert encode_file(model, source, source.with_suffix(f".{kind}")) == (5, 1)
    rows = READERS[kind](source.with_suffix(f".{kind}"))
    assert [row["id"] for row in rows] == ["d0", "d1", "d2", "d3", "d4"]
    assert rows.pop(1)["vector"] is None
    assert np.allclose([row["vector"] for row in rows], np.delete(model.encode(TEXTS), 1, axis=0), atol=1e-6)


def test_npy_is_dense_for_either_kind_of_run(model, sparse_run, source):
    for each in (model, wikivec.load(sparse_run)):
        encode_file(each, source, source.with_suffix(".npy"), overwrite=True)
        assert np.allclose(np.load(source.with_suffix(".npy")), each.encode(TEXTS), atol=1e-6)


@pytest.mark.parametrize(
    ("content", "cause"), [('{"text": "长江黄河长江黄河长江"}\n{"te', "line 2"), ("\n", "no documents")]
)
def test_a_failure_leaves_the_old_output(model, source, tmp_path, content, cause):
    (tmp_path / "bad.jsonl").write_text(content, encoding="utf-8")
    (tmp_path / "out.parquet").write_text("precious")
    before = sorted(tmp_path.iterdir())
    with pytest.raises(InputError, match=cause):
        encode_file(model, tmp_path / "bad.jsonl", tmp_path / "out.parquet", overwrite=True)
    assert (tmp_path / "out.parquet").read_text() == "precious"
    assert sorted(tmp_path.iterdir()) == before


def test_neither_the_input_nor_the_run_is_written_over(run, tmp_path):
    model, source = wikivec.load(run), tmp_path / "texts.jsonl"
    source.write_text('{"text": "a"}')
    with pytest.raises(InputError, match="is the file to encode"):
        encode_file(model, source, source, overwrite=True)
    for inside in ("title_vectors/more.parquet", "model/words/vectors.npy"):
        with pytest.raises(InputError, match="the run's own files"):
            encode_file(model, source, run / inside, overwrite=True)


def test_a_pipeline_is_fitted_saved_and_used(run):
    pipeline = clone(make_pipeline(wikivec.Vectorizer(run), RidgeClassifier()))
    pipeline.fit(TEXTS[2:], ["fruit", "river", "fruit"])
    saved = pickle.dumps(pipeline)
    assert len(saved) < 200_000
    assert list(pickle.loads(saved).predict(["黃河的支流很多", "果肉很甜"])) == ["river", "fruit"]


def test_a_sparse_run_gives_a_sparse_matrix(sparse_run):
    vectorizer = wikivec.Vectorizer(sparse_run)
    matrix = vectorizer.fit_transform(TEXTS)
    assert sparse.issparse(matrix) and matrix.shape[1] == len(vectorizer.get_feature_names_out())
    assert np.allclose(matrix.toarray(), wikivec.load(sparse_run).encode(TEXTS), atol=1e-6)


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA])
def test_a_lone_gap_is_an_empty_text(model, gap):
    assert np.array_equal(model.encode(gap), model.encode("")) and model.known(gap) == 0
    assert model.search(gap) == model.link(gap) == model.tokenize(gap) == []


@pytest.mark.parametrize("call", ["encode", "known", "search", "link", "tokenize"])
@pytest.mark.parametrize("given", [1984, b"text", {"text": ["长江"]}])
def test_what_is_no_text_is_refused(model, call, given):
    with pytest.raises(wikivec.WikivecError, match=r"must be a string|one column"):
        getattr(model, call)(given)


def test_encode_takes_the_arguments_of_sentence_transformers(model, monkeypatch):
    texts, bars = ["长江流入东海" * 5000, "香蕉"] * 2, []
    monkeypatch.setattr(
        "wikivec.progress.progress", lambda *args: bars.append(tqdm(total=args[1])) or bars[0]
    )
    plain = model.encode(texts)
    assert plain.shape == (4, model.dim) and not bars
    given = model.encode(
        texts, batch_size=32, show_progress_bar=True, normalize_embeddings=True, device="cpu"
    )
    np.testing.assert_array_equal(given, plain)
    assert bars[0].n == 4
    with pytest.raises(TypeError, match="precision"):  # it would change the result
        model.encode(texts, precision="int8")


def test_encode_gives_a_tensor_on_request(model):
    torch = pytest.importorskip("torch")
    assert torch.equal(model.encode("香蕉", convert_to_tensor=True), torch.tensor(model.encode("香蕉")))
