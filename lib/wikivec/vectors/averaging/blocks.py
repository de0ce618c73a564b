"""Documents as blocks: block k of a document is Σ weight(w) · m_k(w) · v(w) over its words.

Only the blocks of partitions that a document touches exist, so the work does not grow with k.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wikivec.compiling import compiled, compiled_no_alloc
from wikivec.vectors.numeric.arrays import Matrix
from wikivec.vectors.numeric.simd import prefetch_row

Ints = NDArray[np.int32]


class Blocks(NamedTuple):
    starts: NDArray[np.int64]  # (documents + 1,) into the other two
    partitions: Ints  # (blocks,) ascending within a document
    values: Matrix  # (blocks, width)

    @property
    def documents(self) -> NDArray[np.intp]:
        """The document of each block."""
        return np.repeat(np.arange(len(self.starts) - 1), np.diff(self.starts))

    def by_partition(self) -> Iterator[tuple[int, NDArray[np.intp]]]:
        """Each partition that occurs, with its blocks in order."""
        order = np.argsort(self.partitions, kind="stable")
        partitions, firsts = np.unique(self.partitions[order], return_index=True)
        return zip(partitions.tolist(), np.split(order, firsts)[1:], strict=True)

    def dense(self, k: int) -> Matrix:
        matrix = np.zeros((len(self.starts) - 1, k, self.values.shape[1]), np.float32)
        matrix[self.documents, self.partitions] = self.values
        return matrix.reshape(len(matrix), k * self.values.shape[1])

    def sparse(self, k: int) -> csr_array:
        size = np.count_nonzero(self.values) + 1  # the kernel writes one past the end
        offsets, columns = np.zeros(len(self.starts), np.int32), np.empty(size, np.int32)
        entries = np.empty(size, np.float32)
        _compress(self, offsets, columns, entries)
        shape = (len(offsets) - 1, k * self.values.shape[1])
        return csr_array((entries[:-1], columns[:-1], offsets), shape=shape)


def sum_blocks(bags: csr_array, memberships: csr_array, vectors: Matrix, extras: Matrix) -> Blocks:
    """Documents from their (documents, words) weights.

    `extras` is empty, or holds one more coordinate for each word's vector.
    """
    k = memberships.shape[1]
    words = (bags.indptr.astype(np.int64), bags.indices.astype(np.int32, copy=False), bags.data)
    members = (memberships.indptr, memberships.indices, memberships.data)
    touched = np.zeros((bags.shape[0], k), np.bool_)
    _touch(words, members, touched)
    places = np.cumsum(touched).reshape(touched.shape) - 1
    blocks = Blocks(
        np.concatenate([[0], np.cumsum(touched.sum(axis=1))]),
        np.nonzero(touched)[1].astype(np.int32),
        np.empty((touched.sum(), vectors.shape[1] + bool(len(extras))), np.float32),
    )
    _add(words, members, vectors, extras, places, blocks)
    return blocks


def transform(blocks: Blocks, matrices: Matrix) -> None:
    """Multiply each block by its partition's matrix, in place."""
    for partition, own in blocks.by_partition():
        blocks.values[own] = blocks.values[own] @ matrices[partition]


@compiled
def damp(blocks: Blocks, damping: float) -> None:
    """Raise each block's length to the power 1 − `damping` in place, and give each document length 1."""
    for document in range(len(blocks.starts) - 1):
        for block in range(blocks.starts[document], blocks.starts[document + 1] if damping else 0):
            values = blocks.values[block]
            scale = np.float32(max(_length(values), 1e-12) ** -damping)
            for column in range(len(values)):
                values[column] *= scale
        _normalise(_entries(blocks, document))


@compiled
def _touch(bags: tuple[np.ndarray, ...], members: tuple[np.ndarray, ...], touched: NDArray[np.bool_]) -> None:
    offsets, words, _ = bags
    firsts, partitions, _ = members
    for document in range(len(touched)):
        for word in words[offsets[document] : offsets[document + 1]]:
            for member in range(firsts[word], firsts[word + 1]):
                touched[document, partitions[member]] = True


@compiled_no_alloc
def _add(
    bags: tuple[np.ndarray, ...], members: tuple[np.ndarray, ...], vectors: Matrix, extras: Matrix,
    places: NDArray[np.int64], blocks: Blocks,
) -> None:  # fmt: skip
    offsets, words, weights = bags
    firsts, partitions, shares = members
    for document in range(len(places)):
        blocks.values[blocks.starts[document] : blocks.starts[document + 1]] = 0
        for entry in range(offsets[document], offsets[document + 1]):
            prefetch_row(vectors, words[min(entry + 4, len(words) - 1)])
            word = words[entry]
            vector = vectors[word]
            length = _length(vector)
            for member in range(firsts[word], firsts[word + 1] if length > 0 else 0):
                block = blocks.values[places[document, partitions[member]]]
                weight = weights[entry] * shares[member]
                scale = weight / length
                for column in range(len(vector)):
                    block[column] += scale * vector[column]
                if len(extras):
                    block[-1] += weight * extras[word]


@compiled
def sparsify(blocks: Blocks, threshold: np.float32) -> None:
    """Zero the entries under `threshold` in place, and bring each document back to unit length."""
    for document in range(len(blocks.starts) - 1):
        entries = _entries(blocks, document)
        for place in range(len(entries)):
            entries[place] = entries[place] if abs(entries[place]) >= threshold else np.float32(0)
        _normalise(entries)


@compiled
def _compress(blocks: Blocks, offsets: Ints, columns: Ints, entries: Matrix) -> None:
    width, size = blocks.values.shape[1], np.uint64(0)
    for document in range(len(offsets) - 1):
        for block in range(blocks.starts[document], blocks.starts[document + 1]):
            values, first = blocks.values[block], blocks.partitions[block] * width
            for column in range(width):
                columns[size], entries[size] = first + column, values[column]
                size += np.uint64(values[column] != 0)  # a branch here would be mispredicted
        offsets[document + 1] = size


@compiled
def _entries(blocks: Blocks, document: int) -> Matrix:
    return blocks.values[blocks.starts[document] : blocks.starts[document + 1]].reshape(-1)


@compiled
def _length(entries: Matrix) -> np.float32:
    return np.sqrt(np.dot(entries, entries))


@compiled
def _normalise(entries: Matrix) -> None:
    length = _length(entries)
    if length > 0:
        scale = np.float32(1) / length
        for place in range(len(entries)):
            entries[place] *= scale
