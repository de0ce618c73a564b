"""The papers' formulas as plainly as NumPy allows, word-topic table and all."""

from collections import Counter
from functools import cache

import numpy as np
import pyarrow as pa

from wikivec.vectors.words.inner_words import known_words


def unit(rows):
    lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
    return rows / np.where(lengths > 0, lengths, 1)


def word_topic_table(words, memberships, settings):
    idf = np.log((1 + words.documents) / (1 + words.doc_counts)) + 1
    sif = settings.sif_a / (settings.sif_a + words.counts / words.counts.sum())
    weights = {"none": np.ones(len(idf)), "idf": idf, "sif": sif}[settings.weight]
    vectors = unit(words.vectors.astype(float)) if settings.normalize else words.vectors
    if settings.append_idf:
        vectors = np.column_stack([vectors, idf])
    return weights[:, None, None] * memberships[:, :, None] * vectors[:, None, :]  # (words, k, width)


def whitened(table, doc_counts, power):
    result = np.empty_like(table)
    for k, topics in enumerate(table.transpose(1, 0, 2)):
        moments = topics.T * doc_counts @ topics
        variances, axes = np.linalg.eigh(moments + 0.1 * moments.diagonal().mean() * np.eye(len(moments)))
        matrix = axes @ np.diag(variances ** (-power / 2)) @ axes.T
        result[:, k] = np.linalg.norm(topics, axis=1, keepdims=True) * unit(topics @ matrix)
    return result


def document_vectors(documents, words, memberships, settings):
    """Up to the signs of the principal axes, so compare cosines when `reduce` is pca."""
    table = word_topic_table(words, memberships, settings)
    summed = whitened(table, words.doc_counts, settings.whiten) if settings.whiten else table
    read = cache(lambda token: known_words(pa.array([[token]]), words.keys.rows).rows.tolist())
    blocks = np.zeros((len(documents), *table.shape[1:]))
    for own, tokens in zip(blocks, documents, strict=True):
        for row, count in Counter(row for token in tokens for row in read(token)).items():
            first = next(place for place, token in enumerate(tokens) if row in read(token))
            bonus = 1 + settings.lead * 30 / (30 + first)
            own += (1 + np.log(count) if settings.counts == "log" else count) * bonus * summed[row]
    blocks = unit(blocks) * np.linalg.norm(blocks, axis=2, keepdims=True) ** (1 - settings.damping)
    vectors = unit(blocks.reshape(len(documents), -1))

    present = vectors[vectors.any(axis=1)]
    t = (abs(present.min(axis=1).mean()) + abs(present.max(axis=1).mean())) / 2
    blocks = np.where(abs(vectors) < settings.sparsity * t, 0, vectors).reshape(blocks.shape)
    if settings.reduce == "pca" and vectors.shape[1] > settings.dim:
        variances, axes = np.linalg.eigh(np.einsum("w,wki,wkj->kij", words.doc_counts, table, table))
        variances[:, -1] = np.inf
        kept = variances >= np.sort(variances, axis=None)[-settings.dim]
        blocks = np.einsum("nki,kij->nkj", blocks, axes)[:, kept]
    vectors = unit(blocks.reshape(len(documents), -1))
    if settings.remove_common:
        common = np.linalg.svd(vectors, full_matrices=False).Vh[0]
        vectors = unit(vectors - np.outer(vectors @ common, common))
    return vectors
