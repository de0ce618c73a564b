"""Which pages were added, removed, renamed and edited between two runs, and which moved most."""

from pathlib import Path

import numpy as np
import pyarrow.compute as pc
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
    in_old = old.rows_of(new.page_ids)
    new_rows = np.flatnonzero(in_old >= 0)
    old_rows = in_old[new_rows]
    old_titles, new_titles = (index.titles.fill_null("") for index in (old, new))
    is_renamed = pc.not_equal(old_titles.take(old_rows), new_titles.take(new_rows)).to_numpy(
        zero_copy_only=False
    )

    cosines = np.full(len(new_rows), np.nan)
    if aligned:
        before, after = (TitleSpace.open(run / "model/title_vectors") for run in (old_run, new_run))
        cosines = _cosines(before, after, old_rows, new_rows)
    known = np.flatnonzero(np.isfinite(cosines))
    lowest = known[np.argsort(cosines[known], kind="stable")[:MOST_MOVED]]

    return Changes(
        previous=previous,
        added=_pages(new, np.flatnonzero(in_old < 0)),
        removed=_pages(old, np.flatnonzero(new.rows_of(old.page_ids) < 0)),
        renamed=[
            Renamed(**dict(page), old_title=was.title)
            for page, was in zip(
                _pages(new, new_rows[is_renamed]), _pages(old, old_rows[is_renamed]), strict=True
            )
        ],
        edited=_pages(new, new.page_ids.searchsorted(edited)),
        moved=[
            Moved(**dict(page), cosine=round(float(cosine), 4))
            for page, cosine in zip(_pages(new, new_rows[lowest]), cosines[lowest], strict=True)
        ],
        median_cosine=round(float(np.median(cosines[known])), 4) if len(known) else None,
    )


def _pages(index: TitleIndex, rows: Rows) -> list[ChangedPage]:
    pairs = zip(index.page_ids[rows].tolist(), index.titles.take(rows).fill_null("").to_pylist(), strict=True)
    return [ChangedPage(page_id=page_id, title=title) for page_id, title in pairs]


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
