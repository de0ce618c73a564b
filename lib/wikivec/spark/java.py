"""The JVM of a local Spark. Most of its work is to load classes and to compile code that hardly runs."""

import os
import re
import shutil
import subprocess
from pathlib import Path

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


def java_options(input_bytes: int | None) -> str:
    """For a run on so much input, or with None for any other use of Spark."""
    is_small = input_bytes is not None and input_bytes < SMALL_INPUT
    return f"{_NO_VERIFYING} {_NEVER_OPTIMISE if is_small else _OPTIMISE_LATE}"
