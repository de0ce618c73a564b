"""`wikivec evaluate retrieval`."""

import json
from collections.abc import Sequence

import click

from wikivec.cli import options
from wikivec.cli.evaluate_documents import score_table
from wikivec.terminal import echo

ARTICLES = 200_000  # BM25's index and the vectors of so many fit in a few GB


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option(
    "--articles",
    type=click.IntRange(min=0),
    metavar="N",
    help=f"The most articles of the run to search beside the passages. By default {ARTICLES:,}; for BEIR, 0.",
)
@options.encoding
@options.as_json
def retrieval(
    folder: str, files: Sequence[str], articles: int | None, encoding: str | None, as_json: bool
) -> None:
    """Score how well questions find their passages, beside BM25 and the fusion of the two.

    FILE is in SQuAD's JSON, or is a BEIR folder (which is scored on qrels/test.tsv) or another file of its
    qrels. A tie counts against the right passage.

    \b
    Example:
      wikivec evaluate retrieval runs/zhwiki cmrc2018-dev.json
    """
    from wikivec.evaluate.retrieval import bm25, collection, cosines, score_retrieval
    from wikivec.evaluate.retrieval_files import read_retrieval_set
    from wikivec.model.loading.artifacts import RunArtifacts

    run, results = RunArtifacts.open(folder), []
    tasks = [read_retrieval_set(file, encoding or "utf-8") for file in files]
    for file, task in zip(files, tasks, strict=True):
        usual = 0 if task.is_whole or not run.has_table("articles") else ARTICLES
        documents = collection(run, task.passages, usual if articles is None else articles)
        ours = cosines(run.encoder, run.tokenizer, run.tokenizer.tokenize(documents))
        scorers = ours, bm25(run.tokenizer, documents)
        scores = score_retrieval(
            run.encoder.settings.method, *scorers, task.questions, task.relevant, task.itself
        )
        sizes = {
            "questions": len(task.questions),
            "passages": len(task.passages),
            "articles": len(documents) - len(task.passages),
            "missing": task.missing,
        }
        results.append({"file": file, **sizes, "scores": scores})
        if not as_json:
            sizes_text = "{questions:,} questions on {passages:,} passages, among {articles:,} other articles"
            echo(f"{file}: {sizes_text.format(**sizes)}, × 100\n{score_table(scores)}")
            if task.missing:
                echo(f"The corpus lacks {task.missing:,} of the judged passages. They count as not found.")
    if as_json:
        echo(json.dumps(results, ensure_ascii=False))


COMMANDS = [retrieval]
