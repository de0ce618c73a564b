"""The words around each name, as one vector in the space of the titles."""

from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wikivec.compiling import compiled_no_alloc
from wikivec.vectors.numeric.arrays import Matrix, Rows, owners, token_offsets, unit
from wikivec.vectors.titles.articles import TextWhitening, word_weights
from wikivec.vectors.words.inner_words import known_words
from wikivec.vectors.words.space import WordSpace

WINDOW = 20  # known words on each side
HALF_WEIGHT = 5  # words from the name


class Contexts(NamedTuple):
    """The known words of a passage in order, less its function words."""

    starts: Rows  # in the passage
    ends: Rows
    offsets: Rows  # (texts + 1,)
    places: Rows  # in `vectors`
    vectors: Matrix  # of the distinct words, centred and weighted

    @classmethod
    def read(
        cls, tokens: pa.Array, spans: Rows, used: NDArray[np.bool_], words: WordSpace, mean: Matrix
    ) -> Self:
        """From each text's tokens, and for every token, its start and end and whether to use it."""
        known = known_words(tokens, words.keys.rows, names=False)
        sources = token_offsets(tokens)[owners(known.offsets)] + known.positions
        kept = np.flatnonzero(used[sources])
        starts, ends = spans[sources[kept]].T.copy()
        rows, places = np.unique(known.rows[kept], return_inverse=True)
        vectors = words.vectors[rows] - mean
        vectors *= word_weights(words, rows)[:, None]
        return cls(starts, ends, kept.searchsorted(known.offsets), places, vectors)

    def around(self, texts: Rows, starts: Rows, ends: Rows, whitening: TextWhitening) -> Matrix:
        """A unit vector for each span of the passage, or zeros where its text has no other known word."""
        inside = self.ends.searchsorted(starts, "right"), self.starts.searchsorted(ends)
        bounds = np.column_stack([self.offsets[texts], *inside, self.offsets[texts + 1]])
        sums = np.zeros((len(texts), self.vectors.shape[1]), np.float32)
        _add_windows(
            sums, bounds, self.places, self.vectors, 1 / (1 + np.arange(WINDOW, dtype="f") / HALF_WEIGHT)
        )
        return whitening.apply(unit(sums))


@compiled_no_alloc
def _add_windows(
    sums: Matrix, bounds: Rows, places: Rows, vectors: Matrix, weights: NDArray[np.float32]
) -> None:
    """A row of `bounds` is the first word of a text, the first of a name, and the one after each."""
    for name in range(len(bounds)):
        first, after, total = bounds[name, 1], bounds[name, 2], sums[name]
        # Repeated nearby, the name's own word would speak for its commonest sense.
        own = places[first] if after - first == 1 else -1
        for word in range(
            max(bounds[name, 0], first - len(weights)), min(bounds[name, 3], after + len(weights))
        ):
            if not first <= word < after and places[word] != own:
                vector, weight = vectors[places[word]], weights[max(first - 1 - word, word - after)]
                for column in range(len(vector)):
                    total[column] += weight * vector[column]
