"""The pages whose titles or redirects are, or resemble, what a person typed."""

import numpy as np

from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.search.fuzzy import common_share, fuzzy_score
from wikivec.search.names import without_bracket
from wikivec.search.neighbours import Mask
from wikivec.vectors.numeric.arrays import Rows

LONGEST_NAME = 255  # characters
COMPARED = 200  # names that are compared with a query in full
LEAST_RATIO = 0.5  # of a suggestion

# A score says how a page was found. Within each band, a popular page gains up to `POPULARITY`.
EXACT, SAME_KEY, WITH_BRACKET, POPULARITY = 1.0, 0.96, 0.92, 0.03
# Times a fuzzy score, and times popularity, which counts for more among names that only resemble the query:
FUZZY, FUZZY_POPULARITY = 0.76, 0.15
BRACKET_COST = 0.02  # of fuzzy score, where the bracket was not typed

Scored = dict[int, float]  # by title row


def named(artifacts: RunArtifacts, query: str) -> Scored:
    """The pages that have the query as a name, in any script or case, or with a bracket after it."""
    index, popularity = artifacts.titles, artifacts.popularity
    same, bracketed = artifacts.names.namesakes(query)
    scores = {row: WITH_BRACKET + POPULARITY * float(popularity[row]) for row in bracketed}
    scores |= {row: SAME_KEY + POPULARITY * float(popularity[row]) for row in same}
    return scores | dict.fromkeys(index.name_rows[index.names.all_rows(query)].tolist(), EXACT)


def resembling(artifacts: RunArtifacts, query: str, k: int, allowed: Mask) -> Scored:
    """The pages with a name that the query is a part of, or a few typos from."""
    names, places = artifacts.names, _promising(artifacts, query, max(COMPARED, 3 * k), allowed)
    written = names.names(places)
    typed, *keys = names.loose_keys([query, *written, *map(without_bracket, written)])
    scores: Scored = {}
    for row, whole, bare in zip(
        artifacts.titles.name_rows[places].tolist(), keys, keys[len(places) :], strict=False
    ):
        like = max(fuzzy_score(typed, whole), fuzzy_score(typed, bare) - BRACKET_COST if bare != whole else 0)
        if like > 0:
            keep_best(scores, {row: FUZZY * like + FUZZY_POPULARITY * float(artifacts.popularity[row])})
    return scores


def suggestions(artifacts: RunArtifacts, name: str, count: int) -> list[str]:
    """Titles to try in place of a name that leads nowhere. They may be further from it than `search` goes."""
    name, everything = name[:LONGEST_NAME], np.ones(len(artifacts.titles), bool)
    places = _promising(artifacts, name, COMPARED, everything)
    typed, *keys = artifacts.names.loose_keys([name, *artifacts.names.names(places)])
    scores = keep_best(named(artifacts, name), resembling(artifacts, name, count, everything))
    for row, key in zip(artifacts.titles.name_rows[places].tolist(), keys, strict=True):
        if (share := common_share(typed, key)) >= LEAST_RATIO:
            keep_best(scores, {row: share / 2})
    rows = sorted(scores, key=lambda row: (-scores[row], row))
    return list(dict.fromkeys(artifacts.titles.titles[row].as_py() for row in rows))[:count]


def keep_best(scores: Scored, more: Scored) -> Scored:
    scores.update({row: score for row, score in more.items() if score > scores.get(row, 0)})
    return scores


def _promising(artifacts: RunArtifacts, query: str, count: int, allowed: Mask) -> Rows:
    """The places of about `count` names that share many of the query's n-grams."""
    places, shares = artifacts.names.sharing_grams(query)
    is_allowed = allowed[artifacts.titles.name_rows[places]]
    places, shares = places[is_allowed], shares[is_allowed]
    popularity = artifacts.popularity[artifacts.titles.name_rows[places]]
    if len(places) <= count:
        return places
    sizes, size = artifacts.names.byte_lengths(places), len(query.encode(errors="replace"))
    fit = np.minimum(sizes, size) / np.maximum(sizes, size)
    # Half for names of about the query's length, which a typo leaves, and half for popular ones.
    promises = (shares + 0.5 * fit + 0.1 * popularity, shares + 0.1 * fit + 0.5 * popularity)
    return places[np.union1d(*(np.argpartition(-each, count // 2)[: count // 2] for each in promises))]
