"""`wikivec encode`."""

import click

import wikivec
from wikivec.cli import options
from wikivec.terminal import echo

overwrite = click.option("--overwrite", is_flag=True, help="Replace --out if it exists.")


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("source", metavar="FILE")
@click.option("--out", required=True, metavar="FILE", help="A .parquet, .jsonl or .npy file.")
@overwrite
@options.reading
def encode(folder: str, source: str, out: str, overwrite: bool, reading: dict[str, str]) -> None:
    """Give each text in FILE a document vector, in the space of the run's articles.

    FILE is JSON, CSV or parquet of any size with a `text` column, or a folder of such files or of .txt
    files. Each row gives one row, in order, with its `id` and `title`. A text that is blank or has no known
    word gets a null, or zeros in a .npy file.

    \b
    Example:
      wikivec encode runs/demo reviews.csv --out reviews.parquet
    """
    from wikivec.config.extract import Reading
    from wikivec.model.export.bulk import encode_file

    documents, without_vector = encode_file(wikivec.load(folder), source, out, overwrite, Reading(**reading))
    echo(f"{out}: {documents:,} documents, {without_vector:,} of them with no known word")


COMMANDS = [encode]
