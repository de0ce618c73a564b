"""Nearest neighbours by cosine: in one pass over all vectors, or among those with the nearest codes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wikivec.search.codes import Codes, Hyperplanes
from wikivec.store.keys import open_array
from wikivec.store.tables import vector_matrix
from wikivec.vectors.numeric.arrays import Matrix, Rows, lengths

if TYPE_CHECKING:
    from wikivec.store.table_reader import Table

CHUNK_ROWS = 512  # copied at once, which stays in the cache
SCORES_AT_ONCE = 1 << 20
CANDIDATES = 2048  # that are rescored, at least
CANDIDATE_SHARE = 1 / 200
CANDIDATES_PER_ANSWER = 100

Ranking = list[tuple[int, float]]  # a row and its cosine; the best first
Scores = tuple[Rows, Matrix]  # some rows, and their (queries, rows) cosines, with -inf for no vector
Gather = Callable[[Rows], Matrix]
Mask = NDArray[np.bool_]


class Meaning(NamedTuple):
    """A space that has a vector for each page, as a search sees it."""

    embed: Callable[[pa.Array], Matrix]  # from lists of tokens to unit vectors, or zeros
    nearest: Callable[[Matrix, int, Mask], list[Ranking]]
    cosines: Callable[[Matrix, Rows], Matrix] | None  # of some pages, unless that takes a pass over a table
    is_exact: bool = False  # whether the nearest are always looked at


@dataclass(frozen=True)
class CodeIndex:
    planes: Hyperplanes
    codes: Codes
    present: Mask  # which rows have a vector

    @classmethod
    def open(cls, folder: Path) -> Self:
        return cls(
            Hyperplanes.open(folder), *(open_array(folder / f"{name}.npy") for name in ("codes", "present"))
        )

    def save(self, folder: Path) -> None:
        self.planes.save(folder)
        np.save(folder / "codes.npy", self.codes)
        np.save(folder / "present.npy", self.present)

    def shortened(self, share: float) -> Self:
        """A copy in memory, with the first bits of each code."""
        words = round(share * self.planes.words)
        planes = Hyperplanes(self.planes.normals[:, : 64 * words].copy(), self.planes.centre.copy())
        return type(self)(planes, self.codes[:words].copy(), self.present.copy())

    def candidates(self, query: Matrix, k: int, allowed: Mask) -> Rows:
        """The allowed rows that are worth rescoring, ascending."""
        allowed = allowed & self.present
        total = np.count_nonzero(allowed)
        count = max(CANDIDATES, int(CANDIDATE_SHARE * total), CANDIDATES_PER_ANSWER * k)
        if total <= count:
            return np.flatnonzero(allowed)
        distances = self.planes.distances(self.codes, query)
        np.putmask(distances, ~allowed, np.iinfo(distances.dtype).max)
        limit = np.partition(distances, count)[count]
        nearer = np.flatnonzero(distances < limit)
        return np.sort(np.append(nearer, np.flatnonzero(distances == limit)[: count - len(nearer)]))


def score_rows(gather: Gather, rows: Rows, queries: Matrix) -> Iterator[Scores]:
    """Against unit queries."""
    step = max(CHUNK_ROWS, SCORES_AT_ONCE // len(queries))
    for part in (rows[start : start + step] for start in range(0, len(rows), step)):
        chunks = (gather(part[start : start + CHUNK_ROWS]) for start in range(0, len(part), CHUNK_ROWS))
        yield part, np.concatenate([_cosines(chunk, queries) for chunk in chunks], axis=1)


def score_table(table: "Table", page_ids: Rows, allowed: Mask, queries: Matrix) -> Iterator[Scores]:
    """The same for `document_vectors`, where `page_ids` gives each row's page."""
    from wikivec.progress import progress

    def score(group: pa.Table) -> Scores:
        rows = page_ids.searchsorted(group["page_id"].to_numpy())
        return rows, np.where(allowed[rows], _products(group, queries), -np.inf)

    # Leaving rows out spares reading only where whole row groups have none to look at.
    within = page_ids[allowed] if allowed.mean() < 0.5 else None
    with progress("searching", len(page_ids if within is None else within), "articles") as bar:
        for scores in table.map(score, ["page_id", *vector_columns(table)], within):
            bar.update(len(scores[0]))
            yield scores


def vector_columns(table: "Table") -> list[str]:
    return ["vector"] if "vector" in table.columns else ["indices", "values"]


def best(scored: Iterable[Scores], queries: int, k: int) -> list[Ranking]:
    """Equal scores come in order of row, so that a result never depends on how the work was split."""
    rankings: list[Ranking] = [[] for _ in range(queries)]
    for rows, scores in scored:
        for ranking, own in zip(rankings, scores, strict=True):
            least = np.partition(own, -k)[-k] if k < len(own) else -np.inf
            places = np.flatnonzero((own >= least) & (own > -np.inf))
            places = places[np.lexsort((rows[places], -own[places]))[:k]]
            ranking += zip(rows[places].tolist(), own[places].clip(-1, 1).tolist(), strict=True)
            ranking[:] = sorted(ranking, key=lambda hit: (-hit[1], hit[0]))[:k]
    return rankings


def _cosines(vectors: Matrix, queries: Matrix) -> Matrix:
    # BLAS would share even one query's product among threads, which stall on a busy machine.
    products = np.vecdot(vectors, queries)[None] if len(queries) == 1 else queries @ vectors.T
    norms = lengths(vectors)
    return np.divide(products, norms, out=np.full_like(products, -np.inf), where=norms > 0)


def _products(group: pa.Table, queries: Matrix) -> Matrix:
    if "vector" in group.column_names:
        return _cosines(vector_matrix(group["vector"].combine_chunks(), queries.shape[1]), queries)
    column, indices = group["values"].combine_chunks(), group["indices"].combine_chunks().flatten().to_numpy()
    values, owners = column.flatten().to_numpy(), column.value_parent_indices().to_numpy()
    products = np.array([np.bincount(owners, values * query[indices], len(group)) for query in queries])
    return np.where(column.is_valid().to_numpy(zero_copy_only=False), products, -np.inf).astype(np.float32)
