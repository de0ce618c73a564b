"""Whether a run's files are sound and of one training, by what the run recorded of them.

Arrow and the compiled kernels trust offsets and row numbers, so every file is hashed before it is opened.
Only a large matrix with a row for each word or page is taken on trust, and only for lookups: damage there
spoils single vectors, and is never an index. Rows that are summed into every text's vector are all hashed.
"""

import hashlib
from collections.abc import Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Self

import pyarrow as pa

from wikivec.errors import InputError
from wikivec.store.blobs import BLOBS_FILE
from wikivec.store.manifest import FORMAT_FILE, FileRecord, Manifest, fingerprint
from wikivec.store.mapped import Snapshot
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
_BY_KEY = ("vectors.npy", "codes.npy", BLOBS_FILE)  # the last checks each block as it is read
_MATRICES = (*_BY_KEY, "table.npy")  # not read on opening, so they may be hashed meanwhile
_FOREIGN = f"is damaged, or is from another run: {MEND}"


@dataclass(frozen=True)
class Integrity:
    snapshot: Snapshot
    model: str  # the name of the model folder in the snapshot
    formats: dict[str, ModelFormat]  # of each folder of the model
    manifest: Manifest  # empty for a model that was copied alone
    _hashed: set[str] = field(default_factory=set)  # files

    @classmethod
    def check(cls, snapshot: Snapshot, model: str, manifest: Manifest) -> Self:
        """What can be told at once: each file's size and sample, and what each folder was built on."""
        folder = snapshot.root / model
        formats = {}
        for name in dict.fromkeys(file.partition("/")[0] for file in snapshot.files(model) if "/" in file):
            files = snapshot.files(f"{model}/{name}")
            if FORMAT_FILE in files:
                formats[name] = read_model_format(folder / name / FORMAT_FILE, files[FORMAT_FILE])
                check_files(folder / name, formats[name], files)
        check_one_training(folder, formats, manifest)
        return cls(snapshot, model, formats, manifest)

    def checksum(self, name: str) -> str:
        """Equal for two copies of a folder of the model, and for no two trainings."""
        if self.formats[name].files:
            return self.formats[name].checksum
        files = self.snapshot.files(f"{self.model}/{name}")
        return fingerprint({file: sample_hash(memoryview(data)) for file, data in files.items()})

    def check_folder(self, name: str) -> None:
        """Call this before opening a folder of the model. One of format 1 with no manifest has no hashes."""
        folder, records = f"{self.model}/{name}", self._records(name)
        if name not in self.formats:
            raise InputError(self.snapshot.root / folder / FORMAT_FILE, f"is missing: {MEND}")
        self._check_sizes(folder, records)
        self._hash(
            (f"{folder}/{file}", record)
            for file, record in records.items()
            if not (file.endswith(_MATRICES) and record.size >= LARGE_BYTES)
            or self._may_be_replaced(f"{folder}/{file}", record)
        )

    def check_matrices(self, names: Iterable[str], whole: Collection[str]) -> None:
        """Hash what `check_folder` left. A matrix by key is hashed only in the folders that are `whole`."""
        self._hash(
            (f"{self.model}/{name}/{file}", record)
            for name in names
            for file, record in self._records(name).items()
            if name in whole or not file.endswith(_BY_KEY)
        )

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
        now = replace(self, snapshot=Snapshot.take(self.snapshot.root, list(folders)), _hashed=set())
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
            self._hashed.add(file)

        with ThreadPoolExecutor(pa.cpu_count()) as pool:
            for done in [
                pool.submit(check, file, record) for file, record in records if file not in self._hashed
            ]:
                done.result()
