"""All that commands print goes through here, since a title or a file's name may hold escape codes."""

import re

import click

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """Control characters, but for tabs and line breaks, spelt as JSON spells them. JSON keeps its meaning."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def echo(message: object, err: bool = False) -> None:
    """Print a line, with `err` to standard error."""
    click.echo(printable(str(message)), err=err)  # noqa: TID251
