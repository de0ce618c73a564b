"""Files that a user asks for are staged and then moved, so that a failure loses nothing."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from wikivec.errors import InputError
from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.model.loading.run_files import manifest_beside
from wikivec.store.files import is_uri
from wikivec.store.manifest import MANIFEST


def output_path(path: str | os.PathLike[str], artifacts: RunArtifacts) -> Path:
    """Where to write, which is never among the run's own files."""
    if is_uri(os.fspath(path)):
        raise InputError(path, "is not on this machine: write to a local path, then copy it")
    target, run = Path(path).expanduser().resolve(), artifacts.snapshot.root
    owned = [artifacts.model]
    if stages := manifest_beside(artifacts.folder).stages.values():
        owned += [MANIFEST, *(output for stage in stages for output in stage.outputs)]
    if any(target.is_relative_to(run / name) for name in owned):
        raise InputError(path, "is among the run's own files: choose another place")
    return target


@contextmanager
def staged(folder: Path, names: Sequence[str], overwrite: bool) -> Iterator[Path]:
    """An empty folder to write in. On success, those of `names` that it holds move to `folder`, in order."""

    def check() -> None:
        for target in (folder / name for name in names):
            if target.exists() and not target.is_file():
                raise InputError(target, "is not a file that can be replaced: choose another name")
            if os.path.lexists(target) and not overwrite:
                raise InputError(target, "exists: choose another name, or replace it with --overwrite")

    if folder.exists() and not folder.is_dir():
        raise InputError(folder, "is a file, and a folder is needed here")
    check()
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".wikivec-", dir=folder) as staging:
        yield Path(staging)
        check()
        written = [path for name in names if (path := Path(staging, name)).exists()]
        for path in written:
            with path.open("rb+") as stream:
                os.fsync(stream.fileno())
        for path in written:
            path.replace(folder / path.name)
