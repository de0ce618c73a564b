"""`model/index`: what makes a search fast. All of it can be made again from the rest of the run."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wikivec.search.codes import Codes, Hyperplanes
from wikivec.search.names import NameIndex, Postings
from wikivec.search.neighbours import CodeIndex, Mask
from wikivec.store.keys import open_array
from wikivec.store.tables import vector_matrix
from wikivec.vectors.numeric.arrays import Matrix, Rows, present
from wikivec.vectors.numeric.quantised import Quantised, open_matrix, rotate
from wikivec.vectors.titles import TitleSpace
from wikivec.vectors.words.space import WordSpace
from wikivec.wiki.titles import TitleIndex

if TYPE_CHECKING:
    from wikivec.store.table_reader import Table

NAMES = "names"  # the folder of the `NameIndex`
ARTICLES = "articles/vectors.npy"
TABLE_FILES = "table_parts.npy"
ARTICLE_BITS = 8  # with 4, rescoring would miss too many of the ten nearest
SAMPLE_ROWS = 4096
CHUNK_ROWS = 2048


@dataclass(frozen=True)
class SearchIndex:
    postings: dict[str, Postings]  # of the `NameIndex`
    codes: dict[str, CodeIndex]  # of titles and words, and of articles unless their vectors are sparse
    articles: Matrix | None  # rotated and quantised, since parquet cannot give single rows quickly
    table_files: NDArray[np.int32] | None  # the number of the file of `document_vectors` that has each row

    @classmethod
    def open(cls, folder: Path) -> Self:
        spaces = (path.parent for path in folder.glob("*/codes.npy"))
        vectors, parts = folder / ARTICLES, folder / TABLE_FILES
        return cls(
            {kind.name: Postings.open(kind) for kind in (folder / NAMES).iterdir()},
            {space.name: CodeIndex.open(space) for space in spaces},
            open_matrix(vectors) if vectors.exists() else None,
            open_array(parts) if parts.exists() else None,
        )

    def fits(self, table: "Table", titles: TitleIndex) -> bool:
        """Whether `document_vectors` is the table that this was made of, by its first vectors."""
        if self.articles is None:
            return True
        if "vector" not in table.columns:
            return False
        first = next(filter(len, table.map(pa.Table.drop_null, ["page_id", "vector"])), None)
        if first is None:
            return False
        own = self.articles[titles.rows_of(first["page_id"].to_numpy())]
        stored = quantise_column(first["vector"].combine_chunks())
        return stored is not None and stored.shape == own.shape and np.vecdot(stored[:], own).min() > 0.999


def write_index(
    folder: Path, names: NameIndex, words: WordSpace, titles: TitleSpace, articles: Quantised | None
) -> None:
    rng = np.random.default_rng(0)
    names.save(folder / NAMES)
    index_matrix(titles.vectors, 0, rng).save(folder / "titles")
    index_matrix(words.vectors, titles.mean, rng).save(folder / "words")
    if articles is not None:
        index_matrix(articles, 0, rng).save(folder / "articles")
        articles.save(folder / ARTICLES)


def quantise_column(vectors: pa.Array) -> Quantised | None:
    """A null becomes zeros. With only nulls, the vectors' length is not known."""
    dim = vectors.value_lengths().fill_null(0).to_numpy().max(initial=0)
    return Quantised.of(rotate(vector_matrix(vectors, int(dim))), ARTICLE_BITS) if dim else None


def assemble(batches: Iterable[tuple[Rows, Quantised | None]], rows: int) -> Quantised | None:
    """One matrix from batches in any order, each with the rows that it fills."""
    whole = None
    for own, batch in batches:
        if batch is not None:
            whole = whole or replace(batch, packed=np.zeros((rows, batch.packed.shape[1]), np.uint8))
            whole.packed[own] = batch.packed
    return whole


def quantise_table(table: "Table", titles: TitleIndex) -> Quantised | None:
    """`document_vectors` without Spark, for a run that has no index. None if they are sparse."""

    def quantise(group: pa.Table) -> tuple[Rows, Quantised | None]:
        return titles.rows_of(group["page_id"].to_numpy()), quantise_column(group["vector"].combine_chunks())

    is_dense = "vector" in table.columns
    return assemble(table.map(quantise, ["page_id", "vector"]), len(titles)) if is_dense else None


def index_matrix(vectors: Matrix | Quantised, mean: Matrix | float, rng: np.random.Generator) -> CodeIndex:
    """The codes of `vectors` less `mean`."""
    from wikivec.threads import map_in_threads

    planes = Hyperplanes.fit(vectors[:: 1 + len(vectors) // SAMPLE_ROWS] - mean, rng)

    def encode(start: int) -> tuple[Codes, Mask]:
        chunk = vectors[start : start + CHUNK_ROWS] - mean
        return planes.encode(chunk), present(chunk)

    codes, masks = zip(*map_in_threads(encode, range(0, len(vectors), CHUNK_ROWS)), strict=True)
    return CodeIndex(planes, np.ascontiguousarray(np.concatenate(codes, axis=1)), np.concatenate(masks))
