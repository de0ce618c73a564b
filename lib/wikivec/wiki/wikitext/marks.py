"""Control characters by which one pass over a page leaves word for a later one. None reaches the output."""

import re

from wikivec.config import template_rules

EDGE = "\x01"  # before and after the text of each link
KEEP, END_KEEP = "\x02", "\x03"  # around text whose script stays as written
RULE, END_RULE = "\x04", "\x07"  # around the number of a page rule, where it comes into force
HOLE = template_rules.HOLE  # where something was dropped, which may leave brackets or commas behind
BLOCK = HOLE * 2  # the same for a table, a box or a formula with its own line, which a colon may lead into
GAP = "\x0f"  # where words are missing, which may break the clause around them
ALONE = "\x10"  # around the number of a template that has a line to itself
ASIDE = "\x11"  # before each such call: after the text of a draft, and then back in its place
HEADING = "\x0e"  # before the text of a heading, once for each level
LITERAL = "\x06"  # before the stand-in for a character that only looks like markup

RULE_MARK = re.compile(f"{RULE}([0-9]+){END_RULE}")
KEPT = re.compile(f"{KEEP}[^{KEEP}{END_KEEP}]*+{END_KEEP}")

ALL = EDGE + KEEP + END_KEEP + RULE + END_RULE + HOLE + GAP + ALONE + ASIDE + HEADING + LITERAL
# Unicode sets U+FDD0 to U+FDEF aside for a program's own use.
LINE_BREAK = LITERAL + "\ufde0"  # within a template call that waits for the second pass
LOST = LITERAL + "\ufde1"  # in an expansion, for text that cannot be known
LUA = LITERAL + "\ufde2"  # the same, for what a Lua module would give
UNSET = LITERAL + "\ufde3"  # for a parameter that has neither a value nor a default
REDIRECT = LITERAL + "\ufde4"  # before the target, in place of a definition
GROUP = LITERAL + "\ufde5"  # in converter markup, before the name of a conversion group
_STAND_INS = {character: LITERAL + chr(0xFDD0 + n) for n, character in enumerate("[]{}<>|'=*#:;!-_")}
_HIDE = str.maketrans(_STAND_INS)
_CHARACTERS = {stand_in: character for character, stand_in in _STAND_INS.items()}
_STAND_IN = re.compile(f"{LITERAL}[\ufdd0-\ufdef]?")


def without(text: str, marks: str = ALL) -> str:
    """The text less these marks."""
    for mark in marks:
        if mark in text:
            text = text.replace(mark, "")
    return text


def keep_script(text: str) -> str:
    """Shield text from script conversion and page rules."""
    return KEEP + without(text, KEEP + END_KEEP) + END_KEEP


def hide_markup(text: str) -> str:
    """Make text pass through as it is."""
    return text.translate(_HIDE)


def reveal_markup(text: str) -> str:
    """Undo `hide_markup`."""
    return _STAND_IN.sub(lambda found: _CHARACTERS.get(found[0], ""), text) if LITERAL in text else text


def unmarked(text: str) -> str:
    """Text from between the passes, fit to be a title."""
    return text if text.isprintable() else without(reveal_markup(RULE_MARK.sub("", text)))
