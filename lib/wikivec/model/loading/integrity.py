"""Whether a run's files are sound and of one training, by what the run recorded of them.

Arrow and the compiled kernels trust offsets and row numbers, so every file is hashed before it is opened.
Only the numbers in a large matrix are taken on trust: damage there spoils one vector, and is never an index.
"""

import hashlib
from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Self

import pyarrow as pa

from wikivec.errors import InputError
from wikivec.model.loading import unhashed
from wikivec.model.loading.snapshot import Snapshot
from wikivec.store.files import LocalFiles
from wikivec.store.manifest import FORMAT_FILE, FileRecord, Manifest, fingerprint, read_manifest
from wikivec.store.model_format import (
    MEND,
    FileHashes,
    ModelFormat,
    check_files,
    check_one_training,
    read_model_format,
    sample_hash,
)

LARGE_BYTES = 16 << 20
_MATRIX_TYPES = ("<f4", "<f2", "|i1", "|u1", "<u8")
_FOREIGN = f"is damaged, or is from another run: {MEND}"


@dataclass(frozen=True)
class Integrity:
    snapshot: Snapshot
    model: str  # the name of the model folder in the snapshot
    formats: dict[str, ModelFormat]  # of each folder of the model
    manifest: Manifest  # empty for a model that was copied alone
    _hashed: set[str] = field(default_factory=set)

    @classmethod
    def check(cls, snapshot: Snapshot, model: str) -> Self:
        """What can be told at once: each file's size and sample, and what each folder was built on."""
        folder = snapshot.root / model
        manifest = read_manifest(LocalFiles(), str(snapshot.root)) if model == "model" else Manifest()
        formats = {}
        for name in dict.fromkeys(file.partition("/")[0] for file in snapshot.files(model) if "/" in file):
            files = snapshot.files(f"{model}/{name}")
            if FORMAT_FILE in files:
                formats[name] = read_model_format(folder / name / FORMAT_FILE, files[FORMAT_FILE])
                check_files(folder / name, formats[name], files)
        check_one_training(folder, formats, manifest)
        integrity = cls(snapshot, model, formats, manifest)
        unhashed.check_one_training(
            snapshot, model, [name for name in formats if not integrity._records(name)]
        )
        return integrity

    def checksum(self, name: str) -> str:
        """Equal for two copies of a folder of the model, and for no two trainings."""
        if self.formats[name].files:
            return self.formats[name].checksum
        files = self.snapshot.files(f"{self.model}/{name}")
        return fingerprint({file: sample_hash(memoryview(data)) for file, data in files.items()})

    def check_folder(self, name: str, whole: bool = False) -> None:
        """Call this before opening a folder of the model."""
        if name in self._hashed and not whole:
            return
        folder, records = f"{self.model}/{name}", self._records(name)
        if name not in self.formats:
            raise InputError(self.snapshot.root / folder / FORMAT_FILE, f"is missing: {MEND}")
        self._check_sizes(folder, records)
        files = self.snapshot.files(folder)
        self._hash(
            (f"{folder}/{file}", record)
            for file, record in records.items()
            if whole or not _is_large_matrix(files[file]) or self._may_be_replaced(f"{folder}/{file}", record)
        )
        if not records:
            unhashed.check_structure(self.snapshot, self.model, name)
        self._hashed.add(name)

    def check_table(self, name: str) -> bool:
        """Whether the manifest vouches for a table. Parquet has checksums of its own against damage."""
        if (producer := self.manifest.producer(name)) is None:
            return False
        records = producer.outputs[name]
        self._check_sizes(name, records)
        for file in self.snapshot.files(name):
            if file.endswith(".parquet") and file not in records:
                raise InputError(self.snapshot.root / name / file, "is not of this run: move it away")
        largest = max(records, key=lambda file: records[file].size)
        # Spark's names for the parts are unique, but those of format 1 were the same in every run.
        if largest.count("-") == 1 and self._may_be_replaced(f"{name}/{largest}", records[largest]):
            self._hash([(f"{name}/{largest}", records[largest])])
        return True

    def verify(self) -> int:
        """Hash every file of the run as it is now, whole, and say how many there are."""
        folders: dict[str, Mapping[str, FileHashes | FileRecord]] = {
            f"{self.model}/{name}": self._records(name) for name in self.formats
        }
        if not all(folders.values()):
            cause = "is of format 1, whose hashes are in the run's manifest.json: give the whole run folder"
            raise InputError(self.snapshot.root / self.model, cause)
        for stage in self.manifest.stages.values():
            folders |= stage.outputs
        now = replace(self, snapshot=Snapshot.take(self.snapshot.root, list(folders)))
        for folder, records in folders.items():
            now._check_sizes(folder, records)
        now._hash((f"{folder}/{file}", each[file]) for folder, each in folders.items() for file in each)
        return sum(map(len, folders.values()))

    def _records(self, name: str) -> dict[str, FileHashes | FileRecord]:
        """A folder of format 1 has them only in the manifest."""
        if name in self.formats and self.formats[name].files:
            return dict(self.formats[name].files)
        producer = self.manifest.producer(f"model/{name}")
        return dict(producer.outputs[f"model/{name}"]) if producer else {}

    def _may_be_replaced(self, file: str, record: FileHashes | FileRecord) -> bool:
        """The manifest holds no sample that would tell, but it has the time at which the file was written."""
        return isinstance(record, FileRecord) and self.snapshot.stamps[file].modified != record.modified

    def _check_sizes(self, folder: str, records: Mapping[str, FileHashes | FileRecord]) -> None:
        files = self.snapshot.files(folder)
        for file, record in records.items():
            if file not in files or len(files[file]) != record.size:
                cause = _FOREIGN if file in files else f"is missing: {MEND}"
                raise InputError(self.snapshot.root / folder / file, cause)

    def _hash(self, records: Iterable[tuple[str, FileHashes | FileRecord]]) -> None:
        def check(file: str, record: FileHashes | FileRecord) -> None:
            if hashlib.sha256(self.snapshot.contents[file]).hexdigest() != record.sha256:
                raise InputError(self.snapshot.root / file, _FOREIGN)

        with ThreadPoolExecutor(pa.cpu_count()) as pool:
            for done in [pool.submit(check, file, record) for file, record in records]:
                done.result()


def _is_large_matrix(content: pa.Buffer) -> bool:
    return (
        len(content) >= LARGE_BYTES
        and (array := unhashed.as_array(content)) is not None
        and (array.ndim == 2 and array.dtype.str in _MATRIX_TYPES)
    )
