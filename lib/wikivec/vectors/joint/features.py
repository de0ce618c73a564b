"""What a text is made of, as 64-bit hashes and as rows of a table. Stored tables depend on every detail here.

A token gives its units (characters, or words in a spaced script), each pair of neighbouring characters, the
prefixes or trigrams of its words, and last itself. A hash depends on the letters alone, so 北京 is the same
feature as a token, inside 北京大学, and where the segmenter cut between its two characters. A short word is
its own prefix too, or it would weigh less than a long one.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wikivec.compiling import compiled, subroutine
from wikivec.text.alphabet import Codes
from wikivec.text.lexicon import Hashes, HashSet
from wikivec.text.questions import QUESTION_TOKENS, kept_end
from wikivec.text.spans import Bytes, fill_places, find
from wikivec.text.tokens import Strings, TokenLists
from wikivec.vectors.words.units import ABJAD, IDEOGRAPH, SEPARATOR, SPACED, SYLLABLE

SHORT_PREFIX, LONG_PREFIX = 3, 4  # letters; a prefix is the same feature as the word that it spells
STEM_SYLLABLES = 3  # Korean adds particles to a word, so its first two and three syllables stand for it
FEATURES_PER_BYTE = 3  # at most, as for a word of one letter
OTHER, UNIT, HAN_CHARACTER = map(np.uint8, range(3))  # the roles of features
_NONE = np.uint64(0)
_GOLDEN, _FIRST, _SECOND = map(np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB))


class FeatureTables(NamedTuple):
    kinds: Bytes  # by code point
    lower: Codes
    own: HashSet  # the feature of each of the first rows
    buckets: (
        int  # the rows after those, which the others share; a power of two, so a later run can split each
    )
    seen: HashSet  # every unit of the corpus
    reads_unseen: bool
    stop_words: HashSet
    question_words: HashSet


class FeatureList(NamedTuple):
    """Room for those of one text."""

    hashes: Hashes
    positions: NDArray[np.int32]  # of its token in the text
    roles: Bytes
    rows: NDArray[np.int32]


@compiled
def room_for(lists: TokenLists) -> FeatureList:
    bounds, size = lists.tokens.bounds, 0
    for text in range(len(lists.offsets) - 1):
        size = max(size, FEATURES_PER_BYTE * (bounds[lists.offsets[text + 1]] - bounds[lists.offsets[text]]))
    return FeatureList(
        np.empty(size, np.uint64),
        np.empty(size, np.int32),
        np.empty(size, np.uint8),
        np.empty(size, np.int32),
    )


@subroutine
def list_features(
    tables: FeatureTables, lists: TokenLists, text: int, found: FeatureList
) -> tuple[int, float]:
    """List a text's features and their rows. Count them, and say what share of the text the corpus holds."""
    first, last = lists.offsets[text], lists.offsets[text + 1]
    may_ask, size, known = last - first <= QUESTION_TOKENS and len(tables.question_words.hashes) > 0, 0, 0.0
    for attempt in range(1 + int(may_ask)):  # a text of question words alone keeps them
        if size == 0:
            size, known = _spell(tables, lists.tokens, first, last, may_ask and attempt == 0, found)
    fill_places(tables.own, found.hashes[:size], found.rows)
    for at in range(size):
        if found.rows[at] < 0:
            found.rows[at] = len(tables.own.hashes) + np.int64(
                found.hashes[at] & np.uint64(tables.buckets - 1)
            )
    return size, known


@subroutine
def _spell(
    tables: FeatureTables, tokens: Strings, first: int, last: int, asks: bool, found: FeatureList
) -> tuple[int, float]:
    data, size, known, read = tokens.data, 0, 0.0, last - first
    before = _NONE  # the last unit, if it was a character
    for position in range(last - first):
        at, end = tokens.bounds[first + position], tokens.bounds[first + position + 1]
        if len(tables.stop_words.hashes):
            end = kept_end(tables.stop_words, data, at, end)
        if asks and at < end:
            end = kept_end(tables.question_words, data, at, end)
            read -= int(at == end)
        whole, units, shares, adds = _NONE, 0, 0.0, False
        while at < end:
            code, kind, at = _letter(tables, data, at)
            if kind == SEPARATOR:
                continue
            if kind in (SPACED, ABJAD):
                unit, share, at, size = _word(tables, data, code, kind, at, end, found, size, position)
                before = _NONE
            else:
                unit = _mix(code, 0)
                share = 1.0 if find(tables.seen, unit) >= 0 else 0.0
                if share or tables.reads_unseen:
                    if before and (units or kind != SYLLABLE):
                        pair = _mix(before, 0) + _mix(unit, 1)
                        size = _add(found, size, pair, position - int(units == 0), OTHER)
                    role = HAN_CHARACTER if kind == IDEOGRAPH else UNIT
                    size, before = _add(found, size, unit, position, role), unit
                else:
                    before = _NONE
            if kind != SYLLABLE or units < STEM_SYLLABLES:
                whole += _mix(unit, units)
            units, shares = units + 1, shares + share
            adds = tables.reads_unseen or shares == units
            if kind == SYLLABLE and units == STEM_SYLLABLES - 1 and at < end and adds:
                size = _add(found, size, whole, position, OTHER)
        if units > 1 and adds:
            size = _add(found, size, whole, position, OTHER)
        if units:
            known += shares / units
        else:
            before = _NONE
    return size, known / max(1, read)


@subroutine
def _word(
    tables: FeatureTables,
    data: Bytes,
    code: Any,
    script: int,
    at: int,
    end: int,
    found: FeatureList,
    size: int,
    position: int,
) -> tuple[Any, float, int, int]:
    """Read on from a word's first letter. Give its hash, how well it is known, and the new `at` and `size`.

    A new word that has the stem of a known one is half known, and adds only its prefixes or trigrams.
    """
    word = short = stem = _mix(code, 0)
    letters, earlier, start = 1, code, size
    while at < end:
        following, kind, after = _letter(tables, data, at)
        if kind not in (SPACED, ABJAD):
            break
        word, letters, at = word + _mix(following, letters), letters + 1, after
        if letters <= SHORT_PREFIX:
            short = stem = word
        elif script == ABJAD:
            stem = _mix(earlier, 0) + _mix(code, 1) + _mix(following, 2)
            size = _add(found, size, stem, position, OTHER)
        elif letters <= LONG_PREFIX:
            stem = word
        earlier, code = code, following
    size = _add(found, size, short, position, OTHER)
    if script != ABJAD:
        size = _add(found, size, stem, position, OTHER)
    share = 1.0 if find(tables.seen, word) >= 0 else 0.5 if find(tables.own, stem) >= 0 else 0.0
    if share == 1 or tables.reads_unseen:
        size = _add(found, size, word, position, UNIT)
    elif share == 0:
        size = start
    return word, share, at, size


@subroutine
def _letter(tables: FeatureTables, data: Bytes, at: int) -> tuple[Any, int, int]:
    """The character at a place in UTF-8 in lower case, its kind, and the place after it."""
    code, more = np.int64(data[at]), 0
    if code >= 0x80:
        more = 1 + int(code >= 0xE0) + int(code >= 0xF0)
        code &= 0x3F >> more
        for byte in range(at + 1, at + 1 + more):
            code = code << 6 | np.int64(data[byte]) & 0x3F
    if code < len(tables.lower):
        code = np.int64(tables.lower[code])
    return np.uint64(code), tables.kinds[code], at + 1 + more


@subroutine
def _add(found: FeatureList, size: int, value: Any, position: int, role: Any) -> int:
    found.hashes[size], found.positions[size], found.roles[size] = value, position, role
    return size + 1


@subroutine
def _mix(value: Any, position: int) -> Any:
    """SplitMix64's output at a position of the stream that a value seeds."""
    mixed = value + np.uint64(position + 1) * _GOLDEN
    mixed = (mixed ^ mixed >> np.uint64(30)) * _FIRST
    mixed = (mixed ^ mixed >> np.uint64(27)) * _SECOND
    return mixed ^ mixed >> np.uint64(31)
