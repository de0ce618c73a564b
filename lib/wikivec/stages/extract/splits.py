"""Read large files, compressed or not, in many tasks."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from urllib.parse import unquote

from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from wikivec.errors import InputError
from wikivec.stages.job import Job, literal
from wikivec.wiki.compression import check_bz2

GZIP_BYTES_PER_TASK = 8 << 20


def read_split(job: Job, paths: Sequence[str], separator: bytes) -> DataFrame:
    """Each `record` between two separators, as bytes, with the number of its `file`."""
    frames, total = [], 0
    for number, path in enumerate(paths):
        files = job.cluster.files(path)
        name = path.rpartition("/")[2]
        if name.startswith((".", "_")) or ":" in name:
            raise InputError(
                path, "has a name that Spark cannot read: take out the ':' or the first '.' or '_'"
            )
        if path.endswith(".bz2"):
            check_bz2(files, path)
        size = files.status(path).size
        total += size
        frame = job.spark.read.text(literal(files.uri(path)), lineSep=separator.decode())
        frame = frame.select(F.lit(number).alias("file"), F.col("value").cast("binary").alias("record"))
        # One task has to unpack a whole gzip file, but the parsing can be shared.
        tasks = job.settings.tasks or (size // GZIP_BYTES_PER_TASK if path.endswith(".gz") else 0)
        frames.append(frame.repartition(tasks) if tasks else frame)
    job.extent = (total, "B")
    return reduce(DataFrame.union, frames)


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
