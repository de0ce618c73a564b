"""`wikivec status`, and the summary that ends a run."""

import shlex
from typing import TYPE_CHECKING

import click

import wikivec
from wikivec.cli import options
from wikivec.errors import InputError
from wikivec.spark.file_systems import files_for
from wikivec.terminal import echo

if TYPE_CHECKING:
    from wikivec.store.manifest import Manifest, StageRecord


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--verify", is_flag=True, help="Hash every file, not only those whose size or time changed.")
@options.as_json
def status(folder: str, verify: bool, as_json: bool) -> None:
    """Show a run's settings and finished stages: their times, rows, what they dropped, and any damaged file.

    \b
    Example:
      wikivec status runs/demo
    """
    from wikivec.store.folder import find_damage
    from wikivec.store.hashes import HashCache
    from wikivec.store.history import is_published
    from wikivec.store.manifest import read_manifest
    from wikivec.store.pointer import resolve

    files = files_for(folder)
    folder = resolve(files, folder)
    manifest = read_manifest(files, folder)
    if verify and not manifest.stages and files.is_folder(folder):  # a bundle, or model/ alone
        echo(f"All {wikivec.load(folder).verify():,} files match their hashes", err=as_json)
        return
    if not manifest.stages:
        raise InputError(folder, "holds no finished stage" if files.exists(folder) else "no such folder")
    echo(manifest.model_dump_json() if as_json else f"{summary(manifest, True)}\n{_settings(manifest)}")
    hashes, records = HashCache(files, folder, verify), manifest.stages.values()
    if damage := [
        fault for record in records for fault in find_damage(files, folder, record, hashes).values()
    ]:
        command = "refresh" if is_published(files, folder) else f"run --out {shlex.quote(folder)}"
        raise InputError(
            folder, f"{', '.join(damage)}; to repair it: wikivec {command}{' --verify' * verify}"
        )
    if verify:
        count = sum(len(recorded) for record in records for recorded in record.outputs.values())
        echo(f"All {count:,} files match their hashes", err=as_json)


def summary(manifest: "Manifest", in_full: bool = False) -> str:
    """A line for each stage, and in full, a line for each of its counts."""
    lines = []
    for name, record in manifest.stages.items():
        rows = ", ".join(_size(table, record) for table in record.rows) or ", ".join(record.outputs)
        lines.append(f"{name:<12}{record.seconds:>7.1f} s  {rows}")
        if in_full:
            counts = record.counts | {f"dropped: {reason}": n for reason, n in record.dropped.items()}
            lines += [f"{count:>21,}  {label}" for label, count in counts.items()]
    return "\n".join(lines)


def _size(table: str, record: "StageRecord") -> str:
    rows = record.rows[table]
    vectors = record.vectors(table)
    return f"{table} {vectors:,}" + (f" (and {rows - vectors:,} without a vector)" if vectors < rows else "")


def _settings(manifest: "Manifest") -> str:
    from wikivec.config.choices import METHOD, format_value, non_default

    values = manifest.settings
    shown = {METHOD, *manifest.named, *non_default(values)}
    lines = [f"  {key} = {format_value(value)}" for key, value in values.items() if key in shown]
    return "\n".join(["settings (the others are the defaults; --json lists all)", *lines])
