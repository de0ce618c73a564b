"""`wikivec export`."""

from typing import Any

import click

import wikivec
from wikivec.cli.encode import overwrite


@click.command()
@click.argument("folder", metavar="DIR")
@click.option(
    "--format", type=click.Choice(["word2vec", "gensim", "projector"]), default="word2vec", show_default=True
)
@click.option("--out", required=True, metavar="PATH", help="A file, or for the projector a folder.")
@click.option("--binary/--text", default=None, help="word2vec's form. By default, binary for a .bin file.")
@click.option("--float16", is_flag=True, help="Half the precision and size. Not for word2vec's binary form.")
@click.option("--top", type=click.IntRange(min=1), metavar="N", help="The N commonest words, and titles.")
@click.option("--only", type=click.Choice(["words", "titles"]), help="Leave out the other kind.")
@overwrite
def export(folder: str, out: str, **choices: Any) -> None:
    """Write word and title vectors for another tool. A title's key is ENTITY/Its_title.

    \b
    Examples:
      wikivec export runs/demo --format word2vec --out demo.txt
      wikivec export runs/demo --format gensim --float16 --out demo.kv
      wikivec export runs/demo --format projector --only titles --top 10000 --out projector
    """
    from wikivec.model.export import export

    click.echo(f"{out}: {export(wikivec.load(folder), out, **choices):,} vectors")


COMMANDS = [export]
