"""Comments, extension tags such as `<ref>`, HTML and entities."""

import re
from collections.abc import Mapping
from functools import cache

from wikivec.wiki.site import ENTITY, decode_entity
from wikivec.wiki.wikitext.formulas import formula_text, superscript
from wikivec.wiki.wikitext.marks import BLOCK, HOLE, hide_markup, without
from wikivec.wiki.wikitext.page import PageState

# Tags whose content is not wikitext, or is not shown where it stands.
_FORMULAS = ("math", "chem", "ce")
_OPAQUE = (
    "ref|references|nowiki|math|chem|ce|gallery|pre|source|syntaxhighlight|timeline|imagemap|score|graph|hiero"
    "|mapframe|maplink|includeonly|indicator|inputbox|categorytree|charinsert|templatedata|quiz"
    "|dynamicpagelist|rt|rp|style|script"
)
_BLOCK = "br|p|div|li|ul|ol|dl|dt|dd|h[1-6]|hr|blockquote|center|poem|tr|td|th|caption|tbody|thead|table"
_INLINE = (
    "span|small|su[bp]|b|i|u|s|big|font|code|tt|em|strong|cite|abbr|bd[io]|del|ins|dfn|kbd|samp|var|mark|q"
    "|strike|ruby|rb|rtc|time|data|wbr|noinclude|onlyinclude|section|templatestyles|langconvert|phonos"
    f"|translate|languages|listing|see|do|buy|eat|drink|sleep|{_OPAQUE}"
)
_ATTRIBUTES = r"(?=[\s/>])[^<>]*+>"

# Most references hold no other tag, and are matched whole.
_PLAIN_REFERENCE = r"ref(?:>| [^<>]*+>)(?:(?<=/>)|[^<]*+</ref>)"
_OPENING = re.compile(rf"<(?:{_PLAIN_REFERENCE}|(!--)|((?ai:{_OPAQUE})){_ATTRIBUTES})")
# Words after the name, but no `=`, make it a comparison: a<b and c>d.
_TAG = re.compile(
    rf"</?(?ai:({_BLOCK})|{_INLINE})(?:[\s/]++(?:[a-zA-Z-]++\s*+(?:=[^<>]*+|/?)|[\\\"';.]*+)|\\)?>"
)
# Only between these does a reference leave anything to mend.
_BEFORE_REFERENCE, _AFTER_REFERENCE = "（(。，, >", "）)。，"
_UNSEEN = re.compile(r"<(span|div) (?=[^<>]{0,200}?display: ?none)[^<>]*+>[^<]*+</\1>")
_RAISED = re.compile(r"<sup>([-−+]?[0-9]{1,4}|[-−+])</sup>")
_DISPLAYED_BEFORE, _DISPLAYED_AFTER = re.compile(r"\n[:* ]*+\Z"), re.compile(r"[ .,;。，；]{0,9}+\n")
_LONG_FORMULA = "{{#math}}"  # an unknown template, so that it is counted if a sentence lacks it


def strip_opaque(text: str, symbols: Mapping[str, str], page: PageState) -> str:
    """Drop comments, references and the like, spell out short formulas, and disarm what `<nowiki>` holds."""
    parts = []
    position = 0
    never_closed = set()  # looking again for each of many openers would take quadratic time
    while opening := _OPENING.search(text, position):
        start, end = opening.span()
        parts.append(text[position:start])
        position = end
        if not opening.lastindex:
            if text[end : end + 1] in _AFTER_REFERENCE and text[start - 1] in _BEFORE_REFERENCE:
                parts.append(HOLE)
            position += text[start - 1] == text[end : end + 1] == "\n"  # its line is no blank one
        elif opening[1]:
            position = text.find("-->", end) + 3
            if position < end:  # MediaWiki too hides the rest of the page
                page.faults.add("unclosed comment")
                return "".join(parts)
            position += text[start - 1] == text[position : position + 1] == "\n"
        elif text[end - 2] == "/":
            parts.append(HOLE)
        elif (name := opening[2].lower()) not in never_closed and (
            closing := _closing(name).search(text, end)
        ):
            position = closing.end()
            content = text[end : closing.start()]
            if name not in _FORMULAS:
                parts.append(_content(name, content, opening[0]))
            elif "block" in opening[0] or _is_displayed(text, start, position):
                parts.append(BLOCK)
            else:
                parts.append(formula_text(name, content, symbols) or _LONG_FORMULA)
        else:
            never_closed.add(name)
            page.faults.add("unclosed tag")
    parts.append(text[position:])
    return "".join(parts)


@cache
def _closing(name: str) -> re.Pattern[str]:
    return re.compile(rf"</(?ai:{name})\s*+>")


def _is_displayed(text: str, start: int, end: int) -> bool:
    """Whether a formula has a line to itself."""
    return bool(
        _DISPLAYED_AFTER.match(text, end) and _DISPLAYED_BEFORE.search(text, max(start - 9, 0), start)
    )


def _content(name: str, content: str, opening: str) -> str:
    if name == "nowiki" or (name == "syntaxhighlight" and " inline" in opening):
        return hide_markup(ENTITY.sub(_character, content)) or HOLE
    return HOLE


def strip_html(text: str) -> str:
    """Drop the tags that MediaWiki knows, keeping their content. `List<T>` and `a<b` are text."""
    if "<" not in text:
        return text
    text = _RAISED.sub(lambda found: superscript(found[1]), _UNSEEN.sub(HOLE, text))
    return _TAG.sub(lambda found: "\n" if found[1] else "", text)


def decode_entities(text: str) -> str:
    """Turn entities into characters that no later pass takes for markup."""
    if "&" not in text:
        return text
    return ENTITY.sub(lambda found: hide_markup(_character(found)), text.replace("&nbsp;", " "))


def _character(entity: re.Match[str]) -> str:
    character = decode_entity(entity)
    return " " if character.isspace() else without(character)
