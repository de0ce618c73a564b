"""MediaWiki's parser functions and magic words. `[functions]` in `data/` has their other names."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import Protocol

from wikivec.wiki.wikitext.boxes import shown
from wikivec.wiki.wikitext.expression import evaluate
from wikivec.wiki.wikitext.formulas import formula_text
from wikivec.wiki.wikitext.knowledge import Knowledge
from wikivec.wiki.wikitext.marks import HOLE, LOST, LUA, hide_markup
from wikivec.wiki.wikitext.syntax import Argument, Nodes

_NUMBER = re.compile(r"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)")
_DATE = re.compile(r"([0-9]{4})(?:-([0-9]{1,2})(?:-([0-9]{1,2}))?)?")
_TIME_CODE = re.compile(r'"([^"]*)"|\\(.)|(xg|[A-Za-z])')
_WORDS = re.compile(rf"\w+|{LOST}|{LUA}")
_LONGEST_PADDING = 500  # MediaWiki's limit


class Caller(Protocol):
    """The page or the template in which a function is called."""

    @property
    def known(self) -> Knowledge: ...
    @property
    def today(self) -> date | None: ...
    @property
    def title(self) -> str: ...
    def text(self, nodes: Nodes) -> str: ...
    def exists(self, title: str) -> bool: ...
    def invoke(self, module: str, arguments: Sequence[Argument]) -> str: ...


Function = Callable[[Caller, str, Sequence[Argument]], str]  # given what follows the colon, and the arguments


def whole(caller: Caller, argument: Argument) -> str:
    """An argument in which = means nothing."""
    value = caller.text(argument.value)
    return value if argument.name is None else f"{caller.text(argument.name)}={value}"


def _nth(caller: Caller, arguments: Sequence[Argument], at: int) -> str:
    """Only the branch that is taken gets expanded."""
    return whole(caller, arguments[at]).strip() if at < len(arguments) else ""


def _comparable(text: str) -> str | float:
    text = text.replace(HOLE, "").strip()
    return float(text) if _NUMBER.fullmatch(text) else text


def _either(caller: Caller, branches: Sequence[Argument]) -> str:
    """For a condition on what only Lua could tell: the second branch, if both show the same words."""
    first, second = (_nth(caller, branches, at) for at in (0, 1))
    return second if _WORDS.findall(shown(first)) == _WORDS.findall(shown(second)) else LOST


def _is_unknown(text: str) -> bool:
    return LUA in text or LOST in text


def _if(caller: Caller, test: str, arguments: Sequence[Argument]) -> str:
    is_true = test.replace(LUA, "").replace(LOST, "").strip(HOLE + " \n")
    return (
        _either(caller, arguments)
        if not is_true and _is_unknown(test)
        else _nth(caller, arguments, not is_true)
    )


def _ifeq(caller: Caller, left: str, arguments: Sequence[Argument]) -> str:
    right = _nth(caller, arguments, 0)
    if _is_unknown(left + right):
        return _either(caller, arguments[1:])
    return _nth(caller, arguments, 1 + (_comparable(left) != _comparable(right)))


def _ifexist(caller: Caller, title: str, arguments: Sequence[Argument]) -> str:
    return (
        _either(caller, arguments)
        if _is_unknown(title)
        else _nth(caller, arguments, not caller.exists(title))
    )


def _iferror(caller: Caller, test: str, arguments: Sequence[Argument]) -> str:
    if LUA in test and len(arguments) > 1:
        return _either(caller, arguments)
    if LOST in test or 'class="error"' in test:
        return _nth(caller, arguments, 0)
    return _nth(caller, arguments, 1) if len(arguments) > 1 else test


def _ifexpr(caller: Caller, expression: str, arguments: Sequence[Argument]) -> str:
    value = evaluate(expression or "0")
    return _either(caller, arguments) if value is None else _nth(caller, arguments, not value)


def _switch(caller: Caller, test: str, arguments: Sequence[Argument]) -> str:
    if _is_unknown(test):
        return LOST
    wanted, matched, is_default, case = _comparable(test), False, False, ""
    is_number = isinstance(wanted, float)
    default: Nodes = ""
    for name, value in arguments:
        case = caller.text(value if name is None else name).strip()
        matched = matched or (_comparable(case) if is_number else case) == wanted
        is_default = is_default or (case[:1] == "#" and caller.known.functions.get(case, case) == "#default")
        if name is not None and matched:
            return caller.text(value).strip()
        if name is not None and is_default:
            default, is_default = value, False
    return case if arguments and arguments[-1].name is None else caller.text(default).strip()


def _tag(caller: Caller, name: str, arguments: Sequence[Argument]) -> str:
    if name in ("math", "chem", "ce"):
        return formula_text(name, _nth(caller, arguments, 0), caller.known.symbols) or LOST
    if name == "nowiki":
        return hide_markup(_nth(caller, arguments, 0))
    return _nth(caller, arguments, 0) if name in ("span", "poem", "sub", "sup", "code") else HOLE


def _time(caller: Caller, layout: str, arguments: Sequence[Argument]) -> str:
    """For today, or a date written as 1950-05-03."""
    written = _nth(caller, arguments, 0)
    if given := _DATE.fullmatch(written):
        year, month, day = (int(part or 1) for part in given.groups())
    elif caller.today and not written:
        year, month, day = caller.today.timetuple()[:3]
    else:
        return LOST
    name = caller.known.month_name(month)
    codes = {"Y": year, "n": month, "m": f"{month:02}", "j": day, "d": f"{day:02}", "F": name, "xg": name}
    return _TIME_CODE.sub(
        lambda code: str(codes.get(code[3], LOST)) if code[3] else code[1] or code[2] or "", layout
    )


def _expr(expression: str, *_: str) -> str:
    value = evaluate(expression)
    return expression and (LOST if value is None else f"{value + 0:.14g}")


def _padding(text: str, width: str = "", fill: str = "0", *_: str) -> str:
    missing = min(_integer(width), _LONGEST_PADDING) - len(text)
    return (fill[:_LONGEST_PADDING] * missing)[: max(missing, 0)]


def _title_parts(title: str, count: str = "", first: str = "", *_: str) -> str:
    start = _integer(first)
    return "/".join(title.split("/")[start - (start > 0) :][: _integer(count) or None])


def _integer(text: str) -> int:
    return int(text) if re.fullmatch("-?[0-9]{1,9}", text) else 0


def _eager(function: Callable[..., str]) -> Function:
    return lambda caller, first, arguments: function(first, *(whole(caller, a).strip() for a in arguments))


def _fixed(text: str) -> Function:
    return lambda *_: text


def _now(layout: str) -> Function:
    return lambda caller, *_: _time(caller, layout, ())


FUNCTIONS: dict[str, Function] = {
    "#if": _if,
    "#ifeq": _ifeq,
    "#iferror": _iferror,
    "#ifexpr": _ifexpr,
    "#ifexist": _ifexist,
    "#switch": _switch,
    "#expr": _eager(_expr),
    "#tag": _tag,
    "#titleparts": _eager(_title_parts),
    "#language": lambda caller, code, _: caller.known.language_name(code) or code,
    "#invoke": lambda caller, module, arguments: caller.invoke(module, arguments),
    "lc": _eager(lambda text, *_: text.lower()),
    "uc": _eager(lambda text, *_: text.upper()),
    "lcfirst": _eager(lambda text, *_: text[:1].lower() + text[1:]),
    "ucfirst": _eager(lambda text, *_: text[:1].upper() + text[1:]),
    "padleft": _eager(lambda text, *rest: _padding(text, *rest) + text),
    "padright": _eager(lambda text, *rest: text + _padding(text, *rest)),
    "formatnum": _eager(lambda number, *flags: number.replace(",", "") if "R" in flags else number),
    "plural": lambda caller, count, forms: _nth(caller, forms, count != "1" and len(forms) > 1),
    "grammar": lambda caller, _, arguments: _nth(caller, arguments, 0),
    "ns": _eager(
        lambda space, *_: {"0": "", "6": "File", "10": "Template", "14": "Category"}.get(space, space)
    ),
    **dict.fromkeys(["#time", "#timel"], _time),
    **dict.fromkeys(["#formatdate", "#dateformat"], _eager(lambda text, *_: text)),
    **dict.fromkeys(["urlencode", "anchorencode"], _eager(lambda text, *_: "_".join(text.split()))),
    **dict.fromkeys(
        ["fullurl", "localurl", "canonicalurl", "filepath"], _fixed("https://wiki")
    ),  # goes later
    **dict.fromkeys(["defaultsort", "defaultsortkey", "defaultcategorysort", "displaytitle"], _fixed("")),
    **dict.fromkeys(["shortdesc", "#coordinates", "#related"], _fixed("")),
}
# These need no colon, and their letter case counts.
VARIABLES: dict[str, Function] = {
    **{
        f"{prefix}PAGENAME{suffix}": lambda caller, title, _: title or caller.title
        for prefix in ("", "FULL", "BASE", "SUB", "ROOT")
        for suffix in ("", "E")
    },
    **dict.fromkeys(["NAMESPACE", "NAMESPACEE", "ARTICLESPACE", "SUBJECTSPACE"], _fixed("")),
    "NAMESPACENUMBER": _fixed("0"),
    **{
        when + name: _now(layout)
        for when in ("CURRENT", "LOCAL")
        for name, layout in zip(
            ["YEAR", "MONTH", "MONTH2", "MONTH1", "MONTHNAME", "DAY", "DAY2"], "YmmnFjd", strict=True
        )
    },
}
