"""`wikivec refresh` and `rollback`."""

import click

from wikivec.cli import options

WIKIMEDIA = "https://dumps.wikimedia.org"

_root = click.option(
    "--root", required=True, metavar="DIR", help="Holds a folder for each wiki: a path or a Hadoop URI."
)


@click.command()
@click.argument("wiki")
@_root
@click.option("--mirror", default=WIKIMEDIA, show_default=True, metavar="URL", help="Where the dumps are.")
@options.config
@options.overrides
@options.until
@options.limit
@options.master
def refresh(
    wiki: str,
    root: str,
    mirror: str,
    configs: tuple[str, ...],
    overrides: tuple[str, ...],
    until: str | None,
    limit: int | None,
    master: str | None,
) -> None:
    """Download a wiki's newest dump, run it, check the result and make it current.

    Safe to start daily: it ends at once when there is nothing new, and carries on after a failure.
    Runs go to DIR/WIKI/<date>, and readers of DIR/WIKI get the current one.

    \b
    Example:
      wikivec refresh zhwiki --root /srv/wikivec --set refresh.contact=you@example.org
    """
    from wikivec.config.loading import load_settings
    from wikivec.refresh import monthly

    settings = load_settings(configs, options.with_limit(overrides, limit))
    click.echo(monthly.refresh(wiki, root, settings, mirror, until=until, master=master))


@click.command()
@click.argument("wiki")
@_root
@click.option("--to", "date", metavar="DATE", help="Any kept run that passed its checks, earlier or later.")
def rollback(wiki: str, root: str, date: str | None) -> None:
    """Make the run before the current one current again.

    It stays current until a dump appears that is newer than every published run.

    \b
    Example:
      wikivec rollback zhwiki --root /srv/wikivec
    """
    from wikivec.refresh import monthly

    click.echo(monthly.roll_back(wiki, root, date))


COMMANDS = [refresh, rollback]
