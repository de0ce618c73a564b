"""Encode batches as parquet files, in memory."""

from collections.abc import Iterable, Iterator
from itertools import chain

import pyarrow as pa
import pyarrow.parquet as pq

FILE_BYTES = 24 << 20  # a file closes after the batch that passes this


def parquet_files(batches: Iterable[pa.RecordBatch], schema: pa.Schema) -> Iterator[tuple[pa.Buffer, int]]:
    """Whole files and their numbers of rows. Each batch is a row group, the least that a task can read."""
    pending = filter(len, batches)
    for first in pending:
        sink, rows = pa.BufferOutputStream(), 0
        with _writer(sink, schema) as writer:
            for batch in chain([first], pending):
                writer.write(batch.select(schema.names).cast(schema))
                rows += len(batch)
                if sink.tell() > FILE_BYTES:
                    break
        yield sink.getvalue(), rows


def empty_file(schema: pa.Schema) -> pa.Buffer:
    """A table with no rows still needs a file, to show its columns."""
    sink = pa.BufferOutputStream()
    _writer(sink, schema).close()
    return sink.getvalue()


def _writer(sink: pa.NativeFile, schema: pa.Schema) -> pq.ParquetWriter:
    return pq.ParquetWriter(
        sink, schema, compression="zstd", compression_level=1, use_dictionary=False, write_page_checksum=True
    )
