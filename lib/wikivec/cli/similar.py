"""`wikivec search`, `similar`, `analogy` and `explain`."""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import click

import wikivec
from wikivec.cli import options
from wikivec.terminal import echo

if TYPE_CHECKING:
    from wikivec.model.results import Neighbour, Passage

OTHER_PAGES = 8
SHORTEST_SENTENCE = 6  # characters
WELL_KNOWN = 0.5

count = click.option(
    "-k",
    "k",
    type=click.IntRange(min=1),
    default=10,
    show_default=True,
    metavar="N",
    help="How many to show.",
)
among = click.option(
    "--among", type=click.Choice(["titles", "words", "articles", "categories"]), help="What to search."
)
category = click.option("--category", metavar="NAME", help="Keep to the articles of one category.")
depth = click.option(
    "--depth", type=int, default=0, metavar="N", help="Levels of subcategories whose articles count too."
)
by_id = click.option("--page-id", "by_id", is_flag=True, help="Pages are given by page id, not by name.")
disambiguation = click.option("--disambiguation", is_flag=True, help="Show disambiguation pages too.")
exact = click.option("--exact", is_flag=True, help="Compare with every vector, and not through the index.")


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("query")
@count
@category
@depth
@disambiguation
@exact
@click.option("--passages", "as_passages", is_flag=True, help="Rank passages, so a page may give several.")
@options.as_json
def search(folder: str, query: str, as_passages: bool, as_json: bool, **choices: Any) -> None:
    """Find pages by name, keywords or a question, and show the best passage of each.

    \b
    Examples:
      wikivec search runs/demo 牛頓
      wikivec search runs/demo 线形代数 -k 3 --json
      wikivec search runs/demo "哪条河流入东海" --passages
    """
    from wikivec.model.search import pages_with_passages
    from wikivec.model.selection import Selection

    model = wikivec.load(folder)
    if as_passages:
        passages = model.passages(query, **choices)
        rows = [passage._asdict() for passage in passages]
        shown = [_hit(each.score, each.title, each, each) for each in passages]
    else:
        pairs = pages_with_passages(Selection(model.spaces, **choices), query)
        rows = [hit._asdict() | {"passage": passage and passage._asdict()} for hit, passage in pairs]
        shown = [_hit(hit.score, hit.name, hit, passage) for hit, passage in pairs]
    if as_json:
        echo(json.dumps(rows, ensure_ascii=False))
    else:
        echo("\n".join(shown) or "No page fits.", err=not shown)


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("query")
@count
@among
@category
@depth
@click.option("--text", "is_text", is_flag=True, help="QUERY is free text, and finds articles by default.")
@by_id
@disambiguation
@exact
@options.as_json
def similar(folder: str, query: str, is_text: bool, by_id: bool, as_json: bool, **choices: Any) -> None:
    """Show the titles, words, articles or categories nearest to QUERY, with their cosines.

    QUERY is a title, a redirect, a word, Category:NAME or a corpus's own id. It finds titles by default.

    \b
    Examples:
      wikivec similar runs/demo 数学
      wikivec similar runs/demo "苹果 (电影)" --among articles -k 5
      wikivec similar runs/demo --text "一种很甜的热带水果" --json
    """
    if is_text and by_id:
        raise click.UsageError("--text and --page-id exclude each other")
    model = wikivec.load(folder)
    if is_text:
        _show(model.similar(text=query, **choices), as_json)
        if choices["among"] in (None, "articles") and (known := model.known(query)) < WELL_KNOWN:
            echo(f"The model knows only {known:.0%} of this text.", err=True)
        return
    try:
        found = model.similar(page_key(query, by_id), **choices)
    except wikivec.WikivecError as error:
        if isinstance(error, KeyError) and len(query) >= SHORTEST_SENTENCE and repr(query) in str(error):
            raise wikivec.WikivecError(f"{error} To search from a sentence, add --text.") from error
        raise
    _show(found, as_json)
    if not (as_json or by_id):
        others = model.pages(query)[bool(model.artifacts.names.namesakes(query)[0]) :][:OTHER_PAGES]
        if others:
            echo(f"{query} may also mean: {', '.join(str(page.title) for page in others)}", err=True)


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("terms", nargs=3, metavar="A B C")
@count
@among
@category
@depth
@disambiguation
@exact
@options.as_json
def analogy(folder: str, terms: tuple[str, str, str], as_json: bool, **choices: Any) -> None:
    """A is to B as C is to what?

    \b
    Example:
      wikivec analogy runs/demo 物理学 艾萨克·牛顿 数学
    """
    _show(wikivec.load(folder).analogy(*terms, **choices), as_json)


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("pages", nargs=2, metavar="A B")
@count
@by_id
@options.as_json
def explain(folder: str, pages: tuple[str, str], k: int, by_id: bool, as_json: bool) -> None:
    """Show why two articles are close: the partitions that add most to their cosine, with their words.

    \b
    Example:
      wikivec explain runs/demo 长江 黄河 -k 3
    """
    model = wikivec.load(folder)
    reasons = model.explain(page_key(pages[0], by_id), page_key(pages[1], by_id), k)
    if as_json:
        _show_json(reasons)
        return
    for reason in reasons:
        echo(f"{reason.share:+.3f}  partition {reason.partition}: {' '.join(reason.topic)}")
        for page, words in zip(pages, (reason.first, reason.second), strict=True):
            echo(f"        {page}: {' '.join(words)}")
    if not reasons:
        echo("The two articles have no partition in common.", err=True)


def page_key(name: str, by_id: bool) -> str | int:
    if by_id and not (name.isdecimal() and str(int(name)) == name):
        raise click.UsageError(
            f"a page id is a plain whole number, not {name!r}. A corpus's own id needs no option"
        )
    return int(name) if by_id else name


def _show(neighbours: "list[Neighbour]", as_json: bool) -> None:
    if as_json:
        _show_json(neighbours)
        return
    for found in neighbours:
        own_id = "" if found.source_id in (None, found.name) else f"  (id {found.source_id})"
        echo(f"{found.score:6.3f}  {found.name or f'page id {found.page_id}'}{own_id}")


def _hit(score: float, name: str | None, found: "Neighbour | Passage", passage: "Passage | None") -> str:
    own_id = f"page id {found.page_id}" if found.source_id is None else f"id {found.source_id}"
    parts = [None if name == found.source_id else name, passage and passage.heading]
    place = (passage and passage.url) or own_id
    line = "  ".join(filter(None, [f"{score:6.3f}", " § ".join(map(str, filter(None, parts))), str(place)]))
    return f"{line}\n        {' '.join(passage.text.split())}" if passage else line


def _show_json(rows: Sequence[NamedTuple]) -> None:
    echo(json.dumps([row._asdict() for row in rows], ensure_ascii=False))


COMMANDS = [search, similar, analogy, explain]
