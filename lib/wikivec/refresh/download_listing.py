"""Find a wiki's newest complete dump on a mirror, as a Content File Export or a legacy dump."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property

from pydantic import BaseModel, ValidationError

from wikivec.errors import InputError
from wikivec.progress import say
from wikivec.refresh.download import Mirror, RemoteFile, UnavailableError

EXPORTS = "other/mediawiki_content_current"
# Each of these jobs holds every article once. A small wiki has only the second and the fourth.
PAGE_JOBS = (
    "articlesmultistreamdumprecombine",
    "articlesmultistreamdump",
    "articlesdumprecombine",
    "articlesdump",
)
TABLE_JOBS = ("categorylinkstable", "linktargettable", "pagepropstable")
TABLE_PATIENCE = timedelta(days=14)  # from a dump's date; after that, unfinished SQL tables are done without
LEGACY_GAP = timedelta(days=46)  # a month, and the wait: with no legacy dump in so long, they have ended

_DATE_LINK = re.compile(r"""href=["']?(?:[^"'\s>]{0,200}/)?(\d{4})-?(\d\d)-?(\d\d)/?["'>]""", re.I | re.A)
_CHECKSUM = re.compile(r"([0-9a-fA-F]{64}) [ *]?(?:\./)?(.+)")
_PAGES = re.compile(r"\.xml(-p\d+p\d+)?\.bz2$")
_PLAIN_NAME = re.compile(r"\w[\w.-]{0,200}", re.ASCII)


@dataclass(frozen=True)
class Release:
    """The files of one dump."""

    date: str  # YYYY-MM-DD
    pages: tuple[RemoteFile, ...]
    tables: tuple[RemoteFile, ...]  # SQL, from the legacy dump of that date
    is_export: bool

    @property
    def files(self) -> tuple[RemoteFile, ...]:
        return (*self.pages, *self.tables)


class _File(BaseModel):
    sha1: str | None = None  # until the file is finished


class _Job(BaseModel):
    status: str
    files: dict[str, _File] = {}


class _Status(BaseModel):
    jobs: dict[str, _Job]


_Jobs = dict[str, list[RemoteFile] | None]  # the files of each; None for one that may yet finish


def newest_release(mirror: Mirror, wiki: str, after: str | None = None) -> Release | None:
    """The complete dump of the latest month that has one, or None if that is no later than `after`.

    Within a month the export comes first, so legacy dumps of the 20th cause no second refresh.
    """
    listings = _Listings(mirror, wiki)
    listed = [(date[:7], True, date) for date in listings.export_dates]
    listed += [(date[:7], False, date) for date in listings.legacy[1]]
    awaited = None  # a month whose export is waiting for its tables
    for month, is_export, date in sorted(listed, reverse=True):
        if after and date <= after:
            break
        if month == awaited:
            continue
        pages = listings.pages(date, is_export)
        tables = listings.tables(date) if pages else None
        if tables is not None:
            return Release(date, tuple(pages), tuple(tables), is_export)
        lacking = "SQL tables" if pages else "export" if is_export else "legacy dump"
        say(f"{wiki} {date}: the mirror has not finished the {lacking}")
        awaited = month if pages and is_export else None
    if listings.status_faults and not listings.export_dates:
        raise listings.status_faults[0]
    if not listed:
        raise next(iter(listings.folder_faults), InputError(mirror.url(), f"lists no dump of {wiki}"))
    if after is None:
        raise InputError(mirror.url(), f"has no complete dump of {wiki} yet")
    return None


def files_of(mirror: Mirror, wiki: str, date: str) -> list[RemoteFile]:
    """Every finished file of one date."""
    listings = _Listings(mirror, wiki)
    jobs = listings.jobs(date) or {}
    return [*listings.pages(date, True), *(file for files in jobs.values() for file in files or ())]


@dataclass
class _Listings:
    """Wikimedia is ending the legacy dumps, so no answer from their folders may hold up an export."""

    mirror: Mirror
    wiki: str
    # These matter only where there is nothing else to use.
    folder_faults: list[InputError] = field(default_factory=list)
    status_faults: list[InputError] = field(default_factory=list)

    @cached_property
    def export_dates(self) -> set[str]:
        try:
            return self._dates(f"{EXPORTS}/{self.wiki}/")
        except UnavailableError:
            raise
        except InputError as error:  # a mirror without exports may answer 403
            self.folder_faults.append(error)
            return set()

    @cached_property
    def legacy(self) -> tuple[str, set[str]]:
        """The wiki's legacy folder, and the dates in it."""
        folders = [f"{start}{self.wiki}" for start in self.mirror.legacy_folders]
        for folder in folders:
            try:
                if dates := self._dates(f"{folder}/"):
                    return folder, dates
            except InputError as error:
                self.folder_faults.append(error)
        return folders[0], set()

    def pages(self, date: str, is_export: bool) -> list[RemoteFile]:
        if is_export:
            return list(self._export_pages(date))
        jobs = self.jobs(date) or {}
        found = ([file for file in jobs.get(name) or () if _PAGES.search(file.name)] for name in PAGE_JOBS)
        return next(filter(None, found), [])

    def tables(self, date: str) -> list[RemoteFile] | None:
        """The SQL tables of a date. None while they are worth waiting for."""
        jobs = self.jobs(date)
        tables = [None] if jobs is None else [jobs[name] for name in TABLE_JOBS if name in jobs]
        if None in tables:
            return None if date > days_ago(TABLE_PATIENCE) else []
        return [file for table in tables for file in table or ()]

    def jobs(self, date: str) -> _Jobs | None:
        """The legacy jobs that we can use. None if their dumpstatus.json may yet come."""
        home, dates = self.legacy
        folder = f"{home}/{date.replace('-', '')}"
        try:
            status = self.mirror.read(f"{folder}/dumpstatus.json")
            if status and status.strip():
                return self._parse_status(folder, status)
        except InputError as error:
            say(f"passed over {error}")
            self.status_faults.append(error)
            return None if isinstance(error, UnavailableError) else {}
        return None if max(dates, default="") >= days_ago(LEGACY_GAP) else {}

    def _dates(self, folder: str) -> set[str]:
        return {"-".join(parts) for parts in _DATE_LINK.findall(self.mirror.read(folder) or "")}

    def _export_pages(self, date: str) -> Iterator[RemoteFile]:
        folder = f"{EXPORTS}/{self.wiki}/{date}/xml/bzip2"
        listing = f"{folder}/SHA256SUMS"  # written last
        checksums = {}
        for line in filter(None, map(str.strip, (self.mirror.read(listing) or "").splitlines())):
            found = _CHECKSUM.fullmatch(line)
            if found is None:
                raise InputError(self.mirror.url(listing), f"has a line that is no checksum: {line[:80]!r}")
            checksums[found[2]] = found[1]
        for name in filter(_PAGES.search, checksums):
            yield RemoteFile(folder, _plain(name, self.mirror.url(listing)), "sha256", checksums[name])

    def _parse_status(self, folder: str, content: str) -> _Jobs:
        url = self.mirror.url(f"{folder}/dumpstatus.json")
        try:
            status = _Status.model_validate_json(content)
        except ValidationError as error:
            half_written = content.lstrip().startswith("{") and error.errors()[0]["type"] == "json_invalid"
            kind = UnavailableError if half_written else InputError
            raise kind(url, f"is no dump status: {error.errors()[0]['msg']}") from error
        jobs: _Jobs = {}
        for name, job in status.jobs.items():
            if name in (*PAGE_JOBS, *TABLE_JOBS) and job.status != "skipped":
                files = [
                    RemoteFile(folder, _plain(file, url), "sha1", facts.sha1)
                    for file, facts in job.files.items()
                    if facts.sha1
                ]
                jobs[name] = files if job.status == "done" and len(files) == len(job.files) else None
        return jobs


def days_ago(span: timedelta) -> str:
    return f"{datetime.now(UTC) - span:%Y-%m-%d}"


def _plain(name: str, listing: str) -> str:
    """A listed name becomes part of a local path, so it must not be able to leave its folder."""
    if not _PLAIN_NAME.fullmatch(name):
        raise InputError(listing, f"lists {name[:80]!r}, which is not a plain file name")
    return name
