"""The stage, on a token table that a stand-in for extract and segment writes."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from wikivec.config.settings import Settings
from wikivec.config.train import TrainSettings
from wikivec.errors import WikivecError
from wikivec.runner.stage import Stage
from wikivec.stages import documents, pipeline, titles, train
from wikivec.store.tables import TOKENS, WORD_VECTORS, vector_matrix
from wikivec.vectors.training import checkpoint
from wikivec.vectors.training.capacity import Resources
from wikivec.vectors.training.trainer import train_words
from wikivec.vectors.words.space import WordSpace

_random = np.random.default_rng(0)
DOCUMENTS = [[f"词{page % 4}_{word}" for word in _random.integers(12, size=30)] for page in range(200)]
DOCUMENTS += [[], ["once"]]
SMALL = TrainSettings(dim=8, epochs=4, min_count=2)


def write_tokens(job):
    rows = pa.record_batch([list(range(len(DOCUMENTS))), DOCUMENTS], TOKENS)
    job.write_batches("tokens", [rows], TOKENS)


def run(out, make_stage=train.stage, **values):
    def plan(settings, _):
        return [Stage("tokens", (), ("tokens",), {}, write_tokens), make_stage(settings)]

    return pipeline.run([], str(out), Settings(**{"language": "zh", "train": SMALL} | values), plan=plan)


@pytest.fixture(scope="module")
def finished(spark, tmp_path_factory):
    out = tmp_path_factory.mktemp("train")
    return out, run(out, tasks=3).stages["train"]


def test_table_and_model_hold_true_counts_and_the_vectors_trained_without_spark(finished):
    out, record = finished
    table, space = pq.read_table(out / "word_vectors"), WordSpace.open(out / "model/words")
    assert table.schema == WORD_VECTORS
    counts = Counter(word for words in DOCUMENTS[:200] for word in words)
    holding = Counter(word for words in DOCUMENTS for word in set(words))
    assert table.drop_columns("vector").to_pylist() == [
        {"word": word, "count": counts[word], "doc_count": holding[word]}
        for word in sorted(counts, key=lambda word: (-counts[word], word))
    ]
    assert space.documents == len(DOCUMENTS)
    assert record.dropped == {"rare words": 1, "tokens of rare words": 1}
    np.testing.assert_array_equal(vector_matrix(table["vector"].combine_chunks(), 8), space.vectors)
    np.testing.assert_array_equal(space.vectors, train_words(DOCUMENTS, SMALL).vectors)


def test_an_interrupted_run_resumes_and_is_rotated_onto_the_previous(finished, tmp_path, monkeypatch, capsys):
    save = checkpoint.save

    def save_then_stop(folder, epochs, weights):
        save(folder, epochs, weights)
        if epochs == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(checkpoint, "save", save_then_stop)
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path, seed=1, previous=str(finished[0]))
    assert not (tmp_path / "word_vectors").exists()
    record = run(tmp_path, seed=1, previous=str(finished[0])).stages["train"]

    assert "resuming after epoch 2 of 4" in capsys.readouterr().err
    expected = train_words(DOCUMENTS, SMALL, 1, WordSpace.open(finished[0] / "model/words"))
    np.testing.assert_array_equal(WordSpace.open(tmp_path / "model/words").vectors, expected.vectors)
    assert record.details["previous"]["shared_words"] == 48
    assert record.details["previous"]["median_cosine"] > 0.9
    assert not list(tmp_path.rglob("*.weights"))


def test_a_further_stage_fits_its_sizes_to_a_tiny_corpus_and_says_so(spark, tmp_path, capsys):
    own = TrainSettings(dim=8, objective="doc2vecc")
    run(tmp_path, lambda settings: train.training_stage("again", settings, own, "tokens", "model/other"))
    assert "again: only 6,001 tokens, so min_count = 1, epochs = " in capsys.readouterr().err
    expected = train_words(DOCUMENTS, own).vectors
    np.testing.assert_array_equal(WordSpace.open(tmp_path / "model/other").vectors, expected)


def test_a_driver_that_is_too_small_stops_the_run(spark, tmp_path, monkeypatch):
    monkeypatch.setattr(Resources, "free", lambda _: Resources(memory=1000, disk=10**12))
    with pytest.raises(WikivecError, match="give the driver more memory"):
        run(tmp_path)
    assert not (tmp_path / "model/words").exists()


@pytest.mark.parametrize(("method", "fitting"), [("whitened", 211), ("joint", 423)])
def test_a_disk_too_small_for_the_later_stages_stops_the_run_and_names_a_dim_that_fits(
    spark, tmp_path, monkeypatch, method, fitting
):
    class Reached(Exception):
        pass

    def reach(job):
        raise Reached

    def plan(settings, _):
        later = [
            replace(module.stage(settings), inputs=("model/words",), run=reach)
            for module in (titles, documents)
        ]
        return [Stage("tokens", (), ("tokens",), {}, write_tokens), train.stage(settings), *later]

    def run_with(dim):
        settings = Settings(language="zh", train=SMALL, documents={"method": method, "dim": dim})
        pipeline.run([], str(tmp_path), settings, plan=plan)

    feature_ids = 202 * (6000 // 202) * documents.ID_BYTES_PER_TOKEN * (method == "joint")
    monkeypatch.setattr(Resources, "free", lambda _: Resources(memory=10**12, disk=200_000 + feature_ids))
    # 48 words twice, and for 202 articles four vectors of 8, leave 846 bytes for a document vector.
    for dim in (2000, fitting + 1):
        with pytest.raises(WikivecError, match=rf"202 articles need .* set documents\.dim = {fitting},"):
            run_with(dim)
    assert not (tmp_path / "model/words").exists()
    with pytest.raises(Reached):
        run_with(fitting)
