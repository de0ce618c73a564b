"""What one wiki calls its namespaces, and how it spells a title."""

import html
import re
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any
from urllib.parse import unquote

from wikivec.text.script import fold, is_chinese

MEDIA, ARTICLE, FILE, TEMPLATE, CATEGORY = -2, 0, 6, 10, 14

_SPACES = re.compile(r"[\s_\u180e]+")
_DIRECTION_MARKS = re.compile(r"[\u200e\u200f\u202a-\u202e]")
_ENTITY = re.compile(r"&#?\w{1,32};")


@cache
def _knowledge() -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath("site.toml").read_text(encoding="utf-8"))


def decode_entities(text: str) -> str:
    """Decode `&amp;` and its kin. Unlike a browser, MediaWiki leaves `&copy=1` alone."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


@dataclass(frozen=True)
class Site:
    """A wiki, as its dump's `<siteinfo>` describes it."""

    language: str
    namespaces: tuple[tuple[int, str], ...] = ()
    capitalises: bool = True

    @cached_property
    def family(self) -> str:
        """The language under which knowledge of this wiki is filed."""
        return "zh" if is_chinese(self.language) else self.language.partition("-")[0]

    @cached_property
    def _numbers(self) -> dict[str, int]:
        known = _knowledge()["namespaces"]
        aliases = [
            (int(number), name)
            for table in (known["all"], known.get(self.family, {}))
            for number, names in table.items()
            for name in names
        ]
        return {_prefix_key(name): number for number, name in (*aliases, *self.namespaces) if name}

    def split_title(self, text: str) -> tuple[int, str]:
        """The namespace and the normalised name in `分類:中国_山脉`."""
        prefix, colon, name = text.lstrip(" :").partition(":")
        number = self._numbers.get(_prefix_key(prefix)) if colon else None
        if number is None:
            return ARTICLE, self.normalise_title(text)
        return number, self.normalise_title(name)

    def normalise_title(self, text: str) -> str:
        """A link's target as the wiki would store it, less any `#fragment`. The script is left as it is."""
        if not text.isalnum():
            text = decode_entities(unquote(text)).partition("#")[0]
            text = _SPACES.sub(" ", _DIRECTION_MARKS.sub("", text)).strip().removeprefix(":").lstrip()
        text = unicodedata.normalize("NFC", text)
        first = text[:1].title()
        # ß has no capital of one letter.
        return first + text[1:] if self.capitalises and len(first) == 1 else text


def _prefix_key(prefix: str) -> str:
    return fold(_SPACES.sub(" ", prefix).strip().lower())
