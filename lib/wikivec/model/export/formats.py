"""Word and title vectors in the formats of other tools, with Wikipedia2Vec's keys."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikivec.errors import InputError, UsageError
from wikivec.model.export.output import output_path
from wikivec.model.model import Model
from wikivec.optional import require
from wikivec.progress import progress
from wikivec.store.staging import staged
from wikivec.vectors.numeric.arrays import Rows

ENTITY = "ENTITY/"
CHUNK_ROWS = 4096
PROJECTOR_FILES = ("vectors.tsv", "metadata.tsv", "projector_config.pbtxt")
PROJECTOR_CONFIG = """embeddings {
  tensor_name: "wikivec"
  tensor_path: "vectors.tsv"
  metadata_path: "metadata.tsv"
}
"""

_WHITESPACE = re.compile(r"\s")


@dataclass(frozen=True)
class Entries:
    """The words to export and then the titles, each from the commonest down."""

    model: Model
    word_rows: Rows
    title_rows: Rows
    keys: list[str]
    counts: Rows
    dtype: type[np.floating]

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.keys), self.model.artifacts.words.dim

    def chunks(self) -> Iterator[tuple[slice, np.ndarray]]:
        """Places among the keys, and their vectors."""
        artifacts, done = self.model.artifacts, 0
        sources: list[tuple[Rows, Callable[[Rows], np.ndarray]]] = [
            (self.word_rows, lambda rows: artifacts.words.vectors[rows] - self.model.spaces.mean),
            (self.title_rows, lambda rows: artifacts.title_vectors.vectors[rows]),
        ]
        with progress("exporting", len(self.keys), "vectors") as bar:
            for rows, gather in sources:
                for start in range(0, len(rows), CHUNK_ROWS):
                    vectors = gather(rows[start : start + CHUNK_ROWS]).astype(self.dtype, copy=False)
                    yield slice(done, done + len(vectors)), vectors
                    done += len(vectors)
                    bar.update(len(vectors))


def export(
    model: Model,
    out: str | os.PathLike[str],
    format: str = "word2vec",
    *,
    binary: bool | None = None,
    float16: bool = False,
    top: int | None = None,
    only: str | None = None,
    text: bool = False,
    overwrite: bool = False,
) -> int:
    """Write `out` and say how many vectors it holds, or a bundle's bytes, as `wikivec export` does."""
    if format == "bundle":
        if (
            binary is not None
            or float16
            or top is not None
            or only not in (None, "encode")
            or (only and text)
        ):
            raise UsageError("A bundle takes no option but either --only encode or --text")
        from wikivec.model.export.bundle import write_bundle  # brings numba

        return write_bundle(model.artifacts, out, only == "encode", text, overwrite)
    if text:
        raise UsageError("Only a bundle holds the articles' text")
    if binary is None:
        binary = format == "word2vec" and ".bin" in Path(Path(out).name.lower()).suffixes
    if binary and (format != "word2vec" or float16):
        raise UsageError("The binary form is word2vec's alone, and always holds float32")
    if only not in (None, "words", "titles") or (top is not None and top < 1):
        raise UsageError("`only` must be words or titles (encode is for a bundle), and `top` at least 1")
    target = output_path(out, model.artifacts)
    layouts = {
        "word2vec": (_binary if binary else _text, target.parent, [target.name]),
        "gensim": (_gensim, target.parent, [_gensim_matrix(target.name), target.name]),
        "projector": (_projector, target, list(PROJECTOR_FILES)),
    }
    if format not in layouts:
        raise UsageError(f"`format` must be one of {', '.join(layouts)} or bundle, not {format!r}")
    if format == "gensim":
        require("gensim", "The gensim format")
    write, folder, names = layouts[format]
    entries = _select(model, top, only, np.float16 if float16 else np.float32)
    with staged(folder, names, overwrite) as staging:
        write(entries, staging / names[-1])
    return len(entries.keys)


def _select(model: Model, top: int | None, only: str | None, dtype: type[np.floating]) -> Entries:
    artifacts, words = model.artifacts, model.artifacts.words
    word_rows = np.arange(0 if only == "titles" else len(words.keys))[:top]
    keys, counts, title_rows = (
        words.keys.strings[: len(word_rows)].to_pylist(),
        words.counts[word_rows],
        word_rows[:0],
    )
    if only != "words":
        tokens, titled = artifacts.title_vectors.features.word_rows, artifacts.titles.titles.is_valid()
        mentions = np.where(tokens >= 0, words.counts[tokens], 0)
        usable = np.flatnonzero((artifacts.title_vectors.norms > 0) & titled.to_numpy(zero_copy_only=False))
        title_rows = usable[np.argsort(-mentions[usable], kind="stable")][:top]
        keys += _entity_keys(artifacts.titles.titles.take(title_rows), artifacts.titles.page_ids[title_rows])
        counts = np.concatenate([counts, mentions[title_rows]])
    if not keys:
        raise InputError(artifacts.folder, "has no title with a vector")
    return Entries(model, word_rows, title_rows, keys, counts, dtype)


def _entity_keys(titles: pa.Array, page_ids: Rows) -> list[str]:
    """A corpus may repeat a title. Its later documents get their page id after a `#`."""
    keys: dict[str, None] = {}
    for title, page_id in zip(titles.to_pylist(), page_ids.tolist(), strict=True):
        key = ENTITY + _WHITESPACE.sub("_", title)
        while key in keys:
            key += f"#{page_id}"
        keys[key] = None
    return list(keys)


def _numbers(vectors: np.ndarray, separator: str) -> list[str]:
    """Each row as text, with just enough digits to read back the same numbers."""
    values = vectors.ravel()
    if values.dtype == np.float16:  # few enough to spell each once, which Arrow cannot
        distinct, places = np.unique(values, return_inverse=True)
        spelt = pa.array(distinct.astype(str)).take(places)
    else:
        spelt = pa.array(values).cast(pa.string())
    offsets = np.arange(len(vectors) + 1, dtype=np.int32) * vectors.shape[1]
    return pc.binary_join(pa.ListArray.from_arrays(offsets, spelt), separator).to_pylist()


def _word2vec(entries: Entries, path: Path, spell: Callable[[np.ndarray], list[bytes]]) -> None:
    with pa.output_stream(str(path), compression="detect") as file:
        file.write(b"%d %d\n" % entries.shape)
        for places, vectors in entries.chunks():
            lines = zip(entries.keys[places], spell(vectors), strict=True)
            file.write(b"".join(b"%s %s\n" % (key.encode(), numbers) for key, numbers in lines))


def _text(entries: Entries, path: Path) -> None:
    _word2vec(entries, path, lambda vectors: [line.encode() for line in _numbers(vectors, " ")])


def _binary(entries: Entries, path: Path) -> None:
    _word2vec(entries, path, lambda vectors: [row.tobytes() for row in vectors.astype("<f4", copy=False)])


def _gensim(entries: Entries, path: Path) -> None:
    from gensim.models import KeyedVectors

    count, dim = entries.shape
    keyed = KeyedVectors(dim, count, entries.dtype)
    for places, vectors in entries.chunks():  # `add_vectors` would copy the whole matrix
        keyed.vectors[places] = vectors
    keyed.index_to_key, keyed.next_index = entries.keys, count
    keyed.key_to_index = {key: row for row, key in enumerate(entries.keys)}
    keyed.expandos["count"] = entries.counts
    keyed.lifecycle_events = None  # or it would record this machine and path
    keyed.save(str(path))


def _gensim_matrix(name: str) -> str:
    """Where gensim puts a large matrix: beside the file, and compressed if that is."""
    return f"{name}.vectors.{'npz' if name.endswith(('.gz', '.bz2')) else 'npy'}"


def _projector(entries: Entries, config: Path) -> None:
    with config.with_name("vectors.tsv").open("w", encoding="utf-8", newline="\n") as file:
        for _, vectors in entries.chunks():
            file.writelines(f"{line}\n" for line in _numbers(vectors, "\t"))
    with config.with_name("metadata.tsv").open("w", encoding="utf-8", newline="\n") as file:
        file.write("key\tkind\tcount\n")
        for row, (key, count) in enumerate(zip(entries.keys, entries.counts.tolist(), strict=True)):
            file.write(f"{key}\t{'word' if row < len(entries.word_rows) else 'title'}\t{count}\n")
    config.write_text(PROJECTOR_CONFIG)
