"""Two signals beyond the paper: a title's own text, and the texts that mention it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa

from wikivec.store.keys import open_array
from wikivec.vectors.numeric.arrays import Matrix, Rows, centre, offsets_of, owners, present, unit
from wikivec.vectors.words.space import WordSpace

LEAD = 50  # tokens; three times this far into an article, a word counts half
OPENING = 200  # tokens at the start of an article in which a title counts as mentioned
WHITENING = 0.25  # 0 leaves the spread along each axis as it is, and 0.5 makes them all equal
_ARRAYS = ("word_mean", "text_mean", "whitening")


def mean_word(words: WordSpace) -> Matrix:
    return words.vectors.mean(axis=0, dtype=np.float64).astype(np.float32)


def word_weights(words: WordSpace, rows: Rows) -> Matrix:
    """An idf that is tiny for a word in every article, but never 0. Stored vectors depend on it."""
    return np.log((words.documents + 1) / words.doc_counts[rows].clip(min=1)).astype(np.float32)


@dataclass(frozen=True)
class Texts:
    """The known words of a batch of texts, in order. A joined token with no vector counts as its subwords."""

    size: int
    texts: Rows  # the text of each token
    positions: Rows  # within its text
    word_rows: Rows

    @classmethod
    def read(
        cls, tokens: pa.Array, words: WordSpace, own_rows: Rows | None = None, subwords: bool = True
    ) -> Self:
        """Less each article's own title, a row of `own_rows`, which would only repeat the context vector."""
        from wikivec.vectors.words.inner_words import known_words  # lookups do without

        offsets, rows, positions, _ = known_words(tokens, words.keys.rows, subwords=subwords, names=False)
        texts = owners(offsets)
        kept = slice(None) if own_rows is None else rows != own_rows[texts]
        return cls(len(tokens), texts[kept], positions[kept], rows[kept])

    def vectors(self, words: WordSpace, mean: Matrix) -> Matrix:
        """The direction of each text's sum of centred word vectors, where rare and early words count most."""
        from wikivec.vectors.titles.sums import add_rows  # numba, which lookups do without

        weights = word_weights(words, self.word_rows) / np.sqrt(1 + self.positions / LEAD)
        sums = np.zeros((self.size, words.dim), np.float32)
        vectors, rows = words.vectors, self.word_rows
        if not isinstance(vectors, np.ndarray):  # quantised: unpack only the rows in use
            distinct, rows = np.unique(rows, return_inverse=True)
            vectors = vectors[distinct]
        add_rows(sums, self.texts, vectors, rows, weights.astype(np.float32))
        totals = np.bincount(self.texts, weights, self.size).astype(np.float32)
        return unit(sums - totals[:, None] * mean)

    def opening_titles(self, numbers: Rows) -> tuple[Rows, Rows]:
        """The titles in each text's opening, and their offsets. `numbers` gives each word's title, or -1."""
        early = np.flatnonzero(self.positions < OPENING)
        titles = numbers[self.word_rows[early]]
        sizes = np.bincount(self.texts[early[titles >= 0]], minlength=self.size)
        return titles[titles >= 0], offsets_of(sizes)


@dataclass(frozen=True)
class TextWhitening:
    """Takes out what all texts share, and evens out the few broad topics that would drown the particulars."""

    word_mean: Matrix  # (dim,)
    text_mean: Matrix  # (dim,)
    whitening: Matrix  # (dim, dim) symmetric, so texts stay in the space of the words
    subwords: bool = True  # whether it was fitted with joined tokens as their subwords; format 1 was not

    @classmethod
    def open(cls, folder: Path) -> Self:
        reading = folder / "reading.json"
        subwords = reading.exists() and json.loads(reading.read_bytes())["parts"]
        word_mean, text_mean, whitening = (open_array(folder / f"{name}.npy") for name in _ARRAYS)
        return cls(word_mean, text_mean, whitening, subwords)

    def save(self, folder: Path) -> None:
        (folder / "reading.json").write_text(json.dumps({"parts": self.subwords}))
        for name in _ARRAYS:
            np.save(folder / f"{name}.npy", getattr(self, name))

    def apply(self, texts: Matrix) -> Matrix:
        """From `Texts.vectors`, or a mean of those, to unit vectors among the words."""
        return unit(centre(texts, self.text_mean) @ self.whitening)

    def embed(self, tokens: pa.Array, words: WordSpace) -> Matrix:
        """New texts, as an article's own text enters its title's vector."""
        return self.apply(Texts.read(tokens, words, subwords=self.subwords).vectors(words, self.word_mean))


class TextStatistics:
    """Sums over all text vectors: their moments, and for each title, the texts that mention it."""

    def __init__(self, titles: int, word_mean: Matrix) -> None:
        dim = len(word_mean)
        self._word_mean = word_mean
        self._count, self._total, self._products = 0, np.zeros(dim), np.zeros((dim, dim))
        self._sums = np.zeros((titles + 1, dim), np.float32)  # the last row stands for a title with no token
        self._mentions = np.zeros(titles + 1, np.float32)

    def add(self, texts: Matrix, opening_titles: Rows, offsets: Rows) -> None:
        from wikivec.vectors.titles.sums import add_rows

        self._count += int(present(texts).sum())
        self._total += texts.sum(axis=0, dtype=np.float64)
        self._products += texts.T @ texts
        add_rows(self._sums, opening_titles, texts, owners(offsets), np.ones(len(opening_titles), np.float32))
        np.add.at(self._mentions, opening_titles, np.float32(1))

    def mentioning(self) -> Matrix:
        """Each title's mean mentioning text. It divides the sums in place, so call it once, at the end."""
        self._sums /= self._mentions.clip(min=1)[:, None]
        return self._sums

    def whitening(self) -> TextWhitening:
        # Both estimates shrink where texts are few: a lone text is not centred away, nor is noise magnified.
        text_mean = self._total / (self._count + 1)
        spreads, axes = np.linalg.eigh(self._products - np.outer(self._total, text_mean))
        spreads = spreads.clip(min=0) / (spreads.mean() or 1) + len(spreads) / (self._count + 1)
        matrix = axes * spreads**-WHITENING @ axes.T
        return TextWhitening(self._word_mean, text_mean.astype(np.float32), matrix.astype(np.float32))
