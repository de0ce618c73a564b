"""The SHA-256 of files, remembered by size and time so that a second call reads none of them again."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError

from wikivec.credentials import without_credentials
from wikivec.store.files import PRIVATE, Files, FileStatus
from wikivec.store.manifest import FileRecord

THREADS = 8
_Known = TypeAdapter(dict[str, FileRecord])  # by URI


class HashCache:
    """Kept in a run folder. With `verify`, no file is taken on trust."""

    def __init__(self, files: Files, folder: str, verify: bool = False) -> None:
        self.verify = verify
        self._files, self._path = files, f"{folder}/{PRIVATE}/hashes.json"
        self._saved: dict[str, FileRecord] = {}
        if files.exists(self._path):
            with files.open(self._path) as stream, suppress(ValidationError):
                self._saved = _Known.validate_json(stream.read())
        self._new: dict[str, FileRecord] = {}

    def sha256(self, wanted: Sequence[tuple[Files, str, FileStatus]]) -> list[str]:
        with ThreadPoolExecutor(THREADS) as pool:
            return list(pool.map(lambda file: self._sha256(*file), wanted))

    def save(self) -> None:
        if not self._new.items() <= self._saved.items():
            self._saved |= self._new
            self._files.write(self._path, _Known.dump_json(self._saved))

    def _sha256(self, files: Files, path: str, status: FileStatus) -> str:
        uri = without_credentials(files.uri(path))
        known = self._new.get(uri) or (None if self.verify else self._saved.get(uri))
        if known is None or (known.size, known.modified) != (status.size, status.modified):
            known = FileRecord(size=status.size, modified=status.modified, sha256=files.digest(path))
            self._new[uri] = known
        return known.sha256
