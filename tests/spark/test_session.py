import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from wikivec.errors import WikivecError
from wikivec.spark.java import SMALL_INPUT, check_java, java_options


@pytest.mark.parametrize(
    ("banner", "cause"),
    [
        (None, "no Java on PATH"),
        ('java version "1.8.0_392"', "is Java 8"),
        ('openjdk version "11.0.2" 2019-01-15', "is Java 11"),
        ("Unable to locate a Java Runtime.", "does not run"),
    ],
)
def test_a_missing_or_old_java_gets_advice(tmp_path, monkeypatch, banner, cause):
    if banner:
        (tmp_path / "java").write_text(f"#!/bin/sh\necho '{banner}' >&2\n")
        (tmp_path / "java").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    with pytest.raises(WikivecError, match=f"{cause}.*apt install"):
        check_java()


def test_only_a_small_run_does_without_the_optimising_compiler():
    chosen = ["TieredStopAtLevel" in java_options(size) for size in (1000, SMALL_INPUT, None)]
    assert chosen == [True, False, False]


def test_ctrl_c_while_java_starts_leaves_no_process(tmp_path):
    script = (
        "import signal, sys, pathlib; from wikivec.spark.session import Cluster\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "Cluster('local[1]', pathlib.Path(sys.argv[1])).spark"
    )
    driver = psutil.Popen([sys.executable, "-c", script, tmp_path / "log"], stderr=subprocess.DEVNULL)
    started = []
    while not started:
        assert driver.poll() is None
        time.sleep(0.05)
        with suppress(psutil.Error):
            started = [child for child in driver.children() if "pyspark-shell" in child.cmdline()]
    driver.send_signal(signal.SIGINT)
    assert driver.wait() != 0
    try:
        assert all(map(has_ended, started))
    finally:
        for child in filter(psutil.Process.is_running, started):
            child.kill()


def has_ended(process):
    with suppress(psutil.TimeoutExpired):
        process.wait(2)
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
