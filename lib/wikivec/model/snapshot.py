"""Folders as they were at one moment. A mapped file outlives its name, so a rerun cannot take it away."""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self, TypeVar

import pyarrow as pa

from wikivec.errors import InputError

T = TypeVar("T")
ATTEMPTS = 5


@dataclass(frozen=True)
class Snapshot:
    """Files are known by their paths from `root`, such as model/words/vectors.npy."""

    root: Path
    contents: dict[str, pa.Buffer]
    inodes: dict[str, int]
    _copies: list[tempfile.TemporaryDirectory[str]] = field(default_factory=list)

    @classmethod
    def take(cls, root: Path, folders: Sequence[str]) -> Self:
        """Map every file in `folders`, which reads none of them."""
        for _ in range(ATTEMPTS):
            with suppress(FileNotFoundError):
                inodes = _inodes(root, folders)
                contents = {name: _map(root / name) for name in inodes}
                if _inodes(root, folders) == inodes:
                    return cls(root, contents, inodes)
        raise InputError(root, "is being replaced: try again in a moment")

    def files(self, folder: str) -> dict[str, pa.Buffer]:
        return {name: content for name, content in self.contents.items() if name.startswith(f"{folder}/")}

    def read(self, folders: Sequence[str], opener: Callable[[Path], T]) -> T:
        """`opener(root)`, or if `folders` have been replaced since, the same on a copy of what they held."""
        files = {name: content for folder in folders for name, content in self.files(folder).items()}

        def unchanged() -> bool:
            with suppress(FileNotFoundError):
                return _inodes(self.root, folders) == {name: self.inodes[name] for name in files}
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


def _inodes(root: Path, folders: Sequence[str]) -> dict[str, int]:
    paths = (path for folder in folders for path in sorted((root / folder).rglob("*")))
    return {
        path.relative_to(root).as_posix(): path.stat().st_ino
        for path in paths
        if path.is_file() and not path.name.startswith((".", "_"))  # Hadoop's checksums and markers
    }


def _map(path: Path) -> pa.Buffer:
    with pa.memory_map(str(path)) as file:  # the buffer keeps the mapping, and no descriptor
        return file.read_buffer()
