"""From tokens to document vectors. The documents stage and `model.encode` both come here."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from wikivec.config.documents import DocumentSettings, read_settings
from wikivec.store.keys import open_array
from wikivec.store.tables import vector_column
from wikivec.text.tokenizer import Tokenizer
from wikivec.vectors.averaging.blocks import Blocks, damp, sparsify, sum_blocks, transform
from wikivec.vectors.averaging.partitions import open_memberships, save_memberships
from wikivec.vectors.averaging.projection import Projection
from wikivec.vectors.averaging.senses.inventory import MARK
from wikivec.vectors.averaging.senses.tagger import open_tagger
from wikivec.vectors.averaging.transforms import Transforms
from wikivec.vectors.averaging.weights import weigh
from wikivec.vectors.averaging.whitening import rescaled
from wikivec.vectors.numeric.arrays import Matrix, lengths, present
from wikivec.vectors.words.inner_words import KnownWords, known_words
from wikivec.vectors.words.space import WordSpace, idf
from wikivec.vectors.words.topics import one_document, top_words

CHUNK_ENTRIES = 1 << 22  # blocks are made for so many entries' worth of documents at a time
FEWEST_IN_CHUNK = 128
OPTIONS = "encoder.json"
VANISHED = 1e-5  # a unit vector that shrinks to this has only rounding errors left


@dataclass(frozen=True)
class AveragingEncoder:
    """Vectors have length 1. A document with no known word gets zeros, and a null in a table."""

    settings: DocumentSettings
    words: WordSpace
    memberships: csr_array  # (words, k), rescaled for the whitening
    weights: Matrix  # (words,)
    transforms: Transforms
    tag: Callable[[pa.Array], pa.Array] | None = None  # replaces tokens by their senses
    counts_parts: bool = True  # of joined tokens; a run of format 1 was made without

    @classmethod
    def open(cls, model: Path) -> Self:
        """From a run's `model` folder."""
        settings = read_settings(model / "documents")
        encoder = cls.open_untagged(model / "documents", WordSpace.open(model / settings.words_folder))
        if not settings.tags_senses:
            return encoder
        return replace(encoder, tag=open_tagger(model / "senses", WordSpace.open(model / "words")))

    @classmethod
    def open_untagged(cls, folder: Path, words: WordSpace) -> Self:
        """From `model/documents`, for tokens in which any senses are tagged already."""
        arrays = (open_memberships(folder), open_array(folder / "weights.npy"), Transforms.open(folder))
        return cls(read_settings(folder), words, *arrays, **_read_options(folder))

    def save(self, folder: Path) -> None:
        """Write `model/documents`. The words and senses have folders of their own."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "settings.json").write_text(self.settings.model_dump_json())
        (folder / OPTIONS).write_text(json.dumps({"counts_parts": self.counts_parts}))
        np.save(folder / "weights.npy", self.weights)
        save_memberships(folder, self.memberships)
        self.transforms.save(folder)

    def with_transforms(self, transforms: Transforms) -> Self:
        """For an encoder that has none yet."""
        if transforms.whitening is None:
            return replace(self, transforms=transforms)
        memberships = rescaled(self.memberships, self.words.vectors, self.extras, transforms.whitening)
        return replace(self, memberships=memberships, transforms=transforms)

    @property
    def k(self) -> int:
        return self.memberships.shape[1]

    @property
    def width(self) -> int:
        """Entries in one partition's block."""
        return self.words.dim + self.settings.append_idf

    @property
    def dim(self) -> int:
        return self.transforms.projection.dim if self.transforms.projection else self.k * self.width

    @property
    def sparse(self) -> bool:
        """Whether a table holds these vectors as `indices` and `values`."""
        return self.settings.reduce == "none"

    @property
    def keeps_blocks(self) -> bool:
        """Whether a vector is just its blocks, with zeros for the partitions that it does not touch."""
        return self.transforms.projection is None and self.transforms.common is None

    @cached_property
    def extras(self) -> Matrix:
        """BoWV's further coordinate of each word, or nothing."""
        return idf(self.words) if self.settings.append_idf else np.empty(0, np.float32)

    def encode(self, tokens: pa.Array) -> Matrix:
        """A (documents, dim) matrix from a list<string> array."""
        vectors, done = np.empty((len(tokens), self.dim), np.float32), 0
        for blocks in self.blocks(tokens):
            chunk = self._finish(blocks)
            vectors[done : done + len(chunk)] = chunk
            done += len(chunk)
        return vectors

    def encode_sparse(self, tokens: pa.Array) -> csr_array:
        """The same, without the zeros."""
        return vstack([self._compress(blocks) for blocks in self.blocks(tokens)], format="csr")

    def encode_texts(self, tokenizer: Tokenizer, texts: Sequence[str], vectors: Matrix) -> None:
        vectors[:] = self.encode(tokenizer.tokenize(texts))

    def columns(self, tokens: pa.Array) -> dict[str, pa.Array]:
        """The same, as the columns of `document_vectors`."""
        if not self.sparse:
            vectors = self.encode(tokens)
            return {"vector": vector_column(vectors, present(vectors))}
        matrix = self.encode_sparse(tokens)
        offsets, empty = pa.array(matrix.indptr, pa.int32()), pa.array(np.diff(matrix.indptr) == 0)
        return {
            "indices": pa.ListArray.from_arrays(offsets, pa.array(matrix.indices, pa.int32()), mask=empty),
            "values": pa.ListArray.from_arrays(offsets, matrix.data, mask=empty),
        }

    def contributions(self, first: Sequence[str], second: Sequence[str]) -> NDArray[np.float64]:
        """Each partition's share of two documents' cosine. The k shares add up to it."""
        pieces = []
        for tokens in (first, second):
            (blocks,) = self.blocks(one_document(tokens))
            alone = self._linear(blocks._replace(starts=np.arange(len(blocks.values) + 1)))
            length = np.linalg.norm(alone.sum(axis=0))
            pieces.append((blocks.partitions, alone / length if length > VANISHED else 0 * alone))
        shares = np.zeros(self.k)
        for (partitions, own), (_, other) in (pieces, pieces[::-1]):
            shares[partitions] += own @ other.sum(axis=0) / 2
        return shares

    def top_words(self, partition: int, count: int = 10, among: Sequence[str] | None = None) -> list[str]:
        """The words that weigh most in a partition: over the corpus, or in the document `among`."""
        bag = None if among is None else self._bags(one_document(among))
        return top_words(self.words, self.memberships, self.weights, partition, count, bag)

    def known(self, tokens: pa.Array) -> Matrix:
        """The share of each document's tokens that has a vector, itself or through its parts."""
        return self._read(tokens).known

    def blocks(self, tokens: pa.Array) -> Iterator[Blocks]:
        """Unit documents before any reduction, in chunks that stay in the cache."""
        bags, vectors = self._bags(tokens), np.asarray(self.words.vectors)  # a bundle's are quantised
        step = max(FEWEST_IN_CHUNK, CHUNK_ENTRIES // (self.k * self.width))
        for start in range(0, max(1, len(tokens)), step):
            blocks = sum_blocks(bags[start : start + step], self.memberships, vectors, self.extras)
            if self.transforms.whitening is not None and self._whitening_projection is None:
                transform(blocks, self.transforms.whitening)
            damp(blocks, self.settings.damping)
            if self.transforms.threshold:
                sparsify(blocks, np.float32(self.transforms.threshold))
            yield blocks

    def tagged(self, tokens: pa.Array | pa.ChunkedArray) -> pa.Array:
        """The tokens as this encoder's vocabulary spells them."""
        if isinstance(tokens, pa.ChunkedArray):
            tokens = tokens.combine_chunks()
        return self.tag(tokens) if self.tag else tokens

    def _bags(self, tokens: pa.Array) -> csr_array:
        return weigh(self._read(tokens), self.weights, self.settings.counts, self.settings.lead)

    def _read(self, tokens: pa.Array) -> KnownWords:
        return known_words(self.tagged(tokens), self._rows, subwords=self.counts_parts)

    def _rows(self, words: pa.Array) -> NDArray[np.int32]:
        """Tagging does not reach inside a joined token, so a word there has its commonest sense."""
        rows = self.words.keys.rows(words)
        if self.settings.tags_senses:
            senses = pc.binary_join_element_wise(words.cast(pa.string()), "1", MARK)
            rows = np.where(rows < 0, self.words.keys.rows(senses), rows)
        return rows

    @cached_property
    def _whitening_projection(self) -> Projection | None:
        """Both in one product, where no step between them forbids it."""
        transforms = self.transforms
        if (
            transforms.whitening is None
            or transforms.projection is None
            or transforms.threshold
            or self.settings.damping
        ):
            return None
        return transforms.projection.after(transforms.whitening)

    def _linear(self, blocks: Blocks) -> Matrix:
        projection, common = self._whitening_projection or self.transforms.projection, self.transforms.common
        vectors = projection.apply(blocks) if projection else blocks.dense(self.k)
        if common is not None:
            vectors -= np.outer(vectors @ common, common)
        return vectors

    def _finish(self, blocks: Blocks) -> Matrix:
        vectors = self._linear(blocks)
        norms = lengths(vectors)
        vectors /= np.where(norms > VANISHED, norms, np.inf)[:, None]
        return vectors

    def _compress(self, blocks: Blocks) -> csr_array:
        if self.keeps_blocks:
            return blocks.sparse(self.k)
        vectors = self._finish(blocks)
        return Blocks(np.arange(len(vectors) + 1), np.zeros(len(vectors), np.int32), vectors).sparse(1)


def _read_options(folder: Path) -> dict[str, Any]:
    path = folder / OPTIONS
    return json.loads(path.read_bytes()) if path.exists() else {"counts_parts": False}
