"""The `wikivec` command. A command imports Spark and the maths only when it runs."""

import sys
from collections.abc import Sequence
from typing import NoReturn

import click

import wikivec
from wikivec.cli import (
    categories,
    encode,
    evaluate_documents,
    evaluate_retrieval,
    evaluate_titles,
    export,
    fetch,
    link,
    refresh,
    report,
    run,
    similar,
)
from wikivec.errors import WikivecError
from wikivec.optional import LIBRARIES, not_installed
from wikivec.terminal import echo


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(wikivec.__version__, prog_name="wikivec")
def commands() -> None:
    """Vectors for every word, title and article of a Wikipedia dump.

    \b
    Example:
      wikivec demo --out runs/demo
    """


for module in (run, similar, link, categories, encode, export, report, refresh, fetch):
    for command in module.COMMANDS:
        commands.add_command(command)
commands.add_command(
    click.Group(
        "evaluate",
        [
            *evaluate_titles.COMMANDS,
            *evaluate_documents.COMMANDS,
            *evaluate_retrieval.COMMANDS,
            *link.EVALUATIONS,
            *categories.EVALUATIONS,
        ],
        help="Score vectors on public benchmarks, or on your own labelled files.",
    )
)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run a command. A fault that the user can mend is one message; any other keeps its trace."""
    try:
        try:
            commands.main(arguments, prog_name="wikivec")
        except ModuleNotFoundError as error:
            if error.name in LIBRARIES:
                raise not_installed(error.name, "This command") from error
            raise
    except WikivecError as error:
        echo(f"Error: {error}", err=True)
        sys.exit(error.exit_code)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        echo(f"Error: {place}{error.strerror or error}", err=True)
        sys.exit(1)
