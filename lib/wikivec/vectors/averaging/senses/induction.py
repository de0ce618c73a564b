"""Find senses by spherical k-means over the contexts of a word."""

from itertools import pairwise

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wikivec.config.documents import DocumentSettings
from wikivec.store.keys import Keys
from wikivec.vectors.averaging.senses.contexts import Contexts, Places
from wikivec.vectors.averaging.senses.inventory import Senses
from wikivec.vectors.numeric.arrays import Matrix, unit
from wikivec.vectors.words.space import WordSpace

OCCURRENCES = 160  # of each word are clustered
SMALLEST_SENSE = 15  # of those
ITERATIONS = 8
# Two senses have a lower cosine than this. An encoder's vectors are closer: they hold the word too.
DISTINCT = {"senses": 0.3, "contextual": 0.8}


def induce_senses(
    sample: pa.Array,
    words: WordSpace,
    contexts: Contexts,
    settings: DocumentSettings,
    rng: np.random.Generator,
) -> Senses:
    rows = words.keys.rows(sample.flatten())
    seen = np.bincount(rows[rows >= 0], minlength=len(words.keys))
    # A word that most documents hold is grammar, whatever its neighbours are about.
    eligible = (seen >= 2 * SMALLEST_SENSE) & (2 * words.doc_counts <= words.documents)
    places = choose_places(rows, np.flatnonzero(eligible)[: settings.sense_words], OCCURRENCES, rng)
    chunks = [unit(chunk).astype(np.float16) for chunk in contexts(sample, places)]
    vectors = np.concatenate(chunks) if chunks else np.zeros((0, 1), np.float16)
    mean = (vectors.sum(axis=0, dtype=np.float64) / max(1, len(vectors))).astype(np.float32)

    order = np.argsort(rows[places], kind="stable")
    candidates, firsts = np.unique(rows[places][order], return_index=True)
    found = {}
    for row, (first, end) in zip(candidates, pairwise([*firsts, len(order)]), strict=True):
        own = vectors[order[first:end]].astype(np.float32)
        centres = cluster(unit(own[own.any(axis=1)] - mean), settings.senses, DISTINCT[settings.words], rng)
        if centres is not None:
            found[words.keys[row]] = centres
    starts = np.cumsum([0, *map(len, found.values())])
    centres = np.concatenate([np.zeros((0, len(mean)), np.float32), *found.values()])
    return Senses(Keys.build(list(found)), starts, centres, mean)


def choose_places(rows: NDArray[np.int32], wanted: np.ndarray, most: int, rng: np.random.Generator) -> Places:
    """Up to `most` random occurrences of each wanted word."""
    places = rng.permutation(np.flatnonzero(np.isin(rows, wanted)))
    places = places[np.argsort(rows[places], kind="stable")]
    ranks = np.arange(len(places)) - rows[places].searchsorted(rows[places])
    return np.sort(places[ranks < most])


def cluster(contexts: Matrix, most: int, distinct: float, rng: np.random.Generator) -> Matrix | None:
    """The centres of the most senses that are all large and distinct, commonest first, if there are two."""
    for count in range(min(most, len(contexts) // SMALLEST_SENSE), 1, -1):
        centres = contexts[rng.integers(len(contexts), size=1)]
        while len(centres) < count:
            centres = np.vstack([centres, contexts[(contexts @ centres.T).max(axis=1).argmin()]])
        for _ in range(ITERATIONS):
            members = (contexts @ centres.T).argmax(axis=1) == np.arange(count)[:, None]
            centres = unit(members.astype(np.float32) @ contexts)
        sizes = members.sum(axis=1)
        if sizes.min() >= SMALLEST_SENSE and np.triu(centres @ centres.T, 1).max() < distinct:
            return centres[np.argsort(-sizes, kind="stable")]
    return None
