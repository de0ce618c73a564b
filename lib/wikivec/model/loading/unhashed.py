"""Checks on a model of format 1 that was copied without its manifest, and so has no hashes.

They make it safe to read, and tell the folders of two trainings apart. They cannot find all damage.
"""

import io
import math
import warnings
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

import numpy as np
import pyarrow as pa

from wikivec.errors import InputError
from wikivec.model.loading.snapshot import Snapshot
from wikivec.store.model_format import MEND

_HEADER_BYTES = 4096
_TYPES = ("<f4", "<f8", "<f2", "<i4", "<i8", "<u4", "<u8", "|i1", "|u1", "|b1")
_CODE_POINTS = 0x34000  # the length of each of the alphabet's tables


def as_array(content: pa.Buffer) -> np.ndarray | None:
    """The array in a .npy file, or None if its header does not fit the file."""
    header = io.BytesIO(content[:_HEADER_BYTES].to_pybytes())
    try:
        with warnings.catch_warnings(action="error"):
            np.lib.format.read_magic(header)
            shape, fortran_order, dtype = np.lib.format.read_array_header_1_0(header)
    except Exception:  # the header is parsed as Python, which fails in many ways
        return None
    if dtype.str not in _TYPES or header.tell() + math.prod(shape) * dtype.itemsize != len(content):
        return None
    return np.frombuffer(content, dtype, offset=header.tell()).reshape(
        shape, order="F" if fortran_order else "C"
    )


@dataclass(frozen=True)
class _Files:
    snapshot: Snapshot
    model: str

    def read(self, name: str) -> np.ndarray | pa.Array:
        content = self.snapshot.contents.get(f"{self.model}/{name}")
        if content is None:
            raise InputError(self.snapshot.root / self.model / name, f"is missing: {MEND}")
        values = as_array(content) if name.endswith(".npy") else _as_strings(content)
        self.expect(values is not None, name)
        return values

    def expect(self, sound: bool | np.bool_, name: str, cause: str = "is damaged") -> None:
        if not sound:
            raise InputError(self.snapshot.root / self.model / name, f"{cause}: {MEND}")

    def rows(self, name: str, among: str, least: int = 0) -> None:
        """The file holds row numbers of another."""
        self.below(name, len(self.read(among)), least)

    def below(self, name: str, limit: int, least: int = 0) -> None:
        values = self.read(name)
        self.expect(values.dtype.kind in "iu" and ((least <= values) & (values < limit)).all(), name)

    def offsets(self, name: str, into: str) -> None:
        """The file cuts another into runs."""
        values = self.read(name)
        self.below(name, len(self.read(into)) + 1)
        self.expect(len(values) > 1 or not len(self.read(into)), name)
        self.expect((values[:-1] <= values[1:]).all() and not values[:1].any(), name)

    def keys(self, folder: str) -> None:
        self.rows(f"{folder}/order.npy", f"{folder}/strings.arrow")


def _as_strings(content: pa.Buffer) -> pa.Array | None:
    try:
        table = pa.ipc.open_file(content).read_all()
        table.validate(full=True)
        (strings,) = table.column(0).chunks
    except (pa.ArrowException, OSError, ValueError, IndexError):
        return None
    return strings if strings.type in (pa.string(), pa.large_string()) else None


def _titles(files: _Files) -> None:
    files.rows("titles/name_rows.npy", "titles/titles.arrow")


def _lexicon(files: _Files) -> None:
    for name in ("forms", "aliases", "function_words", "exact", "known_words"):
        files.offsets(f"lexicon/{name}.starts.npy", f"lexicon/{name}.hashes.npy")
    for name in ("form_rows", "exact_rows"):
        files.rows(f"lexicon/{name}.npy", "lexicon/title_tokens.arrow", -1)
    for name in ("spelling", "folding"):
        files.below(f"lexicon/{name}.npy", _CODE_POINTS)
    # The kernels look one character ahead, and stop at the line break after each text.
    files.expect(not files.read("lexicon/kinds.npy")[ord("\n")], "lexicon/kinds.npy")


def _title_vectors(files: _Files) -> None:
    inside = "title_vectors/categories/{}".format
    for name in ("title_vectors/word_rows.npy", inside("heads.npy"), inside("words.npy")):
        files.rows(name, "words/counts.npy", -1)
    files.rows(inside("links.npy"), inside("names.arrow"))
    files.rows(inside("member_rows.npy"), "titles/titles.arrow")
    for offsets, into in (("word", "words"), ("link", "links"), ("member", "member_rows")):
        files.offsets(inside(f"{offsets}_offsets.npy"), inside(f"{into}.npy"))


def _memberships(files: _Files, folder: str) -> None:
    words, partitions = files.read(f"{folder}/shape.npy")
    files.expect(words + 1 == len(files.read(f"{folder}/word_starts.npy")), f"{folder}/shape.npy")
    files.offsets(f"{folder}/word_starts.npy", f"{folder}/word_partitions.npy")
    files.below(f"{folder}/word_partitions.npy", partitions)
    files.expect(partitions <= words + 1, f"{folder}/shape.npy")


# Transforms and partitioners are in .npz files, which have checksums of their own.
_INDEXES: dict[str, Callable[[_Files], None]] = {
    "titles": _titles,
    "lexicon": _lexicon,
    "title_vectors": _title_vectors,
    "partitions": partial(_memberships, folder="partitions"),
    "documents": partial(_memberships, folder="documents"),
    "senses": lambda files: files.offsets("senses/starts.npy", "senses/centres.npy"),
}


def check_structure(snapshot: Snapshot, model: str, name: str) -> None:
    """Every array of a folder is well formed, and every offset and row number lies within its target."""
    files = _Files(snapshot, model)
    for file in snapshot.files(f"{model}/{name}"):
        if file.endswith((".npy", ".arrow")):
            files.read(f"{name}/{file}")
        if file.endswith("/order.npy"):
            files.keys(f"{name}/{file.removesuffix('/order.npy')}")
    if name in _INDEXES:
        _INDEXES[name](files)


def check_one_training(snapshot: Snapshot, model: str, names: Collection[str]) -> None:
    """Later folders happen to hold things that were computed from earlier ones: compare those."""
    files, foreign = _Files(snapshot, model), "is damaged, or is from another run than the rest of the model"
    if {"titles", "lexicon"} <= {*names} and len(pages := files.read("lexicon/page_ids.npy")):
        files.expect(np.array_equal(pages, files.read("titles/page_ids.npy")), "lexicon", foreign)
    if {"words", "title_vectors"} <= {*names}:
        stored = files.read("title_vectors/word_mean.npy")
        with np.errstate(all="ignore"):
            mean = files.read("words/vectors.npy").mean(axis=0, dtype=np.float64)
        files.expect(mean.shape == stored.shape and np.allclose(mean, stored), "title_vectors", foreign)
    words = "document_words" if "document_words" in names else "words"
    if {words, "partitions"} <= {*names}:
        anchors = files.read("partitions/anchors.npy")
        vectors = files.read(f"{words}/vectors.npy")[: len(anchors)]
        files.expect(vectors.shape == anchors.shape and np.allclose(vectors, anchors), "partitions", foreign)
    if {"partitions", "documents"} <= {*names}:
        for name in ("word_starts.npy", "word_partitions.npy"):
            same = np.array_equal(files.read(f"partitions/{name}"), files.read(f"documents/{name}"))
            files.expect(same, "documents", foreign)
