"""From documents to a word space."""

import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wikivec.config.train import TrainSettings
from wikivec.errors import UsageError
from wikivec.optional import require
from wikivec.progress import progress, say
from wikivec.vectors.training import checkpoint
from wikivec.vectors.training.alignment import Alignment
from wikivec.vectors.training.plan import Plan
from wikivec.vectors.training.token_ids import IDS, TokenIds, to_ids
from wikivec.vectors.training.vocabulary import Vocabulary, count_words, merge_counts
from wikivec.vectors.words.space import WordSpace

DOCUMENTS = 1000  # counted or turned into ids at a time
DIVERGED = 1e4  # sound weights stay below about 10


class Engine(Protocol):
    inputs: NDArray[np.float32]  # (words, dim or more) the word vectors
    outputs: NDArray[np.float32]  # the same shape

    def train_epoch(self, epoch: int, advance: Callable[[int], object]) -> None:
        """Update the weights in place, and tell `advance` of the tokens done."""


@dataclass(frozen=True)
class Training:
    """What is settled once the words are counted, before the corpus is read again as ids."""

    vocabulary: Vocabulary
    plan: Plan
    alignment: Alignment | None

    @classmethod
    def prepare(
        cls,
        counts: Callable[[], Iterable[pa.RecordBatch]],
        settings: TrainSettings,
        seed: int,
        previous: WordSpace | None = None,
    ) -> Self:
        """`counts` streams COUNTS with one row a word."""
        vocabulary = Vocabulary.choose(counts, settings.min_count)
        alignment = Alignment.of(vocabulary, settings, previous) if previous else None
        return cls(vocabulary, Plan.of(settings, vocabulary.tokens, seed), alignment)

    def fit(
        self, corpus: TokenIds, temporary: Path, checkpoints: Path | None = None, label: str = "train"
    ) -> WordSpace:
        """Run the plan's epochs, or those that `checkpoints` does not hold yet."""
        vocabulary, plan = self.vocabulary, self.plan
        engine = _start(corpus, vocabulary.counts, plan, temporary)
        _run_epochs(engine, plan, len(corpus.ids), checkpoints, label)
        padded = engine.inputs
        del engine  # the copy takes the place of the output weights
        vectors = np.ascontiguousarray(padded[:, : plan.dim])
        del padded
        if self.alignment:
            self.alignment.rotate(vectors)
            self.alignment.blend(vectors)
        return WordSpace(
            vocabulary.keys, vectors, vocabulary.counts, vocabulary.doc_counts, len(corpus.spans)
        )


def train_words(
    documents: pa.Array | pa.ChunkedArray | Sequence[Sequence[str]],
    settings: TrainSettings,
    seed: int = 0,
    previous: WordSpace | None = None,
) -> WordSpace:
    """Train on token lists that fit in memory, as the train stage does on a table."""
    check_engine(settings)
    if not isinstance(documents, pa.Array | pa.ChunkedArray):
        documents = pa.array(documents, pa.large_list(pa.large_string()))
    batches = pa.table({"page_id": np.arange(len(documents)), "tokens": documents}).to_batches(DOCUMENTS)
    counts = merge_counts(count_words(batch["tokens"] for batch in batches))
    training = Training.prepare(lambda: counts, settings, seed, previous)
    keys = training.vocabulary.keys
    ids = (pa.record_batch([batch["page_id"], to_ids(batch["tokens"], keys)], IDS) for batch in batches)
    with tempfile.TemporaryDirectory() as folder:
        return training.fit(TokenIds.store(ids, Path(folder, "ids")), Path(folder))


def check_engine(settings: TrainSettings) -> None:
    if settings.engine == "gensim":
        require("gensim", 'train.engine = "gensim"')


def _run_epochs(engine: Engine, plan: Plan, tokens: int, checkpoints: Path | None, label: str) -> None:
    weights = engine.inputs, engine.outputs
    done = checkpoint.restore(checkpoints, weights) if checkpoints else 0
    if done:
        say(f"{label}: resuming after epoch {done} of {plan.epochs}")
    words, seconds = (plan.epochs - done) * tokens, 0.0
    with progress(label, words, "words") as bar:
        for epoch in range(done, plan.epochs):
            started = time.perf_counter()
            engine.train_epoch(epoch, bar.update)
            seconds += time.perf_counter() - started
            if not -DIVERGED < engine.inputs.min() <= engine.inputs.max() < DIVERGED:
                raise UsageError(f"Training diverged: set train.learning_rate below {plan.learning_rate}")
            if checkpoints:
                checkpoint.save(checkpoints, epoch + 1, weights)
    if words:
        threads = "1 thread" if plan.threads == 1 else f"{plan.threads} threads"
        say(f"{label}: {words / seconds:,.0f} words a second on {threads}")


def _start(corpus: TokenIds, counts: NDArray[np.int64], plan: Plan, temporary: Path) -> Engine:
    """Each engine takes a second or so to import."""
    if plan.engine == "gensim":
        from wikivec.vectors.training.gensim_engine import GensimEngine

        return GensimEngine(corpus, counts, plan, temporary)
    from wikivec.vectors.training.native import NativeEngine

    return NativeEngine(corpus, counts, plan)
