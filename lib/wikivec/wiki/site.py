"""What one wiki calls its namespaces, and how it spells a title."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from html import unescape
from html.entities import html5
from importlib.resources import files
from typing import Any
from urllib.parse import unquote

from wikivec.script.characters import normal_form
from wikivec.script.chinese import convert, fold, is_chinese

MEDIA, ARTICLE, FILE, TEMPLATE, CATEGORY, MODULE = -2, 0, 6, 10, 14, 828
ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z0-9]{2,32});")

_SPACES = re.compile(r"[\s_\u180e]+")
_IRREGULAR = re.compile("[_%&#]|  ")
_DIRECTION_MARKS = re.compile(r"[\u200e\u200f\u202a-\u202e]")


@cache
def _knowledge() -> dict[str, Any]:
    return tomllib.loads(files("wikivec.wiki").joinpath("site.toml").read_text(encoding="utf-8"))


@cache
def _interwikis() -> dict[str, str]:
    return {
        prefix: kind for kind, prefixes in _knowledge()["interwiki"].items() for prefix in prefixes.split()
    }


def interwiki(prefix: str) -> str | None:
    """Whether a link's prefix is among the "languages", the sister "projects", or neither."""
    return _interwikis().get(prefix.strip().lower())


def decode_entity(entity: re.Match[str]) -> str:
    """What a match of `ENTITY` stands for. A browser would read `&copy` into `&copyright;`."""
    return unescape(entity[0]) if entity[0][1] == "#" else html5.get(entity[0][1:], entity[0])


@dataclass(frozen=True)
class Site:
    """A wiki, as its dump's `<siteinfo>` describes it."""

    language: str
    namespaces: tuple[tuple[int, str], ...] = ()
    capitalises: bool = True

    @cached_property
    def family(self) -> str:
        """The language under which knowledge of this wiki is filed."""
        return "zh" if is_chinese(self.language) else self.language.lower().partition("-")[0]

    @cached_property
    def _names(self) -> list[tuple[int, str]]:
        known = _knowledge()["namespaces"]
        aliases = [
            (int(number), name)
            for table in (known["all"], known.get(self.family, {}))
            for number, names in table.items()
            for name in names
        ]
        return [(number, name) for number, name in (*aliases, *self.namespaces) if name]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {_prefix_key(name): number for number, name in self._names}

    def namespace(self, prefix: str) -> int | None:
        """The number of the namespace that a prefix names, in any letter case or script."""
        return self._numbers.get(_prefix_key(prefix))

    def prefixes(self, namespace: int) -> list[str]:
        """Every name of a namespace, as the dump and `site.toml` spell it, and in simplified script."""
        names = [name for number, name in self._names if number == namespace]
        return sorted({convert(name, script) for name in names for script in ("none", "simplified")})

    def split_title(self, text: str) -> tuple[int, str]:
        """The namespace and the normalised name in `分類:中国_山脉`."""
        prefix, colon, name = text.lstrip(" :").partition(":")
        number = self.namespace(prefix) if colon else None
        if number is None:
            return ARTICLE, self.normalise_title(text)
        return number, self.normalise_title(name)

    def normalise_title(self, text: str) -> str:
        """A link's target as the wiki would store it, less any `#fragment`. The script is left as it is."""
        if not text.isprintable() or _IRREGULAR.search(text):
            text = ENTITY.sub(decode_entity, unquote(text)).partition("#")[0]
            text = _SPACES.sub(" ", _DIRECTION_MARKS.sub("", text)).strip()
        text = normal_form("NFC", text.lstrip(" :").rstrip(" "))
        first = text[:1].title()
        # ß has no capital of one letter.
        return first + text[1:] if self.capitalises and len(first) == 1 else text


def _prefix_key(prefix: str) -> str:
    return fold(" ".join(prefix.replace("_", " ").split()).lower())
