"""The manual says what the code does."""

import re
import shlex
from pathlib import Path

import click
import pytest

from wikivec.cli import commands
from wikivec.config.loading import fields
from wikivec.store import tables

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def text(page):
    return page.read_text(encoding="utf-8").replace("\\\n", "")


def leaves(group):
    for command in group.commands.values():
        yield from leaves(command) if isinstance(command, click.Group) else [command]


def setting_row(key, field):
    default = field.get_default(call_default_factory=True)
    shown = "" if default in (None, {}, (), []) else f"`{str(default).lower()}`"
    return f"| `{key}` | {shown} | {field.description} |"


def test_every_setting_is_documented_with_its_default():
    assert all(field.description for _, field in fields())
    documented = re.findall(
        r"^\| `[\w.]+` \|.*\|.*\|$", (ROOT / "docs/settings.md").read_text(), re.MULTILINE
    )
    assert documented == [setting_row(key, field) for key, field in fields()]


@pytest.mark.parametrize(
    "table",
    [
        *("articles", "redirects", "category_links", "tokens", "word_vectors", "anchors"),
        *(
            "category_parents",
            "category_vectors",
            "passages",
            "title_vectors",
            "partitions",
            "document_vectors",
        ),
    ],
)
def test_every_column_is_documented(table):
    section = (ROOT / "docs/tables.md").read_text().split(f"## {table}\n")[1].split("\n## ")[0]
    assert [name for name in getattr(tables, table.upper()).names if f"`{name}`" not in section] == []


@pytest.mark.parametrize("command", list(leaves(commands)), ids=lambda command: command.name)
def test_every_command_has_an_example(command):
    assert re.search(rf"Examples?:\s+wikivec (evaluate )?{command.name} ", command.help)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)", prose):
        headings = re.findall(r"^#+ (.*)", text(page.parent / target if target else page), re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_command_line_parses(page):
    for line in re.findall(
        r"^wikivec [a-z]+ .*", "".join(re.findall(r"```sh\n(.*?)```", text(page), re.S)), re.M
    ):
        command, words = commands, shlex.split(line, comments=True)[1:]
        while isinstance(command, click.Group):
            command = command.commands[words.pop(0)]
        command.make_parser(click.Context(command)).parse_args(words)  # raises at an unknown option
