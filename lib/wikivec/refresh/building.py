"""The heavy part of a refresh: download a dump, run it and check the run, or repair a published one."""

import tempfile
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from wikivec.config.choices import Choices
from wikivec.config.refresh import RefreshSettings
from wikivec.errors import InputError
from wikivec.evaluate.questions import read_questions
from wikivec.progress import say
from wikivec.refresh.archive import Archive
from wikivec.refresh.checks import Run, check_run
from wikivec.refresh.comparison import compare_pages
from wikivec.refresh.download import Mirror
from wikivec.refresh.download_listing import Release, files_of
from wikivec.refresh.dump_files import fetch_files, fetch_release
from wikivec.refresh.month_settings import inherit
from wikivec.runner.workspace import spark_log
from wikivec.spark.edits import edited_page_ids
from wikivec.spark.session import Cluster
from wikivec.stages import pipeline
from wikivec.store.changes import CHANGES, write_changes
from wikivec.store.folder import hold
from wikivec.store.history import Check
from wikivec.store.manifest import Manifest, read_manifest
from wikivec.threads import single_threaded_blas


def build(
    archive: Archive,
    mirror: Mirror,
    release: Release,
    choices: Choices,
    limits: RefreshSettings,
    until: str | None,
    master: str | None,
) -> Manifest:
    for file in limits.evaluate:  # a fault in one should not wait for the end of the run
        read_questions(Path(file))
    inputs, out, current = fetch_release(archive, mirror, release), archive.run(release.date), Manifest()
    if archive.current is not None:
        current = read_manifest(archive.files, archive.run(archive.current))
        previous = archive.run(archive.current) if limits.align else None
        earlier = {"previous": previous, "extract": {"carry_from": archive.run(archive.current)}}
        choices = replace(choices, layers=[*choices.layers, ("refresh", earlier)])
    with hold(archive.files, out) as folder:
        inherit(folder.manifest, current, limits.align)
        folder.save()
    # Nobody reads this month yet, and the mirror may have changed its files since an earlier attempt.
    return pipeline.run(inputs, out, choices, until=until, master=master, overwrite=True)


def repair(
    archive: Archive,
    mirror: Mirror,
    wiki: str,
    damaged: Collection[str],
    overwrite: bool,
    verify: bool,
    master: str | None,
) -> None:
    """Repair the current month with its own dump, its own settings and the month that it was aligned to."""
    date = str(archive.current)
    with hold(archive.files, archive.run(date)) as folder:
        manifest, before = folder.manifest, archive.months[date].previous
        needs_dump = not manifest.stages["extract"].outputs.keys().isdisjoint(damaged)
        for key, is_read in (("previous", True), ("extract.carry_from", needs_dump)):
            if before and manifest.stages["train"].run_settings.get(key):  # the wiki's folder may have moved
                is_lost = is_read and overwrite and before not in archive.months
                manifest.settings[key] = None if is_lost else archive.run(before)
                folder.save()
    inputs: list[str] = []
    if needs_dump:
        offered = {file.name: file for file in files_of(mirror, wiki, date)}
        names = [name for name, _ in manifest.stages["extract"].sources]
        if gone := [name for name in names if name not in offered]:
            raise InputError(mirror.url(), f"no longer has {gone[0]}")
        inputs = fetch_files(archive, mirror, date, [offered[name] for name in names])
    pipeline.run(
        inputs,
        archive.run(date),
        Choices(),
        master=master,
        overwrite=overwrite,
        verify=verify,
        repair_month=True,
    )


def examine(archive: Archive, date: str, limits: RefreshSettings, master: str | None) -> list[Check]:
    """Check a finished run against the current one, and write down the changes between them."""
    files, current = archive.files, archive.current
    with tempfile.TemporaryDirectory() as spare, single_threaded_blas():

        def opened(name: str) -> Run:
            model = files.download(f"{archive.run(name)}/model", Path(spare, name, "model"))
            return Run(files, archive.run(name), model.parent, read_manifest(files, archive.run(name)))

        new = opened(date)
        if current is None:
            return check_run(new, None, None, limits)
        old, edited = opened(current), []
        if old.manifest.checksum("articles") != new.manifest.checksum("articles"):
            spark = Cluster(master, spark_log(new.path)).spark
            edited = edited_page_ids(spark, *(files.uri(f"{run.path}/articles") for run in (old, new)))
        changes = compare_pages(old.local, new.local, current, edited, limits.align)
        write_changes(files, new.path, changes)
        say(
            f"since {current}: {len(changes.added):,} titles added, {len(changes.removed):,} removed, "
            f"{len(changes.renamed):,} renamed and {len(edited):,} edited; see {new.path}/{CHANGES}"
        )
        return check_run(new, old, changes, limits)
