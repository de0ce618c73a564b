"""Fit an encoder's axes to a sample of documents."""

from dataclasses import replace

import numpy as np
import pyarrow as pa

from wikivec.vectors.documents.axes import Axes
from wikivec.vectors.documents.encoder import DocumentEncoder
from wikivec.vectors.documents.projection import reducer
from wikivec.vectors.partitions import Floats, unit
from wikivec.vectors.words import WordSpace

SAMPLE_DOCUMENTS = 10_000
SAMPLE_TOKENS = 3_000_000
SAMPLE_WORDS = 2000  # for each partition
SAMPLE_ENTRIES = 1 << 26  # of document vectors, held at once
POWER_ITERATIONS = 30


def sample_stride(words: WordSpace) -> int:
    """One document in so many is enough to fit on."""
    return 1 + int(max(words.documents // SAMPLE_DOCUMENTS, words.counts.sum() // SAMPLE_TOKENS))


def needs_sample(encoder: DocumentEncoder) -> bool:
    return bool(encoder.settings.sparsity) or encoder.settings.remove_common


def fit_axes(encoder: DocumentEncoder, sample: pa.Array, rng: np.random.Generator) -> DocumentEncoder:
    """The encoder with new axes. Each step is fitted on what the steps before it give."""
    settings, axes = encoder.settings, Axes()
    if settings.sparsity:
        axes = Axes(settings.sparsity * typical_extreme(replace(encoder, axes=axes), sample))
    if not encoder.sparse and encoder.k * encoder.width > settings.dim:
        axes = replace(axes, projection=reducer(settings.reduce)(word_topics(encoder), settings.dim, rng))
    encoder = replace(encoder, axes=axes)
    if settings.remove_common:
        vectors = encoder.encode(sample[:: 1 + len(sample) * encoder.dim // SAMPLE_ENTRIES])
        axes = replace(axes, common=first_singular_vector(vectors))
    return replace(encoder, axes=axes)


def typical_extreme(encoder: DocumentEncoder, sample: pa.Array) -> float:
    """SCDV's t: the mean of the documents' |mean minimum| and |mean maximum|."""
    ranges = []
    for blocks in encoder.blocks(sample):
        firsts = blocks.starts[:-1][np.diff(blocks.starts) > 0]
        lowest = np.minimum.reduceat(blocks.values.min(axis=1, initial=0), firsts)
        ranges.append(np.maximum.reduceat(blocks.values.max(axis=1, initial=0), firsts) - lowest)
    return float(np.concatenate(ranges).sum() / max(1, sum(map(len, ranges))) / 2)


def word_topics(encoder: DocumentEncoder) -> list[Floats]:
    """Each partition's weightiest word-topic vectors, scaled so that a word counts once per document."""
    by_partition = encoder.memberships.tocsc()
    scales = encoder.weights * np.sqrt(1 + encoder.words.doc_counts, dtype=np.float32)
    samples = []
    for partition in range(encoder.k):
        span = slice(*by_partition.indptr[partition : partition + 2])
        rows = by_partition.indices[span]
        lengths = by_partition.data[span] * scales[rows]
        best = np.argsort(-np.abs(lengths), kind="stable")[:SAMPLE_WORDS]
        vectors = unit(encoder.words.vectors[rows[best]])
        if len(encoder.extras):
            vectors = np.column_stack([vectors, encoder.extras[rows[best]]])
        samples.append(vectors * lengths[best, None])
    return samples


def first_singular_vector(vectors: Floats) -> Floats | None:
    """By power iteration from the mean, which is close to it. One document alone has nothing in common."""
    if np.count_nonzero(vectors.any(axis=1)) < 2:
        return None
    direction = unit(vectors.sum(axis=0, keepdims=True))
    for _ in range(POWER_ITERATIONS):
        direction, last = unit(direction @ vectors.T @ vectors), direction
        if np.abs(direction - last).max() < 1e-6:
            break
    return direction[0]
