"""What a name's spelling, its place in a text and its page say about it."""

from typing import Any

import numpy as np

from wikivec.compiling import compiled, compiled_no_alloc
from wikivec.linking import scoring, word_classes
from wikivec.linking import weights as f
from wikivec.linking.anchors import ANCHOR_ONLY, NAMESAKE
from wikivec.linking.matching import is_unspaced
from wikivec.text.alphabet import BLANK, CAPITAL, DIGIT, KIND, LETTER, MARK, UNSPACED
from wikivec.text.cuts import HARD, JOINED, SOFT, TextBatch
from wikivec.text.lexicon import HashSet, hash_span
from wikivec.text.names import has_capital, is_quoted
from wikivec.text.spans import Offsets, find
from wikivec.vectors.numeric.arrays import Matrix

START, END, NAME, TEXT, ROW = range(5)  # the columns of a table of spans
_LETTERS_IN_A_CHARACTER = 3  # of an unspaced script
_LONGEST_WORD = 30  # characters
_MORE_A_NAME = 0.5
_DOT, _COMMA = ord("·"), ord(",")


@compiled
def describe(
    text: TextBatch, found: Offsets, names: np.ndarray, function_words: HashSet
) -> tuple[Offsets, Matrix]:
    """The spans that may be mentions at all, as yet with no page, and a row of features for each."""
    spans, features = np.empty((len(found), 5), np.int64), np.zeros((len(found), f.COUNT), np.float32)
    count, number, reach, is_cased = 0, -1, 0, False
    for span in range(len(found)):
        start, end, name = found[span, 0], found[span, 1], names[found[span, 2]]
        if name["candidates"] and _is_eligible(text, function_words, start, end, name):
            while start >= text.offsets[number + 1]:
                number += 1
                is_cased = has_capital(text, text.offsets[number], text.offsets[number + 1])
            spans[count, START], spans[count, END], spans[count, NAME] = start, end, found[span, 2]
            spans[count, TEXT], spans[count, ROW], row = number, -1, features[count]
            row[f.BIAS], row[f.POSITION] = 1, np.log1p((start - text.offsets[number]) / scoring.LEAD)
            _describe_name(text, start, end, name, row)
            _describe_edges(text, start, end, row)
            if not row[f.UNSPACED]:
                _describe_capitals(text, function_words, start, end, name, is_cased, row)
            if row[f.START_IN_WORD] + row[f.END_IN_WORD] == 0:  # a longer name that is whole words
                shorter = count - 1
                while shorter >= 0 and spans[shorter, START] == start:
                    features[shorter, f.COVERED], shorter = 1, shorter - 1
            row[f.COVERED] = end <= reach
            reach = max(reach, end if row[f.START_IN_WORD] + row[f.END_IN_WORD] == 0 else 0)
            count += 1
    return spans[:count], features[:count]


@compiled_no_alloc
def _is_eligible(text: TextBatch, function_words: HashSet, start: int, end: int, name: Any) -> bool:
    """小, 的 and 21 have pages, and a text seldom means those. Only editors' links can show otherwise."""
    if name["links"] >= max(scoring.SLIGHT_LINKED * name["chances"], scoring.SLIGHT_LINKS) or is_quoted(
        text, start, end
    ):
        return True
    is_number = True
    for at in range(start, end):
        is_number &= text.kinds[at] & KIND == DIGIT
    return end - start > 1 and not is_number and find(function_words, hash_span(text.folded, start, end)) < 0


@compiled_no_alloc
def _describe_name(text: TextBatch, start: int, end: int, name: Any, row: Matrix) -> None:
    characters = letters = digits = pieces = 0
    for at in range(start, end):
        if text.kinds[at] & KIND >= LETTER:
            characters += 1
            letters += _LETTERS_IN_A_CHARACTER if is_unspaced(text.kinds[at]) else 1
            digits += int(text.kinds[at] & KIND == DIGIT)
            pieces += int(at == start or (text.cuts[at] == HARD and text.folded[at - 1] != BLANK))
    word_class, unspaced = name["word_class"], letters > characters
    row[f.UNSPACED], row[f.LENGTH], row[f.ONE_CHARACTER] = unspaced, np.log(max(letters, 1)), characters == 1
    row[f.SHORT] = unspaced and characters <= 2 and word_class == word_classes.UNLISTED
    row[f.LONG] = unspaced and characters > 2 and word_class == word_classes.UNLISTED
    row[f.IN_PIECES] = (
        text.kinds[start] & UNSPACED != 0
        and characters <= 3
        and pieces > 1
        and word_class == word_classes.UNLISTED
    )
    row[f.PROPER], row[f.UNCLEAR] = word_class == word_classes.PROPER, word_class == word_classes.UNCLEAR
    row[f.NOUN], row[f.NOT_A_NOUN] = word_class == word_classes.NOUN, word_class == word_classes.OTHER
    row[f.FAMILIARITY], row[f.USAGE], row[f.BURSTINESS] = (
        name["familiarity"],
        name["usage"],
        name["burstiness"],
    )
    row[f.FREQUENCY], row[f.QUOTED] = name["frequency"] - scoring.USUAL_FREQUENCY, is_quoted(text, start, end)
    row[f.DATE] = (name["is_date"] or digits == characters) and not row[f.QUOTED]
    row[f.ANY_CAPITAL] = has_capital(text, start, end)
    expected = scoring.expected_link_rate(row[f.FREQUENCY], row[f.LENGTH], row[f.ANY_CAPITAL])
    rate = scoring.link_rate(name["links"], name["chances"], expected)
    row[f.LINKED], row[f.NOT_LINKED], row[f.LINK_LIFT] = (
        np.log(rate),
        np.log1p(-rate),
        np.log(rate / expected),
    )


@compiled_no_alloc
def _describe_edges(text: TextBatch, start: int, end: int, row: Matrix) -> None:
    """How the name lies among the segmenter's words. A SOFT cut is inside a word that it only guessed."""
    if row[f.UNSPACED]:
        row[f.START_IN_GUESS], row[f.END_IN_GUESS] = (
            start > 0 and text.cuts[start] == SOFT,
            text.cuts[end] == SOFT,
        )
        row[f.START_IN_WORD], row[f.END_IN_WORD] = (
            start > 0 and text.cuts[start] == JOINED,
            text.cuts[end] == JOINED,
        )
        row[f.BESIDE_DOT] = text.folded[end] == _DOT or text.folded[start - 1] == _DOT
    else:  # "France's" names France, and "France.com" does not
        row[f.START_IN_WORD] = start > 0 and text.cuts[start] == SOFT and text.folded[start - 1] != ord("'")
        row[f.END_IN_WORD] = text.cuts[end] == SOFT and text.folded[end] != ord("'")


@compiled_no_alloc
def _describe_capitals(
    text: TextBatch, function_words: HashSet, start: int, end: int, name: Any, is_cased: bool, row: Matrix
) -> None:
    """In a text with no capitals at all, the wiki's own use of them has to tell."""
    row[f.CAPITALS] = name["capitals"]
    row[f.LOWER_CASE] = is_cased and not row[f.ANY_CAPITAL] and name["capitals"] != 0
    if not row[f.ANY_CAPITAL]:
        return
    before = start - 1 if start > 1 and text.codes[start - 1] == BLANK else start
    word, is_one_word = before, True
    while word > max(0, before - _LONGEST_WORD) and text.kinds[word - 1] & KIND >= MARK:
        word -= 1
    for at in range(start, end):
        is_one_word &= text.folded[at] != BLANK
    follows_capital = word < before < start and text.kinds[word] & CAPITAL != 0
    follows_capital = follows_capital and find(function_words, hash_span(text.folded, word, before)) < 0
    row[f.AFTER_CAPITAL] = (
        follows_capital and is_one_word
    )  # "West Germany", but not "President Abraham Lincoln"
    row[f.BEFORE_CAPITAL] = (
        text.codes[end] == BLANK and text.kinds[end + 1] & CAPITAL != 0 and not _shouts(text, end + 1)
    )
    row[f.MID_SENTENCE] = (word < before or text.folded[before - 1] == _COMMA) and not _shouts(text, start)


@compiled_no_alloc
def _shouts(text: TextBatch, at: int) -> bool:
    """Whether a word goes on in capitals, as in a headline, where they show nothing."""
    return text.kinds[at + 1] & CAPITAL != 0


@compiled_no_alloc
def describe_page(chosen: Any, pages: np.ndarray, usual: Any, row: Matrix) -> None:
    """Add what follows from the `chosen` candidate. The `usual` one has the highest prior."""
    page, is_name = pages[chosen["row"]], pages[chosen["row"]]["is_name"]
    if row[f.SHORT] + row[f.NOUN] + row[f.NOT_A_NOUN] == 0 and (row[f.USAGE] == 0 or row[f.LONG]):
        row[f.USAGE] = is_name  # it is no ordinary word, and too rare for its own vector to say much
    row[f.IS_NAME], row[f.MISFIT] = (
        is_name,
        row[f.MISFIT] * page["trust"] * max(scoring.LEAST_FIT - row[f.FIT], 0),
    )
    if pages[usual["row"]]["is_name"] < min(0, is_name - _MORE_A_NAME):
        row[f.OVERRULES] = np.exp(row[f.CHOICE])
    row[f.QUOTED_NAME] = row[f.QUOTED] * (1 if page["is_work"] else max(is_name, 0) / 2)
    row[f.UNQUOTED_WORK] = page["is_work"] and not row[f.QUOTED]
    row[f.ANCHOR_ONLY], row[f.NAMESAKE_ONLY] = chosen["titled"] == ANCHOR_ONLY, chosen["titled"] == NAMESAKE
    row[f.DATE] = row[f.DATE] or page["is_date"]
