import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from wikivec.config.settings import Settings
from wikivec.stages import runner
from wikivec.stages.stage import Stage
from wikivec.store import parquet
from wikivec.store.tables import VECTOR, vector_column

SCHEMA = pa.schema({"id": pa.int64(), "vector": VECTOR})


def test_a_file_closes_once_it_is_large_and_no_batch_is_lost(monkeypatch):
    monkeypatch.setattr(parquet, "FILE_BYTES", 6000)
    rng = np.random.default_rng(0)
    batches = [pa.record_batch([[n], vector_column(rng.random((1, 1000)))], SCHEMA) for n in range(5)]
    files = list(parquet.parquet_files(iter(batches), SCHEMA))
    assert [rows for _, rows in files] == [2, 2, 1]
    assert pa.concat_tables(pq.read_table(content) for content, _ in files) == pa.Table.from_batches(batches)


def test_spark_stores_the_files_byte_for_byte_and_reads_them_back(spark, tmp_path):
    def widen(batches):
        for batch in batches:
            yield pa.record_batch([batch["id"], [[n / 4] * 3 for n in batch["id"].to_pylist()]], SCHEMA)

    def write(job):
        job.write_mapped("wide", spark.range(0, 2, 1, 3), widen, SCHEMA)  # the first task is empty

    stages = [Stage("widen", (), ("wide",), {}, write)]
    runner.run([], str(tmp_path), Settings(language="en"), plan=lambda *_: stages)
    expected = [{"id": 0, "vector": [0] * 3}, {"id": 1, "vector": [0.25] * 3}]
    assert pq.read_table(tmp_path / "wide", page_checksum_verification=True).to_pylist() == expected
    assert spark.read.parquet(str(tmp_path / "wide")).sort("id").toArrow().to_pylist() == expected
