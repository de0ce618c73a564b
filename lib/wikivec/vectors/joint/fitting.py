"""From a corpus to a `joint` encoder."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wikivec.config.documents import DocumentSettings
from wikivec.vectors.averaging.encoder import AveragingEncoder
from wikivec.vectors.averaging.fitting import fit_transforms
from wikivec.vectors.joint import start
from wikivec.vectors.joint.counting import CountedFeatures
from wikivec.vectors.joint.dictionary import FeatureRows
from wikivec.vectors.joint.encoder import JointEncoder
from wikivec.vectors.joint.kernels import ONE, Fixed, Learner
from wikivec.vectors.joint.sums import topic_dim
from wikivec.vectors.joint.training import RECIPE, Recipe, Schedule, train
from wikivec.vectors.numeric.arrays import Matrix, lengths, ratio
from wikivec.vectors.numeric.quantised import Quantised
from wikivec.vectors.training.native import aligned_zeros
from wikivec.vectors.training.token_ids import TokenIds, id_lists

REFRESH_RATE = 0.1  # of the usual steps, for a row that the previous run has trained already
BITS = 8


class TrainingTexts(NamedTuple):
    """Every document and its title, as rows of the table."""

    counted: CountedFeatures
    texts: TokenIds
    titles: TokenIds


def feature_ids(features: FeatureRows, tokens: pa.Array) -> pa.Array:
    """What `TokenIds` stores, from a list<string> array."""
    found = features.read(tokens)
    return id_lists(found.offsets, found.rows)


def fit_joint(
    corpus: TrainingTexts,
    settings: DocumentSettings,
    origin: AveragingEncoder | JointEncoder,
    schedule: Schedule,
    checkpoints: Path | None = None,
    recipe: Recipe = RECIPE,
) -> JointEncoder:
    """Start from partition averaging that has no transforms yet, or carry on from an earlier table."""
    (features, counts), rng = corpus.counted, np.random.default_rng(schedule.seed)
    weights = start.feature_weights(features, counts)
    rates = weights / np.sqrt(1 + counts / recipe.rare)

    edges = np.array([0, topic_dim(settings.dim), settings.dim])
    table = aligned_zeros(len(features), -(-settings.dim // 2)).view(np.int16)
    words, kept = table[:, edges[1] : edges[2]], np.empty(0, np.int64)
    if isinstance(origin, JointEncoder):
        start.add_own_directions(words, weights, rng)
        kept = start.copy_previous(table, features, origin)
        rates[kept] *= REFRESH_RATE
    else:
        narrower = replace(origin, settings=settings.model_copy(update={"dim": words.shape[1]}))
        rows = start.set_word_topics(words, features, weights, fit_transforms(narrower, pa.array([]), rng))
        start.set_main_topics(table, edges, rows, corpus.texts)
        start.add_own_directions(words, weights, rng)

    by_part = (
        np.outer(rates, [recipe.topics.rate, recipe.words.rate]),
        np.outer(recipe.damping / weights**2, [1, 1]),
    )
    learner = Learner(table, edges, *(array.astype(np.float32) for array in by_part))
    train(learner, corpus.texts, corpus.titles, settings.counts, recipe, schedule, checkpoints)
    scales = _halfway_back(words, weights)
    scales[kept] = 1
    return JointEncoder(settings, features, Quantised.of(table[:, : settings.dim], BITS, scales / ONE))


def _halfway_back(words: Fixed, weights: Matrix) -> Matrix:
    """A factor for each row. A rare one grows as it learns its few passages, and would rule a sentence."""
    runs = np.array_split(words, 1 + len(words) // start.CHUNK_ROWS)
    return np.sqrt(ratio(weights, np.concatenate([lengths(rows.astype(np.float32)) for rows in runs]) / ONE))
