"""What every method of document vectors offers, and how a run's own is opened."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wikivec.config.documents import DocumentSettings, read_settings
from wikivec.text.tokenizer import Tokenizer
from wikivec.vectors.numeric.arrays import Matrix
from wikivec.vectors.words.space import WordSpace

if TYPE_CHECKING:
    from scipy.sparse import csr_array

SPARSE_ROWS = 1024  # encoded at once


class Encoder(Protocol):
    """From list<string> arrays of tokens to vectors of length 1, or zeros where nothing is known."""

    @property
    def settings(self) -> DocumentSettings: ...

    @property
    def dim(self) -> int: ...

    @property
    def sparse(self) -> bool:
        """Whether a table holds these vectors as `indices` and `values`."""

    @property
    def words(self) -> WordSpace:
        """The word vectors that the method starts from."""

    @property
    def memberships(self) -> "csr_array":
        """(words, partitions)"""

    def tagged(self, tokens: pa.Array) -> pa.Array:
        """The tokens as `words` spells them."""

    def encode(self, tokens: pa.Array) -> Matrix:
        """A (documents, dim) matrix."""

    def encode_texts(self, tokenizer: Tokenizer, texts: Sequence[str], vectors: Matrix) -> None:
        """Fill such a matrix from new texts."""

    def columns(self, tokens: pa.Array) -> dict[str, pa.Array]:
        """The same, as the columns of `document_vectors`, with nulls for zeros."""

    def known(self, tokens: pa.Array) -> Matrix:
        """The share of each document's tokens that the model knows, whole or by their parts."""

    def contributions(self, first: Sequence[str], second: Sequence[str]) -> NDArray[np.float64]:
        """Each partition's share of two documents' cosine. The shares add up to it."""

    def top_words(self, partition: int, count: int = 10, among: Sequence[str] | None = None) -> list[str]:
        """The words that weigh most in a partition: over the corpus, or in the document `among`."""


def as_stored(encoder: Encoder, tokens: pa.Array) -> "Matrix | csr_array":
    """A (documents, dim) matrix, which is sparse if the encoder's table is."""
    from scipy.sparse import csr_array, vstack

    if not encoder.sparse:
        return encoder.encode(tokens)
    parts = []
    for start in range(0, max(1, len(tokens)), SPARSE_ROWS):
        columns = encoder.columns(tokens[start : start + SPARSE_ROWS])
        indices, values = (columns[name].flatten().to_numpy() for name in ("indices", "values"))
        offsets = columns["indices"].offsets.to_numpy()
        parts.append(csr_array((values, indices, offsets), (len(offsets) - 1, encoder.dim), copy=True))
    return vstack(parts, format="csr")


def open_encoder(model: Path) -> Encoder:
    """From a run's `model` folder."""
    if read_settings(model / "documents").is_joint:  # each brings numba and scipy
        from wikivec.vectors.joint.encoder import JointEncoder

        return JointEncoder.open(model)
    from wikivec.vectors.averaging.encoder import AveragingEncoder

    return AveragingEncoder.open(model)
