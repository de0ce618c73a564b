"""Fetch files from a mirror of Wikimedia's dumps: one at a time, resumed after a cut, and checked."""

import hashlib
import string
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import quote

import httpx

import wikivec
from wikivec.errors import InputError, UsageError
from wikivec.progress import progress, say

WAITS = (1, 2, 5, 15, 30, 60, 120)  # seconds before each further try, while none of them gains a byte
LONGEST_WAIT = 900  # whatever Retry-After asks for
TIMEOUT = 60
MAX_LISTING = 16 << 20  # bytes; enwiki's dumpstatus.json, the largest, has 0.7 MB

WIKIMEDIA = "wikimedia.org"

T = TypeVar("T")


class UnavailableError(InputError):
    """The mirror is down or busy, and may answer another day."""


@dataclass(frozen=True)
class RemoteFile:
    folder: str  # on the mirror, or a whole URL
    name: str
    algorithm: str
    checksum: str

    def matches(self, stream: Any) -> bool:
        return hashlib.file_digest(stream, self.algorithm).hexdigest() == self.checksum.lower()


@dataclass(frozen=True)
class Mirror:
    client: httpx.Client
    legacy_folders: tuple[str, ...]  # where the legacy dumps may be, each as the start of a path or a URL

    def url(self, path: str = "") -> str:
        """For messages, so without any password."""
        return str(self.client.build_request("GET", path).url.copy_with(userinfo=b""))

    def read(self, path: str) -> str | None:
        """A listing or another small text. None if the mirror has none."""

        def attempt() -> str | None:
            with self.client.stream("GET", path) as response:
                if response.status_code == httpx.codes.NOT_FOUND:
                    return None
                content = bytearray()
                for chunk in response.raise_for_status().iter_bytes():
                    content += chunk
                    if len(content) > MAX_LISTING:
                        raise InputError(self.url(path), "is over 16 MiB, too large for a listing")
                return content.decode("utf-8-sig", "replace")

        return self.retry(path, attempt, lambda: 0)

    def download(self, file: RemoteFile, folder: Path) -> Path:
        """Bring a file into `folder`. It gets its name only once its checksum is right."""
        path, part = f"{file.folder}/{file.name}", folder / f"{file.name}.part"
        folder.mkdir(parents=True, exist_ok=True)
        for _ in range(2):  # the bytes that we resumed from may have been the bad ones
            part.touch()
            self.retry(path, lambda: self._extend(path, part), lambda: part.stat().st_size)
            with part.open("rb") as stream:
                if file.matches(stream):
                    return part.replace(folder / file.name)
            part.unlink()
        raise InputError(self.url(path), "does not match its published checksum, after two downloads")

    def _extend(self, path: str, part: Path) -> None:
        held = part.stat().st_size
        headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={held}-"} if held else {})
        with self.client.stream("GET", path, headers=headers) as response:
            if held and response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
                return
            resumed = response.raise_for_status().status_code == httpx.codes.PARTIAL_CONTENT
            length = int(response.headers.get("Content-Length", 0)) or None
            label = f"download: {part.stem}"
            with part.open("ab" if resumed else "wb") as stream, progress(label, length, "B") as bar:
                for chunk in response.iter_raw():
                    bar.update(stream.write(chunk))

    def retry(self, path: str, attempt: Callable[[], T], gained: Callable[[], int]) -> T:
        waits, most = iter(WAITS), gained()
        while True:
            try:
                return attempt()
            except httpx.HTTPError as error:
                if gained() > most:
                    waits, most = iter(WAITS), gained()
                cause, asked = _diagnose(error)
                wait = next(waits, None)
                if asked is None or wait is None:
                    kind = InputError if asked is None else UnavailableError
                    raise kind(self.url(path), cause) from error
                wait = min(max(wait, asked), LONGEST_WAIT)
                say(f"{self.url(path)}: {cause}; trying again in {wait} s")
                time.sleep(wait)


def _diagnose(error: httpx.HTTPError) -> tuple[str, int | None]:
    """The cause, and the least seconds to wait; None if waiting will not help."""
    if not isinstance(error, httpx.HTTPStatusError):
        return str(error) or type(error).__name__, 0 if isinstance(error, httpx.TransportError) else None
    response = error.response
    cause = f"HTTP {response.status_code} {response.reason_phrase}"
    if response.status_code == httpx.codes.TOO_MANY_REQUESTS or response.is_server_error:
        asked = response.headers.get("Retry-After", "")
        return cause, int(asked) if asked.isdecimal() else 0
    return cause, None


@contextmanager
def connect(url: str, contact: str | None, legacy_url: str | None = None) -> Iterator[Mirror]:
    """Nothing is asked of the mirror yet. Some keep the legacy dumps under dumps/, beside other/."""
    base = _checked("--mirror", url, contact)
    legacy = ("", "dumps/") if legacy_url is None else (_checked("--legacy-mirror", legacy_url, contact),)
    who = quote(contact or "monthly dump download", string.punctuation + " ")  # a header is one line of ASCII
    agent = f"wikivec/{wikivec.__version__} ({who}) httpx/{httpx.__version__}"
    with httpx.Client(
        base_url=base, headers={"User-Agent": agent}, timeout=TIMEOUT, follow_redirects=True
    ) as client:
        yield Mirror(client, legacy)


def _checked(option: str, url: str, contact: str | None) -> str:
    try:
        parsed = httpx.URL(url)
    except httpx.InvalidURL as error:
        raise UsageError(f"{option} is not a URL: {error}") from error
    if parsed.scheme not in ("http", "https") or not parsed.host:
        raise UsageError(f"{option} takes a URL that starts with http:// or https://")
    if not (contact or "").strip() and f".{parsed.host.rstrip('.')}".endswith(f".{WIKIMEDIA}"):
        raise UsageError(
            "Wikimedia asks every client to say whom it can reach, and blocks those that do not: "
            "add --set refresh.contact=YOUR-ADDRESS, or choose another --mirror"
        )
    return url.rstrip("/") + "/"
