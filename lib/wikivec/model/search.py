"""One ranked list of pages for whatever a person types: by name first, and then by meaning."""

import numpy as np

from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.model.name_search import LONGEST_NAME, Scored, keep_best, named, resembling
from wikivec.model.results import Neighbour, page_neighbour
from wikivec.model.selection import Selection
from wikivec.vectors.numeric.arrays import unit

MEANING = 0.5  # times a cosine, which leaves room above for the names
MOST_MENTIONS = 32


def search(selection: Selection, queries: list[str]) -> list[list[Neighbour]]:
    spaces, artifacts, k = selection.spaces, selection.spaces.artifacts, selection.k
    found = [_by_name(selection, query.strip()) for query in queries]
    # Where there are k pages that no cosine could outrank, the vectors are not needed.
    short = [at for at, scores in enumerate(found) if sum(score >= MEANING for score in scores.values()) < k]
    if short and (spaces.has_articles or artifacts.has("title_vectors")):
        for at, scores in zip(short, _by_meaning(selection, [queries[at] for at in short]), strict=True):
            keep_best(found[at], scores)

    def ranked(scores: Scored) -> list[Neighbour]:
        rows = sorted(scores, key=lambda row: (-scores[row], -artifacts.popularity[row], row))
        return [page_neighbour(artifacts, row, scores[row]) for row in rows[:k]]

    return list(map(ranked, found))


def _by_name(selection: Selection, query: str) -> Scored:
    """To type a name that only a disambiguation page has is to ask for that page."""
    artifacts = selection.spaces.artifacts
    scores = {row: score for row, score in named(artifacts, query).items() if selection.in_category[row]}
    scores = {row: score for row, score in scores.items() if selection.pages[row]} or scores
    if len(scores) < selection.k and 0 < len(query) <= LONGEST_NAME:
        keep_best(scores, resembling(artifacts, query, selection.k, selection.pages))
    return scores


def _by_meaning(selection: Selection, queries: list[str]) -> list[Scored]:
    spaces, allowed = selection.spaces, selection.pages
    among = "articles" if spaces.has_articles else "titles"
    tokens = spaces.artifacts.tokenizer.tokenize(queries)
    vectors = unit(spaces.embed(tokens, among))
    known = np.flatnonzero(vectors.any(axis=1)).tolist()
    rankings = spaces.nearest(vectors[known], among, selection.k, allowed, selection.exact)
    found: list[Scored] = [{} for _ in queries]
    for at, ranking in zip(known, rankings, strict=True):
        shares = _mentioned(spaces.artifacts, tokens[at].as_py())
        cosines = spaces.cosines(vectors[at], among, [row for row in shares if allowed[row]]) | dict(ranking)
        for row, cosine in cosines.items():
            # It moves towards 1 the more of the query is the page's name, and hardly for a passing word.
            found[at][row] = MEANING * (cosine + shares.get(row, 0) ** 2 * (1 - cosine))
    return found


def _mentioned(artifacts: RunArtifacts, tokens: list[str]) -> Scored:
    """The pages that a token names, each with that token's share of the query."""
    total, shares = sum(map(len, tokens)), Scored()
    for token in sorted(set(tokens), key=lambda token: (-len(token), token))[:MOST_MENTIONS]:
        same, bracketed = artifacts.names.namesakes(token)
        shares = dict.fromkeys([*same, *bracketed], len(token) / total) | shares
    return shares
