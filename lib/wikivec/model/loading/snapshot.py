"""Folders as they were at one moment. A mapped file outlives its name, so a rerun cannot take it away."""

import os
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self, TypeVar

import pyarrow as pa

from wikivec.errors import InputError

T = TypeVar("T")
ATTEMPTS = 5
RECHECK_SECONDS = 0.02  # looking at every file takes longer than a lookup does


class Stamp(NamedTuple):
    inode: int
    size: int
    modified: float

    @classmethod
    def of(cls, path: str | Path) -> Self:
        status = os.stat(path)  # noqa: PTH116
        return cls(status.st_ino, status.st_size, status.st_mtime)


@dataclass
class Snapshot:
    """Files are known by their paths from `root`, such as model/words/vectors.npy."""

    root: Path
    contents: dict[str, pa.Buffer]
    stamps: dict[str, Stamp]
    _copies: list[tempfile.TemporaryDirectory[str]] = field(default_factory=list)
    _folders: dict[str, dict[str, pa.Buffer]] = field(default_factory=dict)
    _checked: float = 0.0

    @classmethod
    def take(cls, root: Path, folders: Sequence[str]) -> Self:
        """Map every file in `folders`, which reads none of them."""
        for _ in range(ATTEMPTS):
            with suppress(FileNotFoundError):
                stamps = _stamps(root, folders)
                contents = {name: _map(root / name) for name in stamps}
                if _stamps(root, folders) == stamps:
                    return cls(root, contents, stamps)
        raise InputError(root, "is being replaced: try again in a moment")

    def files(self, folder: str) -> dict[str, pa.Buffer]:
        """By their paths within the folder."""
        if folder not in self._folders:
            inside = (name for name in self.contents if name.startswith(f"{folder}/"))
            self._folders[folder] = {name[len(folder) + 1 :]: self.contents[name] for name in inside}
        return self._folders[folder]

    def check_not_overwritten(self) -> None:
        """A mapping survives all but a write to the file itself, which is how `cp` replaces one."""
        if time.monotonic() - self._checked < RECHECK_SECONDS:
            return
        for name, then in self.stamps.items():
            with suppress(OSError):
                if (now := Stamp.of(f"{self.root}/{name}")) != then and now.inode == then.inode:
                    raise InputError(self.root / name, "has been written to since it was loaded: load again")
        self._checked = time.monotonic()

    def read(self, folders: Sequence[str], opener: Callable[[Path], T]) -> T:
        """`opener(root)`, or if `folders` have been replaced since, the same on a copy of what they held."""
        files = {f"{folder}/{name}": data for folder in folders for name, data in self.files(folder).items()}

        def unchanged() -> bool:
            with suppress(FileNotFoundError):
                return _stamps(self.root, folders) == {name: self.stamps[name] for name in files}
            return False

        try:
            if unchanged():
                opened = opener(self.root)
                if unchanged():
                    return opened
        except Exception:
            if unchanged():
                raise
        copy = tempfile.TemporaryDirectory(prefix="wikivec-")
        self._copies.append(copy)  # an opener may come back for more
        for name, content in files.items():
            Path(copy.name, name).parent.mkdir(parents=True, exist_ok=True)
            Path(copy.name, name).write_bytes(content)
        return opener(Path(copy.name))


def _stamps(root: Path, folders: Sequence[str]) -> dict[str, Stamp]:
    paths = (path for folder in folders for path in sorted((root / folder).rglob("*")))
    return {
        path.relative_to(root).as_posix(): Stamp.of(path)
        for path in paths
        if path.is_file() and not path.name.startswith((".", "_"))  # Hadoop's checksums and markers
    }


def _map(path: Path) -> pa.Buffer:
    with pa.memory_map(str(path)) as file:  # the buffer keeps the mapping, and no descriptor
        return file.read_buffer()
