"""Copy a finished run from any file system to the local disk."""

import shutil
from pathlib import Path

from wikivec.errors import InputError
from wikivec.progress import progress
from wikivec.store.changes import CHANGES
from wikivec.store.files import Files, LocalFiles
from wikivec.store.manifest import MANIFEST, read_manifest
from wikivec.store.pointer import resolve
from wikivec.store.staging import contents, staged_folder


def fetch_run(files: Files, folder: str, out: Path, tables: bool) -> int:
    """Copy the model, or with `tables` the whole run, and count its bytes. `out` appears once it is whole."""
    run = resolve(files, folder.rstrip("/"))
    wanted = {
        f"{output}/{name}": file
        for record in read_manifest(files, run).stages.values()
        for output, recorded in record.outputs.items()
        for name, file in recorded.items()
        if tables or output.startswith("model/")
    }
    if not wanted:
        raise InputError(run, "holds no finished stage" if files.exists(run) else "no such folder")
    if strays := [name for name in wanted if name.startswith("/") or ".." in name.split("/")]:
        raise InputError(f"{run}/{MANIFEST}", f"is damaged: it lists {strays[0]}, which is outside the run")

    size = sum(file.size for file in wanted.values())
    with staged_folder(out, lambda: check_free(out)) as staging:
        with progress("fetch", size, "B") as bar:
            for name, file in wanted.items():
                _copy(files, f"{run}/{name}", staging / name)
                if LocalFiles().digest(str(staging / name)) != file.sha256:
                    raise InputError(f"{run}/{name}", "is damaged, or was replaced while it was being copied")
                bar.update(file.size)
        for name in (MANIFEST, CHANGES) if tables else ():
            if files.exists(f"{run}/{name}"):
                _copy(files, f"{run}/{name}", staging / name)
    return size


def check_free(out: Path) -> None:
    if out.exists() and (out.is_file() or contents(out)):
        raise InputError(out, "is in the way: choose a new or empty folder as --out")


def _copy(files: Files, source: str, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if (local := files.download(source, target)) != target:  # it is on this machine's disk already
        shutil.copyfile(local, target)
