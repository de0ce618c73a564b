"""One wiki's folder of monthly runs: its history, its pointer, and which runs are kept."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pydantic import BaseModel, TypeAdapter, ValidationError

from wikivec.errors import InputError, UsageError, WikivecError
from wikivec.progress import say
from wikivec.refresh.removal import remove_run
from wikivec.store.files import PRIVATE, Files
from wikivec.store.lease import lease
from wikivec.store.manifest import read_manifest
from wikivec.store.pointer import DATE, POINTER, move_pointer, read_pointer

HISTORY = "history.json"


class Check(BaseModel):
    name: str
    passed: bool
    finding: str


class Month(BaseModel):
    """A run that a refresh has begun."""

    previous: str | None  # the run that was current at the time
    published: bool = False  # it is current, or has been
    checks: list[Check] = []


_History = TypeAdapter(dict[str, Month])


@dataclass(frozen=True)
class Archive:
    files: Files
    path: str
    months: dict[str, Month]  # by date
    check_lease: Callable[[], None]

    @property
    def current(self) -> str | None:
        return read_pointer(self.files, self.path)

    @property
    def published(self) -> list[str]:
        return sorted(date for date, month in self.months.items() if month.published)

    @property
    def dumps(self) -> str:
        """Holds a downloaded dump until its run is published."""
        return f"{self.path}/{PRIVATE}/dumps"

    def run(self, date: str) -> str:
        return f"{self.path}/{date}"

    def record(self, date: str, month: Month) -> None:
        self.months[date] = month
        self._save()

    def publish(self, date: str) -> None:
        """The pointer moves first: `hold_archive` completes the history after a crash in between."""
        self.check_lease()
        move_pointer(self.files, self.path, date)
        self.record(date, self.months[date].model_copy(update={"published": True}))

    def roll_back(self, date: str | None) -> str:
        """Make a published run current: by default, the one that the current run replaced."""
        choices = f"The runs to choose from: {', '.join(self.published) or 'none'}"
        if date is None:
            date = next(iter(self._lineage()[1:]), None)
            if date is None:
                raise WikivecError(f"{self.path} keeps no run before the current one. {choices}")
        if date not in self.published:
            raise UsageError(f"{self.path} has no run of {date} that passed its checks. {choices}")
        if not read_manifest(self.files, self.run(date)).stages:
            raise InputError(self.run(date), "no longer holds a run")
        self.publish(date)
        return date

    def prune(self, keep: int) -> None:
        """Remove spent dumps, and the runs before the current one except the last few that led to it."""
        for date in self.published:
            self.files.delete(f"{self.dumps}/{date}")
        kept = self._lineage()[:keep]
        for date in sorted(self.months):
            if kept and date < kept[0] and date not in kept:
                self.check_lease()
                try:
                    remove_run(self.files, self.run(date))
                except WikivecError as error:  # busy or unreadable, which must not hold up a refresh
                    say(f"kept the run of {date}: {error}")
                    continue
                del self.months[date]
                self._save()

    def _lineage(self) -> list[str]:
        """The current run, the one that it replaced, and so on."""
        dates, date = [], self.current
        while date is not None and date in self.months and date not in dates:
            dates.append(date)
            date = self.months[date].previous
        return dates

    def _save(self) -> None:
        self.check_lease()
        self.files.write(f"{self.path}/{HISTORY}", _History.dump_json(self.months, indent=1))


@contextmanager
def hold_archive(files: Files, path: str) -> Iterator[Archive]:
    """Take a wiki's folder for writing, creating it if need be."""
    if files.is_folder(f"{path}/{POINTER}"):
        raise InputError(f"{path}/{POINTER}", "is in the way, and wikivec did not write it: move it")
    if read_manifest(files, path).stages:
        raise InputError(path, "holds a single run, and refresh needs a folder of its own: change --root")
    with lease(files, f"{path}/{PRIVATE}/lease", path) as check_lease:
        archive = Archive(files, path, _read_history(files, f"{path}/{HISTORY}"), check_lease)
        if (current := archive.current) and current not in archive.published:
            month = archive.months.get(current, Month(previous=None))
            archive.record(current, month.model_copy(update={"published": True}))
        yield archive


def _read_history(files: Files, path: str) -> dict[str, Month]:
    if not files.exists(path):
        return {}
    with files.open(path) as stream:
        try:
            months = _History.validate_json(stream.read())
        except ValidationError as error:
            raise InputError(path, "is damaged, or was not written by wikivec") from error
    if not all(map(DATE.fullmatch, months)):
        raise InputError(path, "is damaged: it lists a run that is not named by a date")
    return months
