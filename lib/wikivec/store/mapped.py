"""Folders as they were at one moment. A mapped file outlives its name, so a rerun cannot take it away."""

import errno
import io
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import NamedTuple, Self, cast

import pyarrow as pa

from wikivec.errors import InputError

ATTEMPTS = 5
TURNS, TURN_SECONDS = 4, 0.25  # while a model is in use, each file is looked at once a second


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
    _folders: dict[str, dict[str, pa.Buffer]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        watched = [(f"{self.root}/{name}", stamp) for name, stamp in self.stamps.items()]
        self._turns = [watched[turn::TURNS] for turn in range(TURNS)]
        self._turn, self._due = 0, time.monotonic() + TURN_SECONDS

    @classmethod
    def take(cls, root: Path, folders: Sequence[str]) -> Self:
        """Map every file in `folders`, which reads none of them."""
        for _ in range(ATTEMPTS):
            with suppress(FileNotFoundError):
                stamps = _stamps(root, folders)
                contents = {name: map_file(root / name) for name in stamps}
                if _stamps(root, folders) == stamps:
                    return cls(root, contents, stamps)
        raise InputError(root, "is being replaced: try again in a moment")

    def files(self, folder: str) -> dict[str, pa.Buffer]:
        """By their paths within the folder."""
        if folder not in self._folders:
            inside = (name for name in self.contents if name.startswith(f"{folder}/"))
            self._folders[folder] = {name[len(folder) + 1 :]: self.contents[name] for name in inside}
        return self._folders[folder]

    def path(self, name: str) -> Path:
        """For an `open` method, which then reads the mapped files and not the disk."""
        return cast(Path, MappedPath(self, name))

    def is_in_place(self, name: str) -> bool:
        """Whether the disk still holds a file under its name."""
        with suppress(OSError):
            return Stamp.of(self.root / name) == self.stamps[name]
        return False

    def check_not_overwritten(self) -> None:
        """A mapping survives all but a write to the file itself, which is how `cp` replaces one.

        One system call can take longer than a lookup, so few calls make any, and the files take turns.
        """
        if (late := time.monotonic() - self._due) < 0:
            return
        turns = range(self._turn, self._turn + min(TURNS, 1 + int(late / TURN_SECONDS)))
        for path, then in (file for turn in turns for file in self._turns[turn % TURNS]):
            with suppress(OSError):
                if (now := Stamp.of(path)) != then and now.inode == then.inode:
                    raise InputError(path, "has been written to since it was loaded: load again")
        self._turn, self._due = turns.stop, self._due + late + TURN_SECONDS


@dataclass(frozen=True)
class MappedPath:
    """The reading half of a `Path`, within a snapshot."""

    snapshot: Snapshot
    place: str

    def __str__(self) -> str:
        return f"{self.snapshot.root}/{self.place}"

    def __fspath__(self) -> str:
        """A library that reads the disk by itself must not be led to another training."""
        if self.is_file() and not self.snapshot.is_in_place(self.place):
            raise InputError(str(self), "has been replaced since it was loaded: load again")
        return str(self)

    def __truediv__(self, name: str) -> "MappedPath":
        return MappedPath(self.snapshot, f"{self.place}/{name}")

    @property
    def name(self) -> str:
        return self.place.rpartition("/")[2]

    @property
    def parent(self) -> "MappedPath":
        return MappedPath(self.snapshot, self.place.rpartition("/")[0])

    def with_suffix(self, suffix: str) -> "MappedPath":
        return self.parent / PurePosixPath(self.name).with_suffix(suffix).name

    def is_file(self) -> bool:
        return self.place in self.snapshot.contents

    def is_dir(self) -> bool:
        return bool(self.snapshot.files(self.place))

    def exists(self) -> bool:
        return self.is_file() or self.is_dir()

    def iterdir(self) -> Iterator["MappedPath"]:
        names = dict.fromkeys(file.partition("/")[0] for file in self.snapshot.files(self.place))
        return (self / name for name in names)

    def glob(self, pattern: str) -> Iterator["MappedPath"]:
        """Files alone."""
        files = self.snapshot.files(self.place)
        return (self / file for file in files if PurePosixPath("/", file).match(f"/{pattern}"))

    def read_bytes(self) -> bytes:
        return map_file(self).to_pybytes()

    def open(self, mode: str) -> io.BytesIO:
        return io.BytesIO(self.read_bytes())


def map_file(path: Path | MappedPath) -> pa.Buffer:
    if not isinstance(path, MappedPath):
        with pa.memory_map(str(path)) as file:  # the buffer keeps the mapping, and no descriptor
            return file.read_buffer()
    if not path.is_file():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), str(path))
    return path.snapshot.contents[path.place]


def lay_out(folder: Path | MappedPath, target: Path) -> Path:
    """A folder on disk, for a library that needs one: links in `target`, or the files if they are gone."""
    if not isinstance(folder, MappedPath):
        return folder
    for name, content in folder.snapshot.files(folder.place).items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        if folder.snapshot.is_in_place(f"{folder.place}/{name}"):
            (target / name).symlink_to(folder / name)
        else:
            (target / name).write_bytes(content)
    return target


def _stamps(root: Path, folders: Sequence[str]) -> dict[str, Stamp]:
    paths = (path for folder in folders for path in sorted((root / folder).rglob("*")))
    return {
        path.relative_to(root).as_posix(): Stamp.of(path)
        for path in paths
        # Hadoop's checksums and markers, and staging folders, are no part of a run.
        if path.is_file() and path.name[0] != "_" and "/." not in path.relative_to(root).as_posix()
    }
