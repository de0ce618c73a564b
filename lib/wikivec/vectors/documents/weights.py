"""How much each word counts in a document."""

from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy import sparse

from wikivec.config.documents import DocumentSettings
from wikivec.errors import InputError
from wikivec.store.keys import Keys
from wikivec.vectors.partitions import Floats
from wikivec.vectors.words import WordSpace


def idf(words: WordSpace) -> Floats:
    return (np.log((1 + words.documents) / (1 + words.doc_counts)) + 1).astype(np.float32)


def sif(words: WordSpace, a: float) -> Floats:
    """Smooth inverse frequency (Arora et al. 2017)."""
    return (a / (a + words.counts / max(1, words.counts.sum()))).astype(np.float32)


WEIGHTS: dict[str, Callable[[WordSpace, DocumentSettings], Floats]] = {
    "none": lambda words, settings: np.ones(len(words.keys), np.float32),
    "idf": lambda words, settings: idf(words),
    "sif": lambda words, settings: sif(words, settings.sif_a),
}


def word_weights(words: WordSpace, settings: DocumentSettings, stop_words: Iterable[str] = ()) -> Floats:
    """weight(w) for the whole vocabulary: zero for a stop word, and for a word whose vector is zero."""
    weights = WEIGHTS[settings.weight](words, settings) * words.vectors.any(axis=1)
    rows = words.keys.rows(list(stop_words))
    weights[rows[rows >= 0]] = 0
    return weights


def english_stop_words() -> list[str]:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # slow to import

    return sorted(ENGLISH_STOP_WORDS)


def read_stop_words(path: Path) -> list[str]:
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError as error:
        raise InputError(path, "is not UTF-8 text; save it as UTF-8") from error
    return [word for line in lines if (word := line.strip())]


def token_offsets(tokens: pa.Array) -> np.ndarray:
    """Where each document starts in `tokens.flatten()`, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(tokens.value_lengths().fill_null(0).to_numpy())])


def bags_of_words(tokens: pa.Array, keys: Keys, weights: Floats, counts: str) -> sparse.csr_array:
    """A (documents, words) matrix of count × weight, with no entry for an unknown or weightless word."""
    offsets, rows = token_offsets(tokens), keys.rows(tokens.flatten())
    documents = np.repeat(np.arange(len(tokens), dtype=np.int64), np.diff(offsets))
    known = (rows >= 0) & (weights[rows] != 0)
    pairs, occurrences = np.unique((documents << 32 | rows)[known], return_counts=True)
    words = pairs.astype(np.int32)
    values = occurrences.astype(np.float32)
    values = (1 + np.log(values) if counts == "log" else values) * weights[words]
    starts = pairs.searchsorted(np.arange(len(tokens) + 1) << 32).astype(np.int32)
    return sparse.csr_array((values, words, starts), shape=(len(tokens), len(keys)))
