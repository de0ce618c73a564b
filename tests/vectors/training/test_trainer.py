import re
import sys
from importlib.util import find_spec

import numpy as np
import pyarrow as pa
import pytest
from pydantic import ValidationError
from scipy.linalg import orthogonal_procrustes
from scipy.stats import ortho_group

from wikivec.config.train import TrainSettings
from wikivec.errors import UsageError, WikivecError
from wikivec.store.keys import Keys
from wikivec.vectors.training import checkpoint, native
from wikivec.vectors.training.alignment import Alignment, procrustes
from wikivec.vectors.training.plan import Plan
from wikivec.vectors.training.token_ids import IDS, TokenIds, to_ids
from wikivec.vectors.training.trainer import Training, train_words
from wikivec.vectors.training.vocabulary import Vocabulary, count_words
from wikivec.vectors.words.space import WordSpace

# Sorted by topic, and with a Unicode space in every word: both trip gensim when it is used plainly.
_random = np.random.default_rng(0)
DOCUMENTS = [
    [f"{topic}\u3000{word}" for word in _random.integers(10, size=30)]
    for topic in range(6)
    for _ in range(60)
]
needs_gensim = pytest.mark.skipif(not find_spec("gensim"), reason="gensim is not installed")
METHODS = [{}, {"objective": "doc2vecc"}, pytest.param({"engine": "gensim"}, marks=needs_gensim)]


def small(**values):
    return TrainSettings(**{"dim": 20, "epochs": 4, "sample": 0.01} | values)


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def share_with_neighbour_on_topic(space):
    cosines = unit(space.vectors) @ unit(space.vectors).T - 2 * np.eye(len(space.keys))
    topics = np.array([word[0] for word in space.keys.strings.to_pylist()])
    return np.mean(topics[cosines.argmax(axis=1)] == topics)


def space_of(words, vectors):
    counts = np.full(len(words), 10)
    return WordSpace(Keys.build(words), vectors.astype(np.float32), counts, counts, 1)


def alignment_of(words, counts, previous, **values):
    vocabulary = Vocabulary(Keys.build(words), np.array(counts), np.array(counts), 1, 0, 0)
    return Alignment.of(vocabulary, TrainSettings(dim=previous.dim, **values), previous)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("method", METHODS)
def test_words_of_a_topic_come_together(method, threads, monkeypatch):
    monkeypatch.setattr(native, "BATCH", 500)
    space = train_words(DOCUMENTS, small(threads=threads, **method))
    assert space.vectors.shape == (60, 20)
    assert share_with_neighbour_on_topic(space) == 1


@needs_gensim
def test_gensim_trains_the_end_of_a_document_past_its_sentence_limit():
    long = train_words(
        [["x"] * 12_000 + DOCUMENTS[0] * 20 + DOCUMENTS[-1] * 20], small(engine="gensim", sample=0)
    )
    assert np.linalg.norm(long.vectors, axis=1).min() > 0.5  # they start at about 0.13


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("documents", [[["a"]], [[], ["a", "a"], []], [["a"], ["b"]]])
def test_the_least_corpus_gives_finite_vectors(method, documents):
    space = train_words(documents, TrainSettings(dim=3, epochs=2, **method))
    assert np.isfinite(unit(space.vectors)).all()
    assert space.documents == len(documents)


def test_the_seed_decides_the_result_on_one_thread():
    first, again, other = (train_words(DOCUMENTS, small(), seed).vectors for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()


@pytest.mark.parametrize("objective", ["skipgram", "doc2vecc"])
def test_long_runs_of_one_word_do_not_diverge(objective):
    runs = np.repeat(np.random.default_rng(0).zipf(1.5, 400) % 30, 50).astype(str).tolist()
    space = train_words([runs], small(objective=objective, window=50, sample=0))
    assert abs(space.vectors).max() < 30


def test_divergence_names_the_setting():
    with pytest.raises(UsageError, match=r"train\.learning_rate"):
        train_words(DOCUMENTS, small(learning_rate=1, window=30, negative=30, objective="doc2vecc"))


def test_gensim_refuses_an_objective_that_it_lacks():
    with pytest.raises(ValidationError, match="gensim has no doc2vecc"):
        TrainSettings(engine="gensim", objective="doc2vecc")


def test_without_gensim_its_engine_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    with pytest.raises(WikivecError, match="needs gensim, which is not installed"):
        train_words(DOCUMENTS, small(engine="gensim"))


def test_training_says_its_speed(capsys):
    train_words(DOCUMENTS, small(threads=2))
    assert re.fullmatch(r"train: [1-9][\d,]* words a second on 2 threads\n", capsys.readouterr().err)


def test_only_unset_sizes_follow_the_corpus():
    large, tiny = (Plan.of(TrainSettings(), tokens, 0) for tokens in (400_000_000, 10_000))
    assert (large.epochs, large.sample) == (5, 1e-4)
    assert (tiny.epochs, tiny.sample, tiny.threads) == (30, 1e-3, 1)
    fixed = Plan.of(TrainSettings(epochs=5, sample=0, threads=7), 10_000, 0)
    assert (fixed.epochs, fixed.sample, fixed.threads) == (5, 0, 7)


# Checkpoints


@pytest.mark.parametrize("method", METHODS)
def test_a_resumed_run_equals_an_unbroken_one(method, tmp_path, monkeypatch):
    tokens = pa.array(DOCUMENTS)
    training = Training.prepare(lambda: count_words([tokens]), small(**method), 0)
    ids = pa.record_batch([range(len(tokens)), to_ids(tokens, training.vocabulary.keys)], IDS)
    corpus = TokenIds.store([ids], tmp_path / "ids")
    saves, save = [], checkpoint.save

    def save_then_stop(folder, epochs, weights):
        saves.append(epochs)
        save(folder, epochs, weights)
        if epochs == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoint, "save", save_then_stop)
    with pytest.raises(KeyboardInterrupt):
        training.fit(corpus, tmp_path, tmp_path)
    resumed = training.fit(corpus, tmp_path, tmp_path)
    assert saves == [1, 2, 3, 4]
    assert len(checkpoint.saved(tmp_path)) == 1
    np.testing.assert_array_equal(resumed.vectors, train_words(DOCUMENTS, small(**method)).vectors)


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-4], lambda data: bytes(8) + data[8:]]
)
def test_a_damaged_checkpoint_gives_way_to_the_one_before(damage, tmp_path):
    first, second, restored = np.random.default_rng(0).random((3, 2, 5, 4), np.float32)
    checkpoint.save(tmp_path, 9, list(first))
    [older] = checkpoint.saved(tmp_path)
    kept = older.read_bytes()
    checkpoint.save(tmp_path, 10, list(second))
    [newer] = checkpoint.saved(tmp_path)
    newer.write_bytes(damage(newer.read_bytes()))
    older.write_bytes(kept)

    assert checkpoint.restore(tmp_path, list(restored)) == 9
    assert (restored == first).all()
    assert checkpoint.saved(tmp_path) == [older]


# Last month's axes


def test_procrustes_matches_scipy():
    source, target = np.random.default_rng(0).normal(size=(2, 50, 6)).astype(np.float32)
    np.testing.assert_allclose(
        procrustes(source, target), orthogonal_procrustes(source, target)[0], atol=1e-4
    )


def test_rotation_matches_words_by_spelling_and_turns_new_ones_too():
    truth = np.random.default_rng(0).normal(size=(9000, 6))
    words = [str(number) for number in range(9000)]
    previous = space_of(["gone", *words[49::-1]], np.vstack([np.ones(6), truth[49::-1]]))
    vectors = (truth @ ortho_group.rvs(6, random_state=0)).astype(np.float32)
    alignment = alignment_of(words, [10] * 9000, previous)
    assert alignment.median_cosine(vectors) < 0.9
    alignment.rotate(vectors)
    np.testing.assert_allclose(vectors, truth, atol=1e-4)
    assert alignment.median_cosine(vectors) == pytest.approx(1)


@pytest.mark.parametrize("inertia", [0, 0.5])
def test_a_word_keeps_a_share_of_its_old_direction_and_less_if_it_has_grown(inertia):
    previous = space_of(["same", "rarer", "grown"], np.array([[0, 7]] * 3))
    vectors = np.array([[2, 0]] * 4, np.float32)
    alignment_of(["grown", "new", "same", "rarer"], [50, 10, 10, 5], previous, inertia=inertia).blend(vectors)
    shares = inertia * np.array([0.2, 0, 1, 1])
    np.testing.assert_allclose(vectors, 2 * unit(np.column_stack([1 - shares, shares])), atol=1e-6)


@pytest.mark.parametrize("method", METHODS)
def test_two_trainings_compare_only_with_previous(method):
    old = train_words(DOCUMENTS[::2], small(**method), seed=1)
    cosines = []
    for previous in (None, old):
        new = train_words(DOCUMENTS[1::2], small(**method), 2, previous)
        cosines.append(alignment_of(new.keys.strings, new.counts, old).median_cosine(new.vectors))
    assert cosines[0] < 0.5
    assert cosines[1] > 0.9


def test_a_previous_space_that_cannot_serve_is_refused():
    with pytest.raises(UsageError, match=r"set train\.dim = 3"):
        train_words(DOCUMENTS, small(), previous=space_of(["a"], np.ones((1, 3))))
    with pytest.raises(UsageError, match="shares no word"):
        train_words(DOCUMENTS, small(), previous=space_of(["a"], np.ones((1, 20))))
