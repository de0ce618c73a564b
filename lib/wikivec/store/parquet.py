"""Encode batches as parquet files in memory, and read runs of rows back from files."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from wikivec.store.tables import VECTOR

FILE_BYTES = 24 << 20  # a file closes after the batch that passes this
BATCH_ROWS = 8192


def parquet_files(batches: Iterable[pa.RecordBatch], schema: pa.Schema) -> Iterator[pa.Buffer]:
    """Whole files. Each batch is a row group, the least that a task can read."""
    pending = filter(len, batches)
    for first in pending:
        sink = pa.BufferOutputStream()
        with _writer(sink, schema) as writer:
            for batch in chain([first], pending):
                writer.write(batch.select(schema.names).cast(schema))
                if sink.tell() > FILE_BYTES:
                    break
        yield sink.getvalue()


def empty_file(schema: pa.Schema) -> pa.Buffer:
    """A table with no rows still needs a file, to show its columns."""
    sink = pa.BufferOutputStream()
    _writer(sink, schema).close()
    return sink.getvalue()


def _writer(sink: pa.NativeFile, schema: pa.Schema) -> pq.ParquetWriter:
    # zstd would save a twentieth of a vector, and make it three times as slow to read.
    packed = [path for field in schema if field.type != VECTOR for path in _leaves(field.name, field.type)]
    codecs = dict.fromkeys(packed, "zstd")
    return pq.ParquetWriter(sink, schema, compression=codecs, use_dictionary=False, write_page_checksum=True)


def _leaves(path: str, kind: pa.DataType) -> list[str]:
    """The names of the columns in which parquet stores a field."""
    if pa.types.is_list(kind):
        return _leaves(f"{path}.list.element", kind.value_type)
    if pa.types.is_struct(kind):
        return [leaf for field in kind for leaf in _leaves(f"{path}.{field.name}", field.type)]
    return [path]


@dataclass(frozen=True)
class RowGroups:
    """Some columns of a table's files on a local disk. Rows and groups count on from file to file."""

    paths: Sequence[str]
    columns: Sequence[str]
    groups_before: NDArray[np.int64]  # each file, and then the end
    rows_before: NDArray[np.int64]  # each group, and then the end
    bytes_before: NDArray[np.int64]  # likewise, as stored

    @classmethod
    def of(cls, paths: Sequence[str], columns: Sequence[str]) -> Self:
        groups, rows, sizes = [0], [0], [0]
        for footer in map(pq.read_metadata, paths):
            groups.append(footer.num_row_groups)
            for group in map(footer.row_group, range(footer.num_row_groups)):
                chunks = map(group.column, range(group.num_columns))
                rows.append(group.num_rows)
                sizes.append(
                    sum(c.total_compressed_size for c in chunks if c.path_in_schema.split(".")[0] in columns)
                )
        return cls(paths, columns, np.cumsum(groups), np.cumsum(rows), np.cumsum(sizes))

    def even_edges(self, runs: int) -> list[int]:
        """The rows that cut the table into runs of about as many bytes each."""
        shares = np.linspace(0, self.bytes_before[-1], runs + 1)
        return np.interp(shares, self.bytes_before, self.rows_before).round().astype(int).tolist()

    def read(self, start: int, stop: int) -> Iterator[pa.RecordBatch]:
        while start < stop:
            group = bisect(self.rows_before, start) - 1
            file = bisect(self.groups_before, group) - 1
            with Path(self.paths[file]).open("rb") as stream:
                reader = pq.ParquetFile(stream, pre_buffer=False, page_checksum_verification=True)
                rows = reader.read_row_group(
                    group - self.groups_before[file], self.columns, use_threads=False
                )
            wanted = rows.slice(start - self.rows_before[group], stop - start)
            yield from wanted.to_batches(BATCH_ROWS)
            start += len(wanted)
