"""The JVM of a local Spark. Most of its work is to load classes and to compile code that hardly runs."""

import os
import re
import shutil
import subprocess
import time
import zlib
from contextlib import suppress
from pathlib import Path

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


def java_options(banner: str, input_bytes: int | None) -> str:
    """For a run on so much input, or with None for any other use of Spark."""
    is_small = input_bytes is not None and input_bytes < SMALL_INPUT
    options = f"{_NO_VERIFYING} {_NEVER_OPTIMISE if is_small else _OPTIMISE_LATE}"
    if "sharing" in banner:  # a JVM that has no archive of its own classes cannot add Spark's
        with suppress(OSError, RuntimeError):  # the user has no cache folder
            options += _class_archive(banner, may_write=input_bytes is not None)
    return options


def _class_archive(banner: str, may_write: bool) -> str:
    """The first run leaves its classes in a file, as its JVM ends. Mapping that halves each later start."""
    spark = Path(os.environ.get("SPARK_HOME") or pyspark.__path__[0], "jars")
    key = zlib.crc32(f"{banner} {spark} {spark.stat().st_mtime}".encode())
    archive = Path(
        os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "wikivec", f"spark-{key:x}.jsa"
    )
    if archive.exists():
        with archive.open("rb") as stream:
            if any(stream.read(4)):  # the header is written last
                return f' "-XX:SharedArchiveFile={archive}"'
        may_write &= time.time() - archive.stat().st_mtime > _RETRY_SECONDS
    if not may_write:
        return ""
    archive.parent.mkdir(parents=True, exist_ok=True)
    archive.touch()
    return f' "-XX:ArchiveClassesAtExit={archive}"'
