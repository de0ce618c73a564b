"""`wikivec link` and `wikivec evaluate linking`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

import wikivec
from wikivec.cli import options
from wikivec.cli.encode import overwrite
from wikivec.cli.on_dumps import on_dumps, work_folder
from wikivec.errors import UsageError
from wikivec.progress import say
from wikivec.terminal import echo

if TYPE_CHECKING:
    from wikivec.evaluate.linking import LinkingScores


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("source", metavar="[FILE]", required=False)
@click.option("--text", help="Link this text, in place of a file.")
@click.option("--out", metavar="FILE", help="A .parquet or .jsonl file.")
@click.option(
    "--threshold",
    type=click.FloatRange(0, 1),
    help="The least score of a mention. Lower finds more, and higher makes fewer mistakes.",
)
@click.option("--only", type=click.Choice(["names"]), help="People, places, organisations, works and events.")
@click.option(
    "--as-editor", is_flag=True, help="Propose the links that one of the wiki's editors would make."
)
@overwrite
@options.reading
@options.as_json
def link(
    folder: str,
    source: str | None,
    text: str | None,
    out: str | None,
    threshold: float | None,
    only: str | None,
    as_editor: bool,
    overwrite: bool,
    reading: dict[str, str],
    as_json: bool,
) -> None:
    """Tag the names and distinctive terms that have a page, in a text, or in each text of FILE.

    FILE is read as `wikivec encode` reads it. Each row gives one row, in order, with its `id`, its `title`
    and its `mentions`. Offsets count the characters of the text as given.

    \b
    Example:
      wikivec link runs/demo --text "牛頓在北京研究萬有引力"
    """
    from wikivec.config.extract import Reading
    from wikivec.model.export.link_file import link_file
    from wikivec.model.linking import LinkOptions, link_lists

    chosen = LinkOptions(threshold, only, as_editor)
    if text is not None and source is None and out is None:
        (mentions,) = link_lists(wikivec.load(folder).artifacts, [text], chosen)
        if as_json:
            echo(json.dumps([mention._asdict() for mention in mentions], ensure_ascii=False))
        elif not mentions:
            say("No name in the text scores high enough. A lower --threshold may find some.")
        for start, end, page_id, title, score in () if as_json else mentions:
            echo(f"{score:.3f}  {start}-{end}  {text[start:end]} -> {title} (page id {page_id})")
    elif text is None and source is not None and out is not None:
        counts = link_file(wikivec.load(folder), source, out, overwrite, Reading(**reading), chosen)
        summary = f"{out}: {counts.mentions:,} mentions in {counts.documents:,} documents"
        echo(json.dumps(counts._asdict()) if as_json else summary)
    else:
        raise UsageError("Give either --text TEXT, or FILE and --out FILE")


@click.command()
@on_dumps
@click.option("--merge-titles", is_flag=True, help="Give random pairs of pages one name, to test the choice.")
def linking(
    dumps: tuple[str, ...],
    dev: bool,
    merge_titles: bool,
    out: str | None,
    configs: tuple[str, ...],
    overrides: tuple[str, ...],
    as_json: bool,
) -> None:
    """Train without a fifth of a wiki's articles, link those, and compare with their editors' links.

    DUMP is one wiki's dump files or their folder, as for `wikivec run`. This needs Spark.

    \b
    Example:
      wikivec evaluate linking ganwiki-20260101-pages-articles.xml.bz2
    """
    from wikivec.config.loading import load_settings

    settings = load_settings(configs, overrides)
    from wikivec.evaluate.held_out import train_without
    from wikivec.evaluate.linking import score_linking

    with work_folder(out) as work:
        held_out, run = train_without(dumps, Path(work), settings, "dev" if dev else "test", merge_titles)
        artifacts = wikivec.load(run).artifacts
        scores = score_linking(artifacts.linker, artifacts.titles, held_out.articles(), merge_titles)
    echo(json.dumps(asdict(scores)) if as_json else "\n".join(_lines(scores, merge_titles)))


def _lines(scores: "LinkingScores", merged: bool) -> Iterator[str]:
    yield f"{scores.articles:,} withheld articles link {scores.links:,} pages, counted once for each article."
    yield f"{'':18}{'threshold':>10}{'precision':>11}{'recall':>8}{'precision at 60% recall':>25}"
    for row in scores.methods:
        precision, at_recall = (
            "-" if x is None else f"{x:.1f}" for x in (row.precision, row.precision_at_60_recall)
        )
        yield f"{row.method:18}{row.threshold:>10.2f}{precision:>11}{row.recall:>8.1f}{at_recall:>25}"
    wrong = ", ".join(f"{row.method} {row.ambiguous_errors:,}" for row in scores.methods)
    kind = "a merged name" if merged else "a name of several pages"
    yield f"Wrong pages on the {scores.ambiguous_links:,} links whose anchor is {kind}: {wrong}"


COMMANDS = [link]
EVALUATIONS = [linking]
