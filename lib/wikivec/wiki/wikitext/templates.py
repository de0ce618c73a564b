"""The templates of a page. Boxes known by name go in the first pass, and the rest in the second."""

import re
from collections.abc import Mapping
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from wikivec.wiki.site import Site
from wikivec.wiki.wikitext import blocks, tables
from wikivec.wiki.wikitext.boxes import has_words, reads_as_prose
from wikivec.wiki.wikitext.definitions import Definitions
from wikivec.wiki.wikitext.expansion import Expansion, Library, LimitError
from wikivec.wiki.wikitext.links import Links
from wikivec.wiki.wikitext.marks import ALONE, ASIDE, BLOCK, GAP, HOLE, LINE_BREAK, LOST, LUA, UNSET, unmarked
from wikivec.wiki.wikitext.nesting import outermost
from wikivec.wiki.wikitext.page import (
    CALL_WORK,
    MAX_GROWTH,
    MAX_MARKUP,
    MAX_NAME,
    MAX_OWN_TEXT,
    PAGE_WORK,
    WORK_PER_CHARACTER,
    PageState,
)
from wikivec.wiki.wikitext.rules import TemplateRule, TemplateRules

_NAME = re.compile(rf"\{{\{{\s*+(?:(?i:(?:safe)?subst):)?([^|{{}}]{{0,{MAX_NAME}}}+)")
_PARAMETER = re.compile(r"\{\{\{[^{}|]*+(?:\|([^{}]*+))?\}\}\}")
# An opener with the lines of its box, or up to the one brace that was meant to close it, or with its name.
_UNCLOSED = re.compile(
    r"\{\{++(?:[^\n{]*+(?:\n[ \t]*+[|}][^\n]*+|\n[*<][^\n]*+(?=\n[ \t]*+[|}*<]))++"
    r"|[^\n{}]*+\}|[\w -]{1,60}+\s?(?=\|)\|?)?"
)
_PAGE_RULE = re.compile(r"-\{[AH]\|([^{}]*+)\}-")
_BLOCK_START = re.compile(rf"[ \t{HOLE}]*+(?:\n|\{{\||==|\Z)|[*#:;|]")
_NOTE_ABOVE = re.compile(rf"[\s{HOLE}]*+:")  # an indented line, as in :''Main article: …''
_NOT_WORDS = re.compile(r"\{\{[^{}]*+\}\}|<[^<>]*+>")
_WORD = re.compile(r"[\w。]")
_PLACE = re.compile(f"{ALONE}([0-9]+){ALONE}")
_REACH = 200  # characters on either side in which a word shows that a call stands in a sentence
_REMEMBERED = 1 << 14  # calls


class _Shown(NamedTuple):
    text: str
    work: int
    lost: list[str]
    dropped: list[str]
    fault: str | None


class Templates:
    def __init__(
        self, site: Site, rules: Mapping[str, str], links: Links, definitions: Definitions, today: date | None
    ) -> None:
        self._rules, self._links = TemplateRules(site, rules), links
        self._library = Library(site, self._rules, definitions, today)
        self._rule = lru_cache(maxsize=1 << 16)(self._find_rule)
        self._standing = lru_cache(maxsize=1 << 16)(self._find_standing)
        self._shown: dict[str, _Shown] = {}  # of calls that give the same on any page

    def drop_boxes(self, text: str, page: PageState) -> tuple[str, list[str]]:
        """Drop notices, and take out the calls that have no rule and stand outside any line of prose.

        Those leave their number. Each other call is put on one line, so that sections and tables can be
        cut around it.
        """
        if "{" not in text:
            return text, []
        text = _PARAMETER.sub(lambda found: found[1] or HOLE, text)
        pairs = outermost(text, "{{", "}}")
        parts: list[str] = []
        aside: list[str] = []
        position, opens_line = 0, True
        for (start, end, _), ends_line in zip(pairs, _end_lines(text, pairs), strict=True):
            before, call = text[position:start], text[start:end]
            if last := before.rstrip(" \t" + HOLE):
                opens_line = last[-1] == "\n" or (last.endswith("==") and last.rstrip("=")[-1:] != "\n")
            rule = self._rule(_name(call))
            fills_line = opens_line and ends_line
            if rule and rule.disambiguates:
                page.is_disambiguation = True
            if rule and rule.is_notice:
                page.dropped_templates.append(rule.name)
                # A hole at the start of a line would hide the table, heading or list that follows.
                kept = _page_rules(call) or ("" if fills_line else HOLE)
            elif rule and not rule.render and (fills_line or (opens_line and _has_rows(call))):
                kept = f"{ALONE}{len(aside)}{ALONE}{_page_rules(call)}"
                kept = f"\n{kept}\n" if fills_line else kept
                aside.append(call)
            elif rule and rule.ends_table:
                kept = rule.fill({})
            else:
                kept = call.replace("\n", LINE_BREAK)
            parts += before, kept
            position = end
        parts.append(text[position:])
        return "".join(parts), aside

    def attach(self, text: str, aside: list[str], page: PageState) -> str:
        """Put the calls that `drop_boxes` took out after the text, less those whose place has gone since."""
        if not aside:
            return text
        placed = set(map(int, _PLACE.findall(text)))
        for number, call in enumerate(aside):
            if number not in placed:
                self._note_dropped(call, page)
                aside[number] = ""
        return ASIDE.join([text, *aside])

    def _note_dropped(self, call: str, page: PageState) -> None:
        if name := self._rules.look_up(_name(call)).name:
            page.dropped_templates.append(name)

    def restore(self, draft: str, page: PageState) -> str:
        """Put back each call that may give prose, and drop the tables that the others open or close."""
        text, *aside = draft.split(ASIDE)

        def place(found: re.Match[str]) -> str:
            call = aside[int(found[1])]
            standing = self._standing(self._rules.look_up(_name(call)).name)
            if standing == ALONE:
                return ASIDE + call.replace("\n", LINE_BREAK)
            self._note_dropped(call, page)
            if standing == GAP:
                before = text[max(found.start() - _REACH, 0) : found.start()]
                return GAP if before.rstrip().endswith((":", "：")) else BLOCK
            # A table that a template opens for no rows only lays out columns of text.
            return (
                BLOCK if standing == tables.OPENS and not tables.row_follows(text, found.end()) else standing
            )

        if not aside:
            return text
        placed = _PLACE.sub(place, text)
        return tables.drop_tables(placed, page) if "{|" in placed or "<table" in placed else placed

    def _find_standing(self, name: str) -> str:
        """What a template leaves on a line of its own: `BLOCK`, `GAP`, a table's edge, or `ALONE` for prose.

        Most are boxes, and two trials of the definition spare expanding each of their calls.
        """
        template = self._library.template(name)
        if template.rule.render:  # by way of a redirect
            return ALONE
        if not template.body:
            return GAP if template.body is None and not template.rule.is_notice else BLOCK
        try:
            texts = Expansion(self._library, "", str, CALL_WORK, MAX_MARKUP).probe(template)
        except LimitError:
            return BLOCK
        if edge := tables.open_edge(texts[0]):
            return edge
        # One that gives nothing at all waits for particular values.
        if not texts[0].strip() or any(has_words(self._to_prose(tables.drop_rows("\n" + t))) for t in texts):
            return ALONE
        return GAP if LUA in texts[0] or LOST in texts[0] else BLOCK

    def _find_rule(self, name: str) -> TemplateRule | None:
        """None for a parser function."""
        head, colon, _ = name.partition(":")
        return None if self._library.function(head.strip(), bool(colon)) else self._rules.look_up(name)

    def expand(self, text: str, page: PageState) -> str:
        """The page with no template left."""
        if "{" not in text:
            return text.replace(LINE_BREAK, "\n")
        parts: list[str] = []
        position, work_left = 0, PAGE_WORK + WORK_PER_CHARACTER * len(text)
        for start, end, _ in outermost(text, "{{", "}}"):
            start -= text[start - 1] == ASIDE
            call = text[start:end]
            if work_left < 0:
                shown = self._refused(call, "templates take too much work", 0)
            else:
                shown = self._shown.get(call) or self._show(call, page)
            work_left -= shown.work
            if shown.lost:
                is_hole = _WORD.search(shown.text) or _is_in_sentence(text, start, end)
                (page.holes if is_hole else page.dropped_templates).extend(shown.lost)
            if shown.fault:
                page.faults.add(shown.fault)
            page.dropped_templates += shown.dropped
            parts += text[position:start], shown.text or HOLE
            position = end
        parts.append(text[position:])
        text, unclosed = _UNCLOSED.subn(HOLE, "".join(parts).replace(LINE_BREAK, "\n").replace(ASIDE, ""))
        if unclosed:
            page.faults.add("unclosed template")
        return text

    def _show(self, call: str, page: PageState) -> _Shown:
        work, grown = CALL_WORK + WORK_PER_CHARACTER * len(call), MAX_GROWTH * len(call)
        to_prose = self._to_paragraph if call[0] == ASIDE else self._to_prose
        state = Expansion(self._library, unmarked(page.title), to_prose, work, grown + MAX_MARKUP)
        try:
            text = self._without_blocks(state.run(call.lstrip(ASIDE).replace(LINE_BREAK, "\n")))
            if len(text) > grown + MAX_OWN_TEXT:
                raise LimitError("template text too long")
            if state.lost or state.dropped:
                text += _page_rules(call)
            shown = _Shown(text, work - state.work_left, state.lost, state.dropped, None)
        except LimitError as limit:
            shown = self._refused(call, str(limit), work - state.work_left)
        if not state.used_title and len(call) <= MAX_NAME:
            if len(self._shown) == _REMEMBERED:
                self._shown.clear()
            self._shown[call] = shown
        return shown

    def _refused(self, call: str, fault: str, work: int) -> _Shown:
        return _Shown("", work, [self._rules.look_up(_name(call)).name], [], fault)

    def _to_prose(self, text: str) -> str:
        """What a definition has given, less what is not prose."""
        text = blocks.strip_switches(self._without_blocks(text), PageState(""))
        return "" if _NOTE_ABOVE.match(text) else text.strip("\n")

    def _to_paragraph(self, text: str) -> str:
        """The same, for a call that stands outside any line of prose."""
        text = tables.drop_rows("\n" + self._to_prose(text))[1:]
        return text if reads_as_prose(text) else ""

    def _without_blocks(self, text: str) -> str:
        if "{|" in text or "<table" in text:
            text = tables.drop_rows(tables.drop_tables(f"\n{text}\n", PageState("")))
        if "[[" in text and ":" in text:
            text = self._links.strip_foreign(text, PageState(""))
        return text.replace(UNSET, HOLE)


def _name(call: str) -> str:
    found = _NAME.search(call)
    assert found  # all but the braces is optional
    return found[1]


def _has_rows(call: str) -> bool:
    """Whether its arguments stand on lines of their own, as a box's do."""
    return "\n|" in call or "\n |" in call


def _end_lines(text: str, pairs: list[tuple[int, int, int]]) -> list[bool]:
    """For each call, whether only other calls follow it on its line."""
    ends: list[bool] = []
    following = -1
    for start, end, _ in reversed(pairs):
        adjoins = 0 <= following - end < 4 and not text[end:following].strip(" \t" + HOLE)
        ends.append(ends[-1] if adjoins else _BLOCK_START.match(text, end) is not None)
        following = start
    return ends[::-1]


def _is_in_sentence(text: str, start: int, end: int) -> bool:
    before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
    return bool(_WORD.search(_NOT_WORDS.sub("", before.rpartition("\n")[2] + after.partition("\n")[0])))


def _page_rules(call: str) -> str:
    """A page rule holds even if an infobox declares it."""
    return "".join(f"-{{H|{rule}}}-" for rule in _PAGE_RULE.findall(call)) if "-{" in call else ""
