import numpy as np
import pyarrow as pa
import pytest

from wikivec.config.documents import DocumentSettings
from wikivec.errors import InputError
from wikivec.store.keys import Keys
from wikivec.vectors.averaging.senses.contexts import window_contexts
from wikivec.vectors.averaging.senses.contextual import Transformer, all_but_the_top, sense_vectors
from wikivec.vectors.averaging.senses.induction import induce_senses
from wikivec.vectors.averaging.senses.inventory import Senses
from wikivec.vectors.averaging.senses.tagger import ENCODER, open_tagger
from wikivec.vectors.numeric.arrays import unit
from wikivec.vectors.words.space import WordSpace

TOPICS = [
    ["money", "loan", "cash", "credit", "deposit", "account"],
    ["river", "water", "fish", "mud", "stream", "shore"],
    ["piano", "song", "violin", "choir", "melody", "concert"],
]
SETTINGS = DocumentSettings(method="scdv", words="senses", senses=2)


@pytest.fixture(scope="module")
def corpus():
    """`bank` occurs with money, and less often with rivers."""
    rng = np.random.default_rng(0)
    shapes = [(0, ["bank"])] * 40 + [(1, ["bank"])] * 25 + [(2, [])] * 70
    documents = pa.array([[*rng.choice(TOPICS[topic], 3, replace=False), *more] for topic, more in shapes])
    names = ["bank", *np.concatenate(TOPICS), "unseen"]
    vectors = np.eye(8)[[3, *np.repeat([0, 1, 2], 6), 4]] + 0.05 * rng.normal(size=(20, 8))
    counts = np.full(20, 30)
    return documents, WordSpace(Keys.build(names), vectors.astype(np.float32), counts, counts, len(documents))


def test_only_the_ambiguous_word_is_split_and_new_text_is_tagged_by_its_context(corpus, tmp_path):
    documents, words = corpus
    induce_senses(documents, words, window_contexts(words), SETTINGS, np.random.default_rng(0)).save(tmp_path)
    assert Senses.open(tmp_path).tokens.to_pylist() == ["bank#1", "bank#2"]
    new = pa.array([["cash"], ["bank", "fish"], ["bank"], [], ["odd", "loan", "bank"]])[1:]
    tagged = [["bank#2", "fish"], ["bank#1"], [], ["odd", "loan", "bank#1"]]
    assert open_tagger(tmp_path, words)(new).to_pylist() == tagged


def test_a_corpus_too_small_for_senses_stays_as_it_is(corpus, tmp_path):
    documents, words = corpus
    induce_senses(documents[:3], words, window_contexts(words), SETTINGS, np.random.default_rng(0)).save(
        tmp_path
    )
    assert open_tagger(tmp_path, words)(documents).to_pylist() == documents.to_pylist()


def test_all_but_the_top_leaves_no_shared_direction():
    rng = np.random.default_rng(0)
    vectors = (rng.normal(size=(300, 30)) + 5 + 4 * rng.normal(size=(300, 1))).astype(np.float32)
    corrected = unit(all_but_the_top(vectors))
    assert abs(corrected @ corrected.T).mean() < 0.2 < abs(unit(vectors) @ unit(vectors).T).mean()


@pytest.fixture(scope="module")
def transformer():
    pytest.importorskip("torch")
    pytest.importorskip("transformers")
    return Transformer.open("sentence-transformers/all-MiniLM-L6-v2")


def test_a_real_encoder_tells_the_senses_apart(transformer, corpus, tmp_path):
    documents, words = corpus
    rng = np.random.default_rng(0)
    senses = induce_senses(
        documents,
        words,
        transformer.contexts,
        DocumentSettings(method="scdv", words="contextual", senses=2),
        rng,
    )
    senses.save(tmp_path)
    transformer.save(tmp_path / ENCODER)
    new = pa.array([["mortgage", "savings", "bank"], ["muddy", "river", "bank"]])
    assert [tokens[-1] for tokens in open_tagger(tmp_path, words)(new).to_pylist()] == ["bank#1", "bank#2"]

    keys, vectors = sense_vectors(documents, words, senses, transformer.contexts, rng)
    assert keys.row("bank") is None
    assert vectors[keys.row("unseen")].any()
    assert np.isfinite(vectors).all()


def test_each_place_of_a_long_document_gets_its_own_words_vector(transformer):
    tokens = pa.array([["piano"], ["river"] * 69 + ["new_york"]])
    together = np.concatenate(list(transformer.contexts(tokens, np.array([0, 70]))))
    alone = next(transformer.contexts(pa.array([["river"] * 5 + ["new york"]]), np.array([5])))
    np.testing.assert_allclose(together[1], alone[0], atol=1e-4)


def test_a_folder_that_holds_no_encoder_is_named(transformer, tmp_path):
    with pytest.raises(InputError, match="is no Hugging Face encoder"):
        Transformer.open(tmp_path)
