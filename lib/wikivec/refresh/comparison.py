"""Which pages were added, removed, renamed and edited between two runs, and which moved most."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from wikivec.store.changes import ChangedPage, Changes, Moved, Renamed
from wikivec.vectors.numeric.arrays import Rows
from wikivec.vectors.titles import TitleSpace
from wikivec.wiki.titles import TitleIndex

MOST_MOVED = 100
BLOCK = 16_384  # rows of the mapped matrices that are in memory at a time


def compare_pages(old_run: Path, new_run: Path, previous: str, edited: list[int], aligned: bool) -> Changes:
    """`edited` holds page ids. Vectors are compared only if the runs are `aligned`."""
    old, new = (TitleIndex.open(run / "model/titles") for run in (old_run, new_run))
    _, old_rows, new_rows = np.intersect1d(old.page_ids, new.page_ids, return_indices=True)
    old_titles, new_titles = (index.titles.fill_null("").to_pylist() for index in (old, new))

    cosines = np.full(len(new_rows), np.nan)
    if aligned:
        before, after = (TitleSpace.open(run / "model/title_vectors") for run in (old_run, new_run))
        cosines = _cosines(before, after, old_rows, new_rows)
    known = np.flatnonzero(np.isfinite(cosines))
    lowest = known[np.argsort(cosines[known], kind="stable")[:MOST_MOVED]]

    return Changes(
        previous=previous,
        added=_others(new, new_titles, new_rows),
        removed=_others(old, old_titles, old_rows),
        renamed=[
            Renamed(page_id=int(new.page_ids[row]), title=new_titles[row], old_title=old_titles[old_row])
            for old_row, row in zip(old_rows.tolist(), new_rows.tolist(), strict=True)
            if old_titles[old_row] != new_titles[row]
        ],
        edited=[
            ChangedPage(page_id=page_id, title=new_titles[row])
            for page_id, row in zip(edited, new.page_ids.searchsorted(edited), strict=True)
        ],
        moved=[
            Moved(page_id=int(new.page_ids[row]), title=new_titles[row], cosine=round(float(cosine), 4))
            for row, cosine in zip(new_rows[lowest], cosines[lowest], strict=True)
        ],
        median_cosine=round(float(np.median(cosines[known])), 4) if len(known) else None,
    )


def _others(index: TitleIndex, titles: list[str], shared: Rows) -> list[ChangedPage]:
    rows = np.setdiff1d(np.arange(len(index)), shared)
    return [ChangedPage(page_id=int(index.page_ids[row]), title=titles[row]) for row in rows]


def _cosines(old: TitleSpace, new: TitleSpace, old_rows: Rows, new_rows: Rows) -> NDArray[np.float64]:
    """NaN where either run has no vector, and everywhere if their dimensions differ."""
    cosines = np.full(len(new_rows), np.nan)
    if old.vectors.shape[1] == new.vectors.shape[1]:
        for start in range(0, len(new_rows), BLOCK):
            block = slice(start, start + BLOCK)
            dots = np.einsum("ij,ij->i", old.vectors[old_rows[block]], new.vectors[new_rows[block]])
            norms = old.norms[old_rows[block]] * new.norms[new_rows[block]]
            np.divide(dots, norms, out=cosines[block], where=norms > 0)
    return cosines
