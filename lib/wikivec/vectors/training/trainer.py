"""From documents to a word space."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from wikivec.config.train import TrainSettings
from wikivec.vectors.training.corpus import Corpus, Vocabulary, count_words, to_ids
from wikivec.vectors.training.native import NativeEngine
from wikivec.vectors.training.plan import Plan, choose_min_count
from wikivec.vectors.words import WordSpace


def train_words(
    documents: pa.Array | Sequence[Sequence[str]], settings: TrainSettings, seed: int = 0
) -> WordSpace:
    """Train on token lists that fit in memory."""
    if not isinstance(documents, pa.Array):
        documents = pa.array(documents, pa.large_list(pa.large_string()))
    counts = count_words(documents)
    vocabulary = Vocabulary.of(counts, choose_min_count(settings, counts["count"].to_numpy()))
    corpus = Corpus.of(to_ids(documents, vocabulary.keys))
    plan = Plan.of(settings, len(corpus.ids), seed)
    engine = NativeEngine(corpus, vocabulary.counts, plan)
    for epoch in range(plan.epochs):
        engine.train_epoch(epoch, lambda tokens: None)
    vectors = np.ascontiguousarray(engine.inputs[:, : plan.dim])
    return WordSpace(vocabulary.keys, vectors, vocabulary.counts, vocabulary.doc_counts, len(documents))
