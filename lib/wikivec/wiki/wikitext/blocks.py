"""The shape of a page: sections, lists and lines."""

import re
from functools import lru_cache

from wikivec.wiki.wikitext.knowledge import knowledge, name_key
from wikivec.wiki.wikitext.marks import HEADING, HOLE, KEEP, KEPT, hide_markup
from wikivec.wiki.wikitext.page import MAX_NAME, PageState

# Every pattern starts at a newline, which the regex engine finds far faster than `^`.
_HEADING = re.compile(rf"\n(={{1,6}}+)([^\n]*=)[ \t{HOLE}]*+(?=\n)")
_TAG = re.compile(r"</?[a-zA-Z]{1,10}(?:[ /][^<>]*+)?>")
_HEADING_NOISE = re.compile(rf"-\{{|\}}-|['\[\]:：{HOLE}]")
_LIST_ITEM = re.compile(r"\n[*#][^\n]*+")
_LINE_MARKUP = re.compile(
    rf"\n(?=[^\w\n\[])[ \t{HOLE}]*+(?:(?:{HOLE}*+[*#:;][ \t]*+)++|-{{4,}}+|(?:[|!]|\{{\|)[^\n]*+)"
)
_TERM = re.compile(rf"\n;((?:[^\n:\[{KEEP}]++|\[\[[^\n\[\]]*+\]\]|{KEPT.pattern})*+):")
_WORD = re.compile(r"\w")
_QUOTES = re.compile("(''+)")
_SWITCH = re.compile(r"__(?:[A-Z][A-Z_]{1,28}[A-Z]|(?i:notoc|toc|noeditsection)|[\u3040-\u9fff]{2,12})__")


def drop_sections(text: str, family: str) -> str:
    """Drop references, external links and the like, with their subsections."""
    parts = _HEADING.split(text)
    kept = [parts[0]]
    dropped_level = 0
    for marks, rest, body in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if 0 < dropped_level < len(marks):
            continue
        heading = (_TAG.sub("", rest) if "<" in rest else rest).strip("= ")
        is_dropped, is_doubtful = _judge(heading[:MAX_NAME], family)
        # A level-one heading is a slip, not the parent of all that follows.
        dropped_level = max(len(marks), 2) if is_dropped else 0
        if not is_dropped:
            kept += f"\n{marks} {heading} {marks}", _LIST_ITEM.sub("", body) if is_doubtful else body
    return "".join(kept) + "\n"


@lru_cache(maxsize=1 << 14)
def _judge(heading: str, family: str) -> tuple[bool, bool]:
    patterns = knowledge(family).patterns
    key = name_key(_HEADING_NOISE.sub("", heading))
    return bool(patterns["dropped_sections"].fullmatch(key)), bool(
        patterns["doubtful_sections"].fullmatch(key)
    )


def strip_switches(text: str, page: PageState) -> str:
    """Drop switches such as `__NOTOC__`."""
    if "_" in text and (switches := _SWITCH.findall(text)):
        page.is_disambiguation |= "__DISAMBIG__" in switches
        return _SWITCH.sub("", text)
    return text


def strip_emphasis(text: str) -> str:
    """Drop the quotes of bold and italic text."""
    parts: list[str] = []
    position = 0
    while (bold := text.find("'''", position)) >= 0:
        start = max(text.rfind("\n", position, bold), position)
        end = len(text) if (end := text.find("\n", bold)) < 0 else end
        parts += text[position:start].replace("''", ""), _strip_quotes(text[start:end])
        position = end
    return "".join(parts) + text[position:].replace("''", "")


def _strip_quotes(line: str) -> str:
    """As MediaWiki does it, since some quotes are apostrophes: ''Gazette'''s, l'''amour'' and ''''bold'''."""
    pieces = _QUOTES.split(line)
    texts, runs = pieces[::2], list(map(len, pieces[1::2]))
    apostrophes = [at for at, run in enumerate(runs) if run == 4]
    bold = [at for at, run in enumerate(runs) if run == 3]
    if bold and sum(run > 2 for run in runs) % 2 and sum(run == 2 or run > 4 for run in runs) % 2:
        # Best after a word of one letter, and worst after a space.
        apostrophes.append(min(bold, key=lambda at: (texts[at][-1:] == " ", texts[at][-2:-1] != " ")))
    for at in apostrophes:
        texts[at] += hide_markup("'")
    return "".join(texts)


def strip_line_markup(text: str) -> str:
    """Leave list items and headings as lines of text. A heading with nothing under it goes."""
    parts = _HEADING.split(_LINE_MARKUP.sub("\n", _TERM.sub("\n;\\1\n", text)))
    kept: list[str] = []
    filled_level = 0  # of the heading kept last, reading from the end
    for at in range(len(parts) - 3, 0, -3):
        marks, rest, body = parts[at : at + 3]
        if len(marks) < filled_level or _WORD.search(body):
            kept += body, "\n" + HEADING * len(marks) + rest.rstrip("=")
            filled_level = len(marks)
    return parts[0] + "".join(reversed(kept))
