"""All that commands print goes through here, since a title or a file's name may hold escape codes."""

import re

import click

from wikivec.credentials import without_credentials

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """Control characters, but for tabs and line breaks, spelt as JSON spells them. JSON keeps its meaning."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def as_message(text: str) -> str:
    """A message may name a URI. A result keeps those that a page's own text holds."""
    return printable(without_credentials(text))


def echo(message: object, err: bool = False) -> None:
    """Print a result, or with `err` a message, on standard error."""
    click.echo(as_message(str(message)) if err else printable(str(message)), err=err)  # noqa: TID251
