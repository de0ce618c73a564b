"""Learn the table: spans and titles are the queries, and the passages that they come from are the answers."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wikivec.progress import progress, say
from wikivec.threads import cores
from wikivec.vectors.joint.kernels import step
from wikivec.vectors.numeric.arrays import Matrix, Rows
from wikivec.vectors.numeric.bags import Bags
from wikivec.vectors.training import checkpoint
from wikivec.vectors.training.token_ids import TokenIds

WORK = 250_000_000  # features that the passes go through together, unless one pass is more
MOST_PASSES = 2
FEATURES_PER_THREAD = 1_000_000
FEWEST_PASSAGES = 2  # one has nothing to be told from
CHECKPOINT_BATCHES = 2000  # a minute or two; saving takes seconds


@dataclass(frozen=True)
class Recipe:
    """Lengths are in features, of which a Chinese token has about four and an English one two or three."""

    passage: int = 1500
    batch: int = 256  # passages
    shortest_span: int = 15
    longest_span: int = 50
    spacing: int = 64  # a passage gives one span for so many features
    rare: int = 10  # documents; a row in more takes shorter steps, as it takes many
    damping: float = 1e-3  # Adagrad's first sum of squares, for a row of length 1


class Objective(NamedTuple):
    scale: float  # of the cosines: more finds passages better, and classes worse
    margin: float  # stands in for all the wrong passages that are not in the batch
    rate: float  # a rare row's first step, over its length


TOPIC_OBJECTIVE, WORD_OBJECTIVE = Objective(4.0, 0.0, 0.05), Objective(25.0, 0.05, 1.1)


class Part(NamedTuple):
    """Some columns of the table, which learn on their own."""

    table: Matrix  # padded to whole cache lines
    rates: Matrix
    squares: Matrix
    objective: Objective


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
    parts: list[Part],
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
        bags, answers = draw(
            texts, titles, passages[chosen], documents[chosen], len(parts[0].table), counts, recipe, random
        )
        for table, rates, squares, objective in parts:
            step(table, rates, squares, bags, answers, objective.scale, objective.margin)

    state = [array for part in parts for array in (part.table, part.squares)]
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
    rows: int,
    counts: str,
    recipe: Recipe,
    rng: np.random.Generator,
) -> tuple[csr_array, Rows]:
    """Bags of queries and then of the passages, and each query's passage."""
    due = np.diff(passages)[:, 0] / recipe.spacing
    sources = np.repeat(np.arange(len(due)), (due + rng.random(len(due))).astype(int))
    starts, ends = passages[sources].T
    widths = rng.integers(recipe.shortest_span, recipe.longest_span + 1, len(sources)).clip(max=ends - starts)
    firsts = rng.integers(starts, ends - widths + 1)
    names = titles.spans[documents]
    named = np.flatnonzero((passages[:, 0] == texts.spans[documents, 0]) & (names[:, 1] > names[:, 0]))

    title_offsets, title_ids = titles.gather(names[named])
    offsets, ids = texts.gather(np.vstack([np.column_stack([firsts, firsts + widths]), passages]))
    offsets = np.append(title_offsets[:-1], len(title_ids) + offsets)
    bags = Bags.of(offsets, np.append(title_ids, ids), rows)
    arrays = bags.weights(counts), bags.rows, bags.offsets.astype(np.int32)
    return csr_array(arrays, shape=(len(offsets) - 1, rows)), np.append(named, sources)
