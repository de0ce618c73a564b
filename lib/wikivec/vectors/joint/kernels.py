"""One step of contrastive learning: each query must pick its own passage from a batch."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wikivec.compiling import compiled_no_alloc
from wikivec.vectors.numeric.arrays import Matrix, Rows, lengths
from wikivec.vectors.numeric.simd import add_row, prefetch_row, set_row

AHEAD = 2  # rows that are fetched before they are needed


def step(
    table: Matrix,
    rates: Matrix,
    squares: Matrix,
    bags: csr_array,
    answers: Rows,
    scale: float,
    margin: float,
) -> float:
    """Move the table by row-wise Adagrad, and return the mean loss.

    `bags` holds the queries and then the passages, and `answers` each query's passage.
    `squares` adds up each row's squared gradients. The table's rows are whole cache lines.
    """
    vectors = np.zeros((bags.shape[0], table.shape[1]), np.float32)
    _sum_rows(table, bags.indptr, bags.indices, bags.data, vectors)
    norms = lengths(vectors).clip(1e-6)[:, None]
    vectors /= norms
    loss, gradients = softmax_loss(vectors, answers, scale, margin)
    gradients -= vectors * np.vecdot(gradients, vectors)[:, None]  # through the division by the length
    gradients /= norms
    by_row = bags.tocsc()
    rows = np.flatnonzero(np.diff(by_row.indptr))
    total = np.empty((1, table.shape[1]), np.float32)
    _descend(table, rates, squares, rows, by_row.indptr, by_row.indices, by_row.data, gradients, total)
    return loss


def softmax_loss(vectors: Matrix, answers: Rows, scale: float, margin: float) -> tuple[float, Matrix]:
    """Cross-entropy over scale · cosine, less a margin for the right passage, and the gradient of its sum."""
    queries, passages = vectors[: len(answers)], vectors[len(answers) :]
    right = np.arange(len(answers)), answers
    errors = queries @ (scale * passages).T
    errors[right] -= scale * margin
    np.exp(errors, out=errors)  # cosines are bounded, so this cannot overflow
    errors /= errors.sum(axis=1, keepdims=True)
    loss = -float(np.log(errors[right]).sum()) / max(1, len(answers))
    errors[right] -= 1
    errors *= scale
    gradients = np.empty_like(vectors)
    np.matmul(errors, passages, out=gradients[: len(answers)])
    np.matmul(errors.T, queries, out=gradients[len(answers) :])
    return loss, gradients


@compiled_no_alloc
def _sum_rows(table: Matrix, offsets: Rows, rows: Rows, weights: Matrix, sums: Matrix) -> None:
    for text in range(len(sums)):
        for at in range(offsets[text], offsets[text + 1]):
            prefetch_row(table, rows[min(at + AHEAD, len(rows) - 1)])
            add_row(sums, text, table, rows[at], weights[at])


@compiled_no_alloc
def _descend(
    table: Matrix,
    rates: Matrix,
    squares: Matrix,
    rows: NDArray[np.intp],
    offsets: Rows,
    texts: Rows,
    weights: Matrix,
    gradients: Matrix,
    total: Matrix,
) -> None:
    """Each row's gradient is added up in `total`, so the row itself is read and written once."""
    for place in range(len(rows)):
        row = rows[place]
        prefetch_row(table, rows[min(place + AHEAD, len(rows) - 1)])
        set_row(total, 0, gradients, texts[offsets[row]], weights[offsets[row]])
        for at in range(offsets[row] + 1, offsets[row + 1]):
            add_row(total, 0, gradients, texts[at], weights[at])
        squares[row] += np.dot(total[0], total[0])
        add_row(table, row, total, 0, -rates[row] / np.sqrt(squares[row]))
