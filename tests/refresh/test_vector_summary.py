import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from wikivec.refresh.vector_summary import sample, summarise
from wikivec.store.files import LocalFiles

FILES = LocalFiles()


def table(folder, matrix, sparse):
    columns = {"vector": list(matrix)}
    if sparse:
        columns = {
            "indices": [row.nonzero()[0] for row in matrix],
            "values": [row[row != 0] for row in matrix],
        }
    folder.mkdir()
    pq.write_table(
        pa.table({"page_id": np.arange(len(matrix)) * 1024} | columns), folder / "part.parquet", 20
    )
    return str(folder)


@pytest.mark.parametrize("sparse", [False, True])
def test_the_median_cosine_is_that_of_the_matrices(tmp_path, sparse):
    rng = np.random.default_rng(0)
    old, new = rng.random((2, 201, 30)) * (rng.random((2, 201, 30)) > 0.5)
    cosines = (old * new).sum(axis=1) / np.linalg.norm(old, axis=1) / np.linalg.norm(new, axis=1)
    first = sample(FILES, table(tmp_path / "old", old, sparse), 1000)
    found = summarise(FILES, table(tmp_path / "new", new, sparse), first)
    assert (found.rows, found.median_cosine) == (201, pytest.approx(np.median(cosines)))
    assert summarise(FILES, table(tmp_path / "other", new[:, 1:], sparse=False), first).median_cosine is None


def test_a_sample_is_small_and_spread_over_the_table(tmp_path):
    pages = sample(FILES, table(tmp_path / "table", np.ones((2000, 2)), False), 100)
    assert len(pages) == 100 and max(pages) // 1024 >= 1900
