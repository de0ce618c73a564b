"""Headword counts for the rules that need them, from a run's tables and only for the titles asked about."""

import numpy as np
import pyarrow as pa

from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.vectors.numeric.arrays import Rows, select_runs
from wikivec.vectors.titles.headword_counts import count_headwords
from wikivec.vectors.titles.signals import Scope


class HeadwordCounts:
    """A `CountHeadwords` that reads each article once."""

    def __init__(self, artifacts: RunArtifacts) -> None:
        self._artifacts = artifacts
        self._counts: dict[Scope, Rows] = {}  # per category link; -1 until it is counted

    def __call__(self, scope: Scope, rows: Rows) -> Rows:
        artifacts, (table, column) = self._artifacts, scope
        categories = artifacts.title_vectors.categories
        if scope not in self._counts:
            self._counts[scope] = np.full(len(categories.links), -1, np.int32)
        counts, offsets = self._counts[scope], categories.link_offsets

        def count(articles: pa.Table) -> tuple[Rows, Rows]:
            found = artifacts.titles.rows_of(articles["page_id"].combine_chunks())
            links, _ = select_runs(offsets, found)
            return links, count_headwords(
                articles[column].combine_chunks(), found, categories, artifacts.tokenizer
            )

        categorised = rows[offsets[rows] < offsets[rows + 1]]
        if len(new := categorised[counts[offsets[categorised]] < 0]):
            for links, found in artifacts.table(table).map(
                count, ["page_id", column], artifacts.titles.page_ids[new]
            ):
                counts[links] = found
        return counts[select_runs(offsets, rows)[0]]
