"""One pass over a new table of vectors, and a sample of the old one to compare it with."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from wikivec.store.files import Files
from wikivec.store.parquet import naming_damage, open_parquet
from wikivec.threads import map_in_threads

BATCH_ROWS = 1024
SAMPLED_GROUPS = 20  # row groups, evenly spread, whose first rows make a sample

Sample = dict[int, tuple[np.ndarray | None, np.ndarray]]  # the indices and values of each page


@dataclass
class VectorSummary:
    rows: int = 0
    present: int = 0
    not_finite: int = 0  # numbers
    cosines: list[float] = field(default_factory=list)  # with the old sample, where the shapes agree

    @property
    def median_cosine(self) -> float | None:
        return float(np.median(self.cosines)) if self.cosines else None


def sample(files: Files, table: str, count: int) -> Sample:
    """About `count` vectors. The work does not grow with the rows of the table."""
    groups = []
    for path in _files(files, table):
        with _opened(files, path) as (file, _):
            groups += [(path, group) for group in range(file.num_row_groups)]
    groups = groups[:: max(1, len(groups) // SAMPLED_GROUPS)]
    found: Sample = {}
    for path, group in groups:
        with _opened(files, path) as (file, columns):
            for batch in file.iter_batches(-(-count // len(groups)), [group], columns):
                found |= _vectors(batch, range(len(batch)))
                break
    return found


def summarise(files: Files, table: str, old: Sample) -> VectorSummary:
    sampled = np.fromiter(old, np.int64)

    def read(path: str) -> VectorSummary:
        summary = VectorSummary()
        with _opened(files, path) as (file, columns):
            for batch in file.iter_batches(BATCH_ROWS, columns=columns, use_threads=False):
                values = batch[columns[-1]].flatten().to_numpy(zero_copy_only=False)
                summary.rows += len(batch)
                summary.present += len(batch) - batch[columns[-1]].null_count
                summary.not_finite += len(values) - int(np.count_nonzero(np.isfinite(values)))
                if old:
                    shared = _vectors(batch, np.flatnonzero(np.isin(batch["page_id"], sampled)).tolist())
                    cosines = (_cosine(*old[page], *vector) for page, vector in shared.items())
                    summary.cosines += filter(np.isfinite, cosines)
        return summary

    each = map_in_threads(read, _files(files, table))
    return VectorSummary(
        sum(one.rows for one in each),
        sum(one.present for one in each),
        sum(one.not_finite for one in each),
        [cosine for one in each for cosine in one.cosines],
    )


def _files(files: Files, table: str) -> list[str]:
    return [f"{table}/{name}" for name in files.children(table) if name.endswith(".parquet")]


@contextmanager
def _opened(files: Files, path: str) -> Iterator[tuple[pq.ParquetFile, list[str]]]:
    """With the columns to read, of which the last holds the numbers."""
    with files.open(path) as stream, naming_damage(path):
        file = open_parquet(stream)
        yield file, [c for c in ("page_id", "indices", "values", "vector") if c in file.schema_arrow.names]


def _vectors(batch: pa.RecordBatch, rows: Sequence[int]) -> Sample:
    is_sparse = "indices" in batch.schema.names
    vectors = batch["values" if is_sparse else "vector"]
    return {
        batch["page_id"][row].as_py(): (
            np.array(batch["indices"][row].values) if is_sparse else None,
            np.array(vectors[row].values),
        )
        for row in rows
        if vectors[row].is_valid
    }


def _cosine(indices: Any, values: np.ndarray, other_indices: Any, other_values: np.ndarray) -> float:
    lengths = float(np.linalg.norm(values) * np.linalg.norm(other_values))
    if indices is not None and other_indices is not None:
        _, own, others = np.intersect1d(indices, other_indices, return_indices=True)
        values, other_values = values[own], other_values[others]
    elif indices is not other_indices or len(values) != len(other_values):
        return np.nan
    return float(values @ other_values) / lengths if lengths else np.nan
