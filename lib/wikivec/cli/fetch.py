"""`wikivec fetch`."""

import shlex
from pathlib import Path

import click

from wikivec.errors import UsageError
from wikivec.store.files import is_uri
from wikivec.terminal import echo


@click.command()
@click.argument("folder", metavar="URI")
@click.option("--out", required=True, metavar="DIR", help="A local folder that is new or empty.")
@click.option("--tables", is_flag=True, help="Bring the tables and the manifest too: the whole run.")
def fetch(folder: str, out: str, tables: bool) -> None:
    """Copy a remote run's model to a local folder, and check each file's hash.

    URI is a run, or a folder of monthly runs, of which the current one is taken.

    \b
    Example:
      wikivec fetch hdfs:///wikivec/zhwiki --out runs/zhwiki
    """
    from wikivec.spark.file_systems import files_for
    from wikivec.store.fetching import check_free, fetch_run

    if not out or is_uri(out):
        raise UsageError("--out must name a local folder")
    target = Path(out).expanduser().resolve()
    check_free(target)  # before Spark starts
    size = fetch_run(files_for(folder, "local[1]"), folder, target, tables)
    echo(f"{out}: {size / 1e6:,.1f} MB\nNext: wikivec similar {shlex.quote(out)} TITLE")


COMMANDS = [fetch]
