"""manifest.json: which stages are finished, what they were made from, and the files that they wrote."""

import hashlib
import json
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any, Self

from pydantic import BaseModel, ValidationError, model_validator

from wikivec.credentials import without_credentials
from wikivec.errors import InputError
from wikivec.store import format_1
from wikivec.store.files import Files

FORMAT = 3  # of the whole run folder
MANIFEST = "manifest.json"
FORMAT_FILE = "format.json"  # in each folder of model/, which can be read without the manifest
# A stage that writes one of these holds trained vectors, which no command discards unasked.
VECTOR_FOLDERS = frozenset(
    f"model/{name}" for name in ("words", "document_words", "title_vectors", "partitions", "documents")
)
# These tables have a row for each article, with or without a vector.
VECTOR_COUNTS = {"title_vectors": "titles with a vector", "document_vectors": "documents with a vector"}


class FileRecord(BaseModel):
    size: int
    modified: float
    sha256: str


class StageRecord(BaseModel):
    """A finished stage."""

    fingerprint: str
    revision: int = 1
    rules: dict[str, str] = {}  # the version of each rule file and converter
    settings: dict[str, Any]  # those that it read
    run_settings: dict[str, Any] = {}  # all of the run's at the time, by dotted key
    inputs: list[str]
    sources: list[tuple[str, str]]  # name and SHA-256 of each file from outside the run
    previous: dict[str, str | None] = {}  # the checksum of each model folder of the `previous` run
    rows: dict[str, int]
    counts: dict[str, int]
    dropped: dict[str, int]  # by reason
    details: dict[str, Any]
    seconds: float
    finished: str
    versions: dict[str, str]
    outputs: dict[str, dict[str, FileRecord]]
    # Of each output's content. Spark names and orders a table's files anew each time, so it sums over rows.
    checksums: dict[str, str] = {}

    @model_validator(mode="after")
    def _fill_checksums(self) -> Self:
        for output, files in self.outputs.items():
            self.checksums.setdefault(output, folder_checksum({n: file.sha256 for n, file in files.items()}))
        return self

    def vectors(self, table: str) -> int:
        """The rows of a table, less any that lack their vector."""
        return self.counts.get(VECTOR_COUNTS.get(table, ""), self.rows[table])

    @property
    def holds_vectors(self) -> bool:
        return not VECTOR_FOLDERS.isdisjoint(self.outputs)


class Manifest(BaseModel):
    wikivec_format: int = FORMAT
    settings: dict[str, Any] = {}  # by dotted key: what the next call starts from
    named: list[str] = []  # the keys that a user has set; the rest were defaults at the time
    stages: dict[str, StageRecord] = {}
    # Outputs on their way in or out, with their files: ours to remove, and nobody's to read.
    pending: dict[str, list[str]] = {}

    def producer(self, output: str) -> StageRecord | None:
        """The finished stage that wrote a table or a model folder."""
        return next((record for record in self.stages.values() if output in record.outputs), None)

    def checksum(self, output: str) -> str | None:
        record = self.producer(output)
        return record.checksums[output] if record else None

    def displaced_by(self, outputs: Iterable[str]) -> list[str]:
        """The stages that wrote any of `outputs`, and all that were built on those stages."""
        wanted = set(outputs)
        writers = [name for name, record in self.stages.items() if wanted.intersection(record.outputs)]
        return [*writers, *self.built_on(out for name in writers for out in self.stages[name].outputs)]

    def withdrawn_by(self, name: str, record: StageRecord) -> list[str]:
        """The other stages that go when `record` comes in. An output that is the same keeps its readers."""
        old = self.stages[name].checksums if name in self.stages else {}
        changed = (output for output, checksum in old.items() if record.checksums.get(output) != checksum)
        names = {*self.built_on(changed), *self.displaced_by(record.outputs.keys() - old.keys())}
        return [other for other in self.stages if other in names and other != name]

    def holding_vectors(self, names: Collection[str]) -> list[str]:
        return [name for name, record in self.stages.items() if name in names and record.holds_vectors]

    def built_on(self, outputs: Iterable[str]) -> list[str]:
        """The stages that read any of `outputs`, or anything made from them."""
        stale, names = set(outputs), []
        while more := [
            name
            for name, record in self.stages.items()
            if name not in names and stale.intersection(record.inputs)
        ]:
            names += more
            stale.update(output for name in more for output in self.stages[name].outputs)
        return [name for name in self.stages if name in names]


def fingerprint(value: object) -> str:
    return hashlib.sha256(without_credentials(json.dumps(value, sort_keys=True)).encode()).hexdigest()[:32]


def folder_checksum(hashes: Mapping[str, str]) -> str:
    """From the SHA-256 of each file, but for the one that describes the rest."""
    return fingerprint({name: sha256 for name, sha256 in hashes.items() if name != FORMAT_FILE})


def read_manifest(files: Files, folder: str) -> Manifest:
    """The manifest of a run folder; an empty one if nothing has been published there."""
    path = f"{folder}/{MANIFEST}"
    if not files.exists(path):
        return Manifest()
    with files.open(path) as stream:
        content = stream.read()
    with suppress(UnicodeDecodeError):  # formats 1 and 2 kept passwords
        content = without_credentials(content.decode()).encode()
    version = read_format(path, content)
    try:
        manifest = Manifest.model_validate_json(content)
        if version == 1:
            return Manifest.model_validate(format_1.upgrade(json.loads(content)))
    except ValidationError as error:
        raise InputError(path, f"is damaged: {error.errors()[0]['msg']}") from error
    return manifest


def write_manifest(files: Files, folder: str, manifest: Manifest) -> None:
    manifest.wikivec_format = FORMAT
    files.write(f"{folder}/{MANIFEST}", without_credentials(manifest.model_dump_json(indent=1)).encode())


def read_format(path: str, content: bytes) -> int:
    """The format version in a manifest or a format.json, which must be one that this release reads."""
    try:
        version = int(json.loads(content)["wikivec_format"])
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(path, "is damaged, or was not written by wikivec") from error
    if version > FORMAT:
        raise InputError(
            path, f"has format version {version}, and this release reads up to {FORMAT}: upgrade wikivec"
        )
    return version
