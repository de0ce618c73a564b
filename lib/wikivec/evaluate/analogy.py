"""3CosAdd: a is to b as c is to the word x with the highest sim(x, b) - sim(x, a) + sim(x, c)."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wikivec.vectors.numeric.arrays import Matrix, Rows
from wikivec.vectors.titles.matching import best_cosines

BLOCK = 8192  # candidates whose vectors are built at once
_TILE = 512  # candidates scored at once: their cosines stay in the cache
_QUESTIONS = 8192  # scored at once
_TIE = 1e-6  # float32 sums of one thing differ by less
_SIGNS = np.array([-1, 1, 1], np.float32)


def solved(questions: Rows, views_of: Callable[[Rows], Matrix], candidates: int) -> NDArray[np.bool_]:
    """Per row of words (a, b, c, d), whether d beats all the first `candidates` words but a, b and c.

    Sets ask many questions of few words, so candidates are multiplied with the distinct words and each
    question only adds three of those rows. A question is dropped once any candidate has beaten its answer.
    """
    words, places = np.unique(questions, return_inverse=True)
    views = views_of(words)
    target = np.zeros(len(questions), np.float32)
    for part in _parts(np.arange(len(questions)), _QUESTIONS):
        for column, sign in enumerate(_SIGNS):
            target[part] += sign * best_cosines(views[:, places[part, column]], views[:, places[part, 3]])

    standing = np.flatnonzero((questions[:, :3] != questions[:, 3:]).all(axis=1))
    for block in _parts(np.arange(candidates), BLOCK):
        if not len(standing):
            break
        others = views_of(block)
        beaten = [
            _best_rivals(questions[part] - block[0], places[part, :3], views, others) >= target[part] - _TIE
            for part in _parts(standing, _QUESTIONS)
        ]
        standing = standing[~np.concatenate(beaten)]
    return np.isin(np.arange(len(questions)), standing)


def _best_rivals(own: Rows, givens: Rows, views: Matrix, others: Matrix) -> Matrix:
    """Each question's best score among `others`, less its `own` four. `givens` are a, b and c in `views`."""
    used, columns = np.unique(givens, return_inverse=True)
    views = views[:, used]
    sums = csr_array((np.tile(_SIGNS, len(own)), columns.ravel(), 3 * np.arange(len(own) + 1)))
    best = np.full(len(own), -np.inf, np.float32)
    for start in range(0, others.shape[1], _TILE):
        cosines, *more = (view @ other[start : start + _TILE].T for view in views for other in others)
        for further in more:
            np.maximum(cosines, further, out=cosines)
        scores = sums @ cosines
        question, word = np.nonzero((own >= start) & (own < start + scores.shape[1]))
        scores[question, own[question, word] - start] = -np.inf
        np.maximum(best, scores.max(axis=1), out=best)
    return best


def _parts(rows: Rows, size: int) -> list[Rows]:
    return [rows[start : start + size] for start in range(0, len(rows), size)]
