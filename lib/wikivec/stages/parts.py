"""How the parquet files that tasks encode get into a table, once each, however often a task runs.

Spark's own parquet writer takes list items one call at a time, several times as slowly as Arrow's.
"""

import hashlib
import uuid
from pathlib import Path

import pyarrow as pa
from pyspark.sql import DataFrame

from wikivec.stages.feeds import Batches, on_shared_disk
from wikivec.store.files import Files
from wikivec.store.parquet import parquet_files

DRAFTS = pa.schema({"path": pa.string(), "sha256": pa.string()})
CONTENTS = pa.schema({"content": pa.string()})
_LAST_BYTE = "1"  # of every parquet file. The text writer must end a row with something, so it adds this.


def write_drafts(batches: Batches, schema: pa.Schema, folder: Path, kept: bool) -> Batches:
    """In a task: write files to a plain path, under names that no other attempt has, and give DRAFTS.

    The files of a table that is `kept` are hashed here, which spares the driver reading them all again.
    """
    for content in parquet_files(batches, schema):
        path = folder / uuid.uuid4().hex
        with on_shared_disk(folder):
            path.write_bytes(content)
        yield pa.record_batch([[str(path)], [hashlib.sha256(content).hexdigest() if kept else None]], DRAFTS)


def adopt_drafts(drafts: pa.Table, table: str) -> dict[str, str]:
    """On the driver: move in the files of the attempts that Spark accepted. Gives their digests by path."""
    Path(table).mkdir(exist_ok=True)
    digests = {}
    for number, draft in enumerate(drafts.to_pylist()):
        path = f"{table}/{part_name(number)}"
        Path(draft["path"]).rename(path)
        digests[path] = draft["sha256"]
    return digests


def part_name(number: int) -> str:
    return f"part-{number:05}.parquet"


def as_contents(batches: Batches, schema: pa.Schema) -> Batches:
    """In a task: give whole files as CONTENTS, for `store_contents`."""
    for content in parquet_files(batches, schema):
        offsets = pa.array([0, len(content) - len(_LAST_BYTE)], pa.int32()).buffers()[1]
        yield pa.record_batch([pa.StringArray.from_buffers(1, offsets, content)], CONTENTS)


def store_contents(contents: DataFrame, files: Files, table: str) -> None:
    """Have Spark's text writer, which reaches any Hadoop file system, store each row as a file."""
    writer = contents.write.option("maxRecordsPerFile", 1)
    writer.text(files.uri(table), compression="none", lineSep=_LAST_BYTE)
    for name in files.children(table):
        path = f"{table}/{name}"
        if name.endswith(".txt") and files.status(path).size:
            files.rename(path, f"{path.removesuffix('.txt')}.parquet")
        elif name.endswith((".txt", ".txt.crc")):  # a task with no rows, or the checksum of an old name
            files.delete(path)
