"""Spark as the runner's engine."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyspark
from py4j.protocol import Py4JError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

from wikivec.errors import WikivecError
from wikivec.runner.attempt import Attempt
from wikivec.spark.executors import sent_fault
from wikivec.spark.job import Job
from wikivec.spark.session import Cluster

# What Spark's trace says when the machine runs out of something.
SHORTAGES = {
    "No space left on device": "a disk is full. Free some space",
    "java.lang.OutOfMemoryError": "Spark ran out of memory. "
    "Raise SPARK_DRIVER_MEMORY, or on a cluster spark.executor.memory",
    "Python worker exited unexpectedly": "a Python worker was killed, most likely for want of memory. "
    "Use fewer cores with --master 'local[N]', or raise spark.executor.memoryOverhead",
}


class SparkEngine(Cluster):
    @contextmanager
    def job(self, attempt: Attempt) -> Iterator[Job]:
        sources = [Path(source) for source in attempt.stage.sources or ()]
        if sources and all(map(Path.is_file, sources)):
            self.start(sum(source.stat().st_size for source in sources))
        try:
            yield Job(**vars(attempt), cluster=self)
        except (PySparkException, Py4JError) as error:
            for sign, advice in SHORTAGES.items():
                if sign in str(error):
                    message = f"{attempt.stage.name}: {advice}, then run the same command again"
                    raise WikivecError(message) from error
            if fault := sent_fault(str(error)):
                raise fault from error
            raise

    def versions(self) -> dict[str, str]:
        """Under spark-submit, pip's record of PySpark is not the one that runs."""
        session = SparkSession.getActiveSession()
        return {"pyspark": session.version if session else pyspark.__version__}
