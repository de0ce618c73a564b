"""Encode or link a file of any size, a batch at a time."""

import json
import os
from collections.abc import Callable
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikivec.config.extract import Reading
from wikivec.errors import InputError, UsageError
from wikivec.inputs.batching import batched
from wikivec.inputs.columns import Columns
from wikivec.inputs.documents import find_corpus, to_document
from wikivec.model.export.output import output_path
from wikivec.model.model import Model
from wikivec.progress import progress, say
from wikivec.store.parquet import Batches, parquet_writer
from wikivec.store.staging import staged
from wikivec.store.tables import VECTOR, vector_matrix

BATCH_CHARACTERS = 1 << 21
BATCH_ENTRIES = 1 << 22  # of vectors

Place = str | os.PathLike[str]
Writer = Callable[[Path, Batches], None]


class Encoded(NamedTuple):
    documents: int
    without_vector: int


def encode_file(
    model: Model, source: Place, out: Place, overwrite: bool = False, reading: Reading | None = None
) -> Encoded:
    """Write a row for each row of a corpus, in its order, in the format that `out` ends in."""
    tokenizer, encoder = model.artifacts.tokenizer, model.artifacts.encoder
    documents = without_vector = 0

    def encode(names: dict[str, pa.Array], texts: list[str]) -> pa.RecordBatch:
        nonlocal documents, without_vector
        vectors = encoder.columns(tokenizer.tokenize(texts))
        documents += len(texts)
        without_vector += next(iter(vectors.values())).null_count
        return pa.record_batch(names | vectors)

    batches = map_corpus(source, reading or Reading(), encode, BATCH_ENTRIES // encoder.dim)
    write_file(model, source, out, overwrite, batches, WRITERS | {".npy": partial(_npy, dim=encoder.dim)})
    return Encoded(documents, without_vector)


def map_corpus(
    source: Place,
    reading: Reading,
    work: Callable[[dict[str, pa.Array], list[str]], pa.RecordBatch],
    most: int = 1 << 16,
) -> Batches:
    """Give `work` the `id` and `title` columns and the texts of a file or a folder, `most` rows at a time."""
    rows = find_corpus(os.fspath(source)).rows(Columns.of(["text"], ["id", "title"], reading))
    documents = without_id = 0
    with progress("reading", None, "documents") as bar:
        for batch in batched(map(to_document, rows), lambda row: len(row.text), BATCH_CHARACTERS, most):
            ids, titles, texts, _ = zip(*batch, strict=True)
            yield work({"id": pa.array(ids, pa.string()), "title": pa.array(titles, pa.string())}, [*texts])
            documents, without_id = documents + len(batch), without_id + ids.count(None)
            bar.update(len(batch))
    if not documents:
        raise InputError(source, "holds no documents")
    if without_id == documents and reading.id_column is None:
        say(f"{source}: found no id column, so only their order tells the rows apart; see --id-column")


def write_file(
    model: Model, source: Place, out: Place, overwrite: bool, batches: Batches, writers: dict[str, Writer]
) -> None:
    """Write what was made from `source`, in one step. Nothing is read before `out` is known to be free."""
    target = output_path(out, model.artifacts)
    write = writers.get(Path(out).suffix.lower())
    if write is None:
        raise UsageError(f"{out} must end in one of {', '.join(writers)}")
    if target.exists() and Path(source).exists() and target.samefile(source):
        raise InputError(out, "is the file to encode: choose another name")
    if target.is_relative_to(Path(source).resolve()):
        raise InputError(out, f"would become a part of the corpus in {source}: choose another folder")
    with staged(target.parent, [target.name], overwrite) as staging:
        write(staging / target.name, batches)


def _parquet(path: Path, batches: Batches) -> None:
    first = next(batches)
    with parquet_writer(path, first.schema) as writer:
        for batch in chain([first], batches):
            writer.write(batch)


def _json_lines(path: Path, batches: Batches) -> None:
    with path.open("w", encoding="utf-8") as file:
        for batch in batches:
            line = "{" + ", ".join(f'"{name}": %s' for name in batch.schema.names) + "}\n"
            file.writelines(line % cells for cells in zip(*map(_as_json, batch.columns), strict=True))


def _as_json(column: pa.Array) -> list[str]:
    if column.type != VECTOR:
        return list(map(json.JSONEncoder(ensure_ascii=False).encode, column.to_pylist()))
    # Arrow spells a float32 several times as fast as Python, and in half the digits.
    vectors = pc.binary_join(column.cast(pa.list_(pa.string())), ", ").to_pylist()
    return ["null" if vector is None else f"[{vector}]" for vector in vectors]


def _npy(path: Path, batches: Batches, dim: int) -> None:
    def write_header(rows: int) -> None:  # NumPy pads a header so that its number of rows can grow in place
        file.seek(0)
        header = {"descr": "<f4", "fortran_order": False, "shape": (rows, dim)}
        np.lib.format.write_array_header_1_0(file, header)

    with path.open("wb") as file:
        write_header(rows := 0)
        for batch in batches:
            file.write(_dense(batch, dim).astype("<f4", copy=False).data)
            rows += len(batch)
        write_header(rows)


def _dense(batch: pa.RecordBatch, dim: int) -> np.ndarray:
    if "vector" in batch.schema.names:
        return vector_matrix(batch["vector"], dim)
    matrix, indices = np.zeros((len(batch), dim), np.float32), batch["indices"]
    matrix[indices.value_parent_indices(), indices.flatten()] = batch["values"].flatten()
    return matrix


WRITERS: dict[str, Writer] = {".parquet": _parquet, ".jsonl": _json_lines}
