"""A converter between Chinese scripts. It is all in its tables, so a run can keep the one that it used."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, partial
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from wikivec.script.characters import code_points, from_code_points
from wikivec.script.tables import HAN_BLOCKS, build_tables, profile, simplified_only

_FILE = "script.json"
_HAN_RUN = re.compile("[" + "".join(f"{chr(first)}-{chr(last)}" for first, last in HAN_BLOCKS) + "]+")
_CONTEXT = 12  # characters on either side that tell which script a passage is in
_ARRAY_PAYS_FROM = 64  # characters


class Converter:
    """Maps one character to one, so that offsets hold. No table is built until some text needs it."""

    def __init__(self, load_tables: Callable[[], dict[str, Any]]) -> None:
        self._load_tables = load_tables

    @staticmethod
    @cache
    def current() -> "Converter":
        return Converter(partial(build_tables, "chinese.toml"))

    @staticmethod
    def open(folder: Path) -> "Converter":
        if (folder / _FILE).exists():
            return Converter(partial(json.loads, (folder / _FILE).read_bytes()))
        return Converter(partial(build_tables, "format1.toml"))

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps(self._tables, ensure_ascii=False), encoding="utf-8")

    def convert(self, text: str, script: str) -> str:
        if script == "none" or text.isascii():
            return text
        return {"simplified": self._simplified, "traditional": self._traditional}[script](text)

    def fold(self, text: str) -> str:
        return text if text.isascii() else self._folding.apply(text)

    def _simplified(self, source: str) -> str:
        text = plain = self._sure.apply(source)
        for character in dict.fromkeys(self._any_shared.findall(plain)):
            text = self._shared[character].settle(text, source, plain)
        return text

    def _traditional(self, source: str) -> str:
        source = self._variants.apply(source)
        simplified = self._simplified(source)

        def convert_run(found: re.Match[str]) -> str:
            written, plain = found[0], simplified[found.start() : found.end()]
            # OpenCC knows its phrases in simplified script, and would guess anew at a traditional 范 or 里.
            if simplified_only().isdisjoint(written) and _is_traditional(source, simplified, *found.span()):
                return written
            words = _apart(plain) if self._tables["by_word"] else plain
            guessed = profile("s2tw").convert(words).replace(" ", "")
            return "".join(w if w != p else g for w, p, g in zip(written, plain, guessed, strict=True))

        return _HAN_RUN.sub(convert_run, source)

    @cached_property
    def _tables(self) -> dict[str, Any]:
        return self._load_tables()

    @cached_property
    def _variants(self) -> "_CharacterMap":
        return _CharacterMap(self._tables["variants"])

    @cached_property
    def _sure(self) -> "_CharacterMap":
        shared = self._tables["shared"]
        return _CharacterMap(
            {s: target for s, target in self._tables["simplified"].items() if s not in shared}
        )

    @cached_property
    def _shared(self) -> dict[str, "_SharedCharacter"]:
        return {c: _shared_character(c, **entry) for c, entry in self._tables["shared"].items()}

    @cached_property
    def _any_shared(self) -> re.Pattern[str]:
        return re.compile(f"[{''.join(self._tables['shared'])}]")

    @cached_property
    def _folding(self) -> "_CharacterMap":
        """Every character that a conversion can put in another's place goes to one member of their group."""
        shared, simplified = self._tables["shared"], self._tables["simplified"]
        merged = {character: entry["to"] for character, entry in shared.items()}
        merged |= {other: entry["to"] for entry in shared.values() for other in entry.get("instead", {})}
        merged |= {one: merged.get(other, other) for one, other in self._tables["alike"]}
        return _CharacterMap({s: merged.get(target, target) for s, target in simplified.items()} | merged)


def _apart(run: str) -> str:
    """Spaces around its longer words, or OpenCC would find 被发 (loose hair) in 被发明."""
    import rjieba

    groups = groupby(rjieba.cut(run, False), lambda word: len(word) > 1)
    return " ".join((" " if is_long else "").join(words) for is_long, words in groups)


class _CharacterMap:
    """`str.translate`, many times as fast."""

    def __init__(self, pairs: dict[str, str]) -> None:
        self._array = np.arange(0x110000, dtype=np.uint32)
        self._array[code_points("".join(pairs))] = code_points("".join(pairs.values()))
        self._table = from_code_points(self._array[: HAN_BLOCKS[-1][1] + 1])  # a dict is slow to miss

    def apply(self, text: str) -> str:
        if len(text) < _ARRAY_PAYS_FROM:
            return text.translate(self._table)
        return from_code_points(self._array.take(code_points(text)))


@dataclass(frozen=True)
class _SharedCharacter:
    """One entry of `chinese.toml`. Each pattern matches the character alone, where its words surround it."""

    to: str
    otherwise: str
    candidates: re.Pattern[str]
    unkept: re.Pattern[str]
    change: re.Pattern[str]
    override: re.Pattern[str]
    instead: tuple[tuple[re.Pattern[str], str], ...]

    def settle(self, text: str, source: str, plain: str) -> str:
        """`plain` is `source` with the sure characters converted; `text` has some shared ones done too."""
        for words, target in self.instead:
            text = words.sub(target, text)
        if self.otherwise == "change":
            return self.unkept.sub(self.to, text)

        def choose(found: re.Match[str]) -> str:
            at = found.start()
            traditional = _is_traditional(source, plain, at, at + 1)
            listed = (traditional and self.otherwise == "context") or self.change.match(plain, at)
            if (listed and self.unkept.match(plain, at)) or (traditional and self.override.match(plain, at)):
                return self.to
            return found[0]

        return self.candidates.sub(choose, text)


def _is_traditional(source: str, simplified: str, start: int, end: int) -> bool:
    around = slice(max(start - _CONTEXT, 0), end + _CONTEXT)
    return source[around] != simplified[around]


def _shared_character(
    character: str,
    to: str,
    otherwise: str = "keep",
    keep: str = "",
    change: str = "",
    override: str = "",
    before: str = "",
    instead: dict[str, str] | None = None,
) -> _SharedCharacter:
    return _SharedCharacter(
        to=to,
        otherwise=otherwise,
        candidates=_in_words(character, f"{change} {override}")
        if otherwise == "keep"
        else re.compile(character),
        unkept=_in_words(character, keep, "?!", before),
        change=_in_words(character, change),
        override=_in_words(character, override),
        instead=tuple((_in_words(character, words), other) for other, words in (instead or {}).items()),
    )


def _in_words(character: str, words: str, test: str = "?=", unless_before: str = "") -> re.Pattern[str]:
    unless = f"(?!{'|'.join(unless_before.split())})" if unless_before else ""
    places = [
        f"(?<={word[: at + 1]}){word[at + 1 :]}" if at else unless + word[1:]
        for word in words.split()
        for at, letter in enumerate(word)
        if letter == character
    ]
    return re.compile(f"{character}({test}{'|'.join(places) or '(?!)'})")
