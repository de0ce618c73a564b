"""Imports point one way, as docs/architecture.md says."""

import re
from pathlib import Path

import wikivec

PACKAGE = Path(wikivec.__file__).parent
LOWER = ("wiki", "text", "vectors", "store", "config")
UPPER = ("stages", "model", "evaluate", "report", "refresh")


def importers(modules):
    """The parts of the package that import any of `modules`."""
    pattern = re.compile(rf"^\s*(from|import) ({'|'.join(modules)})\b", re.MULTILINE)
    paths = (path for path in PACKAGE.rglob("*.py") if pattern.search(path.read_text(encoding="utf-8")))
    return {path.relative_to(PACKAGE).parts[0] for path in paths}


def test_only_stages_import_spark():
    assert importers(["pyspark", "py4j"]) == {"stages"}


def test_the_maths_and_the_parsers_import_nothing_above_them():
    assert not importers([f"wikivec.{name}" for name in UPPER]).intersection(LOWER)


def test_nothing_imports_the_command_line():
    assert importers(["wikivec.cli"]) == {"cli", "__main__.py"}
