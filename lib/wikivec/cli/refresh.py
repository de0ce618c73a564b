"""`wikivec refresh` and `rollback`."""

import click

from wikivec.cli import options
from wikivec.cli.run import reset
from wikivec.terminal import as_message, echo

WIKIMEDIA = "https://dumps.wikimedia.org"

_root = click.option(
    "--root", required=True, metavar="DIR", help="Holds a folder for each wiki: a path or a Hadoop URI."
)


@click.command()
@click.argument("wiki")
@_root
@click.option("--mirror", default=WIKIMEDIA, show_default=True, metavar="URL", help="Where the dumps are.")
@click.option(
    "--legacy-mirror",
    metavar="URL",
    help="Where the legacy dumps and SQL tables are, if not at --mirror or in its dumps/ folder.",
)
@options.config
@options.overrides
@reset
@options.until
@options.limit
@click.option(
    "--overwrite", is_flag=True, help="Let the repair of a damaged current month make its vectors anew."
)
@click.option("--verify", is_flag=True, help="Hash every file of the current month again.")
@options.master
def refresh(
    wiki: str,
    root: str,
    mirror: str,
    legacy_mirror: str | None,
    configs: tuple[str, ...],
    overrides: tuple[str, ...],
    resets: tuple[str, ...],
    until: str | None,
    limit: int | None,
    overwrite: bool,
    verify: bool,
    master: str | None,
) -> None:
    """Download a wiki's newest dump, run it, check the result and make it current.

    Safe to start daily: it ends at once when there is nothing new, and carries on after a failure.
    Runs go to DIR/WIKI/<date>, and readers of DIR/WIKI get the current one. A month starts from the
    settings of the one before, and a damaged current month is repaired.

    \b
    Example:
      wikivec refresh zhwiki --root /srv/wikivec --set refresh.contact=you@example.org
    """
    from wikivec.config.choices import Choices
    from wikivec.refresh import monthly

    choices = Choices.read(configs, options.with_limit(overrides, limit), resets)
    outcome = monthly.refresh(
        wiki,
        root,
        choices,
        mirror,
        legacy_url=legacy_mirror,
        until=until,
        master=master,
        overwrite=overwrite,
        verify=verify,
    )
    echo(as_message(outcome))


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

    echo(as_message(monthly.roll_back(wiki, root, date)))


COMMANDS = [refresh, rollback]
