"""Suggest categories for a text: a linear ranker over its neighbours' categories and those that it names.

tests/benchmarks/category_weights.py fits the weights, on dev pages.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wikivec.categories.graph import CategoryGraph
from wikivec.compiling import interpreted_if_short
from wikivec.search.keywords import KeywordIndex
from wikivec.search.neighbours import Mask, Meaning
from wikivec.search.terms import terms_of
from wikivec.store.keys import rows_among
from wikivec.text.tokenizer import Tokenizer
from wikivec.vectors.numeric.arrays import Matrix, Rows, owners, ratio, select_runs, unit
from wikivec.vectors.titles.categories import category_key
from wikivec.vectors.titles.headwords import first_sentences

WEIGHTS = {
    "vector votes": 0.44,
    "keyword votes": 0.34,
    "parents": 0.41,
    "children": 0.57,
    "siblings": 0.33,
    "in title": 0.63,
    "all in title": 1.15,
    "in sentence": 0.99,
    "much in sentence": 0.54,
    "in text": 0.63,
    "size": 0.49,
    "cosine": 7.14,
}
NEIGHBOURS = 30  # by vector, and as many by keywords
PASSAGES = 150  # in which those are looked for
SHARPNESS = 4  # a neighbour's vote is its likeness to this power
ENCODED, SEARCHED, LEAD = 20_000, 3000, 300  # characters at the start of a text
QUERY_TERMS = 40
NAMING_TOKENS, NAME_TOKENS = 60, 3  # a category may be named by so many tokens together, among the first
FLOOR = 0.01  # added to a share before its log is taken


class Considered(NamedTuple):
    rows: Rows  # of categories
    features: dict[str, np.ndarray]

    @property
    def scores(self) -> np.ndarray:
        """A softmax, so they add up to 1."""
        logits = sum(weight * self.features[name] for name, weight in WEIGHTS.items())
        odds = np.exp(logits - np.max(logits, initial=-np.inf))
        return odds / odds.sum()


class _Neighbours(NamedTuple):
    rows: Rows  # of pages, from the nearest
    likeness: np.ndarray


@dataclass(frozen=True)
class Suggester:
    """A feature is the same for every category where a run lacks what it needs."""

    graph: CategoryGraph
    vectors: Matrix  # of the categories
    tokenizer: Tokenizer
    meaning: Meaning  # in which neighbours are found
    embed: Callable[[pa.Array], Matrix]  # tokens, among the titles
    keywords: KeywordIndex | None

    def candidates(self, title: str, text: str, page: int | None = None) -> Considered:
        """For a new text, or for the `page` at a row, which is then no neighbour."""
        listed = self.graph.listed
        allowed = listed.is_categorised.copy()
        if page is not None:
            allowed[page] = False
        whole = f"{title}\n{text[:ENCODED]}"
        tokens = self.tokenizer.tokenize([whole])
        sources = {
            "vector": self._by_vector(tokens, allowed),
            "keyword": self._by_keywords(title, text, allowed),
        }
        links = {name: select_runs(listed.link_offsets, each.rows) for name, each in sources.items()}
        named = self._named(title, tokens[0].values[:NAMING_TOKENS].to_pylist())
        rows = np.unique(np.concatenate([named, *(listed.links[own] for own, _ in links.values())]))
        sizes = listed.member_offsets[rows + 1] - listed.member_offsets[rows]
        rows, sizes = rows[sizes > 0], sizes[sizes > 0]

        votes = {}
        for name, (own, offsets) in links.items():
            weights = sources[name].likeness ** SHARPNESS
            shares = ratio(weights, weights.sum())[owners(offsets)]
            votes[name] = np.bincount(rows.searchsorted(listed.links[own]), shares, len(rows))
        with interpreted_if_short(min(len(text), SEARCHED)):
            name_in_text = self._name_in_text(rows, title, text)
        features = {
            **{f"{name} votes": np.log(own + FLOOR) for name, own in votes.items()},
            **self._relatives(rows, votes["vector"] + votes["keyword"]),
            **name_in_text,
            "size": np.log(sizes),
            "cosine": unit(self.vectors[rows]) @ self.embed(tokens)[0],
        }
        return Considered(rows, features)

    def _by_vector(self, tokens: pa.Array, allowed: Mask) -> _Neighbours:
        vector = self.meaning.embed(tokens)
        found = np.array(
            self.meaning.nearest(vector, NEIGHBOURS, allowed)[0] if vector.any() else []
        ).reshape(-1, 2)
        return _Neighbours(found[:, 0].astype(np.int64), found[:, 1].clip(min=1e-6))

    def _by_keywords(self, title: str, text: str, allowed: Mask) -> _Neighbours:
        """The pages with the best passages for the text's weightiest terms."""
        if self.keywords is None:
            return _Neighbours(np.empty(0, np.int64), np.empty(0))
        with interpreted_if_short(min(len(text), SEARCHED)):
            terms = terms_of(self.tokenizer, [title, text[:LEAD], text[:SEARCHED]])
            hashes, counts = np.unique(terms.hashes, return_counts=True)
            weights = 1 + np.log(counts)
            is_shared = self.keywords.frequencies(hashes) > 1
            chosen = np.argsort(-weights * self._rarity(hashes) * is_shared, kind="stable")[:QUERY_TERMS]
            found, _ = self.keywords.match(hashes[chosen], weights[chosen], allowed, chosen[:0], PASSAGES)
        scores = found.scores + found.leads
        order = np.argsort(-scores, kind="stable")
        order = order[np.sort(np.unique(found.rows[order], return_index=True)[1])][:NEIGHBOURS]
        return _Neighbours(found.rows[order], scores[order])

    def _named(self, title: str, tokens: list[str]) -> Rows:
        """The categories whose name is the title, or a few tokens in a row."""
        listed = self.graph.listed
        own, *keys = (category_key(name, listed.converter) for name in (title, *tokens))
        runs = [keys[at : at + size] for size in range(1, NAME_TOKENS + 1) for at in range(len(keys))]
        rows = listed.keys.rows([own, *{gap.join(run) for run in runs for gap in ("", " ")}])
        return rows[rows >= 0]

    def _relatives(self, rows: Rows, votes: np.ndarray) -> dict[str, np.ndarray]:
        """The votes for each category's parents, its subcategories and its siblings."""
        parents, offsets = self.graph.above(rows)
        children, places = owners(offsets), rows_among(rows.astype(np.int64), parents)
        distinct, shared = np.unique(parents, return_inverse=True)
        of_family = np.bincount(shared, votes[children], len(distinct))[shared] - votes[children]
        is_listed = places >= 0
        return {
            "parents": np.bincount(children[is_listed], votes[places[is_listed]], len(rows)),
            "children": np.bincount(places[is_listed], votes[children[is_listed]], len(rows)),
            "siblings": np.log(np.bincount(children, of_family, len(rows)).clip(min=0) + 0.1),
        }

    def _name_in_text(self, rows: Rows, title: str, text: str) -> dict[str, np.ndarray]:
        """How much of each category's name, by idf, the title, the first sentence and the text hold."""
        scopes = [title, *first_sentences(pa.array([text[:LEAD]])), text[:SEARCHED]]
        terms = terms_of(self.tokenizer, [*scopes, *self.graph.names.take(rows).to_pylist()])
        offsets = terms.offsets[len(scopes) :]
        own, sources = terms.hashes[offsets[0] :], owners(offsets)
        weights = self._rarity(own) if self.keywords else np.ones(len(own))
        in_title, in_sentence, in_text = (
            np.bincount(sources, weights * np.isin(own, terms.hashes[start:end]), len(rows))
            for start, end in pairwise(terms.offsets[: len(scopes) + 1])
        )
        totals = np.bincount(sources, weights, len(rows))
        return {
            "in title": ratio(in_title, totals),
            "all in title": in_title >= totals,
            "in sentence": ratio(in_sentence, totals),
            "much in sentence": np.log1p(in_sentence),
            "in text": ratio(in_text, totals),
        }

    def _rarity(self, hashes: np.ndarray) -> np.ndarray:
        assert self.keywords
        return np.log1p(len(self.keywords.layout.spans) / (self.keywords.frequencies(hashes) + 1))
