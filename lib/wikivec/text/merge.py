"""The compiled merge of words into titles: links first, then the leftmost and longest name.

A token is a row of (start, end, title row or AS_WRITTEN). So is a link, with -1 for the row of a red one.
"""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from wikivec.text.alphabet import BLANK, IN_WORD, KIND, LETTER, MARK, SILENT, UNSPACED
from wikivec.text.cuts import HARD, JOINED, Passage
from wikivec.text.lexicon import AS_WRITTEN, CAPITALISED, LONGEST_FORM, RIVALLED, HashSet, Lexicon
from wikivec.text.names import has_capital, is_name, is_subject
from wikivec.text.spans import START, Offsets, extend, find, hash_span, scale

_LINE_BREAK = ord("\n")
_SHORTEST_INTRUDER = 3  # characters of a form that may cut into a word


@njit(cache=True, inline="always")
def forms_at(text: Passage, lexicon: Lexicon, start: int, limit: int, found: Offsets) -> int:
    """Count the forms at `start`, and list them shortest first as (end, place, hard cuts inside)."""
    value, pending, count, inside = START, False, 0, 0
    for at in range(start, min(limit, start + LONGEST_FORM)):
        code = text.folded[at]
        inside += at > start and text.cuts[at] == HARD
        if code == BLANK:
            if at == start or text.codes[at] == _LINE_BREAK:
                break
            pending = True
            continue
        if code != SILENT:
            value = extend(extend(value, BLANK) if pending else value, code)
            pending = False
        if text.cuts[at + 1] != JOINED:
            bit = scale(value, 8 * len(lexicon.prefixes))
            if lexicon.prefixes[bit >> 3] >> (bit & 7) & 1 == 0:
                break
            place = find(lexicon.forms, value)
            if place >= 0:
                found[count, 0], found[count, 1], found[count, 2] = at + 1, place, inside
                count += 1
    return count


@njit(cache=True)
def find_mentions(text: Passage, aliases: HashSet, links: Offsets) -> NDArray[np.bool_]:
    """Which links spell a name of their target, without cutting into a word of a spaced script."""
    mentions = np.zeros(len(links), np.bool_)
    for link in range(len(links)):
        start, end, row = links[link, 0], links[link, 1], links[link, 2]
        mentions[link] = row >= 0 and find(aliases, hash_span(text.folded, start, end) + np.uint64(row)) >= 0
        for edge in (start, end):
            if text.cuts[edge] == JOINED and (text.kinds[edge - 1] | text.kinds[edge]) & UNSPACED == 0:
                mentions[link] = False
    return mentions


@njit(cache=True)
def find_titles(
    text: Passage, lexicon: Lexicon, rows: Offsets, mentions: Offsets, linked: NDArray[np.bool_]
) -> Offsets:
    """The tokens that are titles or other forms, in order.

    `rows` holds each text's own title row or -1, and `linked` marks where any link starts.
    """
    titles = np.empty((len(text.codes), 3), np.int64)
    found = np.empty((LONGEST_FORM, 3), np.int64)
    count = upcoming = 0
    for document in range(len(rows)):
        start, stop = text.offsets[document], text.offsets[document + 1]
        subject: Any = lexicon.own_forms[rows[document]] if rows[document] >= 0 else np.uint64(0)
        cased, introduced = has_capital(text, start, stop), False
        while start < stop:
            while upcoming < len(mentions) and mentions[upcoming, 0] < start:
                upcoming += 1
            limit = min(mentions[upcoming, 0], stop) if upcoming < len(mentions) else stop
            end, row, matches = start, AS_WRITTEN, 0
            if limit == start:
                end, row = mentions[upcoming, 1], mentions[upcoming, 2]
            elif text.cuts[start] != JOINED:
                matches = forms_at(text, lexicon, start, limit, found)
            while matches and end == start:
                matches -= 1
                last, place, inside = found[matches, 0], found[matches, 1], found[matches, 2]
                row, traits = lexicon.form_rows[place], np.int64(lexicon.form_traits[place])
                if traits & RIVALLED:
                    rival = find(lexicon.rivals, hash_span(text.codes, start, last))
                    if rival >= 0:
                        row, traits = lexicon.rival_rows[rival], traits | CAPITALISED
                whole = text.cuts[start] == HARD and text.cuts[last] == HARD
                if (
                    lexicon.forms.hashes[place] == subject
                    and not linked[start]
                    and (whole or last - start > 1)
                    and is_subject(text, lexicon.function_words, start, last, introduced)
                ):
                    end, row, introduced = last, rows[document], True
                elif whole and not inside:
                    if row >= 0 and last - start > 1:  # alone, 發 and 髮 fold alike yet are two words
                        end = last
                elif whole or (
                    last - start >= _SHORTEST_INTRUDER and (inside or text.kinds[start] & UNSPACED)
                ):
                    if is_name(text, lexicon.function_words, start, last, traits, row >= 0, cased):
                        end = last
            if end > start:
                titles[count, 0], titles[count, 1], titles[count, 2] = start, end, row
                count += 1
            start = max(end, start + 1)
    return titles[:count]


@njit(cache=True)
def fill_in_words(text: Passage, titles: Offsets) -> Offsets:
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


@njit(cache=True)
def are_listed(text: Passage, words: HashSet, tokens: Offsets) -> NDArray[np.bool_]:
    listed = np.empty(len(tokens), np.bool_)
    for token in range(len(tokens)):
        listed[token] = find(words, hash_span(text.folded, tokens[token, 0], tokens[token, 1])) >= 0
    return listed


def merge(text: Passage, lexicon: Lexicon, rows: Offsets, links: Offsets) -> Offsets:
    """The tokens of a passage. `links` are in order of their starts."""
    linked = np.zeros(len(text.codes), bool)
    linked[links[:, 0]] = True
    mentions = links[find_mentions(text, lexicon.aliases, links)]
    return fill_in_words(text, find_titles(text, lexicon, rows, mentions, linked))
