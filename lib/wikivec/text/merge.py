"""The compiled merge of words into titles: links first, then the leftmost and longest name.

A token is a row of (start, end, title row or AS_WRITTEN). So is a link, with -1 for the row of a red one.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wikivec.compiling import compiled, subroutine
from wikivec.text.alphabet import BLANK, IN_WORD, KIND, LETTER, MARK, UNSPACED
from wikivec.text.cuts import HARD, JOINED, TextBatch
from wikivec.text.lexicon import (
    AS_WRITTEN,
    CAPITALISED,
    HASH_START,
    LONGEST_ENTRY,
    HashSet,
    Lexicon,
    extend_hash,
    hash_span,
)
from wikivec.text.names import has_capital, is_name, is_subject
from wikivec.text.spans import Offsets, find, scale

_LINE_BREAK = ord("\n")
_SHORTEST_INTRUDER = 3  # characters of an entry that may cut into a word


@compiled
def merge(
    text: TextBatch, lexicon: Lexicon, rows: Offsets, links: Offsets, drops_stop_words: bool
) -> Offsets:
    """The tokens of a batch. `rows` holds each text's own title row or -1; `links` are in order."""
    linked, mentions, count = np.zeros(len(text.codes), np.bool_), np.empty((len(links), 3), np.int64), 0
    for link in range(len(links)):
        start, end, row = links[link, 0], links[link, 1], links[link, 2]
        linked[start] = True
        if _is_mention(text, lexicon.aliases, start, end, row):
            mentions[count, 0], mentions[count, 1], mentions[count, 2] = start, end, row
            count += 1
    found = np.empty((min(LONGEST_ENTRY, len(text.codes)), 3), np.int64)
    titles = np.empty((len(text.codes), 3), np.int64)
    count = _find_titles(text, lexicon, rows, mentions[:count], linked, found, titles)
    tokens = fill_in_words(text, titles[:count])
    return tokens[: _drop_listed(text, lexicon.function_words, tokens)] if drops_stop_words else tokens


@subroutine
def _is_mention(text: TextBatch, aliases: HashSet, start: int, end: int, row: int) -> bool:
    """Whether a link spells a name of its target, without cutting into a word of a spaced script."""
    for edge in (start, end):
        if text.cuts[edge] == JOINED and (text.kinds[edge - 1] | text.kinds[edge]) & UNSPACED == 0:
            return False
    return row >= 0 and find(aliases, hash_span(text.folded, start, end) + np.uint64(row)) >= 0


@subroutine
def _drop_listed(text: TextBatch, words: HashSet, tokens: Offsets) -> int:
    """Move the other tokens to the front, and count them."""
    count = 0
    for token in range(len(tokens)):
        if find(words, hash_span(text.folded, tokens[token, 0], tokens[token, 1])) < 0:
            for column in range(3):
                tokens[count, column] = tokens[token, column]
            count += 1
    return count


@subroutine
def entries_at(text: TextBatch, lexicon: Lexicon, start: int, limit: int, found: Offsets) -> int:
    """Count the entries at `start` other than one whole word, and list them from the shortest.

    Each is (end, place among the entries, hard cuts inside it).
    """
    value, after_space, count, inside = HASH_START, False, 0, 0
    for at in range(start, min(limit, start + LONGEST_ENTRY)):
        code = text.folded[at]
        inside += at > start and text.cuts[at] == HARD
        value, after_space = extend_hash(value, after_space, code)
        if code == BLANK:
            if at == start or text.codes[at] == _LINE_BREAK:
                break
            continue
        if text.cuts[at + 1] != JOINED and (inside or min(text.cuts[start], text.cuts[at + 1]) != HARD):
            bit = scale(value, 8 * len(lexicon.prefixes))
            if lexicon.prefixes[bit >> 3] >> (bit & 7) & 1 == 0:
                break
            place = find(lexicon.entries, value)
            if place >= 0:
                found[count, 0], found[count, 1], found[count, 2] = at + 1, place, inside
                count += 1
    return count


@subroutine
def _title_at(
    text: TextBatch,
    lexicon: Lexicon,
    start: int,
    limit: int,
    subject: Any,
    introduced: bool,
    cased: bool,
    found: Offsets,
) -> tuple[int, int, bool]:
    """The end and row of the longest name at `start`, and whether it is `subject`. With none, end = start."""
    for match in range(entries_at(text, lexicon, start, limit, found) - 1, -1, -1):
        end, place, inside = found[match, 0], found[match, 1], found[match, 2]
        whole = text.cuts[start] == HARD and text.cuts[end] == HARD
        if lexicon.entries.hashes[place] == subject and (whole or end - start > 1):
            if is_subject(text, lexicon.function_words, start, end, introduced):
                return end, AS_WRITTEN, True
        elif whole or (end - start >= _SHORTEST_INTRUDER and (inside or text.kinds[start] & UNSPACED)):
            row, traits = lexicon.entry_rows[place], lexicon.entry_traits[place]
            exact = find(lexicon.exact, hash_span(text.codes, start, end))
            if exact >= 0 and lexicon.exact_rows[exact] != row:
                row, traits = lexicon.exact_rows[exact], traits | CAPITALISED
            if is_name(text, lexicon.function_words, start, end, traits, row >= 0, cased):
                return end, row, False
    if text.cuts[start] == HARD and text.kinds[start] & KIND >= LETTER:
        # One word is a title only if it is spelt as one: 沉静 merely folds like 沈静.
        end = start + 1
        while end < limit and text.cuts[end] != HARD:
            end += 1
        is_own = hash_span(text.folded, start, end) == subject
        if is_own and is_subject(text, lexicon.function_words, start, end, introduced):
            return end, AS_WRITTEN, True
        exact = find(lexicon.exact, hash_span(text.codes, start, end))
        if exact >= 0:
            return end, lexicon.exact_rows[exact], False
    return start, AS_WRITTEN, False


@subroutine
def _find_titles(
    text: TextBatch,
    lexicon: Lexicon,
    rows: Offsets,
    mentions: Offsets,
    linked: NDArray[np.bool_],
    found: Offsets,
    titles: Offsets,
) -> int:
    """Count the tokens that are titles or other entries, and list them in `titles`.

    `linked` marks where any link starts, and `found` is room for `entries_at`.
    """
    count = upcoming = 0
    for document in range(len(rows)):
        start, stop, own = text.offsets[document], text.offsets[document + 1], rows[document]
        cased, introduced = has_capital(text, start, stop), False
        while start < stop:
            while upcoming < len(mentions) and mentions[upcoming, 0] < start:
                upcoming += 1
            limit = min(mentions[upcoming, 0], stop) if upcoming < len(mentions) else stop
            end, row = start, AS_WRITTEN
            if limit == start:
                end, row = mentions[upcoming, 1], mentions[upcoming, 2]
            elif text.cuts[start] != JOINED:
                subject = lexicon.own_entries[own] if own >= 0 and not linked[start] else np.uint64(0)
                end, row, is_own = _title_at(text, lexicon, start, limit, subject, introduced, cased, found)
                if is_own:
                    row, introduced = own, True
            if end > start:
                titles[count, 0], titles[count, 1], titles[count, 2] = start, end, row
                count += 1
            start = max(end, start + 1)
    return count


@compiled
def fill_in_words(text: TextBatch, titles: Offsets) -> Offsets:
    """All tokens: the titles, and the words between them less their punctuation."""
    tokens = np.empty((len(text.codes), 3), np.int64)
    count = start = 0
    for title in range(len(titles) + 1):
        stop = titles[title, 0] if title < len(titles) else len(text.codes)
        while start < stop:
            end = start + 1
            if text.kinds[start] & KIND >= LETTER:
                while end < stop and text.cuts[end] != HARD:
                    end += 1
                last = end
                while IN_WORD <= text.kinds[last - 1] & KIND < MARK:
                    last -= 1
                tokens[count, 0], tokens[count, 1], tokens[count, 2] = start, last, AS_WRITTEN
                count += 1
            start = end
        if title < len(titles):
            for column in range(3):
                tokens[count, column] = titles[title, column]
            count, start = count + 1, titles[title, 1]
    return tokens[:count]


@compiled
def are_listed(text: TextBatch, words: HashSet, tokens: Offsets) -> NDArray[np.bool_]:
    listed = np.empty(len(tokens), np.bool_)
    for token in range(len(tokens)):
        listed[token] = find(words, hash_span(text.folded, tokens[token, 0], tokens[token, 1])) >= 0
    return listed
