"""`wikivec run`, `demo` and `status`."""

import shlex
from importlib.resources import files
from typing import TYPE_CHECKING

import click

from wikivec.cli import options
from wikivec.errors import InputError

if TYPE_CHECKING:
    from wikivec.store.manifest import Manifest

SAMPLE = str(files("wikivec") / "sample" / "zhwiki-sample.xml")


@click.command()
@click.argument("inputs", nargs=-1, metavar="INPUT...")
@click.option("--out", required=True, metavar="DIR", help="The run folder: a path or a Hadoop URI.")
@options.config
@options.overrides
@options.until
@click.option("--only", metavar="STAGE", help="Run this stage alone. Those before it must be finished.")
@options.limit
@options.master
def run(
    inputs: tuple[str, ...],
    out: str,
    configs: tuple[str, ...],
    overrides: tuple[str, ...],
    until: str | None,
    only: str | None,
    limit: int | None,
    master: str | None,
) -> None:
    """Turn a dump or a corpus into word, title and document vectors.

    INPUT is dump files or their folder, or JSON Lines, CSV or parquet with a `text` column. Finished
    stages are skipped, and once extract is finished INPUT may be left out.

    \b
    Example:
      wikivec run zhwiki-20260101-pages-articles.xml.bz2 --out runs/zhwiki
    """
    from wikivec.config.loading import load_settings

    settings = load_settings(configs, options.with_limit(overrides, limit))
    from wikivec.stages import runner

    manifest = runner.run(inputs, out, settings, until=until, only=only, master=master)
    click.echo(summary(manifest))
    click.echo(f"\nNext: wikivec status {shlex.quote(out)}")


@click.command()
@click.argument("folder", metavar="DIR")
@options.as_json
def status(folder: str, as_json: bool) -> None:
    """Show a run's finished stages, with their times, rows and what they dropped."""
    from wikivec.store.files import LocalFiles
    from wikivec.store.manifest import read_manifest

    manifest = read_manifest(LocalFiles(), folder)
    if not manifest.stages:
        raise InputError(folder, "holds no finished stage")
    click.echo(manifest.model_dump_json() if as_json else summary(manifest))


def summary(manifest: "Manifest") -> str:
    lines = []
    for name, record in manifest.stages.items():
        rows = ", ".join(f"{count:,} {table}" for table, count in record.rows.items())
        lines.append(f"{name:<10}{record.seconds:>8.1f} s  {rows}")
    return "\n".join(lines)


COMMANDS = [run, status]
