"""What a new run must show, by itself and against the current one, before it is published."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

from wikivec.config.refresh import RefreshSettings
from wikivec.evaluate.title_tables import headline
from wikivec.refresh.archive import Check
from wikivec.store.changes import Changes
from wikivec.store.files import Files
from wikivec.store.manifest import Manifest, read_manifest

ARTICLE_TABLES = ("title_vectors", "document_vectors")  # one row per article
VECTOR_COLUMNS = ("vector", "values")  # dense and sparse


@dataclass(frozen=True)
class Run:
    files: Files
    path: str
    local: Path  # holds its model/ on the driver's disk

    @property
    def manifest(self) -> Manifest:
        return read_manifest(self.files, self.path)

    @property
    def rows(self) -> dict[str, int]:
        return {table: rows for stage in self.manifest.stages.values() for table, rows in stage.rows.items()}

    @property
    def used_sql(self) -> bool:
        return any("categorylinks" in name for name, _ in self.manifest.stages["extract"].sources)


@dataclass(frozen=True)
class Survey:
    """The rows of a table of vectors."""

    rows: int
    present: int
    not_finite: int  # numbers


def check_run(new: Run, old: Run | None, changes: Changes | None, limits: RefreshSettings) -> list[Check]:
    checks = list(_check_vectors(new, old, limits))
    if old is not None:
        checks += _check_rows(new, old, limits)
    if old is not None and changes is not None and limits.align:
        checks += [_check_axes(changes, limits), *_check_carried(new, old)]
    return checks + [_check_score(new, old, Path(file), limits) for file in limits.evaluate]


def survey(run: Run, table: str) -> Survey:
    rows = present = not_finite = 0
    for name in run.files.children(f"{run.path}/{table}"):
        if name.endswith(".parquet"):
            with run.files.open(f"{run.path}/{table}/{name}") as stream:
                part = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
                columns = [column for column in VECTOR_COLUMNS if column in part.schema_arrow.names]
                for batch in part.iter_batches(1024, columns=columns):
                    values = batch[0].flatten().to_numpy(zero_copy_only=False)
                    rows += len(batch)
                    present += len(batch) - batch[0].null_count
                    not_finite += len(values) - int(np.count_nonzero(np.isfinite(values)))
    return Survey(rows, present, not_finite)


def _check_vectors(new: Run, old: Run | None, limits: RefreshSettings) -> Iterator[Check]:
    rows = new.rows
    for table in filter(rows.__contains__, ("word_vectors", *ARTICLE_TABLES)):
        found = survey(new, table)
        finding = f"{found.not_finite:,} numbers are NaN or infinite"
        yield Check(name=f"{table}: finite", passed=not found.not_finite, finding=finding)
        if table not in ARTICLE_TABLES:
            continue
        finding = f"{found.rows:,} rows for {rows['articles']:,} articles"
        yield Check(name=f"{table}: complete", passed=found.rows == rows["articles"], finding=finding)
        share, least = found.present / max(1, found.rows), 0.0
        finding = f"{share:.1%} have a vector"
        if old is not None and (before := survey(old, table)).rows:
            least = before.present / before.rows - limits.max_coverage_loss
            finding += f", was {before.present / before.rows:.1%} (refresh.max_coverage_loss)"
        yield Check(name=f"{table}: coverage", passed=share > 0 and share >= least, finding=finding)


def _check_rows(new: Run, old: Run, limits: RefreshSettings) -> Iterator[Check]:
    rows = new.rows
    for table, before in old.rows.items():
        # Only SQL knows the categories that templates add, and Wikimedia may stop publishing it.
        if table == "category_links" and old.used_sql and not new.used_sql and rows.get(table):
            continue
        now = rows.get(table, 0)
        finding = f"{now:,}, was {before:,} (refresh.max_row_loss)"
        yield Check(name=f"{table}: rows", passed=now >= before * (1 - limits.max_row_loss), finding=finding)


def _check_axes(changes: Changes, limits: RefreshSettings) -> Check:
    name, cosine = "title_vectors: axes", changes.median_cosine
    if cosine is None:
        return Check(name=name, passed=False, finding="no vector compares with its old one (refresh.align)")
    finding = f"median cosine {cosine:.3f} with the old vectors (refresh.min_cosine)"
    return Check(name=name, passed=cosine >= limits.min_cosine, finding=finding)


def _check_carried(new: Run, old: Run) -> Iterator[Check]:
    """A stage whose settings changed fits new axes, on which last month's classifier or index would fail."""
    for name, record in new.manifest.stages.items():
        if "carried" in record.details and name in old.manifest.stages:
            carried = record.details["carried"]
            finding = (
                "carried forward" if carried else "fitted anew, so vectors do not compare (refresh.align)"
            )
            yield Check(name=f"{name}: axes", passed=carried, finding=finding)


def _check_score(new: Run, old: Run | None, file: Path, limits: RefreshSettings) -> Check:
    now = headline(new.local, file).score
    before = headline(old.local, file).score if old else None
    finding = "too little is covered for a score" if now is None else f"{now:.1f}"
    if before is None:
        return Check(name=f"{file.name}: score", passed=True, finding=finding)
    passed = now is not None and now >= before - limits.max_score_loss
    finding += f", was {before:.1f} (refresh.max_score_loss)"
    return Check(name=f"{file.name}: score", passed=passed, finding=finding)
