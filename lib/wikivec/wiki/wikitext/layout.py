"""The last pass: tidy white space, and say where each link has ended up."""

import re
from itertools import compress

import numpy as np

from wikivec.text.script import code_points
from wikivec.wiki.wikitext.marks import EDGE, LITERAL, reveal_markup

Link = tuple[int, int, str]

_BARE_PUNCTUATION = re.compile(rf"\n[^\w\n{EDGE}{LITERAL}]{{1,7}}+(?=\n)")
_SPACES = re.compile("  +")
_REPLACED = dict.fromkeys("\t\xa0\u2009\u202f\u3000", " ") | dict.fromkeys("\xad\u200b\u200e\u200f\ufeff", "")
_IS_BLANK = np.array([chr(code).isspace() or chr(code) == EDGE for code in range(0x3002)])  # none lies above
_INWARDS = np.array([1, -1])  # from the two edges of a link to its first and last characters


def lay_out(text: str, targets: list[str]) -> tuple[str, list[Link]]:
    """The finished text, from one with `EDGE` around the text of each target's link."""
    for character, replacement in _REPLACED.items():
        if character in text:
            text = text.replace(character, replacement)
    text = _tidy(reveal_markup(_BARE_PUNCTUATION.sub("", text)))
    if not targets:
        return text, []
    codes = code_points(text)
    edges = np.flatnonzero(codes == ord(EDGE)).reshape(-1, 2)
    if _IS_BLANK.take(codes[edges + _INWARDS], mode="clip").any():
        return lay_out(*_trim_links(text, targets))
    starts, ends = (edges - np.arange(edges.size).reshape(-1, 2)).T.tolist()
    return text.replace(EDGE, ""), list(compress(zip(starts, ends, targets, strict=True), targets))


def _tidy(text: str) -> str:
    """One line to a paragraph, and one space between words."""
    return "\n".join(filter(None, map(str.strip, _SPACES.sub(" ", text).split("\n"))))


def _trim_links(text: str, targets: list[str]) -> tuple[str, list[str]]:
    """Move white space out of links, and unmark those with no text."""
    pieces = text.split(EDGE)
    kept = []
    for at, target in zip(range(1, len(pieces), 2), targets, strict=True):
        if words := pieces[at].strip():
            pieces[at] = pieces[at].replace(words, EDGE + words + EDGE, 1)
            kept.append(target)
    return "".join(pieces), kept
