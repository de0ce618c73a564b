"""What is kept of a template's page, or of the page of one of NoteTA's conversion groups."""

import re
from collections.abc import Callable, Iterator, Mapping

from wikivec.wiki.site import MODULE, TEMPLATE, Site
from wikivec.wiki.wikitext.boxes import draws_a_box
from wikivec.wiki.wikitext.knowledge import knowledge
from wikivec.wiki.wikitext.marks import REDIRECT, without
from wikivec.wiki.wikitext.page import MAX_DEFINITION, MAX_REDIRECTS, PageState
from wikivec.wiki.wikitext.syntax import Call, parse
from wikivec.wiki.wikitext.tables import open_edge
from wikivec.wiki.wikitext.tags import strip_opaque

# From a name such as Template:Nowrap, with the namespace in English, to what `definition` made of its page.
Definitions = Callable[[str], str | None]

GROUP_PAGES = ("Module:CGroup/", "Template:CGroup/")  # the first that exists holds a group's rules
PREFIXES = {TEMPLATE: "Template:", MODULE: "Module:"}
_NEVER_CALLED = re.compile(r"/(?:doc|sandbox|testcases)$|\.(?:css|js|json)$")
_REDIRECT = re.compile(r"\s*+[#＃]\w{2,20}+\s*+:?\s*+\[\[([^\[\]|\n]*+)")  # the word is the wiki's own
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_ONLY_INCLUDED = re.compile(r"<onlyinclude>(.*?)(?:</onlyinclude>|\Z)", re.DOTALL)
_NOT_INCLUDED = re.compile(
    r"<noinclude\s*+>.*?(?:</noinclude\s*+>|\Z)|</?includeonly\s*+/?>|<noinclude\s*+/>", re.S | re.I
)

_LUA_TOKEN = re.compile(
    r"""--\[(=*)\[.*?(?:\]\1\]|\Z)|--[^\n]*+|'((?:[^'\\\n]|\\.)*+)'?|"((?:[^"\\\n]|\\.)*+)"?"""
    r"|\[(=*)\[(.*?)(?:\]\4\]|\Z)|(\w++|[(){}])",
    re.DOTALL,
)
_LUA_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_ITEM_TEMPLATES = ("citem", "citemhidden", "citemlan")


def page_name(title: str, site: Site, namespace: int = TEMPLATE) -> str | None:
    """A title's key among the definitions. One with no prefix is in `namespace`."""
    number, name = site.split_title(title)
    prefix = PREFIXES.get(number or namespace)
    return prefix + name if prefix and name else None


def definition(name: str, text: str, site: Site) -> str | None:
    """The part of a page that other pages include, its redirect, or a group's rules, one to a line.

    Of a box it is only the edge of a table that it leaves open. It is None for a page that no article
    can need.
    """
    is_group = name.startswith(GROUP_PAGES)
    if _NEVER_CALLED.search(name) or not (is_group or name.startswith(PREFIXES[TEMPLATE])):
        return None
    text = without(text.replace("\r", ""))
    if moved := _REDIRECT.match(text):
        return _redirect(moved[1], site)
    if name.startswith(GROUP_PAGES[0]):
        return _module_rules(text, site)
    text = _COMMENT.sub("", text)
    if is_group:
        return _lines(_template_rules(text))
    text = _NOT_INCLUDED.sub("", "".join(_ONLY_INCLUDED.findall(text)) if "<onlyinclude>" in text else text)
    if draws_a_box(text):
        return open_edge(text)
    if len(text) > MAX_DEFINITION:
        return None
    return strip_opaque(f" {text.rstrip()}", knowledge(site.family).symbols, PageState(name))[1:]


def read_definitions(pages: Mapping[str, str], site: Site) -> Definitions:
    """From the wikitext of some pages, by title."""
    names = {name: text for title, text in pages.items() if (name := page_name(title, site, 0))}
    return {name: definition(name, text, site) for name, text in names.items()}.get


def followed(name: str, definitions: Definitions) -> Iterator[tuple[str, str | None]]:
    """A name and each that its redirects lead to. Only the last can have a text."""
    for _ in range(MAX_REDIRECTS + 1):
        text = definitions(name)
        if text is None or not text.startswith(REDIRECT):
            yield name, text
            return
        yield name, None
        name = text.removeprefix(REDIRECT)


def _redirect(title: str, site: Site) -> str | None:
    target = page_name(title, site, 0)
    return target and REDIRECT + target


def _module_rules(source: str, site: Site) -> str | None:
    """Read the strings of `Item('original', 'rule')` and `rule = '…'`, without running any Lua."""
    rules, words = [], ["", ""]  # the last two tokens
    for token in _LUA_TOKEN.finditer(source):
        string = next((text for text in token.group(2, 3, 5) if text is not None), None)
        if string is None and token[6] is None:  # a comment
            continue
        if (
            string is not None
            and "require" in words
            and "return" in source[max(token.start() - 20, 0) : token.start()]
        ):
            return _redirect(string, site)
        if string is not None and (words[1] in ("rule", "nil") or words == ["(", "'"]):
            rules.append(string if token[5] else _LUA_ESCAPE.sub(r"\1", string))
        words = [words[1], token[6] or "'"]
    return _lines(rules)


def _template_rules(source: str) -> list[str]:
    rules, waiting = [], [parse(source.replace("{{=}}", "="))]
    while waiting:  # the items may be arguments of a template that lays them out
        nodes = waiting.pop()
        for call in () if isinstance(nodes, str) else reversed(nodes):
            if not isinstance(call, Call):
                continue
            if not (isinstance(call.name, str) and call.name.strip().lower() in _ITEM_TEMPLATES):
                waiting += [value for _, value in call.arguments]
                continue
            for name, value in call.arguments:
                # The = of a one-way rule makes an argument's name of its source.
                if isinstance(value, str) and (name in (None, "1") or value.startswith(">")):
                    rules.append(value if name in (None, "1") else f"{name}={value}")
                    break
    return rules[::-1]


def _lines(rules: list[str]) -> str:
    return "\n".join(" ".join(rule.split()) for rule in rules)
