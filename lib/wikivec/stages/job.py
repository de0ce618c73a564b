"""One execution of a stage: its way to tables, model folders, executors and the manifest."""

import re
import uuid
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from pyspark import SparkContext
from pyspark.sql import DataFrame, Observation, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from wikivec.config.settings import Settings
from wikivec.errors import InputError
from wikivec.progress import say
from wikivec.stages import parts
from wikivec.stages.executors import Shipped, Tally, sending_faults, settle_worker, ship
from wikivec.stages.feeds import NOT_SHARED, Batches, Feed, Task, table_feed
from wikivec.stages.session import Cluster
from wikivec.stages.stage import Stage
from wikivec.stages.watching import watching
from wikivec.store.files import is_uri
from wikivec.store.folder import RunFolder
from wikivec.store.keys import open_array
from wikivec.store.manifest import read_manifest
from wikivec.store.parquet import BATCH_ROWS, RowGroups, empty_file, parquet_files

T = TypeVar("T")


@dataclass
class Job:
    """A task must not close over this: give it the settings, `Shipped` handles and tallies that it needs.

    A table that the stage writes but does not declare as an output is temporary.
    """

    stage: Stage
    settings: Settings
    cluster: Cluster
    folder: RunFolder
    aside: str  # where the outputs are built, on the run's file system
    temporary: Path  # on the driver's disk, for this attempt
    scratch: Path  # on the driver's disk; after a crash, the same stage on the same inputs finds it again
    later: Sequence[Stage]  # the stages that this command goes on to
    # For the manifest:
    counts: Counter[str] = field(default_factory=Counter)
    dropped: Counter[str] = field(default_factory=Counter)  # by reason
    details: dict[str, Any] = field(default_factory=dict)  # as JSON
    digests: dict[str, str] = field(default_factory=dict)  # by path, of the files that tasks have hashed
    # How much the next Spark action goes through, and in what unit, for its progress bar:
    extent: tuple[int, str] = (100, "%")

    @property
    def context(self) -> SparkContext:
        return self.cluster.context

    @property
    def spark(self) -> SparkSession:
        return self.cluster.spark

    # Tables

    def read(self, table: str) -> DataFrame:
        """An input table, or one that this job has written, for the JVM to compute on."""
        self.extent = (self.rows(table), "rows")
        with self.folder.files.open(self._parts(table)[0]) as stream:  # saves Spark a job
            schema = from_arrow_schema(pq.read_schema(stream))
        frame = self.spark.read.schema(schema).parquet(literal(self.folder.files.uri(self._path(table))))
        return frame.repartition(self.settings.tasks) if self.settings.tasks else frame

    def feed(self, table: str, *columns: str) -> Feed:
        """Some columns of a table, for tasks to map."""
        if is_uri(self.folder.path):
            return Feed(self.read(table).select(*columns))
        groups = RowGroups.of([str(Path(part).absolute()) for part in self._parts(table)], columns)
        self.extent = (int(groups.rows_before[-1]), "rows")
        return table_feed(self.context, groups, self.settings.tasks)

    def scan(self, table: str, columns: Sequence[str] | None = None, batch_rows: int = BATCH_ROWS) -> Batches:
        """Stream a table through the driver, without Spark."""
        for part in self._parts(table):
            with self.folder.files.open(part) as stream:
                reader = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
                yield from reader.iter_batches(batch_rows, columns=columns, use_threads=False)

    def load(self, table: str, schema: pa.Schema) -> pa.Table:
        """Some columns of a table, whole, on the driver: for what goes into the model."""
        return pa.Table.from_batches((batch.cast(schema) for batch in self.scan(table, schema.names)), schema)

    def rows(self, table: str) -> int:
        total = 0
        for part in self._parts(table):
            with self.folder.files.open(part) as stream:
                total += pq.read_metadata(stream).num_rows
        return total

    def write(self, table: str, frame: DataFrame) -> None:
        """Store a frame that the JVM computes."""
        computed = Observation()
        with self._watching(table):
            frame = frame.observe(computed, F.count(F.lit(1)).alias("rows"))
            frame.write.parquet(self.folder.files.uri(f"{self.aside}/{table}"))
        if self.rows(table) < computed.get.get("rows", 0):  # Spark lets each host write to its own disk
            raise InputError(self.folder.path, NOT_SHARED)

    def write_mapped(self, table: str, feed: Feed, task: Task, schema: pa.Schema) -> None:
        """Run `task` once per partition, over its Arrow batches, and store what it yields."""
        feed, folder = feed.then(task), f"{self.aside}/{table}"
        if is_uri(folder):
            with self._watching(table):
                contents = self.map(feed, partial(parts.as_contents, schema=schema), parts.CONTENTS)
                parts.store_contents(contents, self.folder.files, folder)
        else:
            drafts = Path(f"{folder}.drafts").absolute()
            drafts.mkdir(parents=True)
            write = partial(
                parts.write_drafts, schema=schema, folder=drafts, kept=table in self.stage.outputs
            )
            written = self.collect_mapped(feed, write, parts.DRAFTS, table)
            self.digests |= parts.adopt_drafts(written, folder)
        if not self._parts(table):
            self.write_batches(table, [], schema)

    def write_batches(self, table: str, batches: Iterable[pa.RecordBatch], schema: pa.Schema) -> None:
        """Store a table from the driver."""
        contents = parquet_files(batches, schema)
        for number, content in enumerate(chain([next(contents, None) or empty_file(schema)], contents)):
            local = self.temporary / "part"
            local.write_bytes(content)
            self.folder.files.upload(local, f"{self.aside}/{table}/{parts.part_name(number)}")

    # Work on executors

    def map(self, feed: Feed, task: Task, schema: pa.Schema) -> DataFrame:
        """What `task` yields, cast to `schema`, for the JVM to compute on."""
        origin = feed.origin
        frame = self.spark.range(0, origin, 1, origin) if isinstance(origin, int) else origin
        return frame.mapInArrow(_work(feed, task, schema), from_arrow_schema(schema))

    def collect(self, frame: DataFrame, label: str) -> pa.Table:
        """Compute a small frame. For one the size of the vocabulary, `write` and then `scan`."""
        with self._watching(label):
            return frame.toArrow()

    def collect_mapped(self, feed: Feed, task: Task, schema: pa.Schema, label: str) -> pa.Table:
        """The little that each task yields. Tasks that fetch their own batches need no Spark SQL."""
        if not isinstance(feed.origin, int):
            return self.collect(self.map(feed, task, schema), label)
        tasks = self.context.parallelize([], feed.origin).mapPartitions(_work(feed, task, schema))
        with self._watching(label):
            return pa.Table.from_batches(tasks.collect(), schema)

    def ship(self, folder: Path, opener: Callable[[Path], T]) -> Shipped[T]:
        """Send a finished local folder to the executors, where `.get()` gives `opener(folder)`."""
        return ship(self.context, folder, opener, stage_key=self.aside)

    def ship_saved(self, save: Callable[[Path], None], opener: Callable[[Path], T]) -> Shipped[T]:
        """The same, for something that only this job needs: `save` fills a temporary folder."""
        folder = self.new_folder()
        save(folder)
        return self.ship(folder, opener)

    def ship_array(self, array: np.ndarray) -> Shipped[np.ndarray]:
        name = "array.npy"
        return self.ship_saved(lambda path: np.save(path / name, array), lambda path: open_array(path / name))

    def tally(self) -> Tally:
        return Tally(self.context)

    # Folders on the driver's disk

    def model(self, name: str) -> Path:
        """A model folder: an input to read, or an output to fill."""
        if name in self.stage.outputs:
            (self.temporary / name).mkdir(parents=True, exist_ok=True)
            return self.temporary / name
        assert name in self.stage.inputs, f"{self.stage.name} does not declare {name}"
        return self.folder.files.download(f"{self.folder.path}/{name}", self.temporary / name)

    def previous_model(self, name: str) -> Path | None:
        """A model folder of the `previous` run, if one is set and has it."""
        assert name in self.stage.carried, f"{self.stage.name} does not declare {name} as carried"
        previous = self.settings.previous
        if previous and read_manifest(self.cluster.files(previous), previous).producer(name):
            return self.fetch(f"{previous}/{name}")
        return None

    def carry(self, name: str, fits: Callable[[Path], bool], otherwise: str) -> Path | None:
        """The `previous` run's model folder, if it fits. Where one was wanted and none does, say so."""
        if self.settings.previous is None:
            return None
        folder = self.previous_model(name)
        self.details["carried"] = folder is not None and fits(folder)
        if self.details["carried"]:
            return folder
        say(f"{self.stage.name}: {otherwise}")
        return None

    def fetch(self, path: str) -> Path:
        """A file or folder from outside the run, on any file system."""
        spare = self.temporary / uuid.uuid4().hex / path.rpartition("/")[2]
        return self.cluster.files(path).download(path, spare)

    def new_folder(self) -> Path:
        """An empty folder that lasts as long as this job."""
        folder = self.temporary / uuid.uuid4().hex
        folder.mkdir(parents=True)
        return folder

    def _watching(self, label: str) -> AbstractContextManager[None]:
        return watching(self.context, f"{self.stage.name}: {label}", *self.extent)

    def _path(self, table: str) -> str:
        return f"{self.folder.path if table in self.stage.inputs else self.aside}/{table}"

    def _parts(self, table: str) -> list[str]:
        path = self._path(table)
        return [f"{path}/{name}" for name in self.folder.files.children(path) if name.endswith(".parquet")]


def _work(feed: Feed, task: Task, schema: pa.Schema) -> Callable[[Iterable[pa.RecordBatch]], Batches]:
    """All that a worker runs."""
    compute = feed.then(task).unpack

    def work(batches: Iterable[pa.RecordBatch]) -> Batches:
        with sending_faults():
            for batch in compute(iter(batches)):
                yield batch.select(schema.names).cast(schema)
        settle_worker()

    return work


def literal(uri: str) -> str:
    """Spark reads a path as a glob: escape it."""
    return re.sub(r"[\\{}\[\]*?]", r"\\\g<0>", uri)
