"""One call of the runner: its settings, from those that it names and those that the folder remembers."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wikivec.config.choices import LIMIT, Choices, flatten, format_value
from wikivec.config.settings import Settings
from wikivec.credentials import lacks_credentials, without_credentials
from wikivec.errors import InputError, UsageError
from wikivec.progress import say
from wikivec.runner.attempt import StageEngine
from wikivec.runner.stage import Stage
from wikivec.store.files import Files, FileStatus, is_uri, on_driver
from wikivec.store.hashes import HashCache
from wikivec.store.manifest import Manifest, read_manifest
from wikivec.text.source_language import choose_language
from wikivec.wiki.source import Source

Plan = Callable[[Settings, Source | None], list[Stage]]
Sources = list[tuple[str, str]]  # the name and SHA-256 of each file


@dataclass(frozen=True)
class Request:
    out: str
    inputs: Sequence[str]  # as they were given
    source: Source | None
    choices: Choices
    plan: Plan
    engine: StageEngine
    hashes: HashCache
    overwrite: bool
    only: str | None
    _sources: dict[tuple[str, ...], Sources] = field(default_factory=dict)

    def settings(self, manifest: Manifest) -> tuple[Settings, list[str]]:
        """The settings to run with, and which of them a user has set."""
        remembered, named = dict(manifest.settings), self.choices.named(manifest.named)
        if self.source and not self.choices.sets(LIMIT):  # a limit says how much of one INPUT to read
            remembered.pop(LIMIT, None)
            named = [key for key in named if key != LIMIT]
        settings = self.choices.apply(remembered, manifest.named)
        given = settings.language if "language" in named else None
        previous = settings.previous
        if previous and not is_uri(previous):  # a later call may start in another directory
            previous = str(Path(previous).absolute())
        language = self._language(given, settings, manifest)
        settings = settings.model_copy(update={"language": language, "previous": previous})
        values = flatten(settings)
        named = [key for key in named if key in values]
        if kept := [f"{key} = {format_value(values[key])}" for key in named if not self.choices.sets(key)]:
            say(f"settings kept from earlier calls: {', '.join(kept)}")
        return settings, named

    def sources(self, paths: tuple[str, ...]) -> Sources:
        """Each is named by its path within the folder that holds them all."""
        if paths not in self._sources:
            check_credentials(*paths)
            systems = {uri: self.engine.files(path) for uri, path in {is_uri(p): p for p in paths}.items()}
            wanted = [(files := systems[is_uri(path)], path, _status(files, path)) for path in paths]
            shown = list(map(without_credentials, paths))
            start = os.path.commonprefix(shown).rfind("/") + 1  # noqa: RUF071  (commonpath mangles URIs)
            names = (path[start:] for path in shown)
            self._sources[paths] = list(zip(names, self.hashes.sha256(wanted), strict=True))
        return self._sources[paths]

    def previous(self, settings: Settings) -> Manifest | None:
        """The manifest of the `previous` run, if one is set and is still there."""
        if settings.previous is None or lacks_credentials(settings.previous):
            return None
        if self.locate(settings.previous) == self.locate(self.out):
            raise UsageError("`previous` must be another folder than --out")
        manifest = read_manifest(self.engine.files(settings.previous), settings.previous)
        return manifest if manifest.stages else None

    def check_source(self, manifest: Manifest) -> None:
        """A run that replaced its own INPUT could never be repeated or repaired."""
        own = tuple(f"{self.locate(self.out)}/{out}/" for r in manifest.stages.values() for out in r.outputs)
        for path in self.source.paths if self.source else ():
            if self.locate(path).startswith(own):
                raise UsageError(f"{path} is part of the run that it would replace: choose another --out")

    def locate(self, path: str) -> str:
        """One spelling for each place."""
        return path.rstrip("/") if (local := on_driver(path)) is None else str(local.resolve())

    def _language(self, given: str | None, settings: Settings, manifest: Manifest) -> str:
        extracted = manifest.stages.get("extract")
        if self.source is None:
            if given is None and extracted is None:
                raise UsageError(f"{self.out} holds no extracted tables: give a dump or a corpus as INPUT")
            return given or manifest.stages["extract"].settings["language"]
        # The same text is not guessed at twice: an upgrade might guess otherwise.
        if extracted and not self.choices.names("language") and _reads_alike(extracted.settings, settings):
            read = {sha256 for _, sha256 in extracted.sources}
            if all(sha256 in read for _, sha256 in self.sources(self.source.paths)):
                return given or extracted.settings["language"]
        return choose_language(self.source, given, settings.segment.engine, settings.extract)


def check_credentials(*uris: str) -> None:
    for uri in filter(lacks_credentials, uris):
        raise InputError(uri, "needs its password, which a run folder does not keep: give its setting again")


def _status(files: Files, path: str) -> FileStatus:
    try:
        return files.status(path)
    except FileNotFoundError as error:
        raise InputError(path, "no such file") from error


def _reads_alike(recorded: Mapping[str, Any], settings: Settings) -> bool:
    now = settings.extract.model_dump(include={"text_column", "encoding", "limit"})
    return all(recorded.get(key, value) == value for key, value in now.items())
