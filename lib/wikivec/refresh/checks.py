"""What a new run must show, by itself and against the current one, before it is published."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from wikivec.config.refresh import RefreshSettings
from wikivec.evaluate.title_tables import headline
from wikivec.refresh.vector_summary import sample, summarise
from wikivec.store.changes import Changes
from wikivec.store.files import Files
from wikivec.store.history import Check
from wikivec.store.manifest import Manifest

ARTICLE_TABLES = ("title_vectors", "document_vectors")  # one row per article
DRIFT_SAMPLE = 2000  # documents


@dataclass(frozen=True)
class Run:
    files: Files
    path: str
    local: Path  # holds its model/ on the driver's disk
    manifest: Manifest

    @property
    def rows(self) -> dict[str, int]:
        return {table: rows for stage in self.manifest.stages.values() for table, rows in stage.rows.items()}


def check_run(new: Run, old: Run | None, changes: Changes | None, limits: RefreshSettings) -> list[Check]:
    checks = list(_check_vectors(new, old, limits))
    if old is not None:
        checks += _check_rows(new, old, limits)
    if old is not None and changes is not None and limits.align:
        checks += [_check_drift("title_vectors", changes.median_cosine, limits), *_check_reused(new, old)]
    return checks + [_check_score(new, old, Path(file), limits) for file in limits.evaluate]


def _check_vectors(new: Run, old: Run | None, limits: RefreshSettings) -> Iterator[Check]:
    rows = new.rows
    for table in filter(rows.__contains__, ("word_vectors", *ARTICLE_TABLES)):
        before = old.manifest.producer(table) if old else None
        # Every title's drift is known from the models.
        compares = old and before and table == "document_vectors" and limits.align
        sampled = sample(old.files, f"{old.path}/{table}", DRIFT_SAMPLE) if old and compares else {}
        found = summarise(new.files, f"{new.path}/{table}", sampled)
        finding = f"{found.not_finite:,} numbers are NaN or infinite"
        yield Check(name=f"{table}: finite", passed=not found.not_finite, finding=finding)
        if table not in ARTICLE_TABLES:
            continue
        finding = f"{found.rows:,} rows for {rows['articles']:,} articles"
        yield Check(name=f"{table}: complete", passed=found.rows == rows["articles"], finding=finding)
        share, least = found.present / max(1, found.rows), 0.0
        finding = f"{share:.1%} have a vector"
        if before:
            was = before.vectors(table) / before.rows[table]
            least = was - limits.max_coverage_loss
            finding += f", was {was:.1%} (refresh.max_coverage_loss)"
        yield Check(name=f"{table}: coverage", passed=share > 0 and share >= least, finding=finding)
        if compares:
            yield _check_drift(table, found.median_cosine, limits)


def _check_rows(new: Run, old: Run, limits: RefreshSettings) -> Iterator[Check]:
    rows, upgraded = new.rows, _is_upgraded(new.manifest, old.manifest)
    for table, before in old.rows.items():
        # Other code or another method has other words and tables, but the same articles.
        if table not in ("articles", *ARTICLE_TABLES) and (upgraded or table not in rows):
            continue
        now = rows.get(table, 0)
        finding = f"{now:,}, was {before:,} (refresh.max_row_loss)"
        yield Check(name=f"{table}: rows", passed=now >= before * (1 - limits.max_row_loss), finding=finding)


def _is_upgraded(new: Manifest, old: Manifest) -> bool:
    pairs = ((record, old.stages[name]) for name, record in new.stages.items() if name in old.stages)
    return any((now.revision, now.rules) != (then.revision, then.rules) for now, then in pairs)


def _check_drift(table: str, cosine: float | None, limits: RefreshSettings) -> Check:
    name = f"{table}: alignment"
    if cosine is None:
        return Check(name=name, passed=False, finding="no vector compares with its old one (refresh.align)")
    finding = f"median cosine {cosine:.3f} with the old vectors (refresh.min_cosine)"
    return Check(name=name, passed=cosine >= limits.min_cosine, finding=finding)


def _check_reused(new: Run, old: Run) -> Iterator[Check]:
    """A stage whose settings changed fits a new vector space, where last month's classifier would fail."""
    for name, record in new.manifest.stages.items():
        if "carried" in record.details and name in old.manifest.stages:
            reused = record.details["carried"]
            finding = (
                "reused from the previous run"
                if reused
                else "fitted anew, so vectors do not compare (refresh.align)"
            )
            yield Check(name=f"{name}: alignment", passed=reused, finding=finding)


def _check_score(new: Run, old: Run | None, file: Path, limits: RefreshSettings) -> Check:
    now = headline(new.local, file).score
    before = headline(old.local, file).score if old else None
    finding = "too little is covered for a score" if now is None else f"{now:.1f}"
    if before is None:
        return Check(name=f"{file.name}: score", passed=True, finding=finding)
    passed = now is not None and now >= before - limits.max_score_loss
    finding += f", was {before:.1f} (refresh.max_score_loss)"
    return Check(name=f"{file.name}: score", passed=passed, finding=finding)
