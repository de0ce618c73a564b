"""Imports point one way, as docs/architecture.md says."""

import ast
from collections import Counter
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

import wikivec

PACKAGE = Path(wikivec.__file__).parent
# Each may import only those before it. The first are single modules that know nothing of the product.
LAYERS = (
    *("credentials", "errors", "optional", "terminal", "progress", "compiling", "threads"),
    *("config", "store", "inputs", "script", "wiki", "text", "vectors", "search", "linking"),
    *(
        "categories",
        "model",
        "runner",
        "spark",
        "stages",
        "evaluate",
        "report",
        "refresh",
        "cli",
        "langchain",
        "__main__",
    ),
)


def read_modules(package):
    """The syntax tree of each module by its dotted name, but for the top one, which only lists names."""
    paths = (path for path in package.rglob("*.py") if path != package / "__init__.py")
    return {
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
            path.read_bytes()
        )
        for path in paths
    }


def imported(tree, modules):
    """All that a module imports, inside functions and for type checking too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in modules else node.module


def import_graph(modules):
    return {name: set(imported(tree, modules)) for name, tree in modules.items()}


def circle(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def layer(module):
    return module.split(".")[1]


MODULES = read_modules(PACKAGE)
GRAPH = import_graph(MODULES)
OWN_IMPORTS = [(name, target) for name, targets in GRAPH.items() for target in targets if target in MODULES]


def test_only_the_frame_and_the_stages_import_spark():
    users = [
        name for name, targets in GRAPH.items() if any(t.startswith(("pyspark", "py4j")) for t in targets)
    ]
    assert set(map(layer, users)) == {"spark", "stages"}


def test_a_package_imports_only_those_before_it():
    assert [pair for pair in OWN_IMPORTS if LAYERS.index(layer(pair[0])) < LAYERS.index(layer(pair[1]))] == []


def test_no_files_import_each_other_in_a_circle():
    assert circle(GRAPH) == []


def test_no_subpackages_import_each_other_in_a_circle():
    def subpackage(module):
        return ".".join(module.split(".")[:3])

    graph = {}
    for name, target in OWN_IMPORTS:
        graph.setdefault(subpackage(name), set()).update({subpackage(target)} - {subpackage(name)})
    assert circle(graph) == []


@pytest.mark.parametrize("back", ["import toy.a", "from toy import a", "def f():\n    from toy.a import x"])
def test_a_circle_is_found_however_it_is_written(tmp_path, back):
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy/a.py").write_text("from toy.b import y")
    (tmp_path / "toy/b.py").write_text(back)
    assert set(circle(import_graph(read_modules(tmp_path / "toy")))) == {"toy.a", "toy.b"}


def test_a_public_class_name_has_one_meaning():
    classes = (node for tree in MODULES.values() for node in tree.body if isinstance(node, ast.ClassDef))
    names = Counter(node.name for node in classes if not node.name.startswith("_"))
    assert [name for name, count in names.items() if count > 1] == []
