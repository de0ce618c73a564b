"""`wikivec evaluate similarity` and `analogy`."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from wikivec.cli import options
from wikivec.errors import InputError
from wikivec.evaluate import CANDIDATES
from wikivec.terminal import echo

if TYPE_CHECKING:
    from wikivec.evaluate.title_tables import ScoreTable

_GROUPS = {
    "baseline": "Baselines",
    "linear": "Linear combination (the paper's table {})",
    "match": "Match rules (as in its table II)",
    "run": "This run's title vectors",
}
_HELP = {
    "similarity": """Score every title method on word pairs, or on KORE's ranked entities.

    A row is two words and a score. Odd rows are the dev half, on which alone α is tuned, and even rows
    the test half. Add a file of analogies to get all three of the paper's tables in one call.

    \b
    Example:
      wikivec evaluate similarity runs/zhwiki men.txt mturk.txt google.txt --baseline runs/zhwiki-600
    """,
    "analogy": """Score every title method on analogies.

    A row is four words: a is to b as c is to d. Odd rows are the dev half, on which alone α is tuned,
    and even rows the test half.

    \b
    Example:
      wikivec evaluate analogy runs/zhwiki google.txt --candidates 300000 --json
    """,
}


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=click.Path(path_type=Path))
@click.option(
    "--baseline",
    metavar="DIR",
    help="A second run on the same input, such as one with train.dim=600, as one more baseline.",
)
@click.option(
    "--candidates",
    type=click.IntRange(min=0),
    default=CANDIDATES,
    show_default=True,
    metavar="N",
    help="Solve analogies among the N commonest words; 0 for all.",
)
@options.encoding
@options.as_json
def _evaluate(
    folder: str,
    files: Sequence[Path],
    baseline: str | None,
    candidates: int,
    encoding: str | None,
    as_json: bool,
) -> None:
    from wikivec.evaluate.questions import read_questions
    from wikivec.evaluate.title_tables import paper_table
    from wikivec.model.loading.artifacts import RunArtifacts

    run, other = RunArtifacts.open(folder), RunArtifacts.open(baseline) if baseline else None
    sets = [read_questions(file, encoding or "utf-8") for file in files]
    commands = ["analogy" if questions.kind == "analogies" else "similarity" for questions in sets]
    if click.get_current_context().command.name not in commands:
        raise InputError(files[0], f"holds {sets[0].kind}: use `wikivec evaluate {commands[0]}`")
    tables = [paper_table(run, questions, other, candidates) for questions in sets]
    if as_json:
        echo(json.dumps([asdict(table) for table in tables], ensure_ascii=False))
    else:
        echo("\n\n".join("\n".join(_lines(table)) for table in tables))
    if not any(row.dev is not None or row.test is not None for table in tables for row in table.rows):
        language = run.tokenizer.language
        raise InputError(files[0], f"has too few words that this run ({language}) knows for a score")


def _lines(table: "ScoreTable") -> Iterator[str]:
    among = f" among the {table.candidates:,} commonest words" if table.candidates else ""
    more = table.covered_with_titles - table.covered
    yield f"{table.file}: {table.metric} × 100{among}"
    yield (
        f"Coverage: {table.covered:,} of {table.total:,} {table.kind} "
        f"({table.covered_dev:,} dev, {table.covered_test:,} test)"
        + (f"; title vectors reach {more:,} more, which skip-gram lacks and are not scored" if more else "")
    )
    if not table.covered:
        return
    yield f"{'':42}{'α':>4}{'dev':>7}{'test':>7}{'gain':>7}  95% interval"
    for group, rows in groupby(table.rows, lambda row: row.group):
        yield _GROUPS[group].format("III" if table.kind == "analogies" else "I")
        for row in rows:
            numbers = ((row.alpha, "", 4), (row.dev, "", 7), (row.test, "", 7), (row.gain, "+", 7))
            cells = (" " * width if x is None else f"{x:{sign}z{width}.1f}" for x, sign, width in numbers)
            interval = "  {:+z.1f} to {:+z.1f}".format(*row.interval) if row.interval else ""
            yield f"  {row.method:40}{''.join(cells)}{interval}".rstrip()


COMMANDS = [
    click.Command(name, params=_evaluate.params, callback=_evaluate.callback, help=text)
    for name, text in _HELP.items()
]
