"""Documents as a linear classifier sees them: wikivec's vectors, and the two baselines."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array, hstack

from wikivec.compiling import compiled
from wikivec.store.keys import Keys
from wikivec.vectors.arrays import Matrix, unit
from wikivec.vectors.documents import DocumentEncoder
from wikivec.vectors.documents.weights import bags_of_words

BAND = 512  # rows of a Gram matrix that are worked on at once
WELL_FILLED = 1 / 30  # from this share of non-zeros, a column is faster in a dense product


class Slab(NamedTuple):
    """Some columns of a matrix, without the rows in which all of them are zero."""

    rows: NDArray[np.intp]  # ascending
    values: Matrix | csr_array

    def split(self, row: int) -> tuple["Slab", "Slab"]:
        cut = self.rows.searchsorted(row)
        return Slab(self.rows[:cut], self.values[:cut]), Slab(self.rows[cut:] - row, self.values[cut:])


@dataclass(frozen=True)
class Features:
    """A (documents, columns) matrix as slabs side by side, so that empty partitions cost nothing."""

    documents: int
    slabs: list[Slab]

    @classmethod
    def dense(cls, matrix: Matrix) -> Self:
        return cls(len(matrix), [Slab(np.arange(len(matrix)), matrix)])

    @classmethod
    def sparse(cls, matrix: csr_array) -> Self:
        documents, columns = matrix.shape
        filled = np.bincount(matrix.indices, minlength=columns) > WELL_FILLED * documents
        filled[filled.cumsum() * documents > 20 * matrix.nnz] = False  # bounds the dense part's memory
        rows = np.arange(documents)
        return cls(documents, [Slab(rows, matrix[:, filled].toarray()), Slab(rows, matrix[:, ~filled])])

    @classmethod
    def encoded(cls, encoder: DocumentEncoder, tokens: pa.Array) -> Self:
        if not encoder.keeps_blocks:
            return cls.dense(encoder.encode(tokens))
        pieces, done = defaultdict(list), 0
        for blocks in encoder.blocks(tokens):
            documents = blocks.documents + done
            for partition, own in blocks.by_partition():
                pieces[partition].append((documents[own], blocks.values[own]))
            done += len(blocks.starts) - 1
        slabs = (zip(*pieces.pop(partition), strict=True) for partition in sorted(pieces))
        return cls(len(tokens), [Slab(*map(np.concatenate, slab)) for slab in slabs])

    def split(self, row: int) -> tuple["Features", "Features"]:
        halves = [slab.split(row) for slab in self.slabs]
        return Features(row, [h[0] for h in halves]), Features(self.documents - row, [h[1] for h in halves])

    def gram(self) -> Matrix:
        """X Xᵀ."""
        gram = np.zeros((self.documents, self.documents), np.float32)
        for rows, values in self.slabs:
            for start in range(0, len(rows), BAND):
                products = values[: start + BAND] @ values[start : start + BAND].T
                products = products if isinstance(products, np.ndarray) else products.toarray()
                _add_band(gram, rows, start, np.ascontiguousarray(products))
        _mirror(gram)
        return gram

    def combine(self, coefficients: Matrix) -> list[Matrix]:
        """Xᵀ · coefficients, slab by slab."""
        return [values.T @ coefficients[rows] for rows, values in self.slabs]

    def times(self, weights: list[Matrix], columns: int) -> Matrix:
        """X · weights, given slab by slab."""
        products = np.zeros((self.documents, columns), np.float32)
        for (rows, values), part in zip(self.slabs, weights, strict=True):
            products[rows] += values @ part
        return products

    def matrix(self) -> csr_array:
        """With 32-bit indices, as liblinear needs."""
        parts = [(rows.astype(np.int32), coo_array(values)) for rows, values in self.slabs]
        placed = [
            coo_array((p.data, (rows[p.row], p.col.astype(np.int32))), (self.documents, p.shape[1]))
            for rows, p in parts
        ]
        return hstack(placed, format="csr")

    @property
    def nonzeros(self) -> float:
        """In the average document."""
        counts = (np.count_nonzero(v if isinstance(v, np.ndarray) else v.data) for _, v in self.slabs)
        return sum(counts) / self.documents


@compiled
def _add_band(gram: Matrix, rows: NDArray[np.intp], start: int, products: Matrix) -> None:
    columns = rows[start : start + products.shape[1]].astype(np.uint32)
    for row in range(len(products)):
        line, added = gram[rows[row]], products[row]
        for column in range(len(columns)):
            line[columns[column]] += added[column]


def _mirror(gram: Matrix) -> None:
    """Copy the upper triangle to the lower."""
    for start in range(0, len(gram), BAND):
        band = slice(start, start + BAND)
        gram[band, :start] = gram[:start, band].T
        gram[band, band] = np.triu(gram[band, band]) + np.triu(gram[band, band], 1).T


def tfidf(tokens: pa.Array, fitted: int) -> csr_array:
    """Unit rows of (1 + ln tf) · idf over every word, however rare, of the first `fitted` documents."""
    keys = Keys.build(tokens[:fitted].flatten().unique())
    bags = bags_of_words(tokens, keys, np.ones(len(keys), np.float32), "log")
    doc_counts = np.bincount(bags[:fitted].indices, minlength=len(keys))
    bags.data *= (np.log((1 + fitted) / (1 + doc_counts)) + 1)[bags.indices]
    bags.data /= np.repeat(np.sqrt(bags.power(2).sum(axis=1)), np.diff(bags.indptr))
    return bags


def mean_vectors(encoder: DocumentEncoder, tokens: pa.Array) -> Matrix:
    """The plain mean of the encoder's word vectors, at unit length."""
    words = encoder.words
    bags = bags_of_words(encoder.tagged(tokens), words.keys, np.ones(len(words.keys), np.float32), "raw")
    used = np.unique(bags.indices)
    return unit(bags[:, used] @ unit(words.vectors[used]))
