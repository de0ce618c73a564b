import hashlib
import os
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from wikivec.config.settings import Settings
from wikivec.errors import WikivecError
from wikivec.stages import runner
from wikivec.stages.feeds import Feed
from wikivec.stages.stage import Stage
from wikivec.store import parquet
from wikivec.store.tables import LINKS, VECTOR, vector_column

SCHEMA = pa.schema({"id": pa.int64(), "vector": VECTOR})


def test_a_file_closes_once_it_is_large_and_no_batch_is_lost(monkeypatch):
    monkeypatch.setattr(parquet, "FILE_BYTES", 6000)
    rng = np.random.default_rng(0)
    batches = [pa.record_batch([[n], vector_column(rng.random((1, 1000)))], SCHEMA) for n in range(5)]
    files = list(parquet.parquet_files(iter(batches), SCHEMA))
    assert [pq.read_metadata(content).num_rows for content in files] == [2, 2, 1]
    assert pa.concat_tables(map(pq.read_table, files)) == pa.Table.from_batches(batches)


def test_all_but_vectors_is_compressed():
    schema = pa.schema({"text": pa.string(), "links": LINKS, "vector": VECTOR})
    (content,) = parquet.parquet_files([pa.record_batch([["a"], [[]], [[1]]], schema)], schema)
    group = pq.read_metadata(content).row_group(0)
    assert [group.column(n).compression for n in range(6)] == [*["ZSTD"] * 5, "UNCOMPRESSED"]


def test_runs_of_rows_cover_a_table_and_weigh_the_same(tmp_path):
    rng = np.random.default_rng(0)
    table = pa.table([range(400), [rng.random(1000 if n < 100 else 10) for n in range(400)]], schema=SCHEMA)
    paths = [tmp_path / name for name in "abc"]
    pq.write_table(table[:150], paths[0], row_group_size=20)
    paths[1].write_bytes(parquet.empty_file(SCHEMA))
    pq.write_table(table[150:], paths[2], row_group_size=70)
    groups = parquet.RowGroups.of(paths, SCHEMA.names)
    for runs in (1, 7, 500):
        edges = groups.even_edges(runs)
        assert pa.Table.from_batches(b for run in pairwise(edges) for b in groups.read(*run)) == table
    assert 45 < groups.even_edges(2)[1] < 55
    assert 150 < parquet.RowGroups.of(paths, ["id"]).even_edges(2)[1] < 250


def run_stage(folder, work):
    stages = [Stage("widen", (), ("wide",), {}, work)]
    return runner.run([], str(folder), Settings(language="en"), plan=lambda *_: stages)


def numbered(tasks):
    """Each task gets its number, but the first gets nothing."""
    return Feed.fetching(tasks, lambda task: iter([pa.record_batch({"id": [task]})] if task else []))


@pytest.mark.parametrize("scheme", ["", "file://"])
def test_what_tasks_yield_is_stored_and_can_be_fed_to_tasks_again(spark, tmp_path, scheme):
    def widen(batches):
        for batch in batches:
            yield pa.record_batch([batch["id"], [[n / 4] * 3 for n in batch["id"].to_pylist()]], SCHEMA)

    def write(job):
        job.write_mapped("first", numbered(3), widen, SCHEMA)
        job.write_mapped("wide", job.feed("first", "id"), widen, SCHEMA)

    manifest = run_stage(f"{scheme}{tmp_path}", write)
    expected = [{"id": 1, "vector": [0.25] * 3}, {"id": 2, "vector": [0.5] * 3}]
    table = pq.read_table(tmp_path / "wide", page_checksum_verification=True)
    assert table.sort_by("id").to_pylist() == expected
    assert spark.read.parquet(str(tmp_path / "wide")).sort("id").toArrow().to_pylist() == expected
    files = manifest.stages["widen"].outputs["wide"]
    assert {name: file.sha256 for name, file in files.items()} == {
        name: hashlib.sha256((tmp_path / "wide" / name).read_bytes()).hexdigest() for name in files
    }


def test_tasks_reuse_their_workers(spark, tmp_path):
    """A new worker imports and compiles everything again, which takes longer than a task."""

    def sign(batches):
        yield pa.record_batch([[os.getpid()], [[]]], SCHEMA)

    run_stage(tmp_path, lambda job: job.write_mapped("wide", numbered(20), sign, SCHEMA))
    assert len(pq.read_table(tmp_path / "wide")["id"].unique()) < 10


def test_a_folder_that_an_executor_cannot_see_is_named(spark, tmp_path):
    def write(job):
        job.write_batches("first", [pa.record_batch([[1], [[]]], SCHEMA)], SCHEMA)
        feed = job.feed("first", *SCHEMA.names)
        job.folder.files.delete(f"{job.aside}/first")
        job.write_mapped("wide", feed, iter, SCHEMA)

    with pytest.raises(WikivecError, match="first: is not on every executor"):
        run_stage(tmp_path, write)
