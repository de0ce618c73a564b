"""The native engine: threads that run the compiled kernels over batches of shuffled passages."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from wikivec.vectors.numeric.arrays import Matrix
from wikivec.vectors.numeric.simd import LINE
from wikivec.vectors.training import kernels
from wikivec.vectors.training.descent import TILE
from wikivec.vectors.training.kernels import Batch
from wikivec.vectors.training.plan import Plan
from wikivec.vectors.training.token_ids import TokenIds

BATCH = 20_000  # tokens trained on at one step size, and between two looks at Python


def aligned_zeros(rows: int, dim: int) -> Matrix:
    """A matrix whose rows are padded to whole cache lines. NumPy asks for huge pages for a large one."""
    width = -(-dim // LINE) * LINE
    memory = np.zeros(rows * width + LINE, np.float32)
    skip = -memory.ctypes.data // memory.itemsize % LINE
    return memory[skip : skip + rows * width].reshape(rows, width)


@dataclass(frozen=True)
class Sampler:
    """word2vec's two distributions: which words to thin out, and which to draw as noise."""

    keep: NDArray[np.uint32]  # chance · 2³² of keeping each of the commonest words; the rest are always kept
    noise: NDArray[np.uint32]  # (words, 2) an alias table for count^0.75

    @classmethod
    def of(cls, counts: NDArray[np.int64], sample: float) -> Self:
        """`counts` descend, so the words that are thinned come first, and their table stays in the cache."""
        ratios = sample * counts.sum() / counts
        chances = np.sqrt(ratios) + ratios if sample else np.ones(0)
        shares = counts**0.75
        noise = np.empty((len(counts), 2), np.uint32)
        kernels.alias_table(shares / shares.mean(), noise, np.empty(len(counts), np.int32))
        return cls((chances[chances < 1] * 2.0**32).astype(np.uint32), noise)

    def draw(self, ids: NDArray[np.int32], spans: NDArray[np.int64], plan: Plan, state: np.uint64) -> Batch:
        size = int((spans[:, 1] - spans[:, 0]).sum())
        batch = Batch(
            words=np.empty(size, np.int32),
            offsets=np.empty(len(spans) + 1, np.int64),
            reaches=np.empty(size, np.int32),
            targets=np.full((size + kernels.LEAD, (plan.negative // TILE + 1) * TILE), -1, np.int32),
            picks=np.empty(kernels.PICKS * size if plan.objective == "doc2vecc" else 0, np.int32),
            window=plan.window,
        )
        kernels.draw(ids, spans, self.keep, self.noise, plan.negative, state, batch)
        return batch


class NativeEngine:
    def __init__(self, corpus: TokenIds, counts: NDArray[np.int64], plan: Plan) -> None:
        self._ids, self._passages, self._plan = corpus.ids, corpus.passages(plan.passage), plan
        self._sampler = Sampler.of(counts, plan.sample)
        self.inputs = aligned_zeros(len(counts), plan.dim)
        self.outputs = aligned_zeros(len(counts), plan.dim)
        np.random.default_rng(plan.seed).random(dtype=np.float32, out=self.inputs)
        self.inputs -= 0.5
        self.inputs *= 2 / plan.dim
        self.inputs[:, plan.dim :] = 0  # padding that starts at zero stays there
        self._train(self._passages[:0], 0.0, np.uint64(0))  # compiles, so that no epoch's speed counts that

    def train_epoch(self, epoch: int, advance: Callable[[int], object]) -> None:
        pool = ThreadPoolExecutor(self._plan.threads)
        try:
            for tokens in pool.map(lambda batch: self._train(*batch), self._batches(epoch)):
                advance(tokens)
        finally:
            pool.shutdown(cancel_futures=True)

    def _batches(self, epoch: int) -> Iterator[tuple[NDArray[np.int64], float, np.uint64]]:
        """Spans, step size and random state. They depend on the seed and epoch alone, so a run can resume."""
        random = np.random.default_rng([self._plan.seed, epoch + 1])
        spans = self._passages[random.permutation(len(self._passages))]
        done = np.concatenate([[0], np.cumsum(spans[:, 1] - spans[:, 0])])
        cuts = np.unique(done.searchsorted([*range(0, done[-1], BATCH), done[-1]]))
        states = random.integers(2**64, size=len(cuts) - 1, dtype=np.uint64)
        for (first, end), state in zip(pairwise(cuts), states, strict=True):
            yield spans[first:end], self._plan.rate(epoch + (done[first] + done[end]) / 2 / done[-1]), state

    def _train(self, spans: NDArray[np.int64], rate: float, state: np.uint64) -> int:
        batch = self._sampler.draw(self._ids, spans, self._plan, state)
        scratch = aligned_zeros(kernels.SCRATCH_ROWS, self._plan.dim)
        kernels.KERNELS[self._plan.objective](self.inputs, self.outputs, batch, rate, scratch)
        return int((spans[:, 1] - spans[:, 0]).sum())
