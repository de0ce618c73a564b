"""What templates show beside the prose: boxes, notices, footnote marks and hidden text."""

import re
from functools import lru_cache

from wikivec.wiki.wikitext.marks import HOLE
from wikivec.wiki.wikitext.nesting import outermost

# Classes are English on nearly every wiki, since the style sheets came from there.
_CLASSES = (
    r"\w{0,20}box\w{0,20}|infobox-\w+|nav\w+|sidebar|noprint|metadata|reference\w*|hatnote|dablink|rellink|notice|stub"
    r"|boilerplate|sortkey|error|citation|thumb|geo-nondefault|geo-multi-punct|inline-template|bandeau[\w-]*"
)
_LONGEST_ATTRIBUTES = 1000  # characters that are looked at
_TAG = re.compile(r"<(/?)((?ai:span|div|su[pb]|small|cite|p|font|center|i|b))(?![\w-])([^<>]*+)>")
_IS_HIDDEN = re.compile(
    rf"""class\s*=\s*["']?(?:[\w -]{{0,200}} )?(?:{_CLASSES})(?![\w-])|id\s*=\s*["']?(?:coordinates|stub)"""
    r"|display\s*:\s*none|visibility\s*:\s*hidden|position\s*:\s*absolute|float\s*:",
    re.IGNORECASE,
)
_IS_BOX = re.compile(
    r"(?!.*(?:display\s*:\s*inline|quot|poem)).*?(?:class|id\s*=|border|background)", re.I | re.S
)
# [1] or [citation needed], raised
_FOOTNOTE_MARK = re.compile(r"(?:<[^<>]*+>|[\s'])*+(?:\[|&#91;|&#x5[bB];|\x06\ufdd0|［|〔)")
_SIGN = r"\[\[[^\[\]|]++\|(?:<[^<>]*+>|')*+[?*ⓘ](?:<[^<>]*+>|')*+\]\]"
_HELP_LINK = re.compile(rf"{_SIGN}(?:(?:<[^<>]*+>|/)*+{_SIGN})?")
_DRAWS_A_BOX = re.compile(
    r"^[ :]*+\{\||^[ \t]*+<table"
    r"""|class\s*=\s*["']?(?:[\w -]{0,200} )?(?:infobox|navbox|ambox|navframe|sidebar)"""
    r"|\A\s*+\{\{\s*+(?:#invoke:)?(?:navbox|infobox|sidebar|[a-z]?mbox|message box|asbox)",
    re.IGNORECASE | re.MULTILINE,
)
_SENTENCE_END = re.compile(r"[\w\]}'）)」”][.!?](?![\w/])|[。！？]")
_QUOTATION = re.compile(r"<(?ai:blockquote|poem|q)\b|class=[^<>]{0,50}quot|\A[\s':]*+[“「«„]")
_NOT_SHOWN = re.compile(r"<[^<>]*+>|\[\[[^\[\]|:]{1,40}+:[^\[\]]*+\]\]")  # tags, categories and files
# A note to readers or editors is indented, small or italic, or is a link to the web or to its own page.
_NOTE = re.compile(
    rf"\A(?:[\s{HOLE}]|</?(?:div|span|p|br|hr)\b[^<>]*+>|----)*+(?:[:;]|''(?!')|'{{5}}|<(?:small|center|i|font)\b"
    r"|\[(?!\[))"
    r"|https://wiki|action=edit"
)
_WORD = re.compile(r"\w")


def draws_a_box(definition: str) -> bool:
    """Whether a template's source shows, without expanding it, that it gives no prose."""
    if not _DRAWS_A_BOX.search(definition):
        return False
    calls = outermost(definition, "{{", "}}") if definition.lstrip().startswith("{{") else []
    box_end = max(0, *(definition.rfind(edge) for edge in ("\n|}", "</table>", "</div>")))
    box_end = max(box_end, calls[0][1]) if calls else box_end
    return not _SENTENCE_END.search(shown(definition[box_end:]))


def shown(text: str) -> str:
    """An expansion less its tags, categories, files and hidden parts."""
    return _NOT_SHOWN.sub("", drop_hidden(text))


def has_words(text: str) -> bool:
    return _WORD.search(shown(text)) is not None


def reads_as_prose(text: str) -> bool:
    """Whether what a template gives on a line of its own is a quotation or sentences, and no note."""
    return bool(_QUOTATION.search(text) or (_SENTENCE_END.search(shown(text)) and not _NOTE.search(text)))


def drop_hidden(text: str) -> str:
    """Drop the HTML elements of an expansion that are not prose, with all that they hold."""
    text = _HELP_LINK.sub(HOLE, text)
    parts: list[str] = []
    position = depth = 0
    hidden = ""  # the name of the element that is being dropped
    for tag in _TAG.finditer(text):
        closes, name, attributes = tag[1], tag[2].lower(), tag[3]
        if attributes.endswith("/"):
            continue
        if name == hidden:
            depth += -1 if closes else 1
            if not depth:
                position, hidden = tag.end(), ""
        elif not hidden and not closes and _is_hidden(name, attributes, text, tag.end()):
            parts += text[position : tag.start()], HOLE
            hidden, depth = name, 1
    return "".join(parts) + ("" if hidden else text[position:])


def _is_hidden(name: str, attributes: str, text: str, content: int) -> bool:
    if name == "sup" and _FOOTNOTE_MARK.match(text, content, content + 300):
        return True
    return _has_hiding_attributes(name, attributes[:_LONGEST_ATTRIBUTES])


@lru_cache(maxsize=1 << 12)
def _has_hiding_attributes(name: str, attributes: str) -> bool:
    return bool(_IS_HIDDEN.search(attributes) or (name == "div" and _IS_BOX.match(attributes)))
