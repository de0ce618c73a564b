"""How data gets to a task. Workers open a plain path themselves; only the JVM can open a Hadoop URI."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import pyarrow as pa
from pyspark import SparkContext
from pyspark.sql import DataFrame

from wikivec.errors import InputError
from wikivec.stages.executors import task_number
from wikivec.store.parquet import RowGroups

Batches = Iterator[pa.RecordBatch]
Task = Callable[[Batches], Batches]

TASK_BYTES = 32 << 20  # of a file. Python does much work per byte, so tasks are small.
LEAST_TASK_BYTES = 1 << 20
NOT_SHARED = "is not on every executor: use a shared folder, or a URI"


@dataclass(frozen=True)
class Feed:
    """The batches of each task of a map."""

    origin: DataFrame | int  # a frame that the JVM hands over, or a number of tasks that fetch their own
    unpack: Task = iter  # in a task: from its rows of the frame, if any, to its batches

    @classmethod
    def fetching(cls, tasks: int, fetch: Callable[[int], Batches]) -> "Feed":
        """Each task calls `fetch` with its number."""

        def unpack(nothing: Batches) -> Batches:
            list(nothing)  # Spark replaces a worker that has not read to the end of its input
            return fetch(task_number())

        return cls(tasks, unpack)

    def then(self, step: Task) -> "Feed":
        unpack = self.unpack  # a task cannot close over the frame
        return Feed(self.origin, lambda batches: step(unpack(batches)))


def count_tasks(context: SparkContext, size: int) -> int:
    """How many tasks share `size` bytes: whole rounds of the cores, so that none idles at the end."""
    cores = context.defaultParallelism
    return min(cores * (1 + size // (cores * TASK_BYTES)), 1 + size // LEAST_TASK_BYTES)


def table_feed(context: SparkContext, groups: RowGroups, tasks: int | None) -> Feed:
    """A table, in runs of rows that take about as many bytes each."""
    edges = groups.even_edges(tasks or count_tasks(context, int(groups.bytes_before[-1])))

    def fetch(task: int) -> Batches:
        with on_shared_disk(Path(groups.paths[0]).parent):
            yield from groups.read(edges[task], edges[task + 1])

    return Feed.fetching(len(edges) - 1, fetch)


@contextmanager
def on_shared_disk(path: str | PathLike[str]) -> Iterator[None]:
    """In a task: explain a path that the driver has seen and this host lacks."""
    try:
        yield
    except FileNotFoundError as error:
        raise InputError(path, NOT_SHARED) from error
