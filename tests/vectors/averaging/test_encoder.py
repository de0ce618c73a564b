import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_documents import document_vectors

from wikivec.config.documents import METHODS
from wikivec.errors import InputError
from wikivec.vectors.averaging import encoder as module
from wikivec.vectors.averaging.fitting import fit_transforms
from wikivec.vectors.averaging.weights import read_stop_words

TOKENS = pa.list_(pa.string())
SHAPES = [
    ["documents.reduce=none"],
    ["documents.reduce=none", "documents.remove_common=false"],
    ["documents.dim=20"],
    ["documents.dim=20", "documents.reduce=random"],
]


@pytest.mark.parametrize("method", [method for method in METHODS if method != "joint"])
def test_each_method_is_its_formula(method, unfitted, encoder_for, documents, monkeypatch):
    monkeypatch.setattr(module, "CHUNK_ENTRIES", 1)
    encoder = encoder_for(f"documents.method={method}", "documents.reduce=none")
    memberships = unfitted(f"documents.method={method}").memberships.toarray()
    expected = document_vectors(documents, encoder.words, memberships, encoder.settings)
    np.testing.assert_allclose(encoder.encode(pa.array(documents)), expected, atol=2e-5)
    np.testing.assert_allclose(encoder.encode_sparse(pa.array(documents)).toarray(), expected, atol=2e-5)


@pytest.mark.parametrize("method", ["whitened", "fine", "scdv", "bowv"])
def test_reduced_by_pca_too(method, unfitted, encoder_for, documents):
    encoder = encoder_for(f"documents.method={method}", "documents.reduce=pca", "documents.dim=25")
    memberships = unfitted(f"documents.method={method}").memberships.toarray()
    expected = document_vectors(documents, encoder.words, memberships, encoder.settings)
    vectors = encoder.encode(pa.array(documents))
    assert vectors.shape == (len(documents), 25)
    np.testing.assert_allclose(vectors @ vectors.T, expected @ expected.T, atol=1e-4)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_document_with_no_known_word_is_null(shape, encoder_for):
    encoder = encoder_for(*shape, stop_words=["w0", "absent"])
    for column in encoder.columns(pa.array([[], ["w1"], None, ["unknown", None], ["w0"]], TOKENS)).values():
        assert column.is_valid().to_pylist() == [False, True, False, False, False]
    assert all(len(column) == 0 for column in encoder.columns(pa.array([], TOKENS)).values())


def test_a_vector_does_not_depend_on_the_batch(encoder_for):
    encoder = encoder_for("documents.dim=20")

    @settings(max_examples=30)
    @given(st.lists(st.lists(st.integers(0, 220).map("w{}".format), max_size=20), min_size=2, max_size=6))
    def check(documents):
        alone = encoder.encode(pa.array([documents[1]], TOKENS))[0]
        np.testing.assert_allclose(encoder.encode(pa.array(documents, TOKENS)[1:])[0], alone, atol=1e-5)

    check()


@pytest.mark.parametrize("shape", SHAPES)
def test_contributions_add_up_to_the_cosine(shape, encoder_for, documents):
    encoder = encoder_for(*shape)
    first, second = encoder.encode(pa.array(documents[:2]))
    assert encoder.contributions(*documents[:2]).sum() == pytest.approx(first @ second, abs=1e-5)
    assert not encoder.contributions(documents[0], []).any()


def test_the_partition_that_two_texts_share_explains_them(encoder_for):
    encoder = encoder_for("documents.method=scdv", "partition.method=kmeans")
    own = [[f"w{row}" for row in np.flatnonzero(encoder.memberships.indices == k)] for k in range(3)]
    first, second = own[0][:3] + own[1][:3], own[1][3:6] + own[2][:3]
    assert np.flatnonzero(encoder.contributions(first, second)).tolist() == [1]
    assert set(encoder.top_words(1, 10, among=first)) == set(own[1][:3])
    assert len(set(encoder.top_words(1, 4)) & set(own[1])) == 4


@pytest.mark.parametrize("shape", SHAPES)
def test_an_encoder_survives_saving(shape, encoder_for, documents, tmp_path):
    encoder, tokens = encoder_for("documents.sparsity=0.2", *shape), pa.array(documents)
    encoder.save(tmp_path)
    opened = module.AveragingEncoder.open_untagged(tmp_path, encoder.words)
    np.testing.assert_array_equal(opened.encode(tokens), encoder.encode(tokens))


def test_stop_words_as_an_editor_saves_them(tmp_path):
    (tmp_path / "stop.txt").write_bytes("\ufeff的\r\n\r\n the \r\n".encode())
    assert read_stop_words(tmp_path / "stop.txt") == ["的", "the"]
    (tmp_path / "stop.txt").write_bytes("的".encode("gbk"))
    with pytest.raises(InputError, match="UTF-8"):
        read_stop_words(tmp_path / "stop.txt")


@pytest.mark.parametrize("others", [[], [["w3"]]])
def test_identical_documents_get_vectors(others, unfitted):
    tokens = pa.array([["w0", "w5"]] * 500 + others)
    encoder = fit_transforms(unfitted("documents.method=sif"), tokens, np.random.default_rng(0))
    np.testing.assert_allclose(np.linalg.norm(encoder.encode(tokens), axis=1), 1, atol=1e-5)


@pytest.mark.parametrize("method", ["whitened", "scdv"])
def test_a_joined_token_with_no_vector_counts_as_its_parts(method, encoder_for):
    encoder = encoder_for(f"documents.method={method}", "documents.lead=0")
    tokens = pa.array([["w1_w2", "w3"], ["w1", "w2", "w3"], ["w1_unknown", "w3"]])
    np.testing.assert_allclose(*encoder.encode(tokens)[:2], atol=1e-6)
    assert encoder.known(tokens).tolist() == [1, 1, 0.75]
