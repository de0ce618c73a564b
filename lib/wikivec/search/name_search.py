"""The pages that have what a person typed as a name, or have a name that resembles it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import eq

import numpy as np

from wikivec.script.characters import normal_form
from wikivec.search.aliases import Aliases
from wikivec.search.fuzzy import MOST_TYPOS, common_share, fuzzy_score
from wikivec.search.names import NameIndex, without_bracket
from wikivec.search.neighbours import Mask
from wikivec.vectors.numeric.arrays import Matrix, Rows

LONGEST_NAME = 255  # characters
COMPARED = 200  # names that are compared with a query in full
LEAST_RATIO = 0.5  # of a suggestion
LONGEST_HOMOPHONE = 6  # characters; in a longer name, a wrong one is a typo like any other
RARER = 4  # a query is taken for a homophone of a name only if so many times as many passages hold the name

# A score says how a page was found. Within each band, a popular page gains up to `POPULARITY`.
EXACT, SAME_KEY, WITH_BRACKET, IN_LEAD, POPULARITY = 1.0, 0.96, 0.92, 0.89, 0.03
# Times a fuzzy score, and times popularity, which counts for more among names that only resemble the query:
FUZZY, FUZZY_POPULARITY = 0.76, 0.15
OTHER_NUMERALS, PINYIN, HOMOPHONE = 1.0, 0.95, 0.8  # as fuzzy scores
ABOVE_RANKING = 0.5  # what a page scores at most for its text
BRACKET_COST = 0.02  # of fuzzy score, where the bracket was not typed
WIDE_BYTES = 3
LOST_GRAMS = 10  # of a query's n-grams, the most that typos and another order of words may take from a name

Scored = dict[int, float]  # by title row


@dataclass(frozen=True)
class NameSearch:
    index: NameIndex
    popularity: Matrix
    aliases: Aliases | None = None
    frequency: Callable[[str], int] = lambda text: 0  # about how many passages hold a text

    def find(self, query: str, k: int, in_category: Mask, allowed: Mask) -> Scored:
        """To type a name that only a disambiguation page has is to ask for that page."""
        if not 0 < len(query) <= LONGEST_NAME:
            return {}
        scores = {row: score for row, score in self.named(query).items() if in_category[row]}
        scores = {row: score for row, score in scores.items() if allowed[row]} or scores
        if len(scores) < k:
            others = self._by_alias(query, is_name=bool(scores))
            keep_best(scores, {row: score for row, score in others.items() if allowed[row]})
            keep_best(scores, self._resembling(query, k, allowed))
        return scores

    def named(self, query: str) -> Scored:
        """The pages that have the query as a name, in any script or case, or with a bracket after it."""
        scores: Scored = {}
        for spelling in {query, query.replace("#", "♯")}:  # no title may hold a #
            same, bracketed = self.index.namesakes(spelling)
            keep_best(scores, self._band(bracketed, WITH_BRACKET) | self._band(same, SAME_KEY))
        titles = self.index.titles
        return scores | dict.fromkeys(titles.name_rows[titles.names.all_rows(query)].tolist(), EXACT)

    def suggestions(self, name: str, count: int) -> list[str]:
        """Titles to try in place of a name that leads nowhere. They may be further than `find` goes."""
        titles, name = self.index.titles, name[:LONGEST_NAME]
        everything = np.ones(len(titles), bool)
        places = self._promising(name, COMPARED, everything, is_whole=False)
        typed, *keys = self.index.loose_keys([name, *self.index.names(places)])
        scores = self.find(name, count, everything, everything)
        for row, key in zip(titles.name_rows[places].tolist(), keys, strict=True):
            if (share := common_share(typed, key)) >= LEAST_RATIO:
                keep_best(scores, {row: share / 2})
        rows = sorted(scores, key=lambda row: (-scores[row], row))
        return list(dict.fromkeys(titles.titles[row].as_py() for row in rows))[:count]

    def _by_alias(self, query: str, is_name: bool) -> Scored:
        if self.aliases is None:
            return {}
        aliases, rows, (key,) = self.aliases, self.index.titles.name_rows, self.index.loose_keys([query])
        if len(key) < 2:  # all that is left of C# and of C$
            return {}
        scores = {} if is_name else self._alike(rows[self._homophones(aliases, key)].tolist(), HOMOPHONE)
        scores |= self._alike(rows[aliases.read_as(key)].tolist(), PINYIN)
        scores |= self._alike(aliases.with_other_numerals(key), OTHER_NUMERALS)
        return keep_best(scores, self._band(aliases.in_leads(key), IN_LEAD))

    def _homophones(self, aliases: Aliases, key: str) -> list[int]:
        """The names that sound like the query and share half its characters, unless it is a word too."""
        places = aliases.homophones(key) if len(key) <= LONGEST_HOMOPHONE else []
        keys = self.index.loose_keys([*map(without_bracket, self.index.names(places))]) if places else []
        return [
            place
            for place, other in zip(places, keys, strict=True)
            if len(other) == len(key) <= 2 * sum(map(eq, key, other))
            and RARER * self.frequency(key) <= self.frequency(other)
        ]

    def _resembling(self, query: str, k: int, allowed: Mask) -> Scored:
        """The pages with a name that the query is a part of, or a few typos from."""
        places = self._promising(query, max(COMPARED, 3 * k), allowed, is_whole=True)
        if not len(places):
            return {}
        written = self.index.names(places)
        typed, *keys = self.index.loose_keys([query, *written, *map(without_bracket, written)])
        scores: Scored = {}
        rows = self.index.titles.name_rows[places].tolist()
        for row, whole, bare in zip(rows, keys, keys[len(places) :], strict=False):
            like = fuzzy_score(typed, whole)
            if (like := max(like, fuzzy_score(typed, bare) - BRACKET_COST) if bare != whole else like) > 0:
                keep_best(scores, self._alike([row], like))
        return scores

    def _promising(self, query: str, count: int, allowed: Mask, is_whole: bool) -> Rows:
        """The places of about `count` names that share many of the query's n-grams, or may hold it whole."""
        places, shares = self.index.sharing_grams(query, LOST_GRAMS if is_whole else LONGEST_NAME)
        rows = self.index.titles.name_rows[places]
        sizes, size = self.index.byte_lengths(places), len(query.encode(errors="replace"))
        kept = allowed[rows]
        if is_whole:
            letters = "".join(filter(str.isalnum, normal_form("NFKC", query)))
            kept &= sizes >= len(letters.encode()) - MOST_TYPOS * WIDE_BYTES
        places, shares, sizes, popularity = (
            places[kept],
            shares[kept],
            sizes[kept],
            self.popularity[rows[kept]],
        )
        if len(places) <= count:
            return places
        fit = np.minimum(sizes, size) / np.maximum(sizes, size)
        # Half for names of about the query's length, which a typo leaves, and half for popular ones.
        promises = (shares + 0.5 * fit + 0.1 * popularity, shares + 0.1 * fit + 0.5 * popularity)
        return places[np.union1d(*(np.argpartition(-each, count // 2)[: count // 2] for each in promises))]

    def _band(self, rows: Iterable[int], least: float) -> Scored:
        return {row: least + POPULARITY * float(self.popularity[row]) for row in rows}

    def _alike(self, rows: Iterable[int], like: float) -> Scored:
        return {row: FUZZY * like + FUZZY_POPULARITY * float(self.popularity[row]) for row in rows}


def keep_best(scores: Scored, more: Scored) -> Scored:
    scores.update({row: score for row, score in more.items() if score > scores.get(row, 0)})
    return scores
