"""One run through deploy/pack and deploy/submit, on a standalone master with two workers."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from processes import SPARK_HOME, end, running, wait_for

from wikivec.cli.run import SAMPLE

pytestmark = pytest.mark.cluster

CHECKOUT = Path(__file__).parents[2]
QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
PROBE = """
import importlib.util, json, sys
found = {name: importlib.util.find_spec(name) for name in ("wikivec", "numpy", "rjieba", "pytest", "torch")}
print(json.dumps({"path": sys.path} | {name: spec and spec.origin for name, spec in found.items()}))
"""


@contextmanager
def standalone(home):
    """A master and two workers that know of Java and Spark, and of no Python package."""
    environment = {name: os.environ[name] for name in ("JAVA_HOME",) if name in os.environ} | {
        "PATH": f"{Path(shutil.which('java')).parent}:{os.defpath}",
        "HOME": str(home),
        "SPARK_HOME": str(SPARK_HOME),
        "SPARK_SCALA_VERSION": "2.13",
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_LOCAL_DIRS": str(home / "local"),
        "SPARK_DAEMON_JAVA_OPTS": f"{QUICK_JVM} -Dspark.master.rest.enabled=false",
    }
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"spark://127.0.0.1:{port}"

    def daemon(name, kind, *arguments):
        command = [SPARK_HOME / "bin/spark-class", f"org.apache.spark.deploy.{kind}", "--host", "127.0.0.1"]
        return running([*command, "--webui-port", "0", *arguments], home / f"{name}.log", environment)

    with ExitStack() as stack:
        master = stack.enter_context(daemon("master", "master.Master", "--port", str(port)))
        wait_for(lambda: "ALIVE" in (home / "master.log").read_text(), master, home / "master.log")
        options = ("worker.Worker", "--cores", "1", "--memory", "1g", "--work-dir")
        yield url, [stack.enter_context(daemon(name, *options, home / name, url)) for name in ("one", "two")]


def python_worker(worker):
    """A process that runs Python tasks for a worker's executor."""
    for process in worker.children(recursive=True):
        with suppress(psutil.Error):  # Spark's launch script may leave a zombie
            if "pyspark.daemon" in process.cmdline() and process.children():
                return process
    return None


@pytest.fixture(scope="module")
def submitted(tmp_path_factory):
    home = tmp_path_factory.mktemp("cluster")
    store, log, archive = home / "store", home / "driver.log", home / "environment.tar.gz"
    for folder in (store, home / "events"):
        folder.mkdir()
    shutil.copy(SAMPLE, store / "dump.xml")
    environment = os.environ | {
        "SPARK_HOME": str(SPARK_HOME),
        "SPARK_LOCAL_IP": "127.0.0.1",
        "PYSPARK_DRIVER_PYTHON": sys.executable,
        "TMPDIR": str(home),
    }
    conf = {
        "spark.hadoop.fs.viewfs.mounttable.c.link./d": store.as_uri(),
        "spark.sql.files.openCostInBytes": "2m",  # wikivec's own default is 1m
        "spark.local.dir": home / "local",
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.driver.extraJavaOptions": QUICK_JVM,
        "spark.executor.extraJavaOptions": QUICK_JVM,
        "spark.eventLog.enabled": "true",
        "spark.eventLog.dir": (home / "events").as_uri(),
        "spark.eventLog.compress": "false",
        "spark.eventLog.rolling.enabled": "false",
    }
    with ExitStack() as stack:
        pack = [sys.executable, CHECKOUT / "deploy/pack", archive]
        packing = stack.enter_context(running(pack, home / "pack.log", os.environ))
        url, workers = stack.enter_context(standalone(home))
        assert packing.wait() == 0, (home / "pack.log").read_text()
        command = [CHECKOUT / "deploy/submit", archive, "--master", url]
        command += [part for key, value in conf.items() for part in ("--conf", f"{key}={value}")]
        command += [CHECKOUT / "jobs/run.py", "viewfs://c/d/dump.xml", "--out", "viewfs://c/d/run"]
        driver = stack.enter_context(running([*command, "--master", "local[1]"], log, environment))

        python = wait_for(lambda: python_worker(workers[0]), driver, log)
        probe = [python.cmdline()[0], "-c", PROBE]
        imports = json.loads(subprocess.check_output(probe, cwd=python.cwd(), env=python.environ()))
        executor_log = next(home.glob("one/app-*/*/stderr"))
        wait_for(lambda: "Finished task" in executor_log.read_text(), driver, log)
        for process in (python, *python.children()):  # so that its next task cannot finish
            process.suspend()
        wait_for(lambda: is_stuck(executor_log), driver, log)
        end(workers[0])
        assert driver.wait(1800) == 0, log.read_text()[-8000:]

    events = [json.loads(line) for line in next((home / "events").glob("app-*")).read_text().splitlines()]
    yield SimpleNamespace(home=home, run=store / "run", url=url, imports=imports, events=events)
    archive.unlink()
    for folder in (home / "local", *home.glob("*/app-*/*/environment")):
        shutil.rmtree(folder, ignore_errors=True)


def is_stuck(executor_log):
    before = executor_log.read_text()
    time.sleep(2)
    return before == executor_log.read_text() and before.count("Running task") > before.count("Finished task")


def of_kind(events, kind):
    return [event for event in events if event["Event"] == f"SparkListener{kind}"]


def test_executors_import_from_the_packed_environment_alone(submitted):
    imports = submitted.imports
    for name in ("wikivec", "numpy", "rjieba"):
        assert Path(imports[name]).is_relative_to(submitted.home)
    assert imports["pytest"] is None and imports["torch"] is None
    paths = [Path(path) for path in imports["path"] if not Path(path).is_relative_to(SPARK_HOME)]
    assert CHECKOUT / "lib" not in paths and SPARK_HOME.parent not in paths


def test_the_master_and_settings_given_to_spark_submit_win(submitted):
    applied = of_kind(submitted.events, "EnvironmentUpdate")[0]["Spark Properties"]
    assert applied["spark.master"] == submitted.url
    assert applied["spark.sql.files.openCostInBytes"] == "2m"
    assert applied["spark.sql.files.maxPartitionBytes"] == "32m"  # a default of ours that was left alone


def test_both_workers_ran_tasks_and_one_was_killed_during_a_task(submitted):
    tasks = of_kind(submitted.events, "TaskEnd")
    outcomes = [(task["Task End Reason"]["Reason"], task["Task Info"]["Executor ID"]) for task in tasks]
    assert len({executor for reason, executor in outcomes if reason == "Success"}) == 2
    assert "ExecutorLostFailure" in dict(outcomes)


def test_the_tables_equal_those_of_local_mode(submitted, demo_run):
    ours, local = (
        json.loads((run / "manifest.json").read_text())["stages"] for run in (submitted.run, demo_run)
    )
    assert list(ours) == list(local)
    for stage, record in local.items():
        assert [ours[stage][key] for key in ("rows", "counts", "dropped")] == [
            record[key] for key in ("rows", "counts", "dropped")
        ]
        for table in record["rows"]:
            assert_same(*(pq.read_table(run / table) for run in (submitted.run, demo_run)))


def assert_same(left, right):
    order = [(field.name, "ascending") for field in left.schema if not pa.types.is_nested(field.type)]
    left, right = left.sort_by(order), right.sort_by(order)
    assert left.schema.names == right.schema.names
    for field, ours, theirs in zip(left.schema, left.columns, right.columns, strict=True):
        if pa.types.is_list(field.type) and pa.types.is_floating(field.type.value_type):
            assert ours.is_null() == theirs.is_null()
            values = (column.combine_chunks().flatten().to_numpy() for column in (ours, theirs))
            np.testing.assert_allclose(*values, atol=1e-4, err_msg=field.name)
        else:
            assert ours.to_pylist() == theirs.to_pylist(), field.name
