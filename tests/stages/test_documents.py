"""The partition and documents stages, and the word spaces before them, on copies of the demo run."""

import shutil

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from joint_fits import count
from plain_documents import document_vectors

import wikivec
from wikivec.config.loading import load_settings
from wikivec.errors import UsageError
from wikivec.stages import document_words, pipeline
from wikivec.store.tables import vector_matrix
from wikivec.threads import single_threaded_blas
from wikivec.vectors.averaging.encoder import AveragingEncoder
from wikivec.vectors.averaging.partitions import Partitions
from wikivec.vectors.encoders import open_encoder
from wikivec.vectors.joint.dictionary import FeatureRows
from wikivec.vectors.joint.rules import RULES
from wikivec.vectors.words.space import WordSpace


@pytest.fixture
def folder(demo_run, tmp_path):
    return shutil.copytree(demo_run, tmp_path / "run")


def rerun(folder, *overrides):
    def plan(settings, source):
        return [
            stage
            for stage in pipeline.plan(settings, source)
            if stage.name
            not in (
                "titles",
                "anchors",
                "tagger",
                "category_graph",
                "category_vectors",
                "index",
                "passages",
                "keywords",
            )
        ]

    return pipeline.run(
        [], str(folder), load_settings((), ["documents.method=whitened", *overrides]), plan=plan
    ).stages


def read_tokens(folder, table="tokens"):
    return pq.read_table(folder / table).sort_by("page_id")["tokens"].combine_chunks()


def read_vectors(folder, dim):
    table = pq.read_table(folder / "document_vectors").sort_by("page_id")
    if "vector" in table.column_names:
        return vector_matrix(table["vector"].combine_chunks(), dim)
    matrix = np.zeros((len(table), dim))
    for row, stored in zip(matrix, table.to_pylist(), strict=True):
        row[stored["indices"] or []] = stored["values"] or []
    return matrix


def read_memberships(folder, words, k):
    matrix = np.zeros((len(words.keys), k))
    for row in pq.read_table(folder / "partitions").to_pylist():
        matrix[words.keys.row(row["word"]), row["partitions"]] = row["weights"]
    return matrix


@pytest.mark.parametrize(
    ("tasks", "k", "method", "reduce"),
    [(1, 4, "scdv", "none"), (3, 9, "whitened", "pca"), (5, 6, "psif", "none")],
)
def test_spark_gives_the_plain_formulas(folder, tasks, k, method, reduce):
    chosen = [
        f"tasks={tasks}",
        f"partition.k={k}",
        f"documents.method={method}",
        f"documents.reduce={reduce}",
    ]
    stages = rerun(folder, *chosen, "documents.dim=50", "partition.sample=200", "partition.passes=1")
    encoder, tokens = AveragingEncoder.open(folder / "model"), read_tokens(folder)
    words, settings = encoder.words, Partitions.open(folder / "model/partitions").settings

    rng = np.random.default_rng(0)
    with single_threaded_blas():  # as in a stage: a fit on fewer words than dimensions magnifies rounding
        started = Partitions.fit(words.vectors, settings, rng)
        passed = started.updated(started.statistics(words.vectors), rng)
    memberships = read_memberships(folder, words, passed.k)
    assert stages["partition"].counts["distributed passes"] == 1
    assert np.isclose(memberships, passed.memberships(words.vectors).toarray(), atol=1e-3).mean() > 0.999

    stored = read_vectors(folder, encoder.dim)
    expected = document_vectors(tokens.to_pylist(), words, memberships, encoder.settings)
    if reduce == "none":
        assert np.isclose(stored, expected, atol=1e-5).mean() > 0.9999  # an entry may lie on the threshold
    np.testing.assert_allclose(stored @ stored.T, expected @ expected.T, atol=1e-3)
    np.testing.assert_allclose(stored, encoder.encode(tokens), atol=1e-5)


def test_the_default_table_holds_what_the_encoder_gives(demo_run):
    encoder = open_encoder(demo_run / "model")
    assert (encoder.settings.method, encoder.dim) == ("joint", 768)
    np.testing.assert_allclose(read_vectors(demo_run, 768), encoder.encode(read_tokens(demo_run)), atol=1e-5)
    groups = [
        pq.read_metadata(part).row_group(0) for part in (demo_run / "document_vectors").glob("*.parquet")
    ]
    numbers = [group.column(group.num_columns - 1) for group in groups]
    assert sum(each.total_compressed_size for each in numbers) < 4 * sum(each.num_values for each in numbers)


def test_executors_count_every_article_and_title_as_one_process_would(demo_run):
    model = wikivec.load(demo_run)
    features, titles = model.artifacts.encoder.features, model.artifacts.titles.titles
    texts = [read_tokens(demo_run), model.artifacts.tokenizer.tokenize(titles)]
    alone = count(FeatureRows(RULES, features.stop_words), texts).features
    np.testing.assert_array_equal(features.own.hashes, alone.own.hashes)
    np.testing.assert_array_equal(features.seen.hashes, alone.seen.hashes)
    assert (model.known(titles) == 1).all()
    assert model.encode("长江是什么") @ model.encode("长江是") > 0.999


@pytest.mark.parametrize(("method", "change"), [("joint", "documents.dim=64"), ("whitened", "partition.k=5")])
def test_a_refresh_keeps_the_space_and_says_when_it_cannot(
    folder, demo_run, tmp_path, capsys, method, change
):
    if method != "joint":
        demo_run = shutil.copytree(demo_run, tmp_path / "before")
        rerun(demo_run)
    stages = rerun(folder, f"documents.method={method}", "seed=1", f"previous={demo_run}")
    dim = stages["documents"].details["dimensions"]
    assert stages["partition"].details["carried"]
    assert stages["documents"].details["carried"]
    assert 0.9 < np.median((read_vectors(folder, dim) * read_vectors(demo_run, dim)).sum(axis=1)) < 0.99999

    stages = rerun(folder, f"documents.method={method}", "seed=1", f"previous={demo_run}", change)
    assert not stages["documents"].details["carried"]
    assert "do not compare with the previous run's" in capsys.readouterr().err


def test_senses_reach_the_table_and_new_text_alike_and_leave_the_main_words_alone(folder, monkeypatch):
    monkeypatch.setattr("wikivec.vectors.averaging.senses.induction.SMALLEST_SENSE", 3)
    before = (folder / "model/words/vectors.npy").read_bytes()
    stages = rerun(folder, "documents.method=scdv-ms", "documents.epochs=3", "partition.k=4")
    encoder, tokens = AveragingEncoder.open(folder / "model"), read_tokens(folder)
    assert stages["document_words"].settings["objective"] == "doc2vecc"
    assert any(word.endswith("#2") for word in encoder.words.keys.strings.to_pylist())
    assert encoder.tagged(tokens).to_pylist() == read_tokens(folder, "sense_tokens").to_pylist()
    np.testing.assert_allclose(read_vectors(folder, encoder.dim), encoder.encode(tokens), atol=1e-5)
    assert (folder / "model/words/vectors.npy").read_bytes() == before


def test_an_encoders_senses_reach_the_table_and_new_text_alike(folder, monkeypatch):
    pytest.importorskip("torch")
    pytest.importorskip("transformers")
    monkeypatch.setattr("wikivec.vectors.averaging.senses.induction.SMALLEST_SENSE", 3)
    model = "documents.contextual_model=sentence-transformers/all-MiniLM-L6-v2"
    rerun(folder, "documents.words=contextual", model, "documents.sense_words=20", "partition.k=4")
    encoder, tokens = AveragingEncoder.open(folder / "model"), read_tokens(folder)[:10]
    assert encoder.words.dim == 384
    assert any(word.endswith("#2") for word in encoder.words.keys.strings.to_pylist())
    assert (np.vecdot(read_vectors(folder, encoder.dim)[:10], encoder.encode(tokens)) > 0.99).all()


def test_imported_vectors_get_the_corpus_counts_and_articles_without_their_words_are_counted(
    folder, tmp_path
):
    (tmp_path / "own.txt").write_text("3 2\n語料外 0 1\n數學 3 0\n的 1 1\n", encoding="utf-8")
    (tmp_path / "stop.txt").write_text("的\n", encoding="utf-8")
    chosen = [f"documents.words={tmp_path}/own.txt", f"documents.stop_words={tmp_path}/stop.txt"]
    record = rerun(folder, "documents.method=mean", *chosen)["documents"]
    main, encoder = WordSpace.open(folder / "model/words"), AveragingEncoder.open(folder / "model")
    holding = main.doc_counts[main.keys.row("数学")]
    assert encoder.words.keys.strings.to_pylist() == ["的", "数学", "语料外"]
    assert encoder.words.doc_counts[1:].tolist() == [holding, 0]
    assert encoder.encode(pa.array([["的", "语料外"]])).tolist() == [[0, 1]]

    within = sum(any("数学" in token for token in tokens) for tokens in read_tokens(folder).to_pylist())
    nulls = pq.read_table(folder / "document_vectors")["vector"].null_count
    assert nulls == sum(record.dropped.values()) == main.documents - within > 0
    assert record.counts["documents with a vector"] == within > holding


def test_a_misspelt_word_space_is_refused_before_spark_starts():
    with pytest.raises(UsageError, match="is no file, nor one of main, doc2vecc"):
        document_words.stages(load_settings((), ["documents.words=doc2vec"]))
