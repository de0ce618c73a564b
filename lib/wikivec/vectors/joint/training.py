"""Learn the table: spans and titles are the queries, and the passages that they come from are the answers."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wikivec.progress import progress, say
from wikivec.threads import cores
from wikivec.vectors.joint.kernels import Learner, Objective, step
from wikivec.vectors.numeric.arrays import Rows
from wikivec.vectors.numeric.bags import Bags
from wikivec.vectors.training import checkpoint
from wikivec.vectors.training.token_ids import TokenIds

WORK = 250_000_000  # features that the passes go through together, unless one pass is more
MOST_PASSES = 3
FEATURES_PER_THREAD = 1_000_000
FEWEST_PASSAGES = 2  # one has nothing to be told from
CHECKPOINT_BATCHES = 4000  # a minute or two; saving takes seconds


class Recipe(NamedTuple):
    """Lengths are in features, of which a Chinese token has about four and an English one two or three."""

    passage: int = 1500
    batch: int = 256  # passages
    shortest_span: int = 15
    longest_span: int = 50
    spacing: int = 128  # a passage gives one span for so many features
    rare: int = 20  # occurrences; a row with more takes shorter steps, as it takes many
    damping: float = 1e-3  # Adagrad's first sum of squares, for a row of length 1
    topics: Objective = Objective(4.0, 0.0, 0.05)
    words: Objective = Objective(25.0, 0.05, 1.1)


RECIPE = Recipe()


@dataclass(frozen=True)
class Schedule:
    passes: int
    threads: int
    seed: int

    @classmethod
    def of(cls, features: int, passes: int | None, threads: int | None, seed: int) -> Self:
        """For a corpus of so many features, with the blanks filled in."""
        if passes is None:
            passes = min(MOST_PASSES, max(1, WORK // max(1, features)))
        return cls(passes, threads or min(cores(), max(1, features // FEATURES_PER_THREAD)), seed)


def train(
    learner: Learner,
    texts: TokenIds,
    titles: TokenIds,
    counts: str,
    recipe: Recipe,
    schedule: Schedule,
    checkpoints: Path | None,
) -> None:
    """Run the batches that `checkpoints` does not hold yet. Threads share the table without locks."""
    passages, documents = texts.numbered_passages(recipe.passage)
    rng, per_pass = np.random.default_rng(schedule.seed), max(1, len(passages) // recipe.batch)
    batches = [
        batch
        for _ in range(schedule.passes * (len(passages) >= FEWEST_PASSAGES))
        for batch in np.array_split(rng.permutation(len(passages)), per_pass)
    ]

    def run(number: int) -> None:
        chosen, random = batches[number], np.random.default_rng([schedule.seed, number])
        bags, answers = draw(texts, titles, passages[chosen], documents[chosen], recipe, random)
        weighed = bags._replace(counts=bags.weights(counts))
        step(learner, [recipe.topics, recipe.words], weighed, answers, random)

    state = [learner.table.view(np.float32), learner.squares]
    done = checkpoint.restore(checkpoints, state) if checkpoints else 0
    if done:
        say(f"documents: resuming after batch {done:,} of {len(batches):,}")
    started, total = time.perf_counter(), sum(map(len, batches[done:]))
    with (
        progress("documents: training", total, "passages") as bar,
        ThreadPoolExecutor(schedule.threads) as pool,
    ):
        for first in range(done, len(batches), CHECKPOINT_BATCHES):
            numbers = range(first, min(first + CHECKPOINT_BATCHES, len(batches)))
            for number, _ in zip(numbers, pool.map(run, numbers), strict=True):
                bar.update(len(batches[number]))
            if checkpoints and numbers.stop < len(batches):
                checkpoint.save(checkpoints, numbers.stop, state)
    if total:
        rate = total / (time.perf_counter() - started)
        say(f"documents: trained on {total:,} passages, {rate:,.0f} a second")


def draw(
    texts: TokenIds,
    titles: TokenIds,
    passages: NDArray[np.int64],
    documents: Rows,
    recipe: Recipe,
    rng: np.random.Generator,
) -> tuple[Bags, Rows]:
    """Bags of queries and then of the passages, and each query's passage.

    People ask for an article by its subject, so its title asks for every passage, and twice for a long one.
    """
    offsets, ids = texts.read(passages)
    due = np.diff(offsets) / recipe.spacing
    sources = np.repeat(np.arange(len(due)), (due + rng.random(len(due))).astype(int))
    starts, ends = offsets[sources], offsets[sources + 1]
    widths = rng.integers(recipe.shortest_span, recipe.longest_span + 1, len(sources)).clip(max=ends - starts)
    firsts = rng.integers(starts, ends - widths + 1)

    names = titles.spans[documents]
    has_title, is_long = names[:, 1] > names[:, 0], 2 * np.diff(offsets) > recipe.passage
    named = np.arange(len(names)).repeat(has_title * (1 + is_long))
    title_offsets, title_ids = titles.read(names[named])
    title_offsets += len(ids)
    spans = [(title_offsets[:-1], title_offsets[1:]), (firsts, firsts + widths), (offsets[:-1], offsets[1:])]
    bags = Bags.of_spans(np.vstack([np.column_stack(each) for each in spans]), np.append(ids, title_ids))
    return bags, np.append(named, sources)
