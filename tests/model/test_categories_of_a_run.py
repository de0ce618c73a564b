import json
import shutil

import numpy as np
import pyarrow as pa
import pytest
from click.testing import CliRunner
from dumps import rows

import wikivec
from wikivec.categories.graph import CategoryGraph
from wikivec.cli.categories import categories, evaluate_categories
from wikivec.cli.run import SAMPLE
from wikivec.errors import InputError, UsageError
from wikivec.evaluate.categories import withhold
from wikivec.vectors.numeric.arrays import unit

DURIAN = "榴莲是一种热带水果，果肉很甜，原产于东南亚。"


@pytest.fixture(scope="module")
def model(demo_run):
    return wikivec.load(demo_run)


def test_parents_subcategories_and_members_to_a_depth(model):
    assert (model.parents("水果"), model.subcategories("Category:食物")) == (["食物"], ["水果"])
    assert model.subcategories("数学") == []  # its stubs are hidden
    own, below = ({*model.members(name)} for name in ("食物", "水果"))
    assert own != {*model.members("食物", depth=1)} == own | below


def test_a_category_with_no_article_of_its_own_exists(demo_run):
    model = wikivec.load(demo_run)
    links = pa.table({"category": ["水果"], "parent": ["農產"]})
    vars(model.artifacts)["category_graph"] = CategoryGraph.build(
        model.artifacts.title_vectors.categories, links
    )
    assert (model.subcategories("农产"), model.members("农产")) == (["水果"], [])
    np.testing.assert_allclose(model.category("农产"), model.category("水果"))
    assert model.similar("农产", among="categories")[0].name == "水果"


def test_a_filter_goes_as_deep_as_it_is_told(model):
    assert "香蕉" not in [hit.name for hit in model.search("香蕉", category="食物")]
    assert model.search("香蕉", category="食物", depth=1)[0].name == "香蕉"
    assert len(model.similar("香蕉", category="食物", depth=1)) > len(model.similar("香蕉", category="食物"))


@pytest.mark.parametrize(
    "options", [{"category": "食物", "depth": depth} for depth in (-1, 11, "2")] + [{"depth": 1}]
)
def test_a_bad_depth(model, options):
    with pytest.raises(UsageError, match="depth"):
        model.similar("香蕉", **options)


def test_the_table_and_the_nearest_categories(model, demo_run):
    table = rows(demo_run, "category_vectors")
    for row in table:
        members = [unit(model.title(page.page_id)) for page in model.members(row["category"])]
        assert row["pages"] == len(members)
        np.testing.assert_allclose(row["vector"], np.mean(members, axis=0), atol=1e-6)
    cosines = unit(np.array([row["vector"] for row in table])) @ unit(model.title("长江"))
    found = model.similar("长江", k=3, among="categories")
    assert [hit.score for hit in found] == pytest.approx(np.sort(cosines)[:-4:-1], abs=1e-5)
    assert found[0].name in model.categories("长江")
    near = [hit.name for hit in model.similar("Category:温带水果", among="categories")]
    assert "水果" in near[0] and "温带水果" not in near


def test_suggestions_for_a_text_and_for_a_page(model):
    assert {found.name for found in model.suggest_categories(text=DURIAN, k=2)} == {"水果", "热带水果"}
    found = model.suggest_categories("香蕉", k=3)
    assert len(found) == 3 and not {each.name for each in found} & {*model.categories("香蕉")}
    assert model.suggest_categories(text="") == []
    with pytest.raises(UsageError, match="either"):
        model.suggest_categories()


def test_an_older_run_has_all_but_the_graph(model, demo_run, tmp_path):
    lacking = shutil.ignore_patterns("category_graph", "category_vectors", "keywords", "aliases", "texts")
    older = wikivec.load(shutil.copytree(demo_run / "model", tmp_path / "copy", ignore=lacking))
    assert older.similar("长江", among="categories") == model.similar("长江", among="categories")
    assert "水果" in older.suggest_categories(text=DURIAN)[0].name
    assert older.suggest_categories("香蕉")
    for call in (lambda: older.parents("水果"), lambda: older.members("水果", depth=1)):
        with pytest.raises(InputError, match="category_graph"):
            call()


def test_the_command(model, demo_run):
    def call(*arguments):
        return CliRunner().invoke(categories, [str(demo_run), *arguments], catch_exceptions=False).stdout

    found = json.loads(call("香蕉", "-k", "2", "--json"))
    assert (found["categories"], len(found["suggestions"])) == (model.categories("香蕉"), 2)
    assert "热带水果" in call("--text", DURIAN)
    assert call("Category:食物", "--depth", "1").startswith(
        "Parents: none\nSubcategories:\n  水果\nMembers:\n  "
    )


def test_evaluating_withholds_the_categories_that_it_scores(model, demo_run, tmp_path):
    suggester, withheld = withhold(model, dev=True)
    listed, ids = suggester.graph.listed, model.artifacts.titles.page_ids
    assert set(ids[withheld] % 5) == {1}
    assert set(ids[listed.member_rows] % 5) == set(ids[listed.is_categorised] % 5) == {2, 3, 4}
    assert not np.allclose(suggester.vectors, model.artifacts.category_space.vectors)

    run = shutil.copytree(demo_run, tmp_path / "run")
    result = CliRunner().invoke(
        evaluate_categories, [SAMPLE, "--out", str(run), "--json"], catch_exceptions=False
    )
    ours, neighbours, commonest = (method["first"] for method in json.loads(result.stdout)["methods"])
    assert min(ours, neighbours) > commonest + 30
