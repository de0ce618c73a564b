"""Where a template's words cannot be had: the clause that needs them goes, and so does their lead-in."""

import re
from functools import partial

from wikivec.script.chinese import fold
from wikivec.wiki.wikitext.knowledge import Knowledge
from wikivec.wiki.wikitext.marks import BLOCK, GAP, HOLE, KEPT, RULE_MARK, without

_REACH = 60  # characters on either side of a gap that show whether it breaks its clause
_LINE = re.compile(rf"\n(?!=)([*#:; ]*+)([^\n{GAP}]*+{GAP}[^\n]*+)")
_ASIDE = r"（[^（）\n]*+）|\([^()\n]*+\)|「[^「」\n]*+」|“[^“”\n]*+”"
_ASIDES = re.compile(_ASIDE)
_ENCLOSED = re.compile(rf"(?:[《〈「『“]|\[\[(?:{GAP}\|)?){GAP}(?:[》〉」』”]|\]\])")
_END = rf"[，；。！？]|[,;] |(?<![A-Z])[.!?]{HOLE}*+(?: ++(?![a-z])|$)"
_CLAUSE = re.compile(
    rf"((?:\[\[[^\[\]]*+\]\]|{KEPT.pattern}|{_ASIDE}|《[^《》]*+》|(?!{_END}).)*+)({_END}|$)"
)
_SHOWN = re.compile(r"\[\[(?:[^\[\]|]*+\|)?|\]\]")
# An item of a list within a sentence goes with its conjunction.
_LATER_ITEM = re.compile(rf"、{GAP}(?=[等和或及]|以及)|(?:以?及|[和或]){GAP}(?=$|[等的])")
_AFTER_FIRST_ITEM = re.compile("、|以?及|[和或]")
_LOST_VALUE = re.compile(rf"[：:] ?{GAP}[ 。.{HOLE}]*+$")  # after the name of a list's item
_NAME_FOLLOWS = re.compile(r"[\[《「“A-Za-z0-9]")  # so the template was a flag or an icon
# The lines with no words after a line that ends in a colon, unless a list follows them.
_AFTER_COLON = re.compile(
    rf"\n(?:(?<=[^\n:*][：:]\n)|(?<=[^\n:*][：:][ {HOLE}]\n))"
    rf"(?:[ :]*+(?:[{HOLE}{GAP}][ {HOLE}{GAP}。.，,]*+)?\n)++(?![*#:;])"
)
# The subject of the first sentence stays, with its brackets, if what it is said to be goes.
_SUBJECT = re.compile(rf"([\s{HOLE}]*+(?:{_ASIDE}|[^\n，；。是{GAP}])++)(是[^\n，；。（]*+)(?=[，；。])")
_LAST_CLAUSE = re.compile(r"[^\n，；。！？]*+\Z")
_NUMBER = re.compile(r"\d")


def mend_gaps(text: str, known: Knowledge) -> str:
    """Leave no gap, but a hole wherever the clause stands without it."""
    if HOLE in text or GAP in text:
        text = _end_lead_ins(text, known)
    if GAP not in text:
        return text
    text = _ENCLOSED.sub(GAP, text)
    if (lead := _SUBJECT.match(text)) and _mend_clause(lead[2], known) is None:
        text = lead[1] + text[lead.end() :]
    text = _LINE.sub(partial(_mend_line, known), text)
    return text.replace(GAP, HOLE)


def _end_lead_ins(text: str, known: Knowledge) -> str:
    """A lead-in to something that was dropped gets a gap, or a full stop if it states a figure of its own."""
    parts: list[str] = []
    position = 0
    for blank in _AFTER_COLON.finditer(text):
        is_lost = GAP in blank[0]
        if is_lost or BLOCK in blank[0]:
            before = text[position : blank.start()].rstrip(" " + HOLE)
            clause = _visible(_LAST_CLAUSE.findall(before[-_REACH:-1])[0])
            stop = known.words["stop"]
            if known.patterns["lead_ins"].search(clause) or (is_lost and not _NUMBER.search(clause)):
                parts += before, GAP, stop
            else:
                parts.append(before[:-1] + stop if is_lost else before)
            position = blank.start()
    return "".join(parts) + text[position:]


def _mend_line(known: Knowledge, line: re.Match[str]) -> str:
    def mend_aside(aside: re.Match[str]) -> str:
        text = aside[0]
        return text[0] + _mend(text[1:-1], known, is_aside=True) + text[-1] if GAP in text else text

    text = _LOST_VALUE.sub("", line[2]) if "[[" in line[2] and line[1].strip() else line[2]
    return "\n" + line[1] + _mend(_ASIDES.sub(mend_aside, text), known, is_aside=False)


def _mend(text: str, known: Knowledge, is_aside: bool) -> str:
    done: list[str] = []
    sentence: list[tuple[str, str]] = []  # the clauses that stay, each with its punctuation
    is_broken = False
    # Chinese and Japanese clauses stand without those before them.
    takes_the_rest = bool(known.words["space"]) and not is_aside
    for clause, end in _CLAUSE.findall(text):
        mended = None if is_broken and takes_the_rest else _mend_clause(clause, known)
        if is_broken := mended is None:
            done += (mark[0] for mark in RULE_MARK.finditer(clause))
        else:
            sentence.append((mended, end))
        if end[:1] not in ("，", "；", ",", ";"):
            while is_broken and sentence and known.matches("introductions", _visible(sentence[-1][0])):
                sentence.pop()
            if sentence:
                sentence[-1] = sentence[-1][0], end
            done += map("".join, sentence)
            sentence, is_broken = [], False
    return "".join(done) or HOLE


def _mend_clause(clause: str, known: Knowledge) -> str | None:
    """None if it does not stand without its gaps."""
    if GAP not in clause:
        return clause
    kept, *pieces = _LATER_ITEM.sub(HOLE, clause.replace(HOLE, "")).split(GAP)
    done = []
    for piece in pieces:
        before, after = _visible(kept[-_REACH:]), _visible(piece[:_REACH])
        if modifier := known.patterns["gap_modifiers"].search(f"{before}{GAP}{fold(piece[:_REACH])}"):
            kept = kept[: len(kept) - len(modifier["before"])] if modifier["before"] else kept
            piece = piece[len(modifier["after"]) :]
        elif known.patterns["broken_clauses"].search(f"{before}{GAP}{after}"):
            if conjunction := _AFTER_FIRST_ITEM.match(piece):
                piece = piece[conjunction.end() :]
            elif not _NAME_FOLLOWS.match(piece):
                return None
        done.append(kept[:-_REACH])
        kept = kept[-_REACH:] + HOLE + piece
    return "".join(done) + kept


def _visible(text: str) -> str:
    """As the patterns are written: with no markup, in lower case and blind to script."""
    return fold(without(_SHOWN.sub("", text)).lower())
