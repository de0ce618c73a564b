"""From a corpus to a `joint` encoder."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from wikivec.config.documents import DocumentSettings
from wikivec.vectors.averaging.encoder import AveragingEncoder
from wikivec.vectors.averaging.fitting import fit_transforms
from wikivec.vectors.joint import start
from wikivec.vectors.joint.dictionary import FeatureRows
from wikivec.vectors.joint.encoder import JointEncoder
from wikivec.vectors.joint.features import Spelling, chunks
from wikivec.vectors.joint.shares import topic_dim
from wikivec.vectors.joint.training import TOPIC_OBJECTIVE, WORD_OBJECTIVE, Part, Recipe, Schedule, train
from wikivec.vectors.numeric.quantised import Quantised
from wikivec.vectors.training.native import aligned_zeros
from wikivec.vectors.training.token_ids import IDS, TokenIds, id_lists

SAMPLE_TOKENS = 50_000_000  # of a larger corpus, a sample of documents of about this size is trained on
REFRESH_RATE = 0.1  # of the usual steps, for a row that the previous run has trained already
BITS = 8
CHUNK_WORDS = 100_000


@dataclass(frozen=True)
class TrainingTexts:
    """The documents to learn from, which are read twice and never held whole."""

    scan: Callable[[], Iterable[pa.RecordBatch]]  # of `page_id`, and of `tokens` and `title` as list<string>
    vocabulary: pa.Array  # words that are known even if these documents lack them
    stop_words: pa.Array

    def batches(self) -> Iterator[pa.RecordBatch]:
        return (batch[chunk] for batch in self.scan() for chunk in chunks(batch["tokens"]))


def fit_joint(
    corpus: TrainingTexts,
    settings: DocumentSettings,
    origin: AveragingEncoder | JointEncoder,
    temporary: Path,
    seed: int = 0,
    threads: int | None = None,
    checkpoints: Path | None = None,
) -> tuple[JointEncoder, Schedule]:
    """Start from partition averaging that has no transforms yet, or carry on from an earlier table."""
    features = _count_features(corpus, settings.rows)
    if isinstance(origin, JointEncoder):
        features = replace(features, buckets=max(features.buckets, origin.features.buckets))
    texts, titles = (
        TokenIds.store(_ids(corpus, column, features), temporary / column) for column in ("tokens", "title")
    )
    counts, doc_counts = start.count_rows(texts, len(features))
    weights, recipe = start.feature_weights(features, counts), Recipe()
    rates = (weights / np.sqrt(1 + doc_counts / recipe.rare)).astype(np.float32)

    widths = topic_dim(settings.dim), settings.dim - topic_dim(settings.dim)
    padded, rng = [aligned_zeros(len(features), width) for width in widths], np.random.default_rng(seed)
    topics, words = (table[:, :width] for table, width in zip(padded, widths, strict=True))
    if isinstance(origin, JointEncoder):
        start.add_own_directions(words, weights, rng)
        rates[start.copy_previous([topics, words], features, origin)] *= REFRESH_RATE
    else:
        narrower = replace(origin, settings=settings.model_copy(update={"dim": widths[1]}))
        start.add_word_topics(
            words, features, weights, doc_counts, fit_transforms(narrower, pa.array([]), rng)
        )
        start.set_main_topics(topics, words, texts)
        start.add_own_directions(words, weights, rng)

    parts = [
        Part(table, objective.rate * rates, recipe.damping / weights**2, objective)
        for table, objective in zip(padded, (TOPIC_OBJECTIVE, WORD_OBJECTIVE), strict=True)
        if table.size
    ]
    schedule = Schedule.of(len(texts.ids), settings.passes, threads, seed)
    train(parts, texts, titles, settings.counts, recipe, schedule, checkpoints)
    return JointEncoder(settings, features, Quantised.side_by_side([topics, words], BITS)), schedule


def _count_features(corpus: TrainingTexts, rows: int) -> FeatureRows:
    words = (
        corpus.vocabulary[at : at + CHUNK_WORDS] for at in range(0, len(corpus.vocabulary) + 1, CHUNK_WORDS)
    )
    units = np.concatenate([np.unique(Spelling.of(chunk).units) for chunk in words])
    batches = (batch[column] for batch in corpus.batches() for column in ("tokens", "title"))
    return FeatureRows.count(batches, corpus.stop_words, rows, units)


def _ids(corpus: TrainingTexts, column: str, features: FeatureRows) -> Iterator[pa.RecordBatch]:
    for batch in corpus.batches():
        _, items = features.read(batch[column])
        yield pa.record_batch([batch["page_id"], id_lists(items.offsets, items.rows)], IDS)
