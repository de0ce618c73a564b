"""How a finished stage differs from the one that a call asks for."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from wikivec.config.choices import LIMIT, METHOD, METHOD_SECTIONS, Choices, flatten, format_value
from wikivec.config.settings import Settings
from wikivec.credentials import without_credentials
from wikivec.errors import InputError, WikivecError
from wikivec.inputs.rows import corpus_format
from wikivec.runner.request import Request, Sources
from wikivec.runner.stage import Stage
from wikivec.store.format_1 import UNRECORDED
from wikivec.store.manifest import Manifest, StageRecord

MOST_LISTED = 3


@dataclass(frozen=True)
class Difference:
    reason: str
    asked: bool  # the call itself names a setting that requires it
    in_input: bool = False


@dataclass(frozen=True)
class Comparison:
    """Both sides are declared by today's code, so a key or a default that an upgrade adds is no change."""

    request: Request
    settings: Settings
    named: list[str]  # by earlier calls
    previous: Manifest | None
    stage: Stage
    record: StageRecord

    def change(self) -> Difference | None:
        """In the INPUT, the settings, or the files and the run that the settings name."""
        stage, then, now = self.stage, self._made_with, flatten(self.settings)
        if not stage.inputs and then.get(LIMIT) != now[LIMIT]:
            return Difference(_changed(LIMIT, then.get(LIMIT), now[LIMIT]), asked=False)
        if not stage.inputs and (reason := self._other_sources()):
            return Difference(f"INPUT {reason}", asked=False, in_input=True)
        made = self._declared(then) or self._recorded()
        if made != _declaration(stage, self.settings.previous):
            keys = [key for key in now if key in then and then[key] != now[key]]
            causes = [key for key in keys if self._declared(then | {key: now[key]}) != made] or keys
            if METHOD in keys and any(key.startswith(METHOD_SECTIONS) for key in causes):
                causes = [METHOD]
            reason = ", ".join(_changed(key, then[key], now[key]) for key in causes[:MOST_LISTED])
            asked = self._declared(then, self.request.choices) not in (None, made)
            return Difference(reason or "its settings changed", asked)
        if reason := self._other_sources():
            named = (key for key, value in now.items() if value in _files(stage))
            return Difference(f"its file {reason}", asked=any(map(self.request.choices.sets, named)))
        if self._previous_changed and self.request.choices.sets("previous"):
            return Difference("the `previous` run changed", asked=True)
        return None

    def outdated(self) -> str | None:
        """What today's code would do otherwise, from the same INPUT and settings."""
        stage, record = self.stage, self.record
        if (
            record.revision != stage.revision
            or (set(record.inputs), set(record.outputs)) != (set(stage.inputs), set(stage.outputs))
            or any(record.settings.get(key, value) != value for key, value in stage.settings.items())
        ):
            return "another version of wikivec made it"
        rules = record.rules | dict(stage.rules)
        if changed := [name for name in rules if record.rules.get(name) != stage.rules.get(name)]:
            return f"{_some(changed)} changed"
        return "the `previous` run changed" if self._previous_changed else None

    @property
    def _made_with(self) -> dict[str, Any]:
        then = self.record.run_settings
        return then | {"previous": self.settings.previous} if then.get("previous") == UNRECORDED else then

    @property
    def _previous_changed(self) -> bool:
        recorded = self.record.previous.items()
        return self.previous is not None and any(self.previous.checksum(n) != was for n, was in recorded)

    def _other_sources(self) -> str | None:
        if self.stage.sources is None:
            return None
        try:
            old, new = self.record.sources, self.request.sources(self.stage.sources)
        except InputError:  # a file that has gone matters only to a stage that has to run
            return None
        named = not self.stage.inputs and any(corpus_format(name) == "txt" for name, _ in new)  # as ids
        if new == old or (not named and [sha256 for _, sha256 in new] == [sha256 for _, sha256 in old]):
            return None
        if [name for name, _ in new] == [name for name, _ in old]:
            return f"{_names(sorted(set(new) - set(old)))} has other content"
        if (lost := sorted(set(old) - set(new))) and (added := sorted(set(new) - set(old))):
            old, new = lost, added
        return f"was {_names(old)} and is now {_names(new)}"

    def _declared(self, values: Mapping[str, Any], choices: Choices | None = None) -> object:
        """The stage as it would be under other settings. None if it would not be at all."""
        try:
            settings = (choices or Choices()).apply(values, self.named)
            settings = settings.model_copy(update={"language": settings.language or self.settings.language})
            stages = self.request.plan(settings, self.request.source)
        except WikivecError:  # as when they name a file that has gone
            return None
        return next((_declaration(s, settings.previous) for s in stages if s.name == self.stage.name), None)

    def _recorded(self) -> object:
        """The next best, where the settings that it was made with no longer give a plan."""
        record = self.record
        settings = {key: record.settings.get(key, value) for key, value in self.stage.settings.items()}
        stage = replace(
            self.stage, settings=settings, inputs=tuple(record.inputs), outputs=tuple(record.outputs)
        )
        return _declaration(stage, self._made_with.get("previous"))


def _declaration(stage: Stage, previous: str | None) -> object:
    files = _files(stage) if stage.inputs else None  # INPUT is compared by its content
    return (
        dict(stage.settings),
        set(stage.inputs),
        set(stage.outputs),
        bool(stage.from_previous and previous),
        files,
    )


def _files(stage: Stage) -> list[str]:
    return list(map(without_credentials, stage.sources or ()))


def _changed(key: str, then: object, now: object) -> str:
    label = "--limit" if key == LIMIT else key
    return f"{label} was {format_value(then)} and is now {format_value(now)}"


def _names(sources: Sources) -> str:
    return _some([name for name, _ in sources])


def _some(names: list[str]) -> str:
    more = f" and {len(names) - MOST_LISTED} more" if len(names) > MOST_LISTED else ""
    return ", ".join(names[:MOST_LISTED]) + more
