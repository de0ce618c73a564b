"""The words that stand for a partition, whichever method made the vectors."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from scipy.sparse import csr_array

from wikivec.vectors.numeric.arrays import Matrix
from wikivec.vectors.words.space import WordSpace

COMMONEST_WORDS, FUNCTION_SHARE = 50, 0.2


def top_words(
    words: WordSpace,
    memberships: csr_array,
    weights: Matrix,
    partition: int,
    count: int,
    bag: csr_array | None,
) -> list[str]:
    """The words that weigh most in a partition: in one document's (1, words) `bag`, or else in the corpus."""
    if bag is None:
        members = np.flatnonzero(memberships.indices == partition)
        rows = memberships.indptr.searchsorted(members, "right") - 1
        shares, mass = memberships.data[members], weights[rows] * np.log1p(words.counts[rows]) ** 2
    else:
        rows, mass = bag.indices, bag.data
        shares = memberships[rows].toarray()[:, partition]
    scores = np.abs(shares) * mass
    best = np.argsort(-scores, kind="stable")[:count]
    return [words.keys[row] for row in rows[best[scores[best] > 0]]]


def shared_partition(memberships: csr_array) -> int | None:
    """The last of several, if it holds every word alike. It then has no topic."""
    words, partitions = memberships.shape
    weights = memberships.data[memberships.indices == partitions - 1]
    return partitions - 1 if partitions > 1 and len(weights) == words and np.ptp(weights) == 0 else None


def function_partitions(memberships: csr_array) -> list[int]:
    """Those that hold a large share of the commonest words, which every text has and no topic owns."""
    shared, commonest = shared_partition(memberships), abs(memberships[:COMMONEST_WORDS]).sum(axis=0)
    if shared is not None:
        commonest[shared] = 0
    least = max(FUNCTION_SHARE, 2 / len(commonest))  # among a few partitions, each has a large share
    return np.flatnonzero(commonest > least * commonest.sum()).tolist()


def one_document(tokens: Sequence[str]) -> pa.Array:
    return pa.array([list(tokens)], pa.list_(pa.string()))
