"""A refresh from start to end. Any step may be cut short: the next call carries on from there."""

import re
import shlex
from datetime import timedelta

from wikivec.config.choices import LIMIT, Choices
from wikivec.errors import InputError, UsageError, WikivecError
from wikivec.progress import say
from wikivec.refresh.archive import Archive, hold_archive
from wikivec.refresh.download import Mirror, connect
from wikivec.refresh.download_listing import days_ago, newest_release
from wikivec.spark.file_systems import files_for
from wikivec.store.files import is_uri
from wikivec.store.history import HISTORY, Check, Month
from wikivec.store.manifest import MANIFEST, Manifest, read_manifest
from wikivec.store.pointer import POINTER

# What a new month reads of the current one.
NEEDED = (MANIFEST, "model/", "articles", "title_vectors", "document_vectors")


def refresh(
    wiki: str,
    root: str,
    choices: Choices,
    mirror_url: str,
    *,
    legacy_url: str | None = None,
    until: str | None = None,
    master: str | None = None,
    overwrite: bool = False,
    verify: bool = False,
) -> str:
    """Bring `root`/`wiki` up to the mirror's newest complete dump, and say what came of it."""
    path, limits = _folder(root, wiki), choices.section("refresh").refresh
    with (
        connect(mirror_url, limits.contact, legacy_url) as mirror,
        hold_archive(files_for(path, master), path) as archive,
    ):
        _check_pointer(archive)
        keep = archive.remembered_keep(limits.keep if choices.names("refresh.keep") else None) or limits.keep
        # A month that was rolled back still counts as seen, or tomorrow's call would bring it back.
        release = newest_release(mirror, wiki, after=max(archive.published, default=None))
        verify = verify or release is not None  # damage must not pass into a new month
        repaired = _repair(archive, mirror, wiki, overwrite, verify, master, going_on=release is not None)
        archive.prune(keep)
        _check_settings(archive, choices)
        if release is None:
            current, newest = archive.run(str(archive.current)), max(archive.published)
            if newest < days_ago(timedelta(limits.max_age)):
                raise InputError(
                    mirror.url(),
                    f"has no complete dump of {wiki} since {newest}, which is over {limits.max_age} days ago "
                    f"(refresh.max_age): choose another --mirror. {current} stays current",
                )
            return (
                f"Repaired {current}, which is current" if repaired else f"Nothing new: {current} is current"
            )

        from wikivec.refresh import building  # Spark and the maths, which most days are not needed

        date = release.date
        if date in archive.months and not choices.names("refresh.align"):  # as the month was begun
            limits = limits.model_copy(update={"align": archive.months[date].aligned})
        archive.begin(date, Month(previous=archive.current, aligned=limits.align))
        manifest = building.build(archive, mirror, release, choices, limits, until, master)
        if choices.sets(LIMIT) or manifest.producer("title_vectors") is None:
            return f"{archive.run(date)} is a partial run, so it was not made current"
        _publish(archive, date, building.examine(archive, date, limits, master))
        archive.prune(keep)
        return f"{archive.run(date)} is now current"


def _publish(archive: Archive, date: str, checks: list[Check]) -> None:
    run = archive.run(date)
    archive.record(date, archive.months[date].model_copy(update={"checks": checks}))
    failed = [f"\n  {check.name}: {check.finding}" for check in checks if not check.passed]
    if not failed:
        say(f"{len(checks)} checks passed; see {archive.path}/{HISTORY}")
        archive.publish(date)
    if not is_uri(run):
        try:
            from wikivec.report import report_finished_run
            from wikivec.threads import single_threaded_blas

            with single_threaded_blas():
                report_finished_run(run)
        except Exception as error:  # a month is good or bad without it
            say(f"report: not written. {type(error).__name__}: {error}")
    if failed:
        raise WikivecError(f"{run} failed its checks and was not made current:{''.join(failed)}")


def _repair(
    archive: Archive,
    mirror: Mirror,
    wiki: str,
    overwrite: bool,
    verify: bool,
    master: str | None,
    going_on: bool,
) -> bool:
    """Repair the current month if it is damaged, and say whether that was done."""
    damage = archive.damage(archive.current, verify) if archive.current else {}
    if not damage:
        return False
    found = f"{archive.run(str(archive.current))}: {', '.join(damage.values())}"
    if MANIFEST in damage:
        raise WikivecError(f"{found}. {_way_out(archive, wiki, can_rebuild=False)}")
    say(found)

    from wikivec.refresh import building
    from wikivec.runner.steps import WouldDiscardError

    try:
        building.repair(archive, mirror, wiki, damage, overwrite, verify, master)
        if left := archive.damage(str(archive.current)):
            raise InputError(next(iter(left)), "is not written by this version of wikivec")
    except (InputError, UsageError) as error:
        cause = error.cause if isinstance(error, WouldDiscardError) else error
        failure = f"{found}. It cannot be repaired so that its vectors stay as they are: {cause}"
        if going_on and not any(output.startswith(NEEDED) for output in damage):
            say(f"{failure}. The new month does not need it")
            return False
        raise WikivecError(f"{failure}. {_way_out(archive, wiki, can_rebuild=not overwrite)}") from error
    return True


def _way_out(archive: Archive, wiki: str, can_rebuild: bool) -> str:
    root = shlex.quote(archive.path.removesuffix(f"/{wiki}") or "/")
    ways = ["Restore it from a backup"]
    if archive.fallback:
        ways.append(f"go back to {archive.fallback} with `wikivec rollback {wiki} --root {root}`")
    if can_rebuild:
        ways.append("add --overwrite to make its vectors anew")
    if len(ways) == 1:
        ways.append(f"move {archive.path} away to start again")
    return ", or ".join(ways)


def roll_back(wiki: str, root: str, date: str | None) -> str:
    path = _folder(root, wiki)
    files = files_for(path)
    if not files.exists(f"{path}/{HISTORY}"):
        raise InputError(path, "holds no refreshed runs")
    with hold_archive(files, path) as archive:
        return f"{archive.run(archive.roll_back(date))} is now current"


def _folder(root: str, wiki: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9_]*", wiki):
        raise UsageError(f"WIKI is a database name such as zhwiki or zh_yuewiki, not {wiki!r}")
    if not root:
        raise UsageError("--root is empty")
    return f"{root.rstrip('/')}/{wiki}"


def _check_settings(archive: Archive, choices: Choices) -> None:
    """A wrong setting should not wait for the next dump."""
    current = read_manifest(archive.files, archive.run(archive.current)) if archive.current else Manifest()
    choices.apply(current.settings, current.named)


def _check_pointer(archive: Archive) -> None:
    if archive.published and archive.current is None:
        raise InputError(
            f"{archive.path}/{POINTER}",
            f"is missing: restore it with `wikivec rollback --to {archive.published[-1]}`",
        )
