"""Fit an encoder's transforms to a sample of documents."""

from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa
from scipy.sparse.linalg import svds

from wikivec.threads import map_in_threads
from wikivec.vectors.averaging.encoder import AveragingEncoder
from wikivec.vectors.averaging.projection import Reducer
from wikivec.vectors.averaging.reducers import autoencoder, pca, random
from wikivec.vectors.averaging.transforms import Transforms
from wikivec.vectors.averaging.whitening import whitening, word_part
from wikivec.vectors.numeric.arrays import Matrix, present
from wikivec.vectors.words.space import WordSpace

REDUCERS: dict[str, Reducer] = {"autoencoder": autoencoder.fit, "pca": pca.fit, "random": random.fit}
SAMPLE_DOCUMENTS = 10_000
SAMPLE_TOKENS = 3_000_000
SAMPLE_WORDS = 100_000  # shared among the partitions by their size,
FEWEST_WORDS = 1000  # on top of these for each
SAMPLE_ENTRIES = 1 << 26  # of document vectors, held at once
PARALLEL = 1 - 1e-4  # the cosine from which rounding errors are much of what differs


def sample_stride(words: WordSpace) -> int:
    """One document in so many is enough to fit on."""
    return 1 + int(max(words.documents // SAMPLE_DOCUMENTS, words.counts.sum() // SAMPLE_TOKENS))


def needs_sample(encoder: AveragingEncoder) -> bool:
    return bool(encoder.settings.sparsity) or encoder.settings.remove_common


def fit_transforms(encoder: AveragingEncoder, sample: pa.Array, rng: np.random.Generator) -> AveragingEncoder:
    """Give transforms to an encoder that has none. Each step is fitted on what the steps before it give."""
    settings = encoder.settings
    reduces = not encoder.sparse and encoder.k * encoder.width > settings.dim
    # Sampled before whitening, which keeps a partition's principal axes but hides their order.
    topics = word_topics(encoder) if reduces or settings.whiten else []
    if settings.whiten:
        matrices = map_in_threads(partial(whitening, power=settings.whiten), topics)
        encoder = encoder.with_transforms(Transforms(np.stack(matrices)))
    transforms = encoder.transforms
    if settings.sparsity:
        transforms = replace(transforms, threshold=settings.sparsity * typical_extreme(encoder, sample))
    if reduces:
        transforms = replace(transforms, projection=REDUCERS[settings.reduce](topics, settings.dim, rng))
    if settings.remove_common:
        encoder = replace(encoder, transforms=transforms)
        vectors = encoder.encode(sample[:: 1 + len(sample) * encoder.dim // SAMPLE_ENTRIES])
        transforms = replace(transforms, common=first_singular_vector(vectors, rng))
    return replace(encoder, transforms=transforms)


def typical_extreme(encoder: AveragingEncoder, sample: pa.Array) -> float:
    """SCDV's t: the mean of the documents' |mean minimum| and |mean maximum|."""
    ranges = []
    for blocks in encoder.blocks(sample):
        firsts = blocks.starts[:-1][np.diff(blocks.starts) > 0]
        lowest = np.minimum.reduceat(blocks.values.min(axis=1, initial=0), firsts)
        ranges.append(np.maximum.reduceat(blocks.values.max(axis=1, initial=0), firsts) - lowest)
    return float(np.concatenate(ranges).sum() / max(1, sum(map(len, ranges))) / 2)


def word_topics(encoder: AveragingEncoder) -> list[Matrix]:
    """A sample of each partition's word-topic vectors, in which a word counts once per document."""
    by_partition = encoder.memberships.tocsc()
    scales = np.square(encoder.weights, dtype=np.float64) * np.maximum(encoder.words.doc_counts, 1)
    samples = []
    for partition in range(encoder.k):
        span = slice(*by_partition.indptr[partition : partition + 2])
        rows = by_partition.indices[span]
        squares = np.square(by_partition.data[span]) * scales[rows]  # of the vectors' lengths
        size = FEWEST_WORDS + SAMPLE_WORDS * len(rows) // max(1, by_partition.nnz)
        if np.count_nonzero(squares) > size:  # systematic sampling, which keeps the second moments
            step = squares.sum() / size
            squares = step * np.diff(np.round(squares.cumsum() / step), prepend=0)
        rows, lengths = rows[squares > 0], np.sqrt(squares[squares > 0], dtype=np.float32)
        samples.append(word_part(encoder.words.vectors, encoder.extras, rows) * lengths[:, None])
    return samples


def first_singular_vector(vectors: Matrix, rng: np.random.Generator) -> Matrix | None:
    """None where removing it would leave a document with nothing, as when all of them are the same."""
    vectors = vectors[present(vectors)]
    if min(vectors.shape) < 2:
        return None
    direction = svds(vectors, k=1, rng=rng)[2][0]
    return None if np.abs(vectors @ direction).max() > PARALLEL else direction
