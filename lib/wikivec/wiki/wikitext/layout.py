"""The last pass: tidy white space, and say where each link has ended up."""

import re
from itertools import accumulate, chain, compress

from wikivec.wiki.wikitext.marks import EDGE, LITERAL, reveal_markup

_BARE_PUNCTUATION = re.compile(rf"\n[^\w\n{EDGE}{LITERAL}]{{1,7}}+(?=\n)")
_SPACES = re.compile("  +")
_REPLACED = dict.fromkeys("\t\xa0\u2009\u202f\u3000", " ") | dict.fromkeys("\xad\u200b\u200e\u200f\ufeff", "")


def lay_out(text: str, targets: list[str]) -> tuple[str, list[int], list[str]]:
    """The finished text, the edges of its links and their targets, from text with `EDGE` around each link."""
    for character, replacement in _REPLACED.items():
        if character in text:
            text = text.replace(character, replacement)
    pieces = _tidy(reveal_markup(_BARE_PUNCTUATION.sub("", text))).split(EDGE)
    labels = pieces[1::2]
    if not all(labels) or labels != list(map(str.strip, labels)):
        return lay_out(*_trim_links(pieces, targets))
    edges = list(accumulate(map(len, pieces[:-1])))
    if not all(targets):  # links to a section of this page
        edges = list(compress(edges, chain.from_iterable(zip(targets, targets, strict=True))))
        targets = list(filter(None, targets))
    return "".join(pieces), edges, targets


def _tidy(text: str) -> str:
    """One line to a paragraph, and one space between words."""
    return "\n".join(filter(None, map(str.strip, _SPACES.sub(" ", text).split("\n"))))


def _trim_links(pieces: list[str], targets: list[str]) -> tuple[str, list[str]]:
    """Move white space out of links, and unmark those with no text."""
    kept = []
    for at, target in zip(range(1, len(pieces), 2), targets, strict=True):
        if words := pieces[at].strip():
            pieces[at] = pieces[at].replace(words, EDGE + words + EDGE, 1)
            kept.append(target)
    return "".join(pieces), kept
