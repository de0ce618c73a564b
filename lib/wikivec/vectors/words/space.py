"""A word space: the vocabulary, its counts and its vectors."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from wikivec.store.keys import Keys, open_array
from wikivec.vectors.numeric.quantised import open_matrix


@dataclass(frozen=True)
class WordSpace:
    """Words from the commonest down, one row each."""

    keys: Keys
    vectors: NDArray[np.float32]  # (words, dim)
    counts: NDArray[np.int64]  # occurrences in the corpus
    doc_counts: NDArray[np.int64]  # documents that hold the word
    documents: int  # documents in the corpus

    @classmethod
    def open(cls, folder: Path) -> Self:
        return cls(
            Keys.open(folder / "keys"),
            open_matrix(folder / "vectors.npy"),
            open_array(folder / "counts.npy"),
            open_array(folder / "doc_counts.npy"),
            json.loads((folder / "corpus.json").read_bytes())["documents"],
        )

    def save(self, folder: Path) -> None:
        self.keys.save(folder / "keys")
        np.save(folder / "vectors.npy", self.vectors)
        np.save(folder / "counts.npy", self.counts)
        np.save(folder / "doc_counts.npy", self.doc_counts)
        (folder / "corpus.json").write_text(json.dumps({"documents": self.documents}))

    @property
    def dim(self) -> int:
        return self.vectors.shape[1]


def idf(words: WordSpace) -> NDArray[np.float32]:
    return (np.log((1 + words.documents) / (1 + words.doc_counts)) + 1).astype(np.float32)
