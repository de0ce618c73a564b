"""An article's own text as a signal."""

import numpy as np
import pyarrow as pa

from wikivec.vectors.titles.arrays import Matrix, offsets_of, owners, ratio, weighted_sums
from wikivec.vectors.words import WordSpace

SIF_A = 1e-3


def mean_word(words: WordSpace) -> Matrix:
    return words.vectors.mean(axis=0, dtype=np.float64).astype(np.float32)


def sif_weights(words: WordSpace) -> Matrix:
    return (SIF_A / (SIF_A + words.counts / words.counts.sum())).astype(np.float32)


def text_vectors(tokens: pa.Array, words: WordSpace, weights: Matrix, mean: Matrix) -> Matrix:
    """The weighted mean of each article's centred word vectors."""
    rows = words.keys.rows(tokens.flatten())
    articles = owners(offsets_of(tokens.value_lengths().fill_null(0).to_numpy()))[rows >= 0]
    rows = rows[rows >= 0]
    totals = np.bincount(articles, weights[rows], len(tokens))
    offsets = offsets_of(np.bincount(articles, minlength=len(tokens)))
    sums = weighted_sums(words.vectors, rows, ratio(weights[rows], totals[articles]), offsets)
    return sums - mean * (totals > 0)[:, None]
