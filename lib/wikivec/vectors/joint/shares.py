"""The two parts of a `joint` vector, and how a text's length sets their shares.

The topic part says what a text is about, and the word part which words it uses. A query is found by its
words, while two articles are alike mostly by their topics. Stored vectors depend on every number here.
"""

import numpy as np

from wikivec.vectors.numeric.arrays import Matrix, Rows, lengths, ratio

TOPIC_SHARE = 0.2  # of a long text's squared length; with more, queries miss long articles
TOPIC_TOKENS = 100  # a text so long has half that share
LEAD_TOKENS = 1500  # a text so long has half of `documents.lead`


def topic_dim(dim: int) -> int:
    """How many of the first dimensions are the topic part."""
    return dim // 12


def leads(lead: float, sizes: Rows) -> Matrix:
    """For texts of so many tokens. A sentence has no lead, and an article's must outweigh all the rest."""
    return ratio(lead * sizes, sizes + LEAD_TOKENS)


def part_scales(sums: Matrix, sizes: Rows) -> Matrix:
    """(2, texts): the factors for the topic part and the word part that bring each sum to length 1."""
    found = np.stack([lengths(part) for part in split(sums)])
    topic = ratio(TOPIC_SHARE * sizes, sizes + TOPIC_TOKENS)
    shares = np.stack([topic, 1 - topic]) * (found > 0)
    return ratio(np.sqrt(ratio(shares, shares.sum(axis=0))), found)


def split(vectors: Matrix) -> list[Matrix]:
    """Views of the topic part and the word part."""
    return np.split(vectors, [topic_dim(vectors.shape[-1])], axis=-1)
