"""Documents as a linear classifier sees them: wikivec's vectors, and the two baselines."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array, vstack
from sklearn.feature_extraction.text import TfidfVectorizer

from wikivec.vectors.averaging.weights import bags_of_words
from wikivec.vectors.encoders import Encoder
from wikivec.vectors.numeric.arrays import Matrix, unit

Features: TypeAlias = Matrix | csr_array  # (documents, columns)


def tfidf(tokens: pa.Array, fitted: int) -> csr_array:
    """Unit rows of (1 + ln tf) · idf over every word, however rare, of the first `fitted` documents."""

    def documents(some: pa.Array) -> Iterator[list[str]]:
        return (document.as_py() for document in some)

    if not len(tokens[:fitted].flatten()):
        return csr_array((len(tokens), 1), dtype=np.float32)
    vectorizer = TfidfVectorizer(analyzer=list, sublinear_tf=True, dtype=np.float32)
    artifacts = [vectorizer.fit_transform(documents(tokens[:fitted]))]
    if fitted < len(tokens):
        artifacts.append(vectorizer.transform(documents(tokens[fitted:])))
    return csr_array(vstack(artifacts))


def mean_vectors(encoder: Encoder, tokens: pa.Array) -> Matrix:
    """The plain mean of the encoder's word vectors, at unit length."""
    words = encoder.words
    bags = bags_of_words(encoder.tagged(tokens), words.keys, np.ones(len(words.keys), np.float32), "raw")
    used = np.unique(bags.indices)
    return unit(bags[:, used] @ unit(words.vectors[used]))
