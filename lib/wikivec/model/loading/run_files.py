"""The files of a run as they were when it was opened, with a clear word on one missing or damaged."""

import json
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tokenize import TokenError
from typing import Self, TypeVar
from zipfile import BadZipFile, ZipFile

import pyarrow as pa

from wikivec.errors import InputError
from wikivec.model.loading.integrity import Integrity
from wikivec.model.loading.snapshot import Snapshot
from wikivec.store.files import LocalFiles, is_uri
from wikivec.store.manifest import FORMAT_FILE
from wikivec.store.model_format import MEND
from wikivec.store.pointer import resolve

T = TypeVar("T")

BUNDLE = "bundle.json"  # in a model folder that `export` wrote
TABLES = ("articles", "tokens", "document_vectors")
_STAGES = {
    "titles": "extract",
    "lexicon": "segment",
    "words": "train",
    "title_vectors": "titles",
    "documents": "documents",
}
# For a model with no hashes, whose other files `unhashed` has checked.
_READERS: dict[str, Callable[[Path], object]] = {
    ".npz": lambda path: ZipFile(path).close(),
    ".json": lambda path: json.loads(path.read_bytes()),
}
_NOT_BUNDLED = "as this bundle was exported without it: export the whole of a finished run"
_DAMAGE = (ValueError, KeyError, TypeError, EOFError, RuntimeError, TokenError, BadZipFile, pa.ArrowException)


@dataclass(frozen=True, eq=False)
class RunFiles:
    snapshot: Snapshot
    model: str  # the name of the model folder in the snapshot
    integrity: Integrity

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        """From a run folder, a folder of monthly runs, or a model folder under any name."""
        if is_uri(os.fspath(path)):
            raise InputError(path, "is not on this machine: bring it here with `wikivec fetch URI --out DIR`")
        folder = Path(resolve(LocalFiles(), str(Path(path).expanduser()))).resolve()
        if not folder.is_dir():
            raise InputError(
                path, "is a file, and a run is a folder" if folder.exists() else "no such folder"
            )
        if _is_model(folder / "model"):
            folder /= "model"
        elif not _is_model(folder):
            raise InputError(path, "holds no model: give the folder that `wikivec run --out` wrote")
        snapshot = Snapshot.take(folder.parent, [folder.name, *(TABLES if folder.name == "model" else ())])
        return cls(snapshot, folder.name, Integrity.check(snapshot, folder.name))

    @property
    def folder(self) -> Path:
        """The model folder."""
        return self.snapshot.root / self.model

    @property
    def is_bundle(self) -> bool:
        return BUNDLE in self.snapshot.files(self.model)

    def has(self, name: str) -> bool:
        """Whether the stage that writes a folder of the model has run."""
        return bool(self.snapshot.files(f"{self.model}/{name}"))

    def check(self, name: str, whole: bool = False) -> None:
        """Refuse a folder that is missing or damaged. Only with `whole` are large matrices hashed too."""
        if not self.has(name):
            cause = (
                f"as the {_STAGES.get(name, name)} stage has not run: repeat `wikivec run` without --until"
            )
            raise InputError(self.folder / name, f"is missing, {_NOT_BUNDLED if self.is_bundle else cause}")
        self.integrity.check_folder(name, whole)

    def _open(self, names: Sequence[str], opener: Callable[[Path], T]) -> T:
        """`opener(model folder)`, where it reads `names` and the first is the one that it is about."""
        for name in names:
            self.check(name)
        folders = [f"{self.model}/{name}" for name in names]
        try:
            return self.snapshot.read(folders, lambda root: opener(root / self.model))
        except FileNotFoundError as error:
            raise InputError(_absent(error) or self.folder / names[0], f"is missing: {MEND}") from error
        except _DAMAGE as error:
            root = self.snapshot.root
            files = (root / folder / file for folder in folders for file in self.snapshot.files(folder))
            culprit = next(filter(_is_unreadable, files), self.folder / names[0])
            raise InputError(culprit, f"is damaged: {MEND}") from error


def _is_model(folder: Path) -> bool:
    return any((folder / name / FORMAT_FILE).exists() for name in ("titles", "lexicon"))


def _absent(error: FileNotFoundError) -> str:
    """Python's errors carry the file's name, and Arrow's only quote it."""
    return error.filename or str(error).partition("'")[2].rpartition("'")[0]


def _is_unreadable(path: Path) -> bool:
    try:
        _READERS.get(path.suffix, Path.stat)(path)
    except _DAMAGE:
        return True
    return False
