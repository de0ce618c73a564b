"""Batches of about equal size, from items of any size."""

import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")


def batched(
    items: Iterable[T], size_of: Callable[[T], int], size: int, most: int = sys.maxsize
) -> Iterator[list[T]]:
    """A batch closes once its items' sizes add up to `size`, or it has `most` of them."""
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += size_of(item)
        if total >= size or len(batch) >= most:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


def even_runs(sizes: NDArray[np.integer], size: int) -> list[slice]:
    """The same for items that are all at hand, as runs of about `size` each; always at least one."""
    cuts = np.flatnonzero(np.diff((np.cumsum(sizes) - sizes) // size)) + 1
    return [slice(*ends) for ends in pairwise([0, *cuts.tolist(), len(sizes)])]
