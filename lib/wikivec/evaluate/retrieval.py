"""How well questions find their pages or passages: by `search`, by the vectors alone, and by BM25."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wikivec.evaluate.bm25 import TermCounts
from wikivec.search.neighbours import Ranking

CUTOFF = 10
RECALLED = 100
DEPTH = RECALLED + 1  # of a ranking, which may hold the question itself
ANSWERED = (1, 5, 20)

Measures = dict[str, float]


@dataclass(frozen=True)
class Contest:
    """Some questions on one collection. Each method gives a ranking of its documents for every question."""

    search: Callable[[], list[Ranking]]
    vectors: Callable[[], list[Ranking]]
    terms: Callable[[], TermCounts]
    bm25: Sequence[tuple[float, float]]  # k1 and b, as tuned on training questions. The best one counts
    judge: Callable[[int, Ranking], Measures]  # given a question's number
    itself: Mapping[int, int]  # as in BEIR, the document that is a question itself is never found
    sizes: dict[str, int]

    def scores(self, method: str) -> dict[str, Measures]:
        """By method. `method` names the vectors."""
        terms, dense = self.terms(), self._others(self.vectors())
        tried = (self._others(terms.rank(DEPTH, k1, b)) for k1, b in self.bm25)
        lexical = max(tried, key=lambda rankings: next(iter(self.average(rankings).values())))
        methods = {
            "search": self.search(),
            method: dense,
            "BM25": lexical,
            "fusion": map(fuse, dense, lexical),
        }
        return {name: self.average(rankings) for name, rankings in methods.items()}

    def average(self, rankings: Iterable[Ranking]) -> Measures:
        """In percent. Coverage is the share of questions for which a method finds anything."""
        each = [
            self.judge(at, own) | {"coverage": bool(own)} for at, own in enumerate(self._others(rankings))
        ]
        return {key: 100 * float(np.mean([own[key] for own in each])) for key in each[0]}

    def _others(self, rankings: Iterable[Ranking]) -> list[Ranking]:
        return [[hit for hit in own if hit[0] != self.itself.get(at)] for at, own in enumerate(rankings)]


def fuse(*rankings: Ranking) -> Ranking:
    """By the sum of the scores, each over the best of its ranking."""
    sums: dict[int, float] = {}
    for ranking in rankings:
        for row, score in ranking:
            if score > 0:
                sums[row] = sums.get(row, 0) + score / ranking[0][1]
    return sorted(sums.items(), key=lambda hit: -hit[1])


def measure(ranking: Ranking, relevant: Mapping[int, float]) -> Measures:
    """Of documents with equal scores, the less relevant come first."""
    ordered = sorted((-score, relevant.get(row, 0)) for row, score in ranking)
    gains = [gain for _, gain in ordered[:RECALLED]]

    def gained(gains: Sequence[float]) -> float:
        return sum(gain / np.log2(rank + 2) for rank, gain in enumerate(gains[:CUTOFF]))

    return {
        f"nDCG@{CUTOFF}": gained(gains) / gained(sorted(relevant.values(), reverse=True)),
        "P@1": any(gains[:1]),
        f"recall@{RECALLED}": sum(map(bool, gains)) / len(relevant),
    }


def measure_answers(texts: Iterable[str], answers: Sequence[str]) -> Measures:
    """Whether any of the first few texts holds an answer."""
    holds = (any(answer in text for answer in answers) for text in texts)
    rank = next((rank for rank, is_right in enumerate(holds) if is_right), np.inf)
    return {f"answer@{count}": rank < count for count in ANSWERED}
