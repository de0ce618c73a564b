"""Page rules and script conversion, applied to all but the text that is marked to stay."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wikivec.script.characters import code_points
from wikivec.script.chinese import convert
from wikivec.wiki.wikitext.marks import END_KEEP, KEEP, KEPT, RULE, RULE_MARK, without

_SKIPPED = re.compile(f"(?:{RULE_MARK.pattern}\n?)+|{KEPT.pattern}")
_BUCKETS, _FACTOR = 1 << 18, 5003
_START = 3  # characters by which words are looked for
_WHOLE, _GOES_ON = 1, 2


@dataclass(frozen=True, slots=True)
class WordStarts:
    """How some words begin. A regex of each page's words would take longer to compile than this to use."""

    lengths: dict[str, list[int]]  # of the words that have each start
    starts: NDArray[np.int64]  # the hash of each
    partial: NDArray[np.int64]  # and of the first two characters of each that has three

    @classmethod
    def of(cls, words: Iterable[str]) -> Self:
        found: dict[str, set[int]] = {}
        for word in filter(None, words):
            found.setdefault(word[:_START], set()).add(len(word))
        return cls(
            {start: list(lengths) for start, lengths in found.items()},
            _hashes(found),
            _hashes({start[:2] for start in found if len(start) == _START}),
        )


def _hashes(texts: Iterable[str]) -> NDArray[np.int64]:
    return np.array([reduce(_extended, map(ord, text), 0) for text in texts], np.int64)


def _extended(hashes: Any, codes: Any) -> Any:
    return (hashes * _FACTOR + codes) & _BUCKETS - 1


@dataclass(frozen=True, slots=True)
class PageRule:
    """Words to replace, from where the rule stands to the end of the page or its removal."""

    replacements: dict[str, str]
    removes: bool = False
    starts: WordStarts | None = None  # of a conversion group, which many pages share


def apply_page_rules(text: str, rules: list[PageRule]) -> str:
    """Replace the longest word in force at each place, as MediaWiki does, and mark the result to stay."""
    own = WordStarts.of(
        [RULE, KEEP, *(word for rule in rules if not rule.starts for word in rule.replacements)]
    )
    starts = [own, *(rule.starts for rule in rules if rule.starts)]
    in_force: list[Mapping[str, str | None]] = []  # the latest first; None for a word whose rule is removed
    own_rules: dict[str, str | None] = {}
    parts: list[str] = []
    position = skipped_to = 0
    for at in _candidates(text, starts):
        if at < skipped_to:
            continue
        if text[at] in (RULE, KEEP) and (skipped := _SKIPPED.match(text, at)):
            skipped_to = skipped.end()
            for rule in (rules[int(number)] for number in RULE_MARK.findall(skipped[0])):
                if rule.starts:  # a group is too large to copy for each page
                    in_force.insert(0, rule.replacements)
                    continue
                if not in_force or in_force[0] is not own_rules:
                    in_force.insert(0, own_rules := {})
                own_rules.update(dict.fromkeys(rule.replacements) if rule.removes else rule.replacements)
        elif found := _longest(text, at, starts, in_force):
            parts += text[position:at], KEEP, found[1], END_KEEP
            position = skipped_to = at + found[0]
    parts.append(text[position:])
    return RULE_MARK.sub("", "".join(parts))


def _longest(
    text: str, at: int, starts: list[WordStarts], in_force: list[Mapping[str, str | None]]
) -> tuple[int, str] | None:
    """The length and the replacement of the longest word at a place."""
    start, lengths = text[at : at + _START], [2, 1]
    for words in starts:
        if start in words.lengths:
            lengths += words.lengths[start]
    for length in sorted(lengths, reverse=True):
        word = text[at : at + length]
        for replacements in in_force:
            if word in replacements:
                if replacement := replacements[word]:
                    return len(word), replacement
                break
    return None


def _candidates(text: str, starts: list[WordStarts]) -> list[int]:
    """Places where one of the words may start, by hashes of one, two and three characters."""
    codes = code_points(text + "  ")
    table = np.zeros(_BUCKETS, np.uint8)
    for words in starts:
        table[words.starts] |= _WHOLE
        table[words.partial] |= _GOES_ON
    singles, pairs = table.take(codes[:-2] & _BUCKETS - 1), _extended(codes[:-2], codes[1:-1])
    flags = table.take(pairs) | singles & _WHOLE
    places = np.flatnonzero(flags)
    is_start = (flags[places] | table[_extended(pairs[places], codes[places + 2])]) & _WHOLE
    return places[is_start > 0].tolist()


def convert_script(text: str, script: str) -> str:
    """Convert the text, then put back what was to stay."""
    converted = convert(text, script)
    if KEEP not in text:
        return without(converted, END_KEEP)
    parts: list[str] = []
    position = 0
    for kept in KEPT.finditer(text):
        parts += converted[position : kept.start()], kept[0]
        position = kept.end()
    parts.append(converted[position:])
    return without("".join(parts), KEEP + END_KEEP)
