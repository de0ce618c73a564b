import json

import pytest
from click.testing import CliRunner

from wikivec.cli.evaluate_titles import COMMANDS
from wikivec.errors import InputError

PAIRS = "数学 物理学 9\n数学 长江 1\n黄河 长江 8\n苹果 香蕉 2\n香蕉 物理学 7\n黄河 数学 3\n"
ANALOGIES = ": rivers\n数学 物理学 长江 黄河\n长江 黄河 数学 物理学\n"

similarity, analogy = COMMANDS


@pytest.fixture
def call(demo_run, tmp_path):
    def call(command, *texts, options=()):
        paths = [tmp_path / f"{number}.txt" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, "utf-8")
        arguments = [str(demo_run), *map(str, paths), *options]
        return CliRunner().invoke(command, arguments, catch_exceptions=False).stdout

    return call


def test_one_call_prints_the_three_tables(call, demo_run):
    printed = call(similarity, PAIRS, ANALOGIES, options=["--baseline", str(demo_run)])
    for text in (
        "table I)",
        "table II)",
        "table III)",
        "6 of 6 pairs (3 dev, 3 test)",
        "second run",
        "wsc, d = 2",
    ):
        assert text in printed


def test_json(call):
    (table,) = json.loads(call(analogy, ANALOGIES, options=["--json", "--candidates", "0"]))
    assert (table["kind"], table["covered"], table["rows"][-1]["method"]) == ("analogies", 2, "blend")


def test_a_file_of_the_other_kind_names_its_command(call):
    with pytest.raises(InputError, match="use `wikivec evaluate analogy`"):
        call(similarity, ANALOGIES)


def test_a_file_in_another_language_is_an_error(call):
    with pytest.raises(InputError, match="too few words"):
        call(similarity, "Sonne Licht 5\nFluss Wasser 4\n")
