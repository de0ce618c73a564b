"""How much each word counts in a document."""

from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy import sparse

from wikivec.config.documents import DocumentSettings
from wikivec.errors import NOT_UTF8, InputError
from wikivec.store.keys import Keys
from wikivec.vectors.numeric.arrays import Matrix, lengths, present
from wikivec.vectors.numeric.bags import Bags
from wikivec.vectors.words.inner_words import KnownWords, known_words
from wikivec.vectors.words.space import WordSpace, idf


def sif(words: WordSpace, a: float) -> Matrix:
    """Smooth inverse frequency (Arora et al. 2017)."""
    return (a / (a + words.counts / max(1, words.counts.sum()))).astype(np.float32)


WEIGHTS: dict[str, Callable[[WordSpace, DocumentSettings], Matrix]] = {
    "none": lambda words, settings: np.ones(len(words.keys), np.float32),
    "idf": lambda words, settings: idf(words),
    "sif": lambda words, settings: sif(words, settings.sif_a),
}


def word_weights(words: WordSpace, settings: DocumentSettings, stop_words: Iterable[str] = ()) -> Matrix:
    """weight(w) for the whole vocabulary: zero for a stop word, and for a word whose vector is zero."""
    scales = present(words.vectors) if settings.normalize else lengths(words.vectors)
    weights = WEIGHTS[settings.weight](words, settings) * scales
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
        raise InputError(path, NOT_UTF8) from error
    return [word for line in lines if (word := line.strip())]


def bags_of_words(
    tokens: pa.Array, keys: Keys, weights: Matrix, counts: str, lead: float = 0.0
) -> sparse.csr_array:
    """`weigh` for tokens taken whole, as a baseline reads them."""
    return weigh(known_words(tokens, keys.rows, subwords=False), weights, counts, lead)


def weigh(found: KnownWords, weights: Matrix, counts: str, lead: float) -> sparse.csr_array:
    """A (documents, words) matrix of count × weight, with no entry for a weightless word."""
    bags = Bags.of(found.offsets, found.rows)
    values = bags.weights(counts) * bags.lead_weights(lead, found.positions) * weights[bags.rows]
    arrays = values, bags.rows, bags.offsets.astype(np.int32)
    matrix = sparse.csr_array(arrays, shape=(len(found.known), len(weights)))
    matrix.eliminate_zeros()
    return matrix
