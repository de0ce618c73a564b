"""The files of a run as they were when it was opened, with a clear word on one missing or damaged."""

import json
import os
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tokenize import TokenError
from typing import Self, TypeVar
from zipfile import BadZipFile

import pyarrow as pa

from wikivec.errors import InputError
from wikivec.model.loading.integrity import Integrity
from wikivec.store.files import LocalFiles, is_uri
from wikivec.store.manifest import FORMAT_FILE, MANIFEST, Manifest, read_manifest
from wikivec.store.mapped import Snapshot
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
    "texts": "passages",
    "aliases": "keywords",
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
        has_tables = folder.name == "model" and not (folder / BUNDLE).exists()
        snapshot = Snapshot.take(folder.parent, [folder.name, *(TABLES if has_tables else ())])
        return cls(snapshot, folder.name, Integrity.check(snapshot, folder.name, manifest_beside(folder)))

    @property
    def folder(self) -> Path:
        """The model folder."""
        return self.snapshot.root / self.model

    @property
    def mapped(self) -> Path:
        """The same as it was on loading."""
        return self.snapshot.path(self.model)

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
            if self.is_bundle:
                cause = _NOT_BUNDLED + (", with --text" if name == "texts" else "")
            raise InputError(self.folder / name, f"is missing, {cause}")
        self.integrity.check_folder(name)
        if whole:
            self.integrity.check_matrices([name], [name])

    def _open(self, names: Sequence[str], opener: Callable[[Path], T], whole: Collection[str] = ()) -> T:
        """`opener(model folder)`, where it reads `names` and the first is the one that it is about.

        The folders in `whole` have vectors that are summed, so that damage to one would spread.
        """
        for name in names:
            self.check(name)
        with ThreadPoolExecutor(1) as pool:  # hashing takes about as long as the opener's imports
            hashing = pool.submit(self.integrity.check_matrices, names, whole)
            try:
                opened = opener(self.mapped)
            except FileNotFoundError as error:
                raise InputError(error.filename, f"is missing: {MEND}") from error
            except _DAMAGE as error:
                raise InputError(self.folder / names[0], f"is damaged: {MEND}") from error
        hashing.result()
        return opened


def _is_model(folder: Path) -> bool:
    return any((folder / name / FORMAT_FILE).exists() for name in ("titles", "lexicon"))


def manifest_beside(model: Path) -> Manifest:
    """Empty unless the model folder is a run's. A copy may lie beside another program's manifest."""
    path = model.with_name(MANIFEST) if model.name == "model" and not (model / BUNDLE).exists() else None
    if path is None or not path.is_file():
        return Manifest()
    with suppress(ValueError, TypeError):  # damage is for `read_manifest` to name
        if "wikivec_format" not in json.loads(path.read_bytes()):
            return Manifest()
    return read_manifest(LocalFiles(), str(model.parent))
