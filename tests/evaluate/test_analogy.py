import numpy as np
import pytest

from wikivec.evaluate import analogy
from wikivec.vectors.numeric.arrays import unit


@pytest.mark.parametrize("views", [1, 2])
def test_blocks_give_the_answers_of_a_plain_search(views, monkeypatch):
    for name, size in (("BLOCK", 16), ("_TILE", 5), ("_QUESTIONS", 50)):
        monkeypatch.setattr(analogy, name, size)
    random = np.random.default_rng(0)
    vectors = unit(random.normal(size=(views, 60, 6)).astype(np.float32))
    cosines = np.einsum("vad,wbd->vwab", vectors, vectors).max(axis=(0, 1))[:50, :50]
    questions, expected = [], []
    for a, b, c in random.integers(50, size=(200, 3)):
        ranked = [x for x in np.argsort(cosines[a] - cosines[b] - cosines[c]) if x not in (a, b, c)]
        answer = random.choice([ranked[0], ranked[1], ranked[-1], b])
        questions.append([a, b, c, answer])
        expected.append(answer == ranked[0])
    assert analogy.solved(np.array(questions), lambda rows: vectors[:, rows], 50).tolist() == expected


def test_a_tie_is_no_answer():
    vectors = np.eye(4, dtype=np.float32)[None, [0, 1, 2, 3, 3]]
    solved = [analogy.solved(np.array([[0, 1, 2, 3]]), lambda rows: vectors[:, rows], n)[0] for n in (4, 5)]
    assert solved == [True, False]
