"""One template call to wikitext, by rules, by parser functions and by the wiki's own definitions."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache

from wikivec.wiki.site import TEMPLATE, Site
from wikivec.wiki.wikitext.boxes import drop_hidden, shown
from wikivec.wiki.wikitext.computed import without_qualifier
from wikivec.wiki.wikitext.definitions import Definitions, followed, page_name
from wikivec.wiki.wikitext.functions import FUNCTIONS, VARIABLES, Function, whole
from wikivec.wiki.wikitext.knowledge import Knowledge, knowledge, name_key
from wikivec.wiki.wikitext.marks import GAP, HOLE, LOST, LUA, UNSET, unmarked
from wikivec.wiki.wikitext.page import MAX_EXPANSION_DEPTH, MAX_NAME, NODE_WORK
from wikivec.wiki.wikitext.rules import TemplateRule, TemplateRules
from wikivec.wiki.wikitext.syntax import Argument, Call, Nodes, Parameter, parse

_SUBST = re.compile(r"(?i:(?:safe)?subst|msg|raw):")
_NOTHING = HOLE + LOST + LUA + UNSET + " \n"


class LimitError(Exception):
    """An expansion has met the limit that this names."""


@dataclass(frozen=True, slots=True)
class _Template:
    rule: TemplateRule
    body: Nodes | None  # None if the rule serves, or the dump has no definition
    page: str | None = None  # where the definition is, if the rule serves


class Library:
    """All that a call's name can mean on one wiki."""

    def __init__(
        self, site: Site, rules: TemplateRules, definitions: Definitions, today: date | None
    ) -> None:
        self.site, self.known, self.today = site, knowledge(site.family), today
        self._rules, self._definitions = rules, definitions
        self.function = lru_cache(maxsize=1 << 12)(self._function)
        self.template = lru_cache(maxsize=1 << 12)(self._template)
        self.past_rule = lru_cache(maxsize=1 << 10)(self._past_rule)
        self._parse = lru_cache(maxsize=1 << 12)(parse)  # many spellings and redirects lead to one definition

    def exists(self, title: str) -> bool:
        """Any article is taken to exist: that only decides whether its name is a link."""
        namespace, name = self.site.split_title(title[:MAX_NAME])
        if namespace == TEMPLATE:
            return self._definitions(f"Template:{name}") is not None
        return bool(name) and not namespace

    def _function(self, name: str, has_colon: bool) -> Function | None:
        name = self.known.functions.get(name) or self.known.functions.get(name.lower(), name)
        return VARIABLES.get(name) or (FUNCTIONS.get(name.lower()) if has_colon else None)

    def _template(self, written: str) -> _Template:
        rule, text = self._rules.look_up(written), None
        start = None if written.startswith((":", "#")) else page_name(unmarked(written), self.site)
        for name, text in followed(start, self._definitions) if start else ():  # noqa: B007
            rule = reached if (reached := self._rules.look_up(name)).render or not rule.render else rule
            if reached.is_notice or (reached.render and not reached.is_fallback):
                return _Template(reached, None, name)
        return _Template(rule, None if text is None else self._parse(text))

    def _past_rule(self, page: str) -> Nodes | None:
        """The definition of a template that has a rule."""
        *_, (name, text) = followed(page, self._definitions)
        return "" if self._rules.look_up(name).is_notice else None if text is None else self._parse(text)

    def module_rule(self, module: str, function: str, code: str) -> TemplateRule | None:
        """The rule of the template that a Lua module stands for."""
        key, modules = name_key(module[:MAX_NAME]), self.known.modules
        name = modules.get(f"{key}|{function[:MAX_NAME].lower()}") or modules.get(key)
        return self._rules.look_up(name.replace("*", code[:MAX_NAME])) if name else None


@dataclass(slots=True)
class Expansion:
    """The state of one call that a page makes."""

    library: Library
    page_title: str
    to_prose: Callable[[str], str]
    work_left: int
    longest: int  # that a template's text may be
    depth: int = 0
    used_title: bool = False
    lost: list[str] = field(default_factory=list)  # templates whose text is missing
    dropped: list[str] = field(default_factory=list)  # those that have no prose

    def run(self, call: str) -> str:
        return _Frame(self, None, None, {}).text(parse(call))

    def probe(self, template: _Template) -> list[str]:
        """What a definition gives with every argument, and with none."""
        page = _Frame(self, None, None, {})
        trials: list[dict[str, Argument]] = [_EVERY, {}]
        return [_Frame(self, page, template, given).text(template.body or "") for given in trials]


class _Every(dict[str, Argument]):
    def get(self, name: str) -> Argument:  # type: ignore[override]
        return self["1"]


_EVERY = _Every(dict.fromkeys("12", Argument(None, "1")))


class _Frame:
    """A template's arguments, each expanded when it is first used. The page is the frame with no caller."""

    __slots__ = ("arguments", "caller", "state", "template", "values")

    def __init__(
        self,
        state: Expansion,
        caller: "_Frame | None",
        template: _Template | None,
        arguments: dict[str, Argument],
    ) -> None:
        self.state, self.caller, self.template, self.arguments = state, caller, template, arguments
        self.values: dict[str, str] = {}

    @property
    def known(self) -> Knowledge:
        return self.state.library.known

    @property
    def today(self) -> date | None:
        return self.state.library.today

    @property
    def title(self) -> str:
        self.state.used_title = True
        return self.state.page_title

    def exists(self, title: str) -> bool:
        return self.state.library.exists(title)

    def invoke(self, module: str, arguments: Sequence[Argument]) -> str:
        """A module reads the arguments of its template too."""
        own = self._named(arguments[1:])
        if "$B" in own:  # Module:Unsubst gives its body
            return self.text(own["$B"].value).strip()
        code = self.text(own["code"].value).strip() if "code" in own else ""
        function = self.text(arguments[0].value).strip() if arguments else ""
        rule = self.state.library.module_rule(module, function, code)
        if not (rule and rule.render):
            return "" if self.known.matches("silent_modules", module[:MAX_NAME]) else LUA
        inherited = self.caller._values(self.arguments) if self.caller else {}
        text = self._by_rule(rule, inherited | self._values(own))
        return LUA if text == LOST else text

    def text(self, nodes: Nodes) -> str:
        if isinstance(nodes, str):
            self.state.work_left -= len(nodes)  # a function may read it and write nothing
            return nodes
        state, parts = self.state, []
        state.depth += 1
        if state.depth > MAX_EXPANSION_DEPTH:
            raise LimitError("templates nested too deeply")
        for node in nodes:
            part = (
                node
                if isinstance(node, str)
                else self._call(node)
                if isinstance(node, Call)
                else self._parameter(node)
            )
            parts.append(part)
            state.work_left -= NODE_WORK + len(part)
            if len(part) > state.longest:
                raise LimitError("template text too long")
            if state.work_left < 0:
                raise LimitError("templates take too much work")
        state.depth -= 1
        return "".join(parts)

    def _parameter(self, parameter: Parameter) -> str:
        name = self.text(parameter.name).strip()
        if name not in self.values:
            if self.caller is None or (argument := self.arguments.get(name)) is None:
                return UNSET if parameter.default is None else whole(self, parameter.default)
            value = self.caller.text(argument.value)
            self.values[name] = value if argument.name is None else value.strip()
        return self.values[name]

    def _call(self, call: Call) -> str:
        state = self.state
        name = self.text(call.name).strip()  # with a function's first argument, which may be a long sum
        state.work_left -= (len(name) + len(call.arguments)) * NODE_WORK // 4
        head, colon, first = name.partition(":")
        if colon and _SUBST.match(name):
            head, colon, first = (name := first.lstrip()).partition(":")
        if function := state.library.function(head[:MAX_NAME], bool(colon)):
            text = function(self, first.strip(), call.arguments)
            name = name[:MAX_NAME] if function is FUNCTIONS["#invoke"] else head
        else:
            template = state.library.template(name[:MAX_NAME])
            text, name = self._template(template, call), template.rule.name
        if self.caller is None and (LOST in text or LUA in text):
            state.lost.append(unmarked(name))
            return text.replace(LOST, GAP).replace(LUA, GAP)
        return text

    def _template(self, template: _Template, call: Call) -> str:
        rule, text = template.rule, LOST
        if template.body is not None:
            text = self._defined(template, template.body, call)
        if text == LOST and rule.render:
            if (text := self._by_rule(rule, self._values(self._named(call.arguments)))) != LOST:
                return text
            if template.page and (body := self.state.library.past_rule(template.page)) is not None:
                text = self._defined(template, body, call)
        if rule.is_notice and template.body is None:
            text = ""
        if self.caller is None and text != LOST:
            text = self.state.to_prose(drop_hidden(text))
            if not text.strip(HOLE + " \n"):
                self.state.dropped.append(rule.name)
        return text

    def _values(self, arguments: dict[str, Argument]) -> dict[str, str]:
        values = {}
        for name, (_, nodes) in arguments.items():
            value = (nodes if isinstance(nodes, str) else self.text(nodes).replace(UNSET, HOLE)).strip()
            values[name] = value if value.strip(HOLE) else ""
        return values

    def _by_rule(self, rule: TemplateRule, values: dict[str, str]) -> str:
        state = self.state
        values["PAGENAME"], values["TODAY"] = state.page_title, str(state.library.today or "")
        values["LANGUAGE"] = self.known.language_name(values.get("1", ""))  # as in {{langx|fr|…}}
        text = rule.fill(values)
        state.used_title |= without_qualifier(state.page_title) in text
        return text

    def _defined(self, template: _Template, body: Nodes, call: Call) -> str:
        frame = self
        while frame.caller:
            if frame.template and frame.template.rule.name == template.rule.name:
                raise LimitError("template loop")
            frame = frame.caller
        text = _Frame(self.state, self, template, self._named(call.arguments)).text(body)
        if LUA in text and LUA in shown(text):
            return LOST
        return LOST if LOST in text and not text.strip(_NOTHING) else text

    def _named(self, given: Sequence[Argument]) -> dict[str, Argument]:
        arguments, count = {}, 0
        for argument in given:
            count += argument.name is None
            arguments[str(count) if argument.name is None else self.text(argument.name).strip()] = argument
        return arguments
