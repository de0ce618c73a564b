"""The `current` file, which names the run to read in a folder of monthly runs."""

import re

from wikivec.errors import InputError
from wikivec.store.files import Files
from wikivec.store.manifest import MANIFEST

POINTER = "current"
DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


def resolve(files: Files, folder: str) -> str:
    """The run folder that `folder` stands for: the one that its pointer names, or else itself."""
    name = None if files.exists(f"{folder}/{MANIFEST}") else read_pointer(files, folder)
    if name is None:
        return folder
    run = f"{folder.rstrip('/')}/{name}"
    if not files.is_folder(run):
        raise InputError(f"{folder}/{POINTER}", f"names the run {name}, which is not there")
    return run


def read_pointer(files: Files, folder: str) -> str | None:
    path = f"{folder}/{POINTER}"
    if not files.exists(path) or files.is_folder(path):
        return None
    with files.open(path) as stream:
        name = stream.read(100).decode("utf-8-sig", "replace").strip()
    if not DATE.fullmatch(name):
        raise InputError(path, "should hold the date of a run, such as 2026-01-01, and nothing else")
    return name


def move_pointer(files: Files, folder: str, name: str) -> None:
    files.write(f"{folder}/{POINTER}", f"{name}\n".encode())
