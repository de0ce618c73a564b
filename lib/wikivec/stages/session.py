"""Start Spark, or join the session that spark-submit began."""

import atexit
import logging
import os
import re
import shutil
import signal
import subprocess
import sys
import threading
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import joblib
import psutil
from pyspark import SparkConf, SparkContext
from pyspark.java_gateway import launch_gateway
from pyspark.sql import SparkSession

import wikivec
from wikivec.config.loading import CONF
from wikivec.errors import WikivecError
from wikivec.stages.executors import is_local
from wikivec.stages.hadoop import HadoopFiles
from wikivec.store.files import Files, LocalFiles, is_uri

JAVA_VERSION = 17
JAVA_ADVICE = (
    f"Spark needs Java {JAVA_VERSION} or later. Install it with `apt install default-jre-headless`, "
    "`brew install openjdk@17` or `conda install -c conda-forge openjdk=17`, "
    "and put it on PATH or set JAVA_HOME."
)
# Little code in the JVM runs long enough to repay the optimising compiler, which takes a core from the
# workers. So it waits for twenty times the usual number of calls.
JIT_OPTIONS = (
    "-XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=12000 "
    "-XX:Tier4CompileThreshold=300000 -XX:Tier4BackEdgeThreshold=800000"
)


@dataclass(frozen=True)
class Cluster:
    """Spark, started only when something needs it."""

    master: str | None
    log: Path

    @cached_property
    def context(self) -> SparkContext:
        return SparkContext._active_spark_context or start_context(self.master, self.log)

    @cached_property
    def spark(self) -> SparkSession:
        """Spark SQL, which takes seconds more to start."""
        return SparkSession.getActiveSession() or SparkSession(self.context)

    def files(self, path: str) -> Files:
        """The file system that holds `path`."""
        return HadoopFiles(self.spark) if is_uri(path) else LocalFiles()


def start_context(master: str | None, log: Path) -> SparkContext:
    """Our defaults fill only what spark-submit and spark-defaults.conf leave unset."""
    submitted = "PYSPARK_GATEWAY_PORT" in os.environ
    if submitted:  # spark-submit has started the JVM, and owns its log
        gateway = launch_gateway()
    else:
        check_java()
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        os.environ.setdefault("SPARK_SUBMIT_OPTS", JIT_OPTIONS)
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("ab") as stream:
            gateway = launch_gateway(_launch_options(master), {"stdout": stream, "stderr": stream})
    SparkContext._ensure_initialized(gateway=gateway)
    conf = SparkConf()
    for key, value in tomllib.loads((CONF / "spark" / "defaults.toml").read_text()).items():
        conf.setIfMissing(key, value)
    if is_local(conf.get("spark.master")):
        # One machine needs no port that others can reach.
        conf.setIfMissing("spark.driver.host", "127.0.0.1")
        conf.setIfMissing("spark.driver.bindAddress", "127.0.0.1")
        conf.setIfMissing("spark.ui.enabled", "false")
        conf.setIfMissing("spark.sql.shuffle.partitions", "32")
        conf.setIfMissing("spark.executorEnv.PYTHONPATH", str(Path(wikivec.__file__).parents[1]))
        if not submitted:  # so the installed PySpark is the one that the driver runs
            conf.setIfMissing("spark.python.daemon.module", "wikivec.stages.daemon")
    context = SparkContext(conf=conf)
    atexit.register(_stop, context)
    _quieten_interrupts()
    return context


def _stop(context: SparkContext) -> None:
    # The server's thread ends with the process. To wait for it would take a second.
    context._accumulatorServer = None  # type: ignore[assignment]
    context.stop()


def _quieten_interrupts() -> None:
    """PySpark's Ctrl-C handler calls the JVM in the midst of another call, and py4j logs the traces."""
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, signal.default_int_handler)  # `watching` cancels the job
    logging.getLogger().addFilter(lambda record: "KeyboardInterrupt while" not in str(record.msg))


def _launch_options(master: str | None) -> SparkConf:
    conf = SparkConf(loadDefaults=False)
    if master:
        conf.setMaster(master)
    if "SPARK_DRIVER_MEMORY" not in os.environ:
        # The JVM only moves batches; training and the maths need the rest of the memory.
        wanted = 1536 + 512 * joblib.cpu_count()
        conf.set("spark.driver.memory", f"{max(1024, min(wanted, psutil.virtual_memory().total >> 22))}m")
    return conf


def check_java() -> None:
    home = os.environ.get("JAVA_HOME")
    java = shutil.which(Path(home, "bin", "java") if home else "java")
    if java is None:
        where = f"in JAVA_HOME ({home})" if home else "on PATH"
        raise WikivecError(f"There is no Java {where}. {JAVA_ADVICE}")
    banner = subprocess.run([java, "-version"], capture_output=True, text=True, check=False).stderr
    found = re.search(r'version "(?:1\.)?(\d+)', banner)
    if found is None:
        raise WikivecError(f"{java} does not run. {JAVA_ADVICE}")
    if int(found[1]) < JAVA_VERSION:
        raise WikivecError(f"{java} is Java {found[1]}. {JAVA_ADVICE}")
