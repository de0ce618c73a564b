"""`wikivec categories` and `wikivec evaluate categories`."""

import json
from dataclasses import asdict
from typing import Any

import click

import wikivec
from wikivec.cli import options
from wikivec.cli.on_dumps import on_dumps, work_folder
from wikivec.cli.similar import by_id, depth, page_key
from wikivec.errors import UsageError
from wikivec.terminal import echo


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("key", required=False)
@click.option("--text", help="Suggest categories for this text, in place of a page.")
@click.option(
    "-k", "k", type=click.IntRange(min=1), default=5, show_default=True, help="How many to suggest."
)
@depth
@by_id
@options.as_json
def categories(
    folder: str, key: str | None, text: str | None, k: int, depth: int, by_id: bool, as_json: bool
) -> None:
    """Show a page's categories, and suggest more. For Category:NAME, show what is above it and in it.

    \b
    Examples:
      wikivec categories runs/demo 长江
      wikivec categories runs/demo --text "榴莲是一种热带水果"
      wikivec categories runs/demo Category:食物 --depth 1
    """
    from wikivec.model.lookup import is_category

    if (key is None) == (text is None):
        raise UsageError("Give either KEY or --text TEXT")
    model, page = wikivec.load(folder), None if key is None else page_key(key, by_id)
    found: dict[str, list[Any]]
    if key is not None and is_category(model.artifacts, key):
        found = {
            "parents": model.parents(key),
            "subcategories": model.subcategories(key),
            "members": model.members(key, depth),
        }
    else:
        found = {} if page is None else {"categories": model.categories(page)}
        found["suggestions"] = model.suggest_categories(page, k, text=text)
    if as_json:
        plain = {name: [x if isinstance(x, str) else x._asdict() for x in own] for name, own in found.items()}
        echo(json.dumps(plain, ensure_ascii=False))
        return
    for name, own in found.items():
        echo(f"{name.capitalize()}:{'' if own else ' none'}")
        for each in own:
            echo(f"  {_line(each)}")


def _line(item: Any) -> str:
    if isinstance(item, str):
        return item
    return (
        f"{item.score:.3f}  {item.name}"
        if hasattr(item, "score")
        else item.title or f"page id {item.page_id}"
    )


@click.command("categories")
@on_dumps
def evaluate_categories(
    dumps: tuple[str, ...],
    dev: bool,
    out: str | None,
    configs: tuple[str, ...],
    overrides: tuple[str, ...],
    as_json: bool,
) -> None:
    """Withhold the categories of a fifth of a wiki's articles, and score those that are suggested for them.

    DUMP is one wiki's dump files or their folder, as for `wikivec run`. This needs Spark.

    \b
    Example:
      wikivec evaluate categories ganwiki-20260101-pages-articles.xml.bz2
    """
    from wikivec.config.loading import load_settings

    settings = load_settings(configs, overrides)
    from wikivec.evaluate.categories import score_categories
    from wikivec.stages import pipeline

    with work_folder(out) as run:
        pipeline.run(dumps, run, settings)
        scores = score_categories(wikivec.load(run), dev)
    if as_json:
        echo(json.dumps(asdict(scores)))
        return
    echo(f"{scores.pages:,} withheld articles, and {scores.categories:,} categories.")
    echo(f"{'':20}{'first is right':>16}{'one of five is':>16}")
    for row in scores.methods:
        echo(f"{row.method:20}{row.first:>16.1f}{row.top_5:>16.1f}")


COMMANDS = [categories]
EVALUATIONS = [evaluate_categories]
