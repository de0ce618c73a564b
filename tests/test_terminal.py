import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wikivec.cli import main
from wikivec.model.results import Page
from wikivec.terminal import printable

TITLE = "\x1b[2J\x1b]0;标题\x07\x9b2J\r"


@given(st.text())
def test_json_keeps_its_meaning(text):
    assert json.loads(printable(json.dumps(text, ensure_ascii=False))) == text


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_title_cannot_control_the_terminal(demo_run, monkeypatch, capsys, options):
    monkeypatch.setattr("wikivec.model.results.page", lambda artifacts, row: Page(TITLE, row))
    with pytest.raises(SystemExit, match="0"):
        main(["search", str(demo_run), "标题", *options])
    printed = capsys.readouterr().out
    assert "\\u001b]0;标题\\u0007\\u009b" in printed
    assert printed.replace("\n", "").isprintable()


def test_nor_can_a_name_in_an_error(capsys):
    with pytest.raises(SystemExit, match="1"):
        main(["search", TITLE, "标题"])
    assert capsys.readouterr().err.strip().isprintable()
