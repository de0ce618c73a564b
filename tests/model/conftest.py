import shutil

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from resealing import make_sparse, reseal

import wikivec
from wikivec.wiki.titles import TitleIndex, build_index


@pytest.fixture(scope="session")
def model(demo_run):
    return wikivec.load(demo_run)


@pytest.fixture
def run(demo_run, tmp_path):
    """A copy of the demo run, to change."""
    return shutil.copytree(demo_run, tmp_path / "run", ignore=shutil.ignore_patterns(".wikivec"))


@pytest.fixture
def retitled(run):
    """Load the copy with some titles changed."""

    def retitle(changes):
        index = TitleIndex.open(run / "model" / "titles")
        titles = pa.array([changes.get(title, title) for title in index.titles.to_pylist()], pa.string())
        articles = {"page_id": index.page_ids, "title": titles, "is_disambiguation": index.is_disambiguation}
        redirects = pa.schema({"title": pa.string(), "target": pa.string()}).empty_table()
        build_index(index.site, pa.table(articles), redirects)[0].save(run / "new")
        shutil.copy(run / "model" / "titles" / "format.json", run / "new")
        shutil.rmtree(run / "model" / "titles")
        (run / "new").rename(run / "model" / "titles")
        for name in ("index", "aliases", "keywords"):
            shutil.rmtree(run / "model" / name, ignore_errors=True)
        return wikivec.load(reseal(run))

    return retitle


@pytest.fixture
def sparse_run(run):
    """The copy as `documents.reduce = "none"` would have left it, in several row groups."""
    encoder = make_sparse(run / "model")
    tokens = pq.read_table(run / "tokens")
    shutil.rmtree(run / "document_vectors")
    (run / "document_vectors").mkdir()
    table = pa.table({"page_id": tokens["page_id"], **encoder.columns(tokens["tokens"])})
    pq.write_table(table, run / "document_vectors" / "part-0.parquet", row_group_size=10)
    return reseal(run)
