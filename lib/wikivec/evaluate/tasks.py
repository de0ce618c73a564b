"""An evaluation file, looked up in a run: which rows it covers, and how a way of comparing does on each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from wikivec.evaluate.analogy import solved
from wikivec.evaluate.questions import Questions
from wikivec.model.headwords import HeadwordCounts
from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.vectors.numeric.arrays import Matrix, Rows, gather, offsets_of
from wikivec.vectors.titles.matching import Rule, Terms, best_cosines, unit_views

LEAST = 3  # pairs, or entities in a ranking, for a correlation to mean anything


@dataclass(frozen=True)
class Task:
    """Rows are counted from 0, so the dev half is at the even places."""

    metric: str
    total: int
    covered: Rows  # the rows for which plain skip-gram has every vector; all methods are scored on these
    with_titles: int  # rows that would be covered if a title's vector sufficed
    outcomes: Callable[[Rule, Rows], np.ndarray]  # of some covered rows
    # Of outcomes and their rows, over the last axis, from -100 to 100:
    score: Callable[[np.ndarray, Rows], np.ndarray]
    least: int = 1  # rows for a score

    @property
    def dev(self) -> Rows:
        return self.covered[self.covered % 2 == 0]

    @property
    def test(self) -> Rows:
        return self.covered[self.covered % 2 == 1]

    def measure(self, rule: Rule, rows: Rows) -> float | None:
        return float(self.score(self.outcomes(rule, rows), rows)) if len(rows) >= self.least else None


@dataclass(frozen=True)
class Candidates:
    """Finds a file's words in a run. `shared` marks the words that every run under comparison has."""

    artifacts: RunArtifacts
    title_rows: Rows  # for each word, the title whose token it is, or -1
    shared: NDArray[np.bool_]
    headwords: HeadwordCounts

    @classmethod
    def of(cls, artifacts: RunArtifacts, other: RunArtifacts | None = None) -> "Candidates":
        keys = artifacts.words.keys
        shared = other.words.keys.rows(keys.strings) >= 0 if other else np.ones(len(keys), bool)
        return cls(
            artifacts,
            artifacts.title_vectors.features.title_rows(artifacts.words),
            shared,
            HeadwordCounts(artifacts),
        )

    def words(self, rows: Rows) -> Terms:
        return Terms(
            self.artifacts.words, self.artifacts.title_vectors, rows, self.title_rows[rows], self.headwords
        )

    def find(self, names: Sequence[str], as_titles: bool = False) -> Terms:
        """A word has a title only as that title's token; any other name is looked for among the titles."""
        found = {name: self._find(name, as_titles) for name in set(names)}
        word_rows, title_rows = np.transpose([found[name] for name in names])
        return Terms(
            self.artifacts.words, self.artifacts.title_vectors, word_rows, title_rows, self.headwords
        )

    def _find(self, name: str, as_title: bool) -> tuple[int, int]:
        artifacts = self.artifacts
        word = artifacts.words.keys.row(artifacts.tokenizer.token(name))
        title = -1 if word is None else int(self.title_rows[word])
        if (as_title or word is None) and (pages := artifacts.titles.find(name)):
            title = pages[0]
            word = int(artifacts.title_vectors.features.word_rows[title])
        return word if word is not None and word >= 0 and self.shared[word] else -1, title


def spearman(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Over the last axis, so that a bootstrap's samples go at once; 0 where one side is constant."""
    a, b = (rankdata(values, axis=-1) - (values.shape[-1] + 1) / 2 for values in (first, second))
    spread = np.sqrt((a * a).sum(axis=-1) * (b * b).sum(axis=-1))
    return (a * b).sum(axis=-1) / np.where(spread == 0, 1, spread)


def pairs(questions: Questions, vocabulary: Candidates, candidates: int | None) -> Task:
    terms = vocabulary.find([name for row in questions.rows for name in row])
    known, reached = (flags.reshape(-1, 2).all(axis=1) for flags in _coverage(terms))
    gold = np.array(questions.gold)
    return Task(
        "Spearman",
        len(gold),
        np.flatnonzero(known),
        int(reached.sum()),
        lambda rule, rows: _cosines(rule, terms, 2 * rows, 2 * rows + 1),
        lambda cosines, rows: 100 * spearman(cosines, gold[rows]),
        LEAST,
    )


def rankings(questions: Questions, vocabulary: Candidates, candidates: int | None) -> Task:
    """KORE: the correlation within each seed's list, averaged over the seeds."""
    terms = vocabulary.find([name for row in questions.rows for name in row], as_titles=True)
    offsets = offsets_of(np.array([len(row) for row in questions.rows]))
    known, reached = _coverage(terms)

    def ranked(row: int, flags: NDArray[np.bool_]) -> Rows:
        others = np.arange(offsets[row] + 1, offsets[row + 1])
        return others[flags[others] & flags[offsets[row]]]

    def correlation(rule: Rule, row: int) -> np.ndarray:
        others = ranked(row, known)
        return spearman(_cosines(rule, terms, np.full(len(others), offsets[row]), others), -others)

    every = range(len(questions.rows))
    return Task(
        "mean Spearman",
        len(every),
        np.flatnonzero([len(ranked(row, known)) >= LEAST for row in every]),
        sum(len(ranked(row, reached)) >= LEAST for row in every),
        lambda rule, rows: np.array([correlation(rule, row) for row in rows.tolist()]),
        _mean,
    )


def analogies(questions: Questions, vocabulary: Candidates, candidates: int | None) -> Task:
    """Answers are sought among the commonest words, and a question with any other word is not covered."""
    candidates = min(candidates or len(vocabulary.shared), len(vocabulary.shared))
    words = vocabulary.find([name for row in questions.rows for name in row]).word_rows.reshape(-1, 4)
    covered = np.flatnonzero(((words >= 0) & (words < candidates)).all(axis=1))

    def outcomes(rule: Rule, rows: Rows) -> np.ndarray:
        return solved(words[rows], lambda some: unit_views(rule(vocabulary.words(some))), candidates)

    return Task("accuracy", len(words), covered, len(covered), outcomes, _mean)


TASKS = {"pairs": pairs, "rankings": rankings, "analogies": analogies}


def _coverage(terms: Terms) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which terms have a skip-gram vector, and which have that or a title's."""
    known = terms.word_rows >= 0
    return known, known | (gather(terms.space.norms, terms.title_rows) > 0)


def _cosines(rule: Rule, terms: Terms, first: Rows, second: Rows) -> Matrix:
    cosines = best_cosines(unit_views(rule(terms.take(first))), unit_views(rule(terms.take(second))))
    return cosines.round(6)  # so that pairs of equal vectors tie, whatever the rounding


def _mean(outcomes: np.ndarray, rows: Rows) -> np.ndarray:
    return 100 * outcomes.mean(axis=-1)
