"""The little that a run needs from a file system, and the local one."""

import hashlib
import os
import re
import shutil
import stat
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Protocol

PRIVATE = ".wikivec"  # in a run folder; everything in it is ours
OBJECT_STORES = ("s3", "s3a", "s3n", "gs", "oss", "cosn", "obs", "abfs", "abfss", "wasb", "wasbs")


@dataclass(frozen=True)
class FileStatus:
    size: int
    modified: float  # seconds since the epoch
    is_folder: bool = False


class Files(Protocol):
    """Paths are strings with `/` between their parts."""

    def uri(self, path: str) -> str:
        """The path as Spark must be given it."""

    def exists(self, path: str) -> bool: ...

    def is_folder(self, path: str) -> bool: ...

    def children(self, path: str) -> list[str]:
        """The sorted names in a folder; none if it is missing."""

    def entries(self, path: str) -> dict[str, FileStatus]:
        """The same names with their statuses, from one listing."""

    def status(self, path: str) -> FileStatus: ...

    def open(self, path: str) -> BinaryIO:
        """A seekable stream to read from."""

    def digest(self, path: str) -> str:
        """A file's SHA-256, in hexadecimal."""

    def write(self, path: str, content: bytes) -> None:
        """Replace a small file in one step."""

    def create(self, path: str, content: bytes) -> bool:
        """Write a small file unless it exists, and say whether it was written."""

    def rename(self, source: str, target: str) -> None:
        """Move a file or a folder to a path that is free."""

    def delete(self, path: str) -> None:
        """Remove a file or a tree, if it exists."""

    def upload(self, source: Path, target: str) -> None:
        """Move a file or a folder here from the driver's disk."""

    def download(self, source: str, spare: Path) -> Path:
        """A local path to read `source` at. A copy, if one is needed, is made at `spare`."""


def is_uri(path: str) -> bool:
    """Whether a path names its file system. One that does not is on the driver's disk."""
    return re.match(r"[a-zA-Z][\w+.-]+:/", path) is not None


def on_driver(path: str) -> Path | None:
    """A plain path, or that of a `file:` URI. None on any other file system."""
    if not is_uri(path):
        return Path(path)
    return Path("/", path.removeprefix("file:").lstrip("/")) if path.startswith("file:") else None


def is_object_store(path: str) -> bool:
    """Whether a rename there may copy each file, which is slow and gives the file a new time."""
    return is_uri(path) and path.partition(":")[0].lower() in OBJECT_STORES


def walk(files: Files, path: str) -> dict[str, FileStatus]:
    """Every file under a folder, by relative path, less the checksum files that Hadoop keeps."""
    found: dict[str, FileStatus] = {}
    for name, status in files.entries(path).items():
        if status.is_folder:
            found |= {f"{name}/{inner}": file for inner, file in walk(files, f"{path}/{name}").items()}
        elif not (name.startswith(".") and name.endswith(".crc")):
            found[name] = status
    return found


class LocalFiles:
    """The driver's own disk."""

    def uri(self, path: str) -> str:
        return f"file://{Path(path).absolute()}"  # Hadoop takes paths unescaped

    def exists(self, path: str) -> bool:
        return os.path.lexists(path)

    def is_folder(self, path: str) -> bool:
        return Path(path).is_dir()

    def children(self, path: str) -> list[str]:
        return sorted(child.name for child in Path(path).iterdir()) if self.is_folder(path) else []

    def entries(self, path: str) -> dict[str, FileStatus]:
        return {name: self.status(f"{path}/{name}") for name in self.children(path)}

    def status(self, path: str) -> FileStatus:
        status = Path(path).stat()
        return FileStatus(status.st_size, status.st_mtime, stat.S_ISDIR(status.st_mode))

    def open(self, path: str) -> BinaryIO:
        return Path(path).open("rb")

    def digest(self, path: str) -> str:
        with Path(path).open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()

    def write(self, path: str, content: bytes) -> None:
        staging = _with_parent(path).with_name(f".{Path(path).name}.wikivec")
        with staging.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        staging.replace(path)

    def create(self, path: str, content: bytes) -> bool:
        target = _with_parent(path)
        try:
            with target.open("xb") as stream:
                stream.write(content)
        except FileExistsError:
            return False
        return True

    def rename(self, source: str, target: str) -> None:
        inside = [f"{source}/{name}" for name in walk(self, source)] if self.is_folder(source) else [source]
        for path in inside:  # after a power cut, the new name must not lead to empty files
            with self.open(path) as stream:
                os.fsync(stream.fileno())
        Path(source).rename(_with_parent(target))

    def delete(self, path: str) -> None:
        if self.is_folder(path) and not Path(path).is_symlink():
            shutil.rmtree(path)
        else:
            Path(path).unlink(missing_ok=True)

    def upload(self, source: Path, target: str) -> None:
        shutil.move(source, _with_parent(target))

    def download(self, source: str, spare: Path) -> Path:
        return Path(source).absolute()


def _with_parent(path: str) -> Path:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    return Path(path)
