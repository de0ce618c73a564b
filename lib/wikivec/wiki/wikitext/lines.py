"""A paragraph that its author has wrapped over several lines."""

import re

from wikivec.wiki.wikitext.marks import END_KEEP, GAP, HOLE, KEEP

_NOT_PROSE = rf"[\s*#:;=|!{{]|----|[{HOLE}{GAP}]++(?![^\s\w\['])"
# A break after a sentence or a colon stays: it parts no words, and many authors mean a new paragraph by it.
_BREAK = re.compile(rf"\n(?<![\n。！？：.!?:={HOLE}]\n)(?<![。！？.!?][」』”\"）) ]\n)(?!{_NOT_PROSE}|\Z)")
_PROSE_LINE = re.compile(rf"(?!{_NOT_PROSE})")
_POEM = re.compile(r"<poem\b[^<>]*+>(?:[^<]++|<(?!/?poem))*+")
_REACH = 100  # characters of markup between a break and the words beside it
_MARKUP_BEFORE = re.compile(rf"(?:\s|\]\]|''|-\}}|>[^<>]*+<|[{END_KEEP}{HOLE}])*+(.?)")  # read backwards
_MARKUP_AFTER = re.compile(
    rf"(?:\[\[(?:[^\[\]|]*+\|)?|'|-\{{(?:zh[\w-]*+:)?|<[^<>]*+>|[{KEEP}{HOLE}{GAP}])*+(.?)"
)
_UNSPACED = re.compile("[\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]{2}|.?[\u3000-\u303f\uff01-\uff60]")


def unwrap(text: str) -> str:
    """A single line break is a space, or nothing between Han characters and beside their punctuation."""
    if "<" in text:
        text = _POEM.sub(lambda poem: poem[0].replace("\n", "\n\n"), text)
    return _BREAK.sub(_join, text)


def _join(found: re.Match[str]) -> str:
    text, at = found.string, found.start()
    start = text.rfind("\n", 0, at) + 1
    if not _PROSE_LINE.match(text, start):
        return "\n"
    before = _MARKUP_BEFORE.match(text[max(at - _REACH, start) : at][::-1].lstrip("'"))
    after = _MARKUP_AFTER.match(text, at + 1, at + _REACH)
    assert before and after  # all of both patterns is optional
    return "" if _UNSPACED.match(before[1] + after[1]) else " "
