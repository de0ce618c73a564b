"""`wikivec report`."""

import click

from wikivec.terminal import echo


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--out", metavar="FILE", help="Where to write it. By default, report.html in the run.")
@click.option(
    "--scores",
    multiple=True,
    metavar="FILE",
    help="A similarity or analogy set to score on. Repeat for more.",
)
def report(folder: str, out: str | None, scores: tuple[str, ...]) -> None:
    """Write one HTML page about a run, which works offline, and print its path.

    It holds a map of the most-linked titles, stage times, coverage, what was dropped, each partition's top
    words, and the changes since last month.

    \b
    Example:
      wikivec report runs/demo
    """
    from wikivec.report import write_report

    echo(write_report(folder, out, scores))


COMMANDS = [report]
