"""A reference to one training, for another process or a later day: it opens that training, or nothing."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from weakref import WeakValueDictionary

from wikivec.errors import InputError
from wikivec.model.loading.artifacts import RunArtifacts

# In this process, and in those forked from it, a loaded model serves even after its files are gone.
_loaded: "WeakValueDictionary[Pin, RunArtifacts]" = WeakValueDictionary()


@dataclass(frozen=True)
class Pin:
    folder: str  # the model folder's absolute path, past any pointer or link
    checksums: tuple[tuple[str, str], ...]  # of the folders in it that matter

    @classmethod
    def of(cls, artifacts: RunArtifacts, names: Iterable[str] | None = None) -> Self:
        """To all of a model, or to some of its folders."""
        names = sorted(artifacts.integrity.formats if names is None else names)
        pin = cls(str(artifacts.folder), tuple((name, artifacts.integrity.checksum(name)) for name in names))
        _loaded[pin] = artifacts
        return pin

    def open(self, copy: str | os.PathLike[str] | None = None) -> RunArtifacts:
        """The model where it was, or a copy of it."""
        if (artifacts := _loaded.get(self)) is not None:
            return artifacts
        if not Path(copy or self.folder).expanduser().exists():
            raise InputError(self.folder, "has been moved or removed since the model was loaded from it")
        artifacts = RunArtifacts.open(copy or self.folder)
        for name, checksum in self.checksums:
            if name not in artifacts.integrity.formats or artifacts.integrity.checksum(name) != checksum:
                cause = "no longer holds the training that was loaded from it: load it again, or fit again"
                raise InputError(self.folder, cause)
        _loaded[self] = artifacts
        return artifacts
