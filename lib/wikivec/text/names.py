"""Whether words that spell a title are that name here, or only an ordinary phrase."""

from wikivec.compiling import subroutine
from wikivec.text.alphabet import BLANK, CAPITAL, ENDS_CLAUSE, KIND, LETTER, OPENS_NAME, UNSPACED
from wikivec.text.cuts import HARD, TextBatch
from wikivec.text.lexicon import CAPITALISED, NAME, PHRASE, HashSet, hash_span
from wikivec.text.spans import find

_CLOSES_NAME = tuple(map(ord, "》〉』"))


@subroutine
def has_capital(text: TextBatch, start: int, end: int) -> bool:
    found = False
    for at in range(start, min(end, len(text.kinds))):
        found |= text.kinds[at] & CAPITAL != 0
    return found


@subroutine
def is_quoted(text: TextBatch, start: int, end: int) -> bool:
    """Whether a span fills a pair of the marks that Chinese and Japanese put around the name of a work."""
    return start > 0 and text.kinds[start - 1] & OPENS_NAME != 0 and text.codes[end] in _CLOSES_NAME


@subroutine
def _function_words(
    text: TextBatch, function_words: HashSet, start: int, end: int
) -> tuple[bool, bool, bool]:
    """Whether function words stand at an edge of a span, anywhere in it, and all through it."""
    at_edge, anywhere, throughout = False, False, True
    word = start
    for at in range(start + 1, end + 1):
        if at == end or text.cuts[at] == HARD:
            if text.kinds[word] & KIND >= LETTER:
                if find(function_words, hash_span(text.folded, word, at)) >= 0:
                    at_edge, anywhere = at_edge or word == start or at == end, True
                else:
                    throughout = False
            word = at
    return at_edge, anywhere, throughout


@subroutine
def is_name(
    text: TextBatch, function_words: HashSet, start: int, end: int, traits: int, is_title: bool, cased: bool
) -> bool:
    """Whether to join a span of several words. `cased` says that its text uses capitals at all."""
    if is_quoted(text, start, end):
        return True
    capitalised = traits & CAPITALISED != 0 and has_capital(text, start + 1, end)
    if traits & PHRASE or (traits & CAPITALISED and cased and not capitalised):
        return False
    punctuated = text.kinds[start] & KIND < LETTER or text.kinds[end - 1] & ENDS_CLAUSE != 0
    if traits & NAME and not punctuated:
        return True
    at_edge, anywhere, throughout = _function_words(text, function_words, start, end)
    if throughout:
        return False
    if at_edge or punctuated:
        # "the Beatles" and ".NET", but neither the redirect "the United Kingdom" nor "the Times Square"
        runs_on = text.codes[end] == BLANK and has_capital(text, end + 1, end + 2)
        return capitalised and is_title and not runs_on
    if text.kinds[start] & text.kinds[end - 1] & UNSPACED:
        return end - start > 2 and not anywhere
    return True


@subroutine
def is_subject(text: TextBatch, function_words: HashSet, start: int, end: int, introduced: bool) -> bool:
    """Whether an article's name for its subject means the subject here: "it" in It (novel) seldom does."""
    if not introduced or is_quoted(text, start, end):
        return True
    at_edge, _, throughout = _function_words(text, function_words, start, end)
    return not at_edge or (not throughout and has_capital(text, start + 1, end))
