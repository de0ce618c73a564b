"""The settings that one call names, laid over those that a run folder remembers."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import Any, Self

from wikivec.config.documents import DEFAULT_METHOD
from wikivec.config.loading import Layer, Tree, fields, holds, merge_layers, read_layers, unknown_setting
from wikivec.config.settings import Settings
from wikivec.errors import UsageError

ALL = "all"
METHOD = "documents.method"
LIMIT = "extract.limit"
METHOD_SECTIONS = ("documents.", "partition.")  # a document method is a preset for these
KEYS = tuple(key for key, _ in fields())

Flat = dict[str, Any]  # values as JSON, by dotted key


@dataclass(frozen=True)
class Choices:
    layers: Sequence[Layer] = ()
    resets: Sequence[str] = ()  # keys, sections or ALL: what goes back to its default first

    @classmethod
    def read(
        cls, configs: Sequence[str] = (), overrides: Sequence[str] = (), resets: Sequence[str] = ()
    ) -> Self:
        for reset in resets:
            if not any(_covers(reset, key) for key in KEYS):
                raise UsageError(f"--reset: {unknown_setting(reset)}")
        return cls(read_layers(configs, overrides), resets)

    @classmethod
    def exactly(cls, settings: Settings) -> Self:
        """These settings, whatever a folder remembers."""
        values = flatten(settings, "python")
        return cls([("settings", nest({key: values[key] for key in non_default(flatten(settings))}))], [ALL])

    def section(self, name: str) -> Settings:
        """The defaults, but for this call's keys in one section."""
        return merge_layers([(origin, {name: tree[name]}) for origin, tree in self.layers if name in tree])

    def sets(self, key: str) -> bool:
        return any(holds(tree, key.split(".")) for _, tree in self.layers)

    def names(self, key: str) -> bool:
        return self.sets(key) or any(_covers(reset, key) for reset in self.resets)

    def named(self, before: Collection[str]) -> list[str]:
        """The keys that a user has set, with this call, given those that were set before it."""
        return [key for key in KEYS if self.sets(key) or (key in before and not self.names(key))]

    def apply(self, remembered: Mapping[str, Any], named: Collection[str] = ()) -> Settings:
        """Another document method replaces what the last one implied, but not the keys that were `named`."""
        kept = {
            key: value
            for key, value in remembered.items()
            if key in KEYS and not any(_covers(reset, key) for reset in self.resets)
        }
        if self.names(METHOD):
            own = {k: value for k, value in kept.items() if k in named or not k.startswith(METHOD_SECTIONS)}
            if (settings := self._over(own)).documents.method != remembered.get(METHOD):
                return settings
        return self._over(kept)

    def _over(self, values: Flat) -> Settings:
        return merge_layers([("the folder's settings", nest(values)), *self.layers])


def flatten(settings: Settings, mode: str = "json") -> Flat:
    """All that a run folder remembers. The settings of a refresh are not among them."""
    tree = settings.model_dump(mode=mode)
    return {key: reduce(getitem, key.split("."), tree) for key in KEYS if not key.startswith("refresh.")}


def nest(values: Mapping[str, Any]) -> Tree:
    tree: Tree = {}
    for key, value in values.items():
        *sections, name = key.split(".")
        reduce(lambda table, section: table.setdefault(section, {}), sections, tree)[name] = value
    return tree


def non_default(values: Mapping[str, Any]) -> list[str]:
    """The keys that differ from the defaults. Those that the document method implies do not."""
    defaults = flatten(Choices().apply({METHOD: values[METHOD]} if METHOD in values else {}))
    defaults[METHOD] = DEFAULT_METHOD
    return [key for key, default in defaults.items() if values.get(key, default) != default]


def format_value(value: object) -> str:
    return "unset" if value is None else json.dumps(value, ensure_ascii=False)


def _covers(reset: str, key: str) -> bool:
    return reset in (ALL, key) or key.startswith(f"{reset}.")
