"""Files that a user asks for are written in a staging folder and then moved, so a failure loses nothing."""

import fcntl
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from wikivec.errors import InputError
from wikivec.store.files import LocalFiles

STAGING = ".wikivec-staging-"
_LOCK = "lock"


@contextmanager
def staged(folder: Path, names: Sequence[str], overwrite: bool) -> Iterator[Path]:
    """An empty folder to write in. On success, those of `names` that it holds move to `folder`, in order."""

    def check() -> None:
        for target in (folder / name for name in names):
            if target.exists() and not target.is_file():
                raise InputError(target, "is not a file that can be replaced: choose another name")
            if os.path.lexists(target) and not overwrite:
                raise InputError(target, "exists: choose another name, or replace it with --overwrite")

    with _staging(folder, check) as new:
        yield new
        check()
        for path in [path for name in names if (path := new / name).exists()]:
            LocalFiles().rename(str(path), str(folder / path.name))


@contextmanager
def staged_folder(target: Path, check: Callable[[], None]) -> Iterator[Path]:
    """The same for a whole folder. `check` refuses a `target` whose contents may not go.

    One that exists is filled and not replaced, since it may be a shell's own folder, or a mount.
    """
    exists = target.is_dir()
    with _staging(target if exists else target.parent, check) as new:
        yield new
        check()
        if not exists:
            LocalFiles().rename(str(new), str(target))
            return
        for old in contents(target):
            old.rename(new.with_name(f"old-{old.name}"))
        for path in contents(new):
            LocalFiles().rename(str(path), str(target / path.name))


def contents(folder: Path) -> list[Path]:
    """What a folder holds, but for staging folders."""
    return sorted(path for path in folder.iterdir() if not path.name.startswith(STAGING))


@contextmanager
def _staging(folder: Path, check: Callable[[], None]) -> Iterator[Path]:
    """Its lock dies with its process, so the next writer in `folder` clears away what a killed one left."""
    if folder.exists() and not folder.is_dir():
        raise InputError(folder, "is a file, and a folder is needed here")
    check()
    folder.mkdir(parents=True, exist_ok=True)
    for other in folder.glob(f"{STAGING}*/{_LOCK}"):
        with suppress(OSError), other.open("rb+") as lock:
            if lock.read():  # or else its writer has yet to lock it
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                shutil.rmtree(other.parent)
    with (
        tempfile.TemporaryDirectory(prefix=STAGING, dir=folder) as staging,
        Path(staging, _LOCK).open("wb", buffering=0) as own,
    ):
        with suppress(OSError):  # not every network file system has locks
            fcntl.flock(own, fcntl.LOCK_EX)
            own.write(b"held")
        Path(staging, "new").mkdir()
        yield Path(staging, "new")
