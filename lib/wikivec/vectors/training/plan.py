"""Settings with their blanks filled in for a corpus and a machine."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from joblib import cpu_count
from numpy.typing import NDArray

from wikivec.config.train import TrainSettings

MIN_COUNT = 5
EPOCHS = 5
LEARNING_RATES = {"skipgram": 0.025, "doc2vecc": 0.05}

SMALL_VOCABULARY = 5000  # min_count falls until it lets this many words in
ENOUGH_TOKENS = 10_000_000  # a small corpus is repeated until this many are seen,
MOST_EPOCHS = 50  # or this often
TOKENS_PER_THREAD = 250_000


def choose_min_count(settings: TrainSettings, counts: NDArray[np.int64]) -> int:
    """`counts` must hold the commonest SMALL_VOCABULARY words, or all of them."""
    if settings.min_count is not None:
        return settings.min_count
    if len(counts) < SMALL_VOCABULARY:
        return 1
    return min(MIN_COUNT, int(np.partition(counts, -SMALL_VOCABULARY)[-SMALL_VOCABULARY]))


@dataclass(frozen=True)
class Plan:
    engine: str
    objective: str
    dim: int
    window: int
    negative: int
    sample: float
    learning_rate: float
    epochs: int
    threads: int
    seed: int

    @classmethod
    def of(cls, settings: TrainSettings, tokens: int, seed: int) -> Self:
        # joblib's count respects CPU affinity and a container's quota.
        return cls(
            settings.engine,
            settings.objective,
            settings.dim,
            settings.window,
            settings.negative,
            settings.sample,
            settings.learning_rate or LEARNING_RATES[settings.objective],
            settings.epochs or min(max(ENOUGH_TOKENS // tokens, EPOCHS), MOST_EPOCHS),
            settings.threads or min(cpu_count(), max(tokens // TOKENS_PER_THREAD, 1)),
            seed,
        )

    def rate(self, epochs_done: float) -> float:
        """The step size, which falls in a line to a 250th of the first (gensim's 0.025 to 0.0001)."""
        return self.learning_rate * (1 - epochs_done / self.epochs * (1 - 1 / 250))
