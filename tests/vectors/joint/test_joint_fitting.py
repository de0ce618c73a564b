from dataclasses import replace

import numpy as np
import pyarrow as pa
import pytest
from joint_fits import fit_locally
from kernel_modes import compiled_kernels, plain_kernels
from lexicons import Wiki

from wikivec.config.loading import load_settings
from wikivec.config.train import TrainSettings
from wikivec.errors import UsageError
from wikivec.text.questions import question_words
from wikivec.vectors.averaging.encoder import AveragingEncoder
from wikivec.vectors.averaging.partitions import Partitions
from wikivec.vectors.averaging.transforms import Transforms
from wikivec.vectors.averaging.weights import word_weights
from wikivec.vectors.joint import training
from wikivec.vectors.joint.dictionary import FeatureRows
from wikivec.vectors.joint.encoder import JointEncoder
from wikivec.vectors.joint.rules import RULES
from wikivec.vectors.numeric.quantised import Quantised
from wikivec.vectors.training.trainer import train_words

TOKENS = pa.list_(pa.string())
RANDOM = np.random.default_rng(0)
DOCUMENTS = [[f"w{n}" for n in RANDOM.integers(3000, size=60)] for _ in range(600)]


@pytest.fixture
def fit():
    def run(documents, *overrides, titles=None, previous=None, stop_words=(), **options):
        settings, rng = (
            load_settings((), ["documents.dim=40", "partition.k=3", *overrides]),
            np.random.default_rng(0),
        )
        words = train_words(documents, TrainSettings(dim=16, epochs=1, min_count=1))
        memberships = Partitions.fit(words.vectors, settings.partition, rng).memberships(words.vectors)
        weights = word_weights(words, settings.documents)
        averaging = AveragingEncoder(settings.documents, words, memberships, weights, Transforms())
        columns = [pa.array(lists, TOKENS) for lists in (documents, titles or [[]] * len(documents))]
        blank = FeatureRows(RULES, pa.array(stop_words, pa.string()))
        encoder = fit_locally(blank, *columns, settings.documents, previous or averaging, **options)
        return replace(encoder, word_space=words, partitions=memberships)

    return run


def encode(encoder, texts):
    return encoder.encode(pa.array(texts, TOKENS))


def found_first(encoder, queries):
    best = (encode(encoder, queries) @ encode(encoder, DOCUMENTS).T).argmax(axis=1)
    return np.mean(best == np.arange(len(best)))


def test_training_lets_spans_and_titles_find_their_documents(fit):
    titles, spans = [[f"{n}t"] for n in range(600)], [document[20:28] for document in DOCUMENTS]
    before, after = (fit(DOCUMENTS, f"documents.passes={n}", titles=titles) for n in (0, 8))
    assert found_first(after, spans) > found_first(before, spans) + 0.1
    assert found_first(after, titles) > 0.2 > found_first(before, titles)


@pytest.mark.parametrize("documents", [[["a"]], [["a", "b"]] * 40, [["a"], [], ["東京", "タワー"]]])
def test_tiny_and_identical_documents_get_vectors(fit, documents):
    lengths = np.linalg.norm(encode(fit(documents), documents), axis=1)
    np.testing.assert_allclose(lengths, [bool(document) for document in documents], atol=1e-5)


@pytest.mark.parametrize("dim", [1, 11, 12])
def test_a_vector_may_be_too_short_for_a_topic_part(fit, dim):
    vectors = encode(fit(DOCUMENTS[:20], f"documents.dim={dim}"), DOCUMENTS[:20])
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)


def test_the_topic_part_joins_texts_that_share_no_word_and_grows_with_length(fit):
    rng = np.random.default_rng(0)
    subjects = [[f"{n}{letter}" for n in range(100, 400)] for letter in "abcd"]
    encoder = fit([rng.choice(words, 60).tolist() for words in subjects * 100], "documents.dim=96")
    halves = [encode(encoder, [words[start::2] for words in subjects])[:, :8] for start in (0, 1)]
    assert (halves[0] @ halves[1].T).argmax(axis=1).tolist() == [0, 1, 2, 3]
    shares = np.square(encode(encoder, [subjects[0][:size] for size in (1, 15, 60)])[:, :8]).sum(axis=1)
    np.testing.assert_allclose(shares, [0.25 / 16, 0.125, 0.2], rtol=1e-4)


def test_an_article_is_found_by_its_opening_but_word_order_hardly_moves_a_sentence(fit):
    encoder, article = fit(DOCUMENTS[:100], "documents.dim=256"), np.ravel(DOCUMENTS[:30]).tolist()
    opening, ending = encode(encoder, [article[:10], article[-10:]]) @ encode(encoder, [article])[0]
    assert opening > ending + 0.1
    assert np.vecdot(*encode(encoder, [article[:20], article[19::-1]])) > 0.995


def test_a_part_of_a_name_meets_it_and_an_unknown_text_is_null(fit):
    documents = [["香港演员一览", "the"], ["new_york_times"], ["photosynthesis"], ["北京"]]
    encoder = fit(documents, "documents.dim=256", stop_words=["the"])
    cosines = encode(encoder, [["演员"], ["york"], ["photosynthetic"]]) @ encode(encoder, documents).T
    assert cosines.argmax(axis=1).tolist() == [0, 1, 2]
    assert encoder.columns(pa.array([["qzx"], ["the"], [], None, ["京"]], TOKENS))["vector"].null_count == 4


def test_a_vector_is_the_same_alone_in_a_batch_and_saved(fit, tmp_path):
    encoder = fit(DOCUMENTS[:100])
    encoder.save(tmp_path / "documents")
    opened = JointEncoder.open(tmp_path)
    np.testing.assert_allclose(
        encode(opened, DOCUMENTS)[500], encode(encoder, DOCUMENTS[500:501])[0], atol=1e-5
    )
    with pytest.raises(UsageError, match="whole run"):
        opened.top_words(0)
    encoder.save_compact(tmp_path / "compact", 0)
    compact = JointEncoder.open_table(tmp_path / "compact")
    assert compact.table.bits == 4
    assert np.vecdot(encode(compact, DOCUMENTS[:50]), encode(encoder, DOCUMENTS[:50])).min() > 0.98


@pytest.mark.parametrize(("bits", "dim"), [(8, 300), (8, 7), (4, 301), (4, 7)])
def test_the_compiled_loop_gives_the_vectors_of_plain_python(fit, bits, dim):
    encoder, tokenizer = fit(DOCUMENTS[:20], f"documents.dim={dim}"), Wiki("en", ["w1 w2"]).tokenizer
    encoder = replace(encoder, table=Quantised.of(encoder.table, bits))
    texts = [" ".join(DOCUMENTS[0] * 2), "", "zzz", *(" ".join(DOCUMENTS[1][:size]) for size in (1, 3, 8))]
    found = np.empty((2, len(texts), dim), np.float32)
    for way, vectors in zip((compiled_kernels, plain_kernels), found, strict=True):
        with way():
            encoder.encode_texts(tokenizer, texts, vectors)
    np.testing.assert_allclose(*found, atol=1e-5)
    np.testing.assert_allclose(found[0], encoder.encode(tokenizer.tokenize(texts)), atol=1e-5)


def test_characters_weigh_more_in_a_sentence_than_in_an_article(fit):
    encoder = fit([["长"], ["long"], ["x"]], "documents.dim=512", "documents.lead=0", "documents.passes=0")
    singles = encode(encoder, [["长"], ["long"]])
    short, long = encode(encoder, [["长", "long"], ["长", "long", *["qq"] * 3000]]) @ singles.T
    assert short[0] / short[1] > 1.5 * long[0] / long[1]


def test_neither_question_words_nor_what_the_corpus_lacks_move_a_query(fit):
    encoder = fit([["香港", "的", "地铁"], ["十万个", "为什么"], ["什么", "是", "mtr"]])
    questions = question_words(Wiki("zh", ["x"]).tokenizer)
    encoder = replace(encoder, features=replace(encoder.features, question_words=questions))
    plain, *others, asked = encode(
        encoder, [["香港", "地铁", *more] for more in ([], ["qzxwvk"], ["什么"], ["龘"])] + [["什么"]]
    )
    assert (np.array(others) @ plain).min() > 0.995
    assert asked.any()


def test_contributions_add_up_to_the_cosine_and_follow_the_shared_words(fit):
    encoder = fit(DOCUMENTS[:100], "documents.dim=512", "partition.method=kmeans", "partition.shared=0")
    shared = encoder.top_words(1, 5)
    first, second = (
        [*shared, *shared, "unseen", *encoder.top_words(0, 3)],
        [*shared, *encoder.top_words(2, 3)],
    )
    shares = encoder.contributions(first, second)
    assert shares.sum() == pytest.approx(np.vecdot(*encode(encoder, [first, second])), abs=1e-5)
    assert shares.argmax() == 1
    assert set(encoder.top_words(1, among=first)) == set(shared)
    assert not encoder.contributions(first, []).any()


def test_the_next_month_carries_on_from_the_table(fit):
    first = fit(DOCUMENTS[:550])
    second, unrelated = (fit(DOCUMENTS[50:], seed=1, previous=previous) for previous in (first, None))
    old, new, other = (encode(encoder, DOCUMENTS[50:550]) for encoder in (first, second, unrelated))
    assert np.median(np.vecdot(old, other)) < 0.5 < 0.97 < np.median(np.vecdot(old, new)) < 0.99999


def test_a_killed_training_resumes_to_the_same_table(fit, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(training, "CHECKPOINT_BATCHES", 3)
    whole = fit(DOCUMENTS, checkpoints=tmp_path)  # it leaves the checkpoint before its last batches
    resumed = fit(DOCUMENTS, checkpoints=tmp_path)
    assert "resuming after batch" in capsys.readouterr().err
    np.testing.assert_array_equal(resumed.table.packed, whole.table.packed)
