"""Which words have several senses, and what the contexts of each look like."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wikivec.store.keys import Keys, open_array
from wikivec.vectors.averaging.senses.contexts import Contexts
from wikivec.vectors.numeric.arrays import Matrix, token_offsets, unit

MARK = "#"  # no title holds it


@dataclass(frozen=True)
class Senses:
    words: Keys
    starts: NDArray[np.int64]  # (words + 1,) into the centres; a word's commonest sense is its first
    centres: Matrix  # (senses, dim) unit
    mean: Matrix  # of unit contexts, which all share much of their direction

    @classmethod
    def open(cls, folder: Path) -> Self:
        arrays = (open_array(folder / f"{name}.npy") for name in ("starts", "centres", "mean"))
        return cls(Keys.open(folder / "words"), *arrays)

    def save(self, folder: Path) -> None:
        self.words.save(folder / "words")
        for name in ("starts", "centres", "mean"):
            np.save(folder / f"{name}.npy", getattr(self, name))

    @cached_property
    def tokens(self) -> pa.Array:
        """Each sense as a token, such as `bank#2`."""
        sizes = zip(self.words.strings.to_pylist(), np.diff(self.starts), strict=True)
        return pa.array([f"{word}{MARK}{n + 1}" for word, size in sizes for n in range(size)], pa.string())

    def choose(self, rows: NDArray[np.int32], contexts: Matrix) -> NDArray[np.int64]:
        """The nearest sense of each occurrence of the words at `rows`; with no context, the commonest."""
        firsts, lasts = self.starts[rows], self.starts[rows + 1] - 1
        centred = unit(contexts) - self.mean
        candidates = (np.minimum(firsts + n, lasts) for n in range(1 + (lasts - firsts).max(initial=0)))
        cosines = np.stack([np.einsum("ij,ij->i", centred, self.centres[senses]) for senses in candidates])
        return firsts + cosines.argmax(axis=0) * contexts.any(axis=1)

    def tag(self, tokens: pa.Array, contexts: Contexts) -> pa.Array:
        """The documents with each ambiguous word replaced by its sense."""
        flat = tokens.flatten().cast(pa.string())
        rows = self.words.rows(flat)
        places = np.flatnonzero(rows >= 0)
        senses, done = np.empty(len(places), np.int64), 0
        for chunk in contexts(tokens, places):
            span = slice(done, done := done + len(chunk))
            senses[span] = self.choose(rows[places[span]], chunk)
        tagged = pc.replace_with_mask(flat, pa.array(rows >= 0), self.tokens.take(senses))
        return pa.ListArray.from_arrays(pa.array(token_offsets(tokens), pa.int32()), tagged)
