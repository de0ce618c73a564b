"""Where an export may go."""

import os
from pathlib import Path

from wikivec.errors import InputError
from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.model.loading.run_files import manifest_beside
from wikivec.store.files import is_uri
from wikivec.store.manifest import MANIFEST


def output_path(path: str | os.PathLike[str], artifacts: RunArtifacts) -> Path:
    """Where to write, which is never among the run's own files."""
    if is_uri(os.fspath(path)):
        raise InputError(path, "is not on this machine: write to a local path, then copy it")
    target, run = Path(path).expanduser().resolve(), artifacts.snapshot.root
    owned = [artifacts.model]
    if stages := manifest_beside(artifacts.folder).stages.values():
        owned += [MANIFEST, *(output for stage in stages for output in stage.outputs)]
    if any(target.is_relative_to(run / name) for name in owned):
        raise InputError(path, "is among the run's own files: choose another place")
    return target
