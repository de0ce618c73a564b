"""manifest.json: which stages are finished, what they were made from, and the files that they wrote."""

import hashlib
import json
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from wikivec.errors import InputError
from wikivec.store.files import Files

FORMAT = 1  # of the whole run folder
MANIFEST = "manifest.json"
FORMAT_FILE = "format.json"  # in each folder of model/, which can be read without the manifest


class FileRecord(BaseModel):
    size: int
    modified: float
    sha256: str


class StageRecord(BaseModel):
    """A finished stage."""

    fingerprint: str
    settings: dict[str, Any]
    inputs: list[str]
    sources: list[tuple[str, str]]  # name and SHA-256 of each file from outside the run
    rows: dict[str, int]
    counts: dict[str, int]
    dropped: dict[str, int]  # by reason
    details: dict[str, Any]
    seconds: float
    finished: str
    versions: dict[str, str]
    outputs: dict[str, dict[str, FileRecord]]


class Manifest(BaseModel):
    wikivec_format: int
    stages: dict[str, StageRecord] = {}
    # Outputs on their way in or out, with their files: ours to remove, and nobody's to read.
    unsettled: dict[str, list[str]] = {}

    def producer(self, output: str) -> StageRecord | None:
        """The finished stage that wrote a table or a model folder."""
        return next((record for record in self.stages.values() if output in record.outputs), None)

    def digest(self, output: str) -> str | None:
        """A digest of an output's content."""
        record = self.producer(output)
        if record is None:
            return None
        return fingerprint({name: file.sha256 for name, file in record.outputs[output].items()})

    def built_on(self, outputs: set[str]) -> list[str]:
        """The stages that wrote any of `outputs` or descend from one that did, upstream first."""
        stale, names = set(outputs), []
        for name, record in self.stages.items():  # a stage is always recorded after those that it reads
            if stale.intersection([*record.inputs, *record.outputs]):
                stale.update(record.outputs)
                names.append(name)
        return names


def fingerprint(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:32]


def read_manifest(files: Files, folder: str) -> Manifest:
    """The manifest of a run folder; an empty one if nothing has been published there."""
    path = f"{folder}/{MANIFEST}"
    if not files.exists(path):
        return Manifest(wikivec_format=FORMAT)
    with files.open(path) as stream:
        content = stream.read()
    _check_format(path, content)
    try:
        return Manifest.model_validate_json(content)
    except ValidationError as error:
        raise InputError(path, f"is damaged: {error.errors()[0]['msg']}") from error


def write_manifest(files: Files, folder: str, manifest: Manifest) -> None:
    files.write(f"{folder}/{MANIFEST}", manifest.model_dump_json(indent=1).encode())


def mark_model_folder(folder: Path) -> None:
    (folder / FORMAT_FILE).write_text(json.dumps({"wikivec_format": FORMAT}))


def check_model_folder(folder: Path) -> None:
    """Refuse a folder of model/ that a newer release wrote."""
    _check_format(str(folder / FORMAT_FILE), (folder / FORMAT_FILE).read_bytes())


def _check_format(path: str, content: bytes) -> None:
    try:
        version = int(json.loads(content)["wikivec_format"])
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(path, "is damaged, or was not written by wikivec") from error
    if version > FORMAT:
        raise InputError(
            path, f"has format version {version}, and this release reads up to {FORMAT}: upgrade wikivec"
        )
