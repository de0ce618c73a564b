"""The table before training: a word's reduced word-topic vector, and a direction for each feature."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from wikivec.text.spans import find_each
from wikivec.threads import map_in_threads
from wikivec.vectors.averaging.encoder import AveragingEncoder
from wikivec.vectors.joint.dictionary import FeatureRows
from wikivec.vectors.joint.encoder import JointEncoder
from wikivec.vectors.joint.kernels import ONE, Fixed, sum_bags, to_fixed
from wikivec.vectors.numeric.arrays import Matrix, Rows
from wikivec.vectors.numeric.bags import Bags
from wikivec.vectors.training.token_ids import TokenIds
from wikivec.vectors.words.units import ideographs

IDF_POWER = 0.7
CHARACTER_WEIGHT = 1.7  # of a Han character, which its many rare pairs would otherwise drown
PARAGRAPH = 300  # features
SAMPLE_PASSAGES, SAMPLE_LENGTH = 4000, 1500  # to find the main topics in
CHUNK_ROWS = 4096


def feature_weights(features: FeatureRows, counts: np.ndarray) -> Matrix:
    """A power of idf, as if documents were paragraphs: in long ones common words would get 0."""
    idf = np.log1p(max(counts.sum(), PARAGRAPH) / PARAGRAPH / counts.clip(1))
    weights = ((idf / idf.max()) ** IDF_POWER).astype(np.float32)
    characters = features.rows_of(ideographs())
    weights[characters[characters >= 0]] *= CHARACTER_WEIGHT
    return weights


def add_own_directions(table: Fixed, weights: Matrix, rng: np.random.Generator) -> None:
    """Random signs, which keep Paris apart from Lyon however alike their contexts are."""
    dim = table.shape[1]
    for start in range(0, len(table), CHUNK_ROWS):
        rows = table[start : start + CHUNK_ROWS]
        bits = np.unpackbits(
            rng.integers(256, size=(len(rows), -(-dim // 8)), dtype=np.uint8), axis=1, count=dim
        )
        rows += (2 * bits.view(np.int8) - 1) * to_fixed(weights[start : start + CHUNK_ROWS, None] / dim**0.5)


def set_word_topics(
    table: Fixed, features: FeatureRows, weights: Matrix, averaging: AveragingEncoder
) -> Rows:
    """Give each word its reduced word-topic vector, less their mean over the corpus. Say in which rows."""
    strings, alone = averaging.words.keys.strings[: len(features)], replace(averaging, counts_parts=False)
    rows, words = np.unique(features.rows_of(strings), return_index=True)
    rows, words = rows[rows >= 0], words[rows >= 0]
    mass = averaging.words.doc_counts[words] * weights[rows]
    shares = (mass / max(1, mass.sum())).astype(np.float32)

    def add(chunk: slice) -> Matrix:
        tokens = strings.take(words[chunk])
        vectors = alone.encode(pa.LargeListArray.from_arrays(np.arange(len(tokens) + 1), tokens))
        table[rows[chunk], : alone.dim] = to_fixed(weights[rows[chunk], None] * vectors)
        return shares[chunk] @ vectors

    chunks = [slice(start, start + CHUNK_ROWS) for start in range(0, len(rows), CHUNK_ROWS)]
    mean = np.sum(map_in_threads(add, chunks), axis=0)
    for chunk in chunks:
        centred = table[rows[chunk], : alone.dim] / ONE - weights[rows[chunk], None] * mean
        table[rows[chunk], : alone.dim] = to_fixed(centred)
    return rows


def set_main_topics(table: Fixed, edges: Rows, rows: Rows, texts: TokenIds) -> None:
    """Project these rows' word parts on the directions in which the sums of passages vary most."""
    passages, (_, topics, dim) = texts.passages(SAMPLE_LENGTH), edges
    bags = Bags.of(*texts.read(passages[:: 1 + len(passages) // SAMPLE_PASSAGES]))
    sums = sum_bags(table, bags._replace(counts=bags.weights("log")), dim)[:, topics:].astype(np.float64)
    directions = np.linalg.eigh(sums.T @ sums).eigenvectors[:, ::-1][:, :topics].astype(np.float32)
    for chunk in np.array_split(rows, 1 + len(rows) // CHUNK_ROWS):
        table[chunk, :topics] = to_fixed(table[chunk, topics:dim] / ONE @ directions)


def copy_previous(table: Fixed, features: FeatureRows, previous: JointEncoder) -> np.ndarray:
    """Give each feature its row of the previous table, and say which rows had one."""
    old = previous.features
    buckets = len(old.own.hashes) + np.arange(features.buckets) % old.buckets
    sources = np.append(find_each(old.own, features.own.hashes), buckets)
    kept = np.flatnonzero(sources >= 0)
    for rows in np.array_split(kept, 1 + len(kept) // CHUNK_ROWS):
        table[rows, : previous.dim] = to_fixed(previous.table[sources[rows]])
    return kept
