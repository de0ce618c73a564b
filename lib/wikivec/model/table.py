"""A parquet table read a row group at a time, so that its size does not matter."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from wikivec.errors import InputError

T = TypeVar("T")
MOST_THREADS = 8  # each holds one row group


@dataclass(frozen=True)
class Table:
    files: dict[Path, pa.Buffer]

    @cached_property
    def _footers(self) -> dict[Path, pq.FileMetaData]:
        footers = {}
        for path, content in self.files.items():
            with _naming(path):
                footers[path] = pq.read_metadata(pa.BufferReader(content))
        return footers

    def __len__(self) -> int:
        return sum(footer.num_rows for footer in self._footers.values())

    @property
    def columns(self) -> list[str]:
        return next(iter(self._footers.values())).schema.to_arrow_schema().names

    def count_values(self, column: int) -> int:
        """The values in a column, or the items of its lists, as the files' footers give them."""
        chunks = (
            footer.row_group(group).column(column)
            for footer in self._footers.values()
            for group in range(footer.num_row_groups)
        )
        return sum((chunk.statistics or chunk).num_values for chunk in chunks)

    def map(
        self, work: Callable[[pa.Table], T], columns: Sequence[str], page_ids: np.ndarray | None = None
    ) -> Iterator[T]:
        """`work` on each row group, on several threads. With `page_ids`, only on the rows that have one."""
        threads = min(pa.cpu_count(), MOST_THREADS)
        pending: deque[Future[list[T]]] = deque()

        def read(path: Path, group: int) -> list[T]:
            rows = self._read(path, group, columns, page_ids)
            return [] if rows is None else [work(rows)]

        with ThreadPoolExecutor(threads) as pool:
            for path, footer in self._footers.items():
                for group in range(footer.num_row_groups):
                    pending.append(pool.submit(read, path, group))
                    if len(pending) > 2 * threads:  # so that an interrupt waits for little
                        yield from pending.popleft().result()
            for future in pending:
                yield from future.result()

    def rows(self, page_ids: Sequence[int], columns: Sequence[str]) -> list[dict[str, Any]]:
        """The rows of a few pages, in the order asked for."""
        groups = self.map(pa.Table.to_pylist, ["page_id", *columns], np.array(page_ids))
        found = {row["page_id"]: row for rows in groups for row in rows}
        return [found[page_id] for page_id in page_ids]

    def _read(
        self, path: Path, group: int, columns: Sequence[str], page_ids: np.ndarray | None
    ) -> pa.Table | None:
        with _naming(path):
            file = pq.ParquetFile(
                pa.BufferReader(self.files[path]),
                metadata=self._footers[path],
                page_checksum_verification=True,
            )
            if page_ids is None:
                return file.read_row_group(group, columns, use_threads=False)
            own = file.read_row_group(group, ["page_id"], use_threads=False)["page_id"].to_numpy()
            wanted = np.isin(own, page_ids)
            return (
                file.read_row_group(group, columns, use_threads=False).filter(wanted)
                if wanted.any()
                else None
            )


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowInvalid, OSError) as error:
        raise InputError(path, f"is damaged: {error}") from error
