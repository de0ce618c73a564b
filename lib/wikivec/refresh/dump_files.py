"""Put a dump on the file system of a wiki's folder, where executors can read it."""

import shutil
from collections.abc import Sequence

from wikivec.errors import InputError
from wikivec.progress import say
from wikivec.refresh.archive import Archive
from wikivec.refresh.download import Mirror, RemoteFile, UnavailableError
from wikivec.refresh.download_listing import Release
from wikivec.runner.workspace import workspace
from wikivec.store.files import Files


def fetch_release(archive: Archive, mirror: Mirror, release: Release) -> list[str]:
    """An export does without SQL tables that the legacy folder lists and then refuses."""
    folder = f"{archive.dumps}/{release.date}"
    paths = fetch_files(archive, mirror, release.date, release.pages)
    try:
        paths += fetch_files(archive, mirror, release.date, release.tables)
    except InputError as error:
        if isinstance(error, UnavailableError) or not release.is_export:
            raise
        say(f"going on without SQL tables: {error}")
    for name in archive.files.children(folder):  # a table that lies beside a dump would be read with it
        if f"{folder}/{name}" not in paths:
            archive.files.delete(f"{folder}/{name}")
    return paths


def fetch_files(archive: Archive, mirror: Mirror, date: str, wanted: Sequence[RemoteFile]) -> list[str]:
    files, folder = archive.files, f"{archive.dumps}/{date}"
    arriving = workspace(archive.path) / "downloads"
    for other in arriving.glob("*"):
        if other.name != date:
            shutil.rmtree(other, ignore_errors=True)
    for file in wanted:
        if not _holds(files, f"{folder}/{file.name}", file):
            say(f"download: {file.name}")
            files.delete(f"{folder}/{file.name}")
            files.upload(mirror.download(file, arriving / date), f"{folder}/{file.name}")
    return [f"{folder}/{file.name}" for file in wanted]


def _holds(files: Files, path: str, file: RemoteFile) -> bool:
    if not files.exists(path):
        return False
    with files.open(path) as stream:
        return file.matches(stream)
