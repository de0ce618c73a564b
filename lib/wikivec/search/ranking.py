"""One ranking of passages, and so of pages: a weighted sum of what keywords, titles and vectors say.

tests/benchmarks/search_weights.py fits the weights.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wikivec.compiling import interpreted_if_short
from wikivec.search.aliases import Aliases
from wikivec.search.keywords import KeywordIndex, Matches, Shares
from wikivec.search.name_search import ABOVE_RANKING, LONGEST_NAME
from wikivec.search.names import NameIndex, without_bracket
from wikivec.search.neighbours import Mask, Meaning
from wikivec.search.query import Keywords
from wikivec.search.renown import length_share
from wikivec.search.terms import PAIR, terms_of
from wikivec.store.keys import rows_among
from wikivec.text.lexicon import HashSet
from wikivec.text.questions import question_words
from wikivec.text.tokenizer import Tokenizer
from wikivec.vectors.numeric.arrays import Matrix, Rows, offsets_of


class Features(NamedTuple):
    """Each is at most 1. The first three are the passage's own, and the rest its page's."""

    keywords: float  # BM25, over the best passage's
    phrase: float  # near 1 only if it holds nearly all of the query's terms, as it does words copied from it
    definition: float  # the same, if it is the page's first
    lead: float  # BM25 of the page's first passage, over the best passage's
    coverage: float  # the share of the query that the page holds anywhere
    length: float  # of the text, on a log scale
    popularity: float
    title: float  # the share of it that the query holds; 1 if the query holds any of the page's names
    subject: float  # whether the query starts with such a name
    cosine: float


WEIGHTS = Features(
    keywords=6.8,
    phrase=1.5,
    definition=1.0,
    lead=0.4,
    coverage=3.8,
    length=0.2,
    popularity=2.2,
    title=0.2,
    subject=1.0,
    cosine=5.1,
)
# For a corpus with no titles, where a long document is no likelier to be the one that is meant.
UNTITLED = Features(
    keywords=8.0,
    phrase=1.7,
    definition=3.3,
    lead=3.5,
    coverage=0.9,
    length=0,
    popularity=0,
    title=0,
    subject=0,
    cosine=7.0,
)
PHRASE_POWER = 4

# How many are looked at: passages by keywords, pages by vector and by name, and passages by every feature.
MATCHED, NEAREST, MENTIONED, RANKED = 256, 50, 32, 60
WELL_COVERED = 0.6  # unless some page holds so much of a query, the nearest vectors are looked at too

_BY_INDEX = Features._fields.index("title")  # the features before it cost nothing


class Shortlist(NamedTuple):
    rows: Rows  # of pages
    places: Rows  # of passages in them
    features: Shares
    weights: Features

    @property
    def scores(self) -> Shares:
        return self.features @ np.array(self.weights) * (ABOVE_RANKING / sum(self.weights))

    @property
    def ranked(self) -> tuple[Rows, Rows, Shares]:
        """As `best_hits` takes it."""
        return self.rows, self.places, self.scores


class _Search(NamedTuple):
    """One query on its way."""

    words: Keywords
    mentioned: dict[int, bool]  # pages whose names it holds, and whether it starts with one
    matches: Matches


@dataclass(frozen=True)
class Ranker:
    """A feature is 0 where a run lacks what it needs."""

    names: NameIndex
    tokenizer: Tokenizer
    popularity: Matrix
    keywords: KeywordIndex | None
    aliases: Aliases | None

    def shortlists(
        self, queries: Sequence[str], k: int, allowed: Mask, meaning: Meaning | None
    ) -> list[Shortlist]:
        """For each query, enough passages to hold its best `k` pages, and its best `k` passages."""
        searches = [self._start(query, k, allowed) for query in queries]
        if meaning is None or not queries:
            return [self._describe(search, k, None, {}) for search in searches]
        vectors = meaning.embed(pa.array([search.words.tokens for search in searches], pa.list_(pa.string())))
        thin = [
            at
            for at, (search, vector) in enumerate(zip(searches, vectors, strict=True))
            if (meaning.is_exact or _is_thin(search.matches, k)) and vector.any()
        ]
        nearest = dict(
            zip(thin, map(dict, meaning.nearest(vectors[thin], max(k, NEAREST), allowed)), strict=True)
        )
        found = []
        for at, (search, vector) in enumerate(zip(searches, vectors, strict=True)):
            if at in nearest:
                wanted = [*search.mentioned, *nearest[at]]
                search = search._replace(matches=self._match(search.words, wanted, k, allowed))
            cosines = meaning.cosines and partial(meaning.cosines, vector)
            found.append(self._describe(search, k, cosines, nearest.get(at, {})))
        return found

    def frequency(self, text: str) -> int:
        """How many passages hold the rarest pair of characters in a text."""
        with interpreted_if_short(len(text)):
            terms = terms_of(self.tokenizer, [text])
        pairs = terms.hashes[terms.kinds == PAIR]
        return int(self.keywords.frequencies(pairs).min()) if self.keywords and len(pairs) else 0

    @property
    def _weights(self) -> Features:
        return WEIGHTS if len(self.names.titles.names) else UNTITLED

    @cached_property
    def _question_words(self) -> HashSet:
        return question_words(self.tokenizer)

    def _start(self, query: str, k: int, allowed: Mask) -> _Search:
        with interpreted_if_short(len(query)):
            words = Keywords.read(query, self.tokenizer, self._question_words)
        mentioned = self._mentioned(query, words.tokens, allowed)
        return _Search(words, mentioned, self._match(words, [*mentioned], k, allowed))

    def _mentioned(self, query: str, tokens: list[str], allowed: Mask) -> dict[int, bool]:
        """The pages of the longest names, and of those, the most popular."""
        if self.aliases is None:
            namesakes = map(self.names.namesakes, tokens[:MENTIONED])
            spans = [
                (row, at, at + 1) for at, (same, others) in enumerate(namesakes) for row in same + others
            ]
        else:
            spans = self.aliases.within(self.names.loose_keys([query[:LONGEST_NAME]])[0])
        spans.sort(key=lambda span: (span[1] - span[2], -self.popularity[span[0]]))
        subjects = {row for row, start, _ in spans if start == 0}
        return {
            row: row in subjects for row, _, _ in [span for span in spans if allowed[span[0]]][:MENTIONED]
        }

    def _match(self, words: Keywords, wanted: list[int], k: int, allowed: Mask) -> Matches:
        rows = np.array(sorted(set(wanted)), np.int64)
        if self.keywords is None:
            return Matches(rows, np.zeros_like(rows), *np.zeros((4, len(rows))))
        count = max(MATCHED, 4 * k)
        with interpreted_if_short(0):
            while True:  # a few long documents may hold all of the best passages
                matches, is_all = self.keywords.match(words.hashes, words.weights, allowed, rows, count)
                if is_all or _pages(matches) >= k + len(rows):
                    return matches
                count *= 8

    def _describe(
        self, search: _Search, k: int, cosines: Callable[[Rows], Matrix] | None, nearest: dict[int, float]
    ) -> Shortlist:
        rows, places, scores, leads, coverage, held = search.matches
        features = np.zeros((len(rows), len(WEIGHTS)))
        best = scores.max(initial=0) or 1
        length = length_share(self.keywords.layout.lengths[rows]) if self.keywords else np.zeros(len(rows))
        phrase = held**PHRASE_POWER
        of_passage = scores / best, phrase, phrase * (places == 0)
        features.T[:_BY_INDEX] = *of_passage, leads / best, coverage, length, self.popularity[rows]

        # The other features are worked out only for the pages that these put first.
        order = np.argsort(-(features @ np.array(self._weights)), kind="stable")
        pages, firsts = np.unique(rows[order], return_index=True)
        is_kept = np.isin(pages, [*search.mentioned, *nearest], kind="sort")
        is_kept[np.argsort(firsts)[: max(RANKED, 2 * k)]] = True
        pages = pages[is_kept]
        owners = rows_among(pages, rows)
        kept = np.flatnonzero(owners >= 0)

        own = self._title_features(search, pages)
        if cosines is None:  # no page but the nearest can be nearer than they are
            least = min(nearest.values(), default=0)
            own.append(np.array([nearest.get(row, least) for row in pages.tolist()]))
        else:
            own.append(np.nan_to_num(cosines(pages), neginf=0))
        features[kept, _BY_INDEX:] = np.array(own).T[owners[kept]]
        return Shortlist(rows[kept], places[kept], features[kept], self._weights)

    def _title_features(self, search: _Search, pages: Rows) -> list[np.ndarray]:
        titles = [without_bracket(title or "") for title in self.names.titles.titles.take(pages).to_pylist()]
        with interpreted_if_short(0):
            terms = terms_of(self.tokenizer, titles)
        typed = search.words.typed
        held = offsets_of(typed.searchsorted(terms.hashes, "right") - typed.searchsorted(terms.hashes))
        shares = np.diff(held[terms.offsets]) / np.maximum(np.diff(terms.offsets), 1)
        is_subject = np.zeros(len(pages))
        for at, row in enumerate(pages.tolist()):
            if row in search.mentioned:
                shares[at], is_subject[at] = 1, search.mentioned[row]
        return [shares, is_subject]


def _pages(matches: Matches) -> int:
    return int(np.count_nonzero(np.diff(matches.rows, prepend=-1)))


def _is_thin(matches: Matches, k: int) -> bool:
    return _pages(matches) < k or matches.coverage.max() < WELL_COVERED
