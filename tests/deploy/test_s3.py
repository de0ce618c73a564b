"""Two months of `refresh` onto S3, on Spark 3.5. The first month's run is killed, and resumed."""

import bz2
import json
import os
import sys
import time
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from cluster_runs import assert_same_tables, output_files, stages
from dumps import page
from mirror import serving
from processes import freeze, running, wait_for
from pyarrow.fs import FileSelector, copy_files
from servers import CHECKOUT, JAVA_8, LOOPBACK, QUICK_JVM, SPARK_35, logged, needs_servers, s3

import wikivec
from wikivec.cli.run import SAMPLE

pytestmark = [pytest.mark.cluster, needs_servers]

JAN, FEB = "2026-01-01", "2026-02-01"
ROOT = "s3a://bucket/wikivec"
WIKI = "wikivec/samplewiki"  # in the bucket
TEXTS = ["数学研究数量和结构", "一种很甜的水果"]
# In a user's own session: the command that it is given, and then vectors as a column.
USER_JOB = f"""
import json, sys
from pathlib import Path
from pyspark.sql import SparkSession
import wikivec
from wikivec.cli import commands

spark = SparkSession.builder.getOrCreate()
commands.main(sys.argv[1:], standalone_mode=False)
frame = wikivec.with_vectors(spark.createDataFrame(zip({TEXTS}), "text string"), "fetched")
Path("column.json").write_text(json.dumps([row.vector for row in frame.collect()]))
"""


class Site:
    """A machine with Spark 3.5, whose spark-defaults.conf says where S3 is."""

    def __init__(self, home, store):
        defaults = store.spark_conf | {
            "spark.master": "local[2]",
            "spark.local.dir": home / "local",
            "spark.driver.host": LOOPBACK,
            "spark.ui.enabled": "false",
        }
        (home / "spark-defaults.conf").write_text("".join(f"{k} {v}\n" for k, v in defaults.items()))
        self.home = home
        self.environment = os.environ | {
            "SPARK_HOME": str(SPARK_35 / "pyspark"),
            "SPARK_CONF_DIR": str(home),
            "SPARK_LOCAL_IP": LOOPBACK,
            "SPARK_SUBMIT_OPTS": QUICK_JVM,
            "PYSPARK_PYTHON": sys.executable,
            "PYSPARK_DRIVER_PYTHON": sys.executable,
            "TMPDIR": str(home),
        }

    def start(self, name, *arguments):
        """spark-submit under Java 8, the oldest that Spark 3.5 takes."""
        command = [SPARK_35 / "pyspark/bin/spark-submit", *arguments]
        return running(command, self.home / f"{name}.log", self.environment | {"JAVA_HOME": str(JAVA_8)})

    def submit(self, name, *arguments, code=0):
        return self._finish(name, self.start(name, *arguments), code)

    def wikivec(self, name, *arguments):
        """The plain command, which starts a Spark of its own."""
        paths = os.pathsep.join([str(SPARK_35), str(Path(wikivec.__file__).parents[1])])
        command, log = [sys.executable, "-m", "wikivec", name, *arguments], self.home / f"{name}.log"
        return self._finish(name, running(command, log, self.environment | {"PYTHONPATH": paths}), 0)

    def _finish(self, name, started, code):
        with started as process:
            ended, said = process.wait(900), (self.home / f"{name}.log").read_text()
        assert ended == code, said[-8000:]
        return said


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    home, seen = tmp_path_factory.mktemp("s3"), SimpleNamespace()
    with s3(home) as store, serving() as mirror:
        site, sample = Site(home, store), Path(SAMPLE).read_text()
        refresh = (CHECKOUT / "jobs/refresh.py", "samplewiki", "--root", ROOT, "--mirror", mirror.url)
        refresh += ("--set", "refresh.max_age=36500")

        def staged():
            folder = FileSelector(f"bucket/{WIKI}/{JAN}/.wikivec/staging", True, recursive=True)
            return [entry.path for entry in store.client.get_file_info(folder) if entry.is_file]

        mirror.export("samplewiki", JAN, bz2.compress(sample.encode()))
        with site.start("killed", *refresh) as driver:
            logged("train: started", driver, home / "killed.log")
            wait_for(staged, driver, home / "killed.log")
            freeze(driver)
            seen.second_writer = site.submit("second", *refresh, code=1)
        seen.resumed, seen.staging = site.submit("resumed", *refresh), staged()

        added = page(9001, "拓扑空间", "拓扑空间是[[数学]]研究的结构。[[Category:数学]]")
        sample = sample.replace("</mediawiki>", f"{added}</mediawiki>")
        mirror.export("samplewiki", FEB, bz2.compress(sample.encode()))
        started = time.time()
        seen.next_month = site.submit("next", *refresh)
        seen.next_requests = store.requests(started)

        site.wikivec("fetch", f"{ROOT}/samplewiki", "--out", home / "fetched")
        (home / "user.py").write_text(USER_JOB)
        started = time.time()
        seen.again = site.submit("again", home / "user.py", "refresh", *refresh[1:])
        seen.read_again = {key for operation, key in store.requests(started) if operation == "GetObject"}

        (home / "copy").mkdir()
        copy_files(f"bucket/{WIKI}", str(home / "copy"), source_filesystem=store.client)
    seen.home, seen.copy = home, home / "copy"
    return seen


def test_the_tables_equal_those_of_local_mode(seen, demo_run):
    assert_same_tables(seen.copy / JAN, demo_run)


def test_the_manifest_records_the_spark_that_ran(seen):
    assert {stage["versions"]["pyspark"] for stage in stages(seen.copy / FEB).values()} == {"3.5.10"}


def test_a_killed_run_resumes(seen):
    assert "segment: up to date" in seen.resumed and f"{JAN} is now current" in seen.resumed
    assert "download:" not in seen.resumed and seen.staging == []


def test_a_second_writer_is_refused(seen):
    assert "is busy: process" in seen.second_writer


def test_the_next_month_becomes_current_in_the_same_vector_space(seen):
    assert (seen.copy / "current").read_text().strip() == FEB and "1 titles added" in seen.next_month
    old, new = (wikivec.load(run).title("数学") for run in (seen.copy / JAN, seen.home / "fetched"))
    assert old @ new / np.linalg.norm(old) / np.linalg.norm(new) > 0.8
    assert wikivec.load(seen.home / "fetched").title("拓扑空间").any()


def test_a_table_is_copied_twice_at_most(seen):
    copies = Counter(
        key.rpartition("/")[2] for operation, key in seen.next_requests if operation == "CopyObject"
    )
    parts = [name for name in output_files(seen.copy / FEB) if name.startswith(("articles/", "tokens/"))]
    assert {copies[name.rpartition("/")[2]] for name in parts} == {2}


def test_a_second_call_reads_no_output_to_hash_it(seen):
    assert "Nothing new" in seen.again
    assert f"{WIKI}/{FEB}/manifest.json" in seen.read_again
    assert not seen.read_again & {f"{WIKI}/{FEB}/{name}" for name in output_files(seen.copy / FEB)}


def test_vectors_come_as_a_column(seen):
    column = json.loads((seen.home / "column.json").read_text())
    np.testing.assert_allclose(column, wikivec.load(seen.home / "fetched").encode(TEXTS), atol=1e-5)
