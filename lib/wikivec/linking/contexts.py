"""The words around a name, as one vector in the space of the titles."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wikivec.compiling import compiled, compiled_no_alloc
from wikivec.text.cuts import TextBatch
from wikivec.text.lexicon import HashSet, hash_span
from wikivec.text.merge import fill_in_words
from wikivec.text.spans import Offsets, find
from wikivec.vectors.numeric.arrays import Matrix

WINDOW = 20  # known words on each side
HALF_WEIGHT = 5  # words from the name


class Words(NamedTuple):
    """The known words of a batch in order, less its function words."""

    spans: Offsets  # (words, 3) start, end and row among the vectors
    weights: NDArray[np.float32]


@compiled
def read_words(text: TextBatch, vocabulary: HashSet, known: np.ndarray) -> Words:
    """`known` has the `row` and the `weight` of each word of the vocabulary."""
    spans = fill_in_words(text, np.empty((0, 3), np.int64))
    weights, count = np.empty(len(spans), np.float32), 0
    for word in range(len(spans)):
        start, end = spans[word, 0], spans[word, 1]
        place = find(vocabulary, hash_span(text.folded, start, end))
        if place >= 0 and known[place]["weight"] > 0:
            spans[count, 0], spans[count, 1], spans[count, 2] = start, end, known[place]["row"]
            weights[count] = known[place]["weight"]
            count += 1
    return Words(spans[:count], weights[:count])


@compiled_no_alloc
def sum_context(
    words: Words, first: int, end: int, text: tuple[int, int], vectors: Matrix, mean: Matrix, total: Matrix
) -> float:
    """Put in `total` the sum of the centred words around a name, and give their weight.

    `first` is the first word that ends after the name's start, and `text` the edges of the name's text.
    """
    spans, after, weight = words.spans, first, 0.0
    while after < len(spans) and spans[after, 0] < end:
        after += 1
    # Repeated nearby, the name's own word would speak for its commonest sense.
    own = spans[first, 2] if after - first == 1 else -1
    total[:] = 0
    for word in range(max(0, first - WINDOW), min(len(spans), after + WINDOW)):
        if text[0] <= spans[word, 0] < text[1] and not first <= word < after and spans[word, 2] != own:
            share = words.weights[word] / (1 + max(first - 1 - word, word - after) / HALF_WEIGHT)
            _add(total, vectors[spans[word, 2]], np.float32(share))
            weight += share
    _add(total, mean, np.float32(-weight))
    return weight


@compiled_no_alloc
def _add(total: Matrix, vector: Matrix, weight: np.float32) -> None:
    for column in range(len(total)):
        total[column] += weight * vector[column]


@_add.when_interpreted
def _add_in_numpy(total: Matrix, vector: Matrix, weight: np.float32) -> None:
    total += weight * vector


@compiled_no_alloc
def dot(first: Matrix, second: Matrix) -> np.float32:
    total = np.float32(0)
    for column in range(len(first)):
        total += first[column] * second[column]
    return total


dot.when_interpreted(np.dot)
