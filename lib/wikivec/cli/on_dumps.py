"""What the evaluations that first run a dump have in common."""

import tempfile
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import click

from wikivec.cli import options
from wikivec.errors import UsageError
from wikivec.store.files import is_uri

_PARAMETERS = (
    click.argument("dumps", nargs=-1, required=True, metavar="DUMP..."),
    click.option("--dev", is_flag=True, help="Score on another fifth, for choosing a threshold or settings."),
    click.option("--out", metavar="DIR", help="Keep what is run here, so that a second call reuses it."),
    options.config,
    options.overrides,
    options.as_json,
)


def on_dumps(command: Callable[..., Any]) -> Callable[..., Any]:
    for parameter in reversed(_PARAMETERS):
        command = parameter(command)
    return command


def work_folder(out: str | None) -> AbstractContextManager[str]:
    if out and is_uri(out):
        raise UsageError("the run is read back for scoring, so --out must be a local folder")
    return nullcontext(out) if out else tempfile.TemporaryDirectory(prefix="wikivec-")
