"""The table before training: a word's reduced word-topic vector, and a direction for each feature."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from wikivec.text.spans import find_each
from wikivec.threads import map_in_threads
from wikivec.vectors.averaging.encoder import AveragingEncoder
from wikivec.vectors.joint.dictionary import FeatureRows
from wikivec.vectors.joint.encoder import JointEncoder
from wikivec.vectors.joint.features import Spelling
from wikivec.vectors.joint.shares import split
from wikivec.vectors.numeric.arrays import Matrix, weighted_sums
from wikivec.vectors.numeric.bags import Bags
from wikivec.vectors.training.token_ids import TokenIds
from wikivec.vectors.words.units import ideographs

IDF_POWER = 0.7
CHARACTER_WEIGHT = 1.7  # of a Han character, which its many rare pairs would otherwise drown
PARAGRAPH = 300  # features
SAMPLE_PASSAGES, SAMPLE_LENGTH = 4000, 1500  # to find the main topics in
CHUNK_ROWS = 4096
CHUNK_DOCUMENTS = 2048


def count_rows(texts: TokenIds, rows: int) -> tuple[np.ndarray, np.ndarray]:
    """How often each row occurs, and how many documents hold it."""
    counts, doc_counts = np.zeros(rows), np.zeros(rows, np.int64)
    for start in range(0, len(texts.spans), CHUNK_DOCUMENTS):
        bags = Bags.of(*texts.gather(texts.spans[start : start + CHUNK_DOCUMENTS]), rows)
        counts += np.bincount(bags.rows, bags.counts, rows)
        doc_counts += np.bincount(bags.rows, minlength=rows)
    return counts, doc_counts


def feature_weights(features: FeatureRows, counts: np.ndarray) -> Matrix:
    """A power of idf, as if documents were paragraphs: in long ones common words would get 0."""
    idf = np.log1p(max(counts.sum(), PARAGRAPH) / PARAGRAPH / counts.clip(1))
    weights = ((idf / idf.max()) ** IDF_POWER).astype(np.float32)
    characters = find_each(features.own, Spelling.of(ideographs()).wholes)
    weights[characters[characters >= 0]] *= CHARACTER_WEIGHT
    return weights


def add_own_directions(table: Matrix, weights: Matrix, rng: np.random.Generator) -> None:
    """Random signs, which keep Paris apart from Lyon however alike their contexts are."""
    dim = table.shape[1]
    for start in range(0, len(table), CHUNK_ROWS):
        rows = table[start : start + CHUNK_ROWS]
        bits = np.unpackbits(
            rng.integers(256, size=(len(rows), -(-dim // 8)), dtype=np.uint8), axis=1, count=dim
        )
        rows += (bits - np.float32(0.5)) * (weights[start : start + CHUNK_ROWS, None] * (2 / dim**0.5))


def add_word_topics(
    table: Matrix, features: FeatureRows, weights: Matrix, doc_counts: np.ndarray, averaging: AveragingEncoder
) -> None:
    """Add each word's reduced word-topic vector, less their mean over the corpus."""
    strings, alone = averaging.words.keys.strings[: len(features)], replace(averaging, counts_parts=False)
    rows, words = np.unique(find_each(features.own, Spelling.of(strings).wholes), return_index=True)
    rows, words = rows[rows >= 0], words[rows >= 0]
    mass = doc_counts[rows] * weights[rows]
    shares = (mass / max(1, mass.sum())).astype(np.float32)

    def add(chunk: slice) -> Matrix:
        tokens = strings.take(words[chunk])
        vectors = alone.encode(pa.LargeListArray.from_arrays(np.arange(len(tokens) + 1), tokens))
        table[rows[chunk], : alone.dim] += weights[rows[chunk], None] * vectors
        return shares[chunk] @ vectors

    chunks = [slice(start, start + CHUNK_ROWS) for start in range(0, len(rows), CHUNK_ROWS)]
    mean = np.sum(map_in_threads(add, chunks), axis=0)
    for chunk in chunks:
        table[rows[chunk], : alone.dim] -= weights[rows[chunk], None] * mean


def set_main_topics(topics: Matrix, word_topics: Matrix, texts: TokenIds) -> None:
    """Project each row on the directions in which the sums of the corpus's passages vary most."""
    passages = texts.passages(SAMPLE_LENGTH)
    bags = Bags.of(*texts.gather(passages[:: 1 + len(passages) // SAMPLE_PASSAGES]), len(topics))
    sums = weighted_sums(word_topics, bags.rows, bags.weights("log"), bags.offsets).astype(np.float64)
    directions = np.linalg.eigh(sums.T @ sums).eigenvectors[:, ::-1][:, : topics.shape[1]].astype(np.float32)
    rows = np.flatnonzero(word_topics.any(axis=1))
    for chunk in np.array_split(rows, 1 + len(rows) // CHUNK_ROWS):
        topics[chunk] = word_topics[chunk] @ directions


def copy_previous(parts: list[Matrix], features: FeatureRows, previous: JointEncoder) -> np.ndarray:
    """Give each feature its row of the previous table, and say which rows had one."""
    old = previous.features
    buckets = len(old.own.hashes) + np.arange(features.buckets) % old.buckets
    sources = np.append(find_each(old.own, features.own.hashes), buckets)
    kept = np.flatnonzero(sources >= 0)
    for rows in np.array_split(kept, 1 + len(kept) // CHUNK_ROWS):
        for part, values in zip(parts, split(previous.table[sources[rows]]), strict=True):
            part[rows] = values
    return kept
