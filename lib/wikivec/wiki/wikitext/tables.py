"""Tables, in wikitext or in HTML. A template may hold either edge, so the second pass drops what is left."""

import re

from wikivec.wiki.wikitext.marks import ALONE, BLOCK, GAP, HOLE
from wikivec.wiki.wikitext.page import PageState

OPENS, CLOSES = "\n{|\n", "\n|}\n"

# A heading that no row follows shows that a table has ended, whatever closed it.
_EDGE = re.compile(rf"\n(?:[ \t:{HOLE}]*+(?:(\{{\|)|(\|\}})(?!\}}))|(?===(?![^\n]*+\s++[|!])))")
_HTML_EDGE = re.compile(r"<(?ai:(table)(?:\s[^<>]*+)?|(/table)\s*+)>")
_ROW = r"(?:[|!]|</?(?ai:t(?:able|[rdh]))\b)"
_ROW_FOLLOWS = re.compile(rf"\s*+{_ROW}")
# A cell may take several lines, but not a blank one, nor one where a template may have closed the table.
_ROWS = re.compile(
    rf"\n(?=[ \t{HOLE}|!<:{{])[ \t{HOLE}]*+(?:\|\}}|(?:{_ROW}|:*+\{{\|)[^\n]*+"
    rf"(?:(?:\n(?![ \t]*+{_ROW}|[={HOLE}{GAP}]|:*+\{{\|)[^\n]++)*+(?=\n[ \t]*+{_ROW}))?)"
)


def drop_tables(text: str, page: PageState) -> str:
    """Drop the tables that have both edges, and that no template still to be looked up may close."""
    if "{" in text:
        text = _drop_between(text, _EDGE, page)
    return _drop_between(text, _HTML_EDGE, page) if "<" in text else text


def _drop_between(text: str, edges: re.Pattern[str], page: PageState) -> str:
    spans: list[tuple[int, int]] = []
    unclosed: list[int] = []
    for edge in edges.finditer(text):
        if edge[1]:
            unclosed.append(edge.start())
        elif not edge[2]:
            unclosed.clear()
        elif unclosed:
            start = unclosed.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, edge.end()))
    if unclosed and text.find(ALONE, unclosed[0]) < 0:
        page.faults.add("unclosed table")
    parts: list[str] = []
    position = 0
    for start, end in spans:
        if text.find(ALONE, start, end) < 0:
            parts += text[position:start], f"\n{BLOCK}\n"
            position = end
    return "".join(parts) + text[position:]


def drop_rows(text: str) -> str:
    """Drop the rows of tables that lack an edge."""
    return _ROWS.sub(f"\n{BLOCK}", text.replace("<table", "\n<table") if "<" in text else text)


def row_follows(text: str, at: int) -> bool:
    return _ROW_FOLLOWS.match(text, at) is not None


def open_edge(text: str) -> str:
    """`OPENS` if a template's text leaves a table open, `CLOSES` if it closes one, or else nothing."""
    edges = [*_EDGE.findall("\n" + text), *_HTML_EDGE.findall(text)]
    depth = sum(bool(opens) - bool(closes) for opens, closes in edges)
    return OPENS if depth > 0 else CLOSES if depth < 0 else ""
