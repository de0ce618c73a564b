"""The JVM of a local Spark. Most of its work is to load classes and to compile code that hardly runs."""

import os
import re
import shutil
import subprocess
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import pyspark

from wikivec.errors import WikivecError

JAVA_VERSION = 17
JAVA_ADVICE = (
    f"Spark needs Java {JAVA_VERSION} or later. Install it with `apt install default-jre-headless`, "
    "`brew install openjdk@17` or `conda install -c conda-forge openjdk=17`, "
    "and put it on PATH or set JAVA_HOME."
)
SMALL_INPUT = 2 << 20  # bytes of files, below which starting takes Spark longer than all its work

_NO_VERIFYING = (
    "-XX:+IgnoreUnrecognizedVMOptions -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"
)
# A hundred times the usual thresholds, which only the loops over rows and vectors reach.
_OPTIMISE_LATE = (
    "-XX:Tier4InvocationThreshold=500000 -XX:Tier4MinInvocationThreshold=60000 "
    "-XX:Tier4CompileThreshold=1500000 -XX:Tier4BackEdgeThreshold=2000000"
)
# This starts sooner still, and writes vectors half as fast. The last flag chooses the serial collector.
_NEVER_OPTIMISE = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m -XX:+NeverActAsServerClassMachine"
_RETRY_SECONDS = 24 * 3600  # after which an archive that was never finished is begun again


def check_java() -> str:
    """Gives what `java -version` prints."""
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
    return banner


def java_options(input_bytes: int | None) -> str:
    """For a run on so much input, or with None for any other use of Spark."""
    is_small = input_bytes is not None and input_bytes < SMALL_INPUT
    return f"{_NO_VERIFYING} {_NEVER_OPTIMISE if is_small else _OPTIMISE_LATE}"


@dataclass(frozen=True)
class ClassArchive:
    """The classes that a run loads, in a file of the user's cache. Mapping it halves Spark's start."""

    path: Path

    @classmethod
    def of(cls, banner: str) -> Self:
        jars = Path(os.environ.get("SPARK_HOME") or pyspark.__path__[0], "jars")
        key = zlib.crc32(
            f"{banner} {jars} {pyspark.__version__} {jars.exists() and jars.stat().st_mtime}".encode()
        )
        cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")  # noqa: PTH111 (it never fails)
        return cls(Path(cache, "wikivec", f"classes-{key:x}.jsa"))

    @property
    def listing(self) -> Path:
        return self.path.with_suffix(".txt")

    @property
    def is_whole(self) -> bool:
        with suppress(OSError), self.path.open("rb") as stream:
            return any(stream.read(4))  # the header is written last
        return False

    def claim(self) -> bool:
        """Whether this process is the one to list the classes. A failed try is repeated a day later."""
        if not self.path.is_absolute():  # the user has no home
            return False
        with suppress(OSError):
            if self.listing.exists() and time.time() - self.listing.stat().st_mtime > _RETRY_SECONDS:
                self.listing.unlink()
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.listing.touch(exist_ok=False)
            return True
        return False

    def write_later(self, java_home: str, class_path: str) -> None:
        """In a process of its own, which takes about a minute of idle time and which nothing waits for."""
        command = [f"{java_home}/bin/java", "-Xshare:dump", "-cp", class_path]
        command += [f"-XX:SharedClassListFile={self.listing}", f"-XX:SharedArchiveFile={self.path}"]
        nothing = subprocess.DEVNULL
        writer = subprocess.Popen(command, stdin=nothing, stdout=nothing, stderr=nothing, process_group=0)
        os.setpriority(os.PRIO_PROCESS, writer.pid, 19)
