"""Time a command, and watch the memory of all its processes."""

import os
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

WIKIVEC = [sys.executable, "-m", "wikivec"]
DATA = Path("../shared/data")
INTERVAL = 2.0  # seconds between two looks at memory


@dataclass(frozen=True)
class Measure:
    seconds: float
    peak_mb: int


def tree_memory(process):
    """Bytes that a process and its descendants hold in memory, counting a shared page once (PSS)."""
    total = 0
    with suppress(psutil.Error):
        for member in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                memory = member.memory_full_info()
                total += getattr(memory, "pss", memory.rss)
    return total


def measure(command, log, look=lambda memory: None):
    """Run a command to its end, with its output in `log`. `look` is called with each reading of memory."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS_")}
    peak, started = 0, time.perf_counter()
    with log.open("wb") as stream:
        process = psutil.Popen(list(map(str, command)), stdout=stream, stderr=stream, env=environment)
        while process.poll() is None:
            memory = tree_memory(process)
            peak = max(peak, memory)
            look(memory)
            with suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
                process.wait(INTERVAL)
    if process.returncode:
        sys.exit(f"{command} failed:\n{log.read_text(errors='replace')[-3000:]}")
    return Measure(time.perf_counter() - started, round(peak / 1e6))


def comparison(work, peer, ours, theirs, note):
    """A row of the table that speed.py prints."""
    return {
        "work": work,
        "peer": peer,
        "ours_seconds": round(ours.seconds, 2),
        "peer_seconds": round(theirs.seconds, 2),
        "ours_peak_mb": ours.peak_mb,
        "peer_peak_mb": theirs.peak_mb,
        "note": note,
    }
