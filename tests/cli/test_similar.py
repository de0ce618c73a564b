import json

import pytest

import wikivec
from wikivec.cli import main


@pytest.fixture
def call(demo_run, capsys):
    def call(command, *arguments):
        with pytest.raises(SystemExit) as exit:
            main([command, str(demo_run), *arguments])
        return (exit.value.code, *capsys.readouterr())

    return call


@pytest.mark.parametrize(
    ("arguments", "asked"),
    [
        (["search", "线形代数", "--passages"], lambda model: model.passages("线形代数", 3)),
        (["search", "？"], lambda model: []),
        (["similar", "數學"], lambda model: model.similar("数学", 3)),
        (["similar", "--page-id", "3"], lambda model: model.similar(3, 3)),
        (["similar", "长江", "--among", "words"], lambda model: model.similar("长江", 3, among="words")),
        (["similar", "长江", "--category", "水果"], lambda model: model.similar("长江", 3, category="水果")),
        (["similar", "--text", "果肉很甜"], lambda model: model.similar(text="果肉很甜", k=3)),
        (["analogy", "数学", "代数", "水果"], lambda model: model.analogy("数学", "代数", "水果", 3)),
        (["explain", "长江", "黄河"], lambda model: model.explain("长江", "黄河", 3)),
    ],
)
def test_json_holds_what_python_gives(call, demo_run, arguments, asked):
    code, out, _ = call(*arguments, "-k", "3", "--json")
    assert (code, json.loads(out)) == (0, [row._asdict() for row in asked(wikivec.load(demo_run))])


def test_a_page_is_shown_with_its_address_and_best_passage(call, demo_run):
    model = wikivec.load(demo_run)
    hits, (best,) = model.search("苹果", 3, disambiguation=True), model.passages("苹果", 1)
    rows = json.loads(call("search", "苹果", "-k", "3", "--disambiguation", "--json")[1])
    shown = [row.pop("passage") for row in rows]
    assert shown[0] == best._asdict()
    assert rows == [hit._asdict() for hit in hits]
    line, text = call("search", "苹果", "-k", "1")[1].splitlines()
    assert (line, text.split()) == (f" 1.000  苹果  {best.url}", best.text.split())


def test_results_go_to_standard_output_and_namesakes_beside_them(call, demo_run):
    (best,) = wikivec.load(demo_run).similar("苹果", 1)
    namesakes = "苹果 may also mean: 苹果 (电影), 苹果 (消歧义)\n"
    assert call("similar", "苹果", "-k", "1") == (0, f" {best.score:.3f}  {best.name}\n", namesakes)


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["微积份"], 1, "Did you mean: 微积分"),
        (["一种很甜的热带水果"], 1, "add --text"),
        (["--page-id", "数学"], 2, "whole number"),
        (["数学", "--among", "words", "--category", "水果"], 2, "keeps to some pages"),
    ],
)
def test_a_fault_is_one_message(call, arguments, code, message):
    result = call("similar", *arguments)
    assert result[:2] == (code, "") and message in result[2]
