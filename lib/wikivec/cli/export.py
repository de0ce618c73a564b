"""`wikivec export`."""

from typing import Any

import click

import wikivec
from wikivec.cli.encode import overwrite
from wikivec.terminal import echo


@click.command()
@click.argument("folder", metavar="DIR")
@click.option(
    "--format",
    type=click.Choice(["word2vec", "gensim", "projector", "bundle"]),
    default="word2vec",
    show_default=True,
)
@click.option(
    "--out", required=True, metavar="PATH", help="A file, or for the projector or a bundle, a folder."
)
@click.option(
    "--binary/--text",
    default=None,
    help="word2vec's form: by default, binary for a .bin file. With --text, a bundle holds the text.",
)
@click.option("--float16", is_flag=True, help="Half the precision and size. Not for word2vec's binary form.")
@click.option("--top", type=click.IntRange(min=1), metavar="N", help="The N commonest words, and titles.")
@click.option(
    "--only",
    type=click.Choice(["words", "titles", "encode"]),
    help="Leave out the other kind; or for a bundle, all but what `encode` needs.",
)
@overwrite
def export(folder: str, out: str, **choices: Any) -> None:
    """Write word and title vectors for another tool, or a small bundle that wikivec itself opens.

    In another tool's file, a title's key is ENTITY/Its_title.

    \b
    Examples:
      wikivec export runs/demo --format word2vec --out demo.txt
      wikivec export runs/demo --format gensim --float16 --out demo.kv
      wikivec export runs/demo --format projector --only titles --top 10000 --out projector
      wikivec export runs/demo --format bundle --out demo-bundle
    """
    from wikivec.model.export.formats import export

    if choices["format"] == "bundle" and choices["binary"] is False:
        choices |= {"binary": None, "text": True}
    count = export(wikivec.load(folder), out, **choices)
    echo(f"{out}: {count / 1e6:,.1f} MB" if choices["format"] == "bundle" else f"{out}: {count:,} vectors")


COMMANDS = [export]
