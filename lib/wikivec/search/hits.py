"""The answer to a query: the pages that it names, and the passages that rank best."""

from typing import NamedTuple

import numpy as np

from wikivec.search.name_search import Scored
from wikivec.vectors.numeric.arrays import Matrix


class Hit(NamedTuple):
    row: int  # of the page
    place: int  # of the passage in the page, from 0
    score: float


def best_hits(
    named: Scored, ranked: tuple[np.ndarray, ...] | None, k: int, popularity: Matrix, one_per_page: bool
) -> list[Hit]:
    """`ranked` has rows, places and scores. A named page answers with its first passage.

    Of equal scores, the more popular page comes first.
    """
    by_name: tuple[np.ndarray, ...] = (
        np.array([*named], np.int64),
        np.zeros(len(named), np.int64),
        np.array([*named.values()]),
    )
    rows, places, scores = (
        by_name if ranked is None else map(np.concatenate, zip(by_name, ranked, strict=True))
    )
    order = np.lexsort((places, rows, -popularity[rows], -scores))
    keys = rows if one_per_page else rows << 32 | places
    order = order[np.sort(np.unique(keys[order], return_index=True)[1])[:k]]
    return [*map(Hit, rows[order].tolist(), places[order].tolist(), scores[order].tolist())]
