"""Options that several commands share."""

import click

config = click.option(
    "--config",
    "configs",
    multiple=True,
    metavar="NAME|FILE",
    help="A preset or a TOML file of settings. Repeat it to add one to another.",
)
overrides = click.option(
    "--set", "overrides", multiple=True, metavar="KEY=VALUE", help="One setting, such as train.dim=100."
)
until = click.option("--until", metavar="STAGE", help="Stop after this stage.")
limit = click.option(
    "--limit", type=click.IntRange(min=1), metavar="N", help="Read only the first N articles."
)
master = click.option(
    "--master", metavar="URL", help="A Spark master. By default, every core of this machine."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def with_limit(overrides: tuple[str, ...], limit: int | None) -> tuple[str, ...]:
    return (*overrides, f"extract.limit={limit}") if limit else overrides
