"""The manual's examples, each page from top to bottom."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from wikivec.cli import commands
from wikivec.config.settings import Settings

DOCS = Path(__file__).parents[1] / "docs"
PAGES = sorted(
    page for page in [*DOCS.parent.glob("*.md"), *DOCS.glob("*.md")] if "```python" in page.read_text("utf-8")
)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_example_runs(page, demo_run, spark, tmp_path, monkeypatch):
    shutil.copytree(demo_run, tmp_path / "runs" / "demo", ignore=shutil.ignore_patterns(".wikivec"))
    monkeypatch.chdir(tmp_path)
    text = page.read_text(encoding="utf-8")
    examples = re.findall(r"^```(python|sh)\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    names = {"spark": spark}
    for language, code in examples:
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        else:
            for line in re.findall(r"^wikivec .*runs/demo.*", code, re.MULTILINE):  # the rest need a dump
                commands.main(shlex.split(line)[1:], standalone_mode=False)


def test_the_settings_for_wikipedia2vecs_options_exist():
    named = re.findall(r"`(train|segment)\.(\w+)`", (DOCS / "wikipedia2vec.md").read_text(encoding="utf-8"))
    settings = Settings().model_dump()
    assert named and all(key in settings[section] for section, key in named)
