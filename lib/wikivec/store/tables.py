"""The schema of every table, declared once. docs/tables.md describes the columns."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

VECTOR = pa.list_(pa.float32())
LINKS = pa.list_(
    pa.struct({"start": pa.int32(), "end": pa.int32(), "target": pa.string(), "page_id": pa.int64()})
)
SECTIONS = pa.list_(pa.struct({"start": pa.int32(), "level": pa.int32(), "heading": pa.string()}))

ARTICLES = pa.schema(
    {
        "page_id": pa.int64(),
        "title": pa.string(),
        "text": pa.string(),
        "links": LINKS,
        "is_disambiguation": pa.bool_(),
        "source_id": pa.string(),
        "wikidata_id": pa.string(),
        "revision_id": pa.int64(),
        "timestamp": pa.timestamp("us", "UTC"),
        "url": pa.string(),
        "sections": SECTIONS,
        "bold_names": pa.list_(pa.string()),
    }
)
REDIRECTS = pa.schema({"title": pa.string(), "page_id": pa.int64()})
CATEGORY_LINKS = pa.schema(
    {
        "page_id": pa.int64(),
        "title": pa.string(),
        "category": pa.string(),
        "position": pa.int32(),
        "hidden": pa.bool_(),
        "from_template": pa.bool_(),
    }
)
CATEGORY_PARENTS = pa.schema(
    {"category": pa.string(), "parent": pa.string(), "hidden": pa.bool_(), "from_template": pa.bool_()}
)
CATEGORY_VECTORS = pa.schema({"category": pa.string(), "pages": pa.int64(), "vector": VECTOR})
PASSAGES = pa.schema(
    {
        "page_id": pa.int64(),
        "start": pa.int32(),
        "end": pa.int32(),
        "heading": pa.string(),
        "text": pa.string(),
    }
)
TOKENS = pa.schema({"page_id": pa.int64(), "tokens": pa.list_(pa.string())})
WORD_VECTORS = pa.schema(
    {"word": pa.string(), "count": pa.int64(), "doc_count": pa.int64(), "vector": VECTOR}
)
PAGE = pa.schema({"page_id": pa.int64(), "title": pa.string(), "source_id": pa.string()})
TITLE_VECTORS = pa.schema(
    [*PAGE, ("vector", VECTOR), ("context_vector", VECTOR), ("category_vector", VECTOR)]
)
ANCHORS = pa.schema(
    {"anchor": pa.string(), "page_id": pa.int64(), "links": pa.int64(), "occurrences": pa.int64()}
)
PARTITIONS = pa.schema({"word": pa.string(), "partitions": pa.list_(pa.int32()), "weights": VECTOR})
DOCUMENT_VECTORS = pa.schema([*PAGE, ("vector", VECTOR)])
SPARSE_DOCUMENT_VECTORS = pa.schema([*PAGE, ("indices", pa.list_(pa.int32())), ("values", VECTOR)])


def vector_column(matrix: NDArray[np.floating], present: NDArray[np.bool_] | None = None) -> pa.Array:
    """One vector per row of `matrix`, null where `present` is false."""
    if present is None:
        present = np.ones(len(matrix), bool)
    elif not present.all():
        matrix = matrix[present]
    offsets = np.concatenate([[0], np.cumsum(present)]) * matrix.shape[1]
    values = np.ascontiguousarray(matrix, np.float32).ravel()
    return pa.ListArray.from_arrays(pa.array(offsets, pa.int32()), values, mask=pa.array(~present))


def vector_matrix(column: pa.Array, dim: int) -> NDArray[np.float32]:
    """The inverse of `vector_column`, with zeros for a null."""
    values = column.flatten().to_numpy().reshape(-1, dim)
    if not column.null_count:
        return values
    matrix = np.zeros((len(column), dim), np.float32)
    matrix[column.is_valid().to_numpy(zero_copy_only=False)] = values
    return matrix
