"""The place on the driver's disk for a run's log and working files."""

import hashlib
import os
import tempfile
from pathlib import Path

from wikivec.errors import InputError
from wikivec.store.files import PRIVATE, is_uri


def workspace(out: str) -> Path:
    if not is_uri(out):
        return Path(out, PRIVATE).absolute()
    home = Path(tempfile.gettempdir(), f"wikivec-{os.getuid()}")
    home.mkdir(mode=0o700, exist_ok=True)
    if home.lstat().st_uid != os.getuid():
        raise InputError(home, "belongs to another user: set TMPDIR to a folder of your own")
    return home / hashlib.sha256(out.encode()).hexdigest()[:16]


def stage_workspace(out: str, stage: str) -> Path:
    return workspace(out) / "stages" / stage


def spark_log(out: str) -> Path:
    return workspace(out) / "spark.log"
