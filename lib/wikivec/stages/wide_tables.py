"""Write a table of long vectors, several times as fast as Spark's parquet writer does.

That writer takes list items one call at a time. Here Arrow encodes whole parquet files in the Python workers,
and Spark's text writer stores them byte for byte, one row to a file. So they still reach any Hadoop file
system, and a task that runs twice is still committed once.
"""

from collections.abc import Callable, Iterator
from itertools import chain

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import DataFrame

from wikivec.errors import WikivecError
from wikivec.stages.job import Batches, Job
from wikivec.stages.watching import watching

FILE_BYTES = 24 << 20  # a file closes after the batch that passes this
LAST_BYTE = "1"  # of every parquet file. The text writer must end a row with something, so it adds this.
FILES = pa.schema({"content": pa.string()})


def write_wide(
    job: Job, table: str, frame: DataFrame, task: Callable[[Batches], Batches], schema: pa.Schema
) -> None:
    """As `job.write(table, job.map(frame, task, schema))`. Each batch that `task` yields is a row group."""
    tally, files, folder = job.tally(), job.folder.files, f"{job.aside}/{table}"

    def encode(batches: Batches) -> Batches:
        for content, rows in parquet_files(task(batches), schema):
            tally.add({"rows": rows})
            offsets = pa.array([0, len(content) - len(LAST_BYTE)], pa.int32()).buffers()[1]
            yield pa.record_batch([pa.StringArray.from_buffers(1, offsets, content)], FILES)

    with watching(job.spark.sparkContext, f"{job.stage.name}: {table}", *job.extent):
        writer = job.map(frame, encode, FILES).write.option("maxRecordsPerFile", 1)
        writer.text(files.uri(folder), compression="none", lineSep=LAST_BYTE)
    for name in files.children(folder):
        path = f"{folder}/{name}"
        if name.endswith(".txt") and files.status(path).size:
            files.rename(path, f"{path.removesuffix('.txt')}.parquet")
        elif name.endswith((".txt", ".txt.crc")):  # a task with no rows, or the checksum of an old name
            files.delete(path)
    if job.rows(table) != tally.total()["rows"]:  # Spark lets each host write to its own disk
        raise WikivecError(
            f"{job.folder.path} is not the same folder on every executor: use a shared one, or a URI"
        )


def parquet_files(batches: Batches, schema: pa.Schema) -> Iterator[tuple[pa.Buffer, int]]:
    """Whole files and their numbers of rows."""
    for first in batches:
        sink, rows = pa.BufferOutputStream(), 0
        with pq.ParquetWriter(
            sink,
            schema,
            compression="zstd",
            compression_level=1,
            use_dictionary=False,
            write_page_checksum=True,
        ) as writer:
            for batch in chain([first], batches):
                writer.write(batch.select(schema.names).cast(schema))
                rows += len(batch)
                if sink.tell() > FILE_BYTES:
                    break
        yield sink.getvalue(), rows
