"""Read large files, compressed or not, in many tasks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import accumulate, repeat
from pathlib import Path
from urllib.parse import unquote

import pyarrow as pa
from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from wikivec.errors import InputError
from wikivec.stages.feeds import Batches, Feed, count_tasks, on_shared_disk
from wikivec.stages.job import Job, literal
from wikivec.store.files import is_uri
from wikivec.store.parquet import BATCH_ROWS
from wikivec.wiki.bzip2 import check_blocks
from wikivec.wiki.records import records_in_span

RECORDS = pa.schema({"file": pa.int32(), "record": pa.binary()})
BATCH_BYTES = 8 << 20
GZIP_BYTES_PER_TASK = 8 << 20


def read_split(job: Job, paths: Sequence[str], separator: bytes) -> Feed:
    """RECORDS: what lies between two separators, with the number of its file."""
    sizes = [job.cluster.files(path).status(path).size for path in paths]
    for path in paths:
        if path.endswith(".bz2"):
            check_blocks(job.cluster.files(path), path)
    job.extent = (sum(sizes), "B")
    if any(is_uri(path) or path.endswith(".gz") for path in paths):
        frames = (_read_by_spark(job, path, file, separator) for file, path in enumerate(paths))
        return Feed(reduce(DataFrame.union, frames))

    places, starts = [str(Path(path).absolute()) for path in paths], [0, *accumulate(sizes)]
    tasks = job.settings.tasks or count_tasks(job.context, starts[-1])

    def records(task: int) -> Iterator[tuple[int, bytes]]:
        """Tasks take even shares of the files laid end to end."""
        for file, path in enumerate(places):
            start, end = (starts[-1] * edge // tasks - starts[file] for edge in (task, task + 1))
            if max(start, 0) < min(end, sizes[file]):
                with on_shared_disk(path):
                    yield from zip(repeat(file), records_in_span(path, max(start, 0), end, separator))

    return Feed.fetching(tasks, lambda task: record_batches(records(task)))


def record_batches(records: Iterable[tuple[int, bytes]]) -> Batches:
    """RECORDS, from pairs of a file's number and a record."""
    files, contents, size = [], [], 0
    for file, content in records:
        files.append(file)
        contents.append(content)
        size += len(content)
        if size >= BATCH_BYTES or len(files) == BATCH_ROWS:
            yield pa.record_batch([files, contents], RECORDS)
            files, contents, size = [], [], 0
    if files:
        yield pa.record_batch([files, contents], RECORDS)


def _read_by_spark(job: Job, path: str, file: int, separator: bytes) -> DataFrame:
    files, name = job.cluster.files(path), path.rpartition("/")[2]
    if name.startswith((".", "_")) or ":" in name:
        raise InputError(path, "has a name that Spark cannot read: take out the ':' or the first '.' or '_'")
    frame = job.spark.read.text(literal(files.uri(path)), lineSep=separator.decode())
    frame = frame.select(F.lit(file).alias("file"), F.col("value").cast("binary").alias("record"))
    # One task has to unpack a whole gzip file, but the parsing can be shared.
    tasks = job.settings.tasks or (
        files.status(path).size // GZIP_BYTES_PER_TASK if path.endswith(".gz") else 0
    )
    return frame.repartition(tasks) if tasks else frame


@contextmanager
def naming_unreadable(job: Job, paths: Sequence[str]) -> Iterator[None]:
    """Turn the JVM's failure to decompress one of `paths` into a message."""
    try:
        yield
    except (PySparkException, Py4JError) as error:
        trace = unquote(str(error))
        causes = re.findall(r"^Caused by: (?:\w+\.)*(.*)", trace, re.MULTILINE)
        for path in paths:
            tail = job.cluster.files(path).uri(path).rpartition("/")[2]
            if causes and re.search(rf"FAILED_READ_FILE.*/{re.escape(tail)}\.\s", trace):
                raise InputError(path, f"is cut short or damaged ({causes[-1]})") from error
        raise
