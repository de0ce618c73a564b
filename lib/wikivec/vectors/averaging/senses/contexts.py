"""The context of an occurrence, as the idf-weighted sum of its neighbours' word vectors."""

from collections.abc import Callable, Iterator

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wikivec.compiling import compiled
from wikivec.vectors.numeric.arrays import Matrix, lengths, ratio, token_offsets
from wikivec.vectors.words.space import WordSpace, idf

Places = NDArray[np.int64]  # ascending positions among all the tokens of a list<string> array
# A vector for the occurrence at each of the places, in order, a few at a time.
Contexts = Callable[[pa.Array, Places], Iterator[Matrix]]

REACH = 10  # neighbours on each side
CHUNK = 1024


def window_contexts(words: WordSpace) -> Contexts:
    scales = ratio(idf(words), lengths(words.vectors))

    def contexts(tokens: pa.Array, places: Places) -> Iterator[Matrix]:
        offsets, rows = token_offsets(tokens), words.keys.rows(tokens.flatten())
        for start in range(0, len(places), CHUNK):
            some = places[start : start + CHUNK]
            documents = offsets.searchsorted(some, "right") - 1
            firsts = np.maximum(offsets[documents], some - REACH)
            ends = np.minimum(offsets[documents + 1], some + REACH + 1)
            yield _sum_neighbours(rows, some, firsts, ends, words.vectors, scales)

    return contexts


@compiled
def _sum_neighbours(
    rows: NDArray[np.int32], places: Places, firsts: Places, ends: Places, vectors: Matrix, scales: Matrix
) -> Matrix:
    sums = np.zeros((len(places), vectors.shape[1]), np.float32)
    for occurrence, place in enumerate(places):
        total = sums[occurrence]
        for row in rows[firsts[occurrence] : ends[occurrence]]:
            if row >= 0 and row != rows[place]:
                vector, scale = vectors[row], scales[row]
                for column in range(len(vector)):
                    total[column] += scale * vector[column]
    return sums
