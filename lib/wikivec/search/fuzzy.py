"""How likely it is that someone who typed a query meant a name. Both are `NameIndex.loose_keys`."""

from functools import lru_cache

from rapidfuzz.distance import OSA, Indel

from wikivec.search.names import WIDE

LETTERS_PER_TYPO = 4
MOST_TYPOS = 3
TYPO_COST = 1.25  # in characters, so that a name that holds the query comes before one a typo away
WIDE_LETTERS = 1.5  # what a Han character counts for: a name of three may hold a typo
# How well a word of the query matches a word of the name, beside 1 for the word itself:
PREFIX, INSIDE, MISTYPED = 0.9, 0.87, 0.9
COVERAGE = 0.3  # the part of a score that depends on how much of the name was typed
REORDERED = 0.6  # of a name, the least that words in another order must make up


def fuzzy_score(query: str, name: str) -> float:
    """From 0 to 1. It is 0 unless all of the query is found in the name, but for a few typos."""
    typed, whole = query.replace(" ", ""), name.replace(" ", "")
    if not (typed and whole):
        return 0.0
    score = _despite_typos(typed, whole)
    if len(typed) <= len(whole):
        share = len(typed) / len(whole)
        score = max(score, _words_score(query, name, share) * (1 - COVERAGE * (1 - share)))
    return score


def common_share(query: str, name: str) -> float:
    """The share of their characters that the two have in common, in order."""
    return Indel.normalized_similarity(query, name)


def _words_score(query: str, name: str, share: float) -> float:
    """In another order, the words must be most of the name, or a question would match any long title."""
    words, scores, places = name.split(), [], []
    for part in query.split():
        own = [_word_score(part, word) for word in words]
        if not any(own):  # its spaces may be elsewhere
            return _word_score(query.replace(" ", ""), "".join(words))
        scores.append(max(own))
        places.append(own.index(scores[-1]))
    return sum(scores) / len(scores) if share >= REORDERED or places == sorted(places) else 0.0


def _word_score(word: str, other: str) -> float:
    if other.startswith(word):
        return 1.0 if word == other else PREFIX
    if word in other and ord(max(other)) >= WIDE:  # no space shows where a word of such a script starts
        return INSIDE
    return MISTYPED * _despite_typos(word, other)


@lru_cache(256)
def _typos_allowed(typed: str) -> int:
    letters = sum(WIDE_LETTERS if ord(letter) >= WIDE else 1 for letter in typed)
    return min(MOST_TYPOS, int(letters / LETTERS_PER_TYPO))


def _despite_typos(typed: str, meant: str) -> float:
    """A typo is a wrong, missing or extra character, or two that changed places."""
    allowed = _typos_allowed(typed)
    typos = OSA.distance(typed, meant, score_cutoff=allowed)
    if typos > allowed:
        return 0.0
    # A wrong character is the commonest typo, and a name that is only a part of the query is seldom meant.
    return 1 - (TYPO_COST * typos + 0.2 * abs(len(typed) - len(meant))) / len(typed)
