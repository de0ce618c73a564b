"""Where words end: by Unicode's rules (UAX #29), and by the segmenter in scripts that have no spaces."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from wikivec.compiling import compiled_no_alloc
from wikivec.text.alphabet import (
    DIGIT,
    EMOJI,
    FLAG,
    HIRAGANA,
    IN_EITHER,
    IN_NUMBER,
    IN_WORD,
    KATAKANA,
    KIND,
    LETTER,
    MARK,
    SPACE,
    UNSPACED,
    Alphabet,
    Codes,
    lines,
)
from wikivec.text.languages import Cut
from wikivec.text.lexicon import HashSet, hash_span
from wikivec.text.spans import Bytes, Offsets, find

# What lies before a character. A title may start or end at a SOFT cut, but a plain word runs on.
JOINED, SOFT, HARD = range(3)


class TextBatch(NamedTuple):
    """Texts end to end, ready for the lexicon. Each text is followed by a line break."""

    offsets: Offsets  # (texts + 1,)
    codes: Codes
    folded: Codes
    kinds: Bytes
    cuts: Bytes  # (characters + 1,)


def read_passage(
    texts: Sequence[str], alphabet: Alphabet, cut: Cut | None, known_words: HashSet
) -> TextBatch:
    """Cut texts into words."""
    codes, offsets = lines(texts)
    cuts = np.full(len(codes) + 1, JOINED if cut else HARD, np.uint8)
    if cut:
        pieces = chain.from_iterable(cut(text + "\n") for text in texts)
        cuts[np.cumsum(np.fromiter(map(len, pieces), np.int64))] = HARD
    kinds, folded = alphabet.kinds.take(codes), alphabet.folding.take(codes)
    _apply_unicode_rules(kinds, cuts)
    if len(known_words.hashes):
        _soften_guesses(folded, kinds, cuts, known_words)
    return TextBatch(offsets, codes, folded, kinds, cuts)


@compiled_no_alloc
def _bridges(before: int, middle: int, after: int) -> bool:
    """Whether punctuation stands inside a word, as in it's and 3.14."""
    if before != after:
        return False
    if before == LETTER:
        return middle in (IN_WORD, IN_EITHER)
    return before == DIGIT and middle in (IN_NUMBER, IN_EITHER)


@compiled_no_alloc
def _apply_unicode_rules(kinds: Bytes, cuts: Bytes) -> None:
    """Overrule the segmenter outside its scripts, where it would cut café in two.

    What it keeps together there (C++, 3.5%) stays together.
    """
    before, before_unspaced, bridged = SPACE, False, False
    for at in range(len(kinds)):
        kind, unspaced = kinds[at] & KIND, kinds[at] & UNSPACED != 0
        if kind == MARK and before != SPACE:
            cuts[at] = JOINED
            continue
        if before == SPACE or kind == SPACE or max(before, kind) >= EMOJI:
            cuts[at] = JOINED if before == kind == FLAG and cuts[at - 1] == HARD else HARD
        elif unspaced or before_unspaced:
            if kind < LETTER or before < LETTER:
                cuts[at] = HARD
        elif bridged or _bridges(before, kind, kinds[at + 1] & KIND):  # a line break always follows
            cuts[at] = SOFT if before == LETTER or kind == LETTER else JOINED
        elif (
            LETTER <= before <= DIGIT and LETTER <= kind <= DIGIT
        ) or HIRAGANA <= before == kind <= KATAKANA:
            cuts[at] = JOINED
        elif cuts[at] == JOINED:
            cuts[at] = SOFT
        bridged = kind < MARK and cuts[at] != HARD and _bridges(before, kind, kinds[at + 1] & KIND)
        before, before_unspaced = kind, unspaced
    cuts[len(kinds)] = HARD


@compiled_no_alloc
def _soften_guesses(folded: Codes, kinds: Bytes, cuts: Bytes, known_words: HashSet) -> None:
    """Let titles cut into the words that the segmenter only guessed, such as 牛顿用."""
    start = 0
    for end in range(1, len(cuts)):
        if cuts[end] == HARD:
            may_be_guessed = end - start > 1 and kinds[start] & UNSPACED
            if may_be_guessed and find(known_words, hash_span(folded, start, end)) < 0:
                for at in range(start + 1, end):
                    if kinds[at] & UNSPACED:
                        cuts[at] = SOFT
            start = end
