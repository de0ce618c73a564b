"""`wikivec evaluate retrieval`."""

import json
from collections.abc import Sequence

import click

from wikivec.cli import options
from wikivec.cli.evaluate_documents import score_table
from wikivec.terminal import echo

_NAMES = {
    "questions": "questions",
    "pages": "pages",
    "passages": "passages",
    "articles": "other articles",
    "missing": "right ones that are not there, and count as not found",
}


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--articles",
    type=click.IntRange(min=0),
    metavar="N",
    help="The most articles of the run to search beside a file's passages. By default 200,000; for BEIR, 0.",
)
@options.encoding
@options.as_json
def retrieval(
    folder: str, files: Sequence[str], articles: int | None, encoding: str | None, as_json: bool
) -> None:
    """Score `search` on questions, beside the vectors alone, BM25, and the fusion of those two.

    FILE has rows with a `question`, and either the `page_ids` of the run's pages that answer it, or `answers`
    that a passage must hold. Or it brings its own passages: SQuAD's JSON, a BEIR folder (which is scored on
    qrels/test.tsv) or another file of its qrels. A tie counts against the right page.

    \b
    Example:
      wikivec evaluate retrieval runs/zhwiki miracl-zh-dev.jsonl cmrc2018-dev.json
    """
    from wikivec.evaluate.contests import contest
    from wikivec.evaluate.retrieval_files import read_task
    from wikivec.model.loading.artifacts import RunArtifacts

    run, results = RunArtifacts.open(folder), []
    tasks = [read_task(file, encoding or "utf-8") for file in files]
    for file, task in zip(files, tasks, strict=True):
        own = contest(run, task, articles)
        scores, sizes = (
            own.scores(run.encoder.settings.method),
            {"questions": len(task.questions), **own.sizes},
        )
        results.append({"file": file, **sizes, "scores": scores})
        if not as_json:
            counts = ", ".join(f"{count:,} {_NAMES[name]}" for name, count in sizes.items() if count)
            echo(f"{file}: {counts}; × 100\n{score_table(scores)}")
    if as_json:
        echo(json.dumps(results, ensure_ascii=False))


COMMANDS = [retrieval]
