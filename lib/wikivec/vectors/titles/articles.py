"""Two signals beyond the paper: a title's own text, and the texts that mention it."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa

from wikivec.store.keys import open_array
from wikivec.vectors.arrays import (
    Matrix,
    Rows,
    centre,
    offsets_of,
    owners,
    present,
    token_offsets,
    unit,
)
from wikivec.vectors.words import WordSpace

LEAD = 50  # tokens; three times this far into an article, a word counts half
OPENING = 200  # tokens at the start of an article in which a title counts as mentioned
WHITENING = 0.25  # 0 leaves the spread along each axis as it is, and 0.5 makes them all equal


def mean_word(words: WordSpace) -> Matrix:
    return words.vectors.mean(axis=0, dtype=np.float64).astype(np.float32)


@dataclass(frozen=True)
class Texts:
    """The known tokens of a batch of texts, one after another."""

    size: int
    texts: Rows  # the text of each token
    positions: Rows  # within its text
    word_rows: Rows

    @classmethod
    def read(cls, tokens: pa.Array, words: WordSpace, own_rows: Rows | None = None) -> Self:
        """Less each article's own title, a row of `own_rows`, which would only repeat the context vector."""
        offsets = token_offsets(tokens)
        texts, rows = owners(offsets), words.keys.rows(tokens.flatten())
        kept = np.flatnonzero((rows >= 0) & (rows != (-1 if own_rows is None else own_rows[texts])))
        return cls(len(tokens), texts[kept], kept - offsets[texts[kept]], rows[kept])

    def vectors(self, words: WordSpace, mean: Matrix) -> Matrix:
        """The direction of each text's sum of centred word vectors, where rare and early words count most."""
        from wikivec.vectors.titles.sums import add_rows  # numba, which lookups do without

        idf = np.log((words.documents + 1) / words.doc_counts[self.word_rows].clip(min=1))
        weights = idf / np.sqrt(1 + self.positions / LEAD)
        sums = np.zeros((self.size, words.dim), np.float32)
        add_rows(sums, self.texts, words.vectors, self.word_rows, weights.astype(np.float32))
        totals = np.bincount(self.texts, weights, self.size).astype(np.float32)
        return unit(sums - totals[:, None] * mean)

    def opening_titles(self, title_rows: Rows) -> pa.Array:
        """A list for each text: the titles in its opening. `title_rows` gives each word's title, or -1."""
        early = np.flatnonzero(self.positions < OPENING)
        titles = title_rows[self.word_rows[early]]
        sizes = np.bincount(self.texts[early[titles >= 0]], minlength=self.size)
        return pa.ListArray.from_arrays(offsets_of(sizes), titles[titles >= 0])


@dataclass(frozen=True)
class TextAxes:
    """Takes out what all texts share, and evens out the few broad topics that would drown the particulars."""

    word_mean: Matrix  # (dim,)
    text_mean: Matrix  # (dim,)
    whitening: Matrix  # (dim, dim) symmetric, so texts stay on the axes of the words

    @classmethod
    def open(cls, folder: Path) -> Self:
        return cls(*(open_array(folder / f"{name}.npy") for name in cls.__dataclass_fields__))

    def save(self, folder: Path) -> None:
        for name, array in vars(self).items():
            np.save(folder / f"{name}.npy", array)

    def place(self, texts: Matrix) -> Matrix:
        """From `Texts.vectors`, or a mean of those, to unit vectors among the words."""
        return unit(centre(texts, self.text_mean) @ self.whitening)

    def embed(self, tokens: pa.Array, words: WordSpace) -> Matrix:
        """New texts, as an article's own text enters its title's vector."""
        return self.place(Texts.read(tokens, words).vectors(words, self.word_mean))


def digest(
    batches: Iterable[tuple[Matrix, pa.Array]], titles: int, word_mean: Matrix
) -> tuple[TextAxes, Matrix]:
    """From all text vectors and their opening titles: the axes, and each title's mean mentioning text."""
    from wikivec.vectors.titles.sums import add_rows

    dim = len(word_mean)
    count, total, products = 0, np.zeros(dim), np.zeros((dim, dim))
    mentioning, mentions = np.zeros((titles, dim), np.float32), np.zeros(titles, np.float32)
    for texts, named in batches:
        count += int(present(texts).sum())
        total += texts.sum(axis=0, dtype=np.float64)
        products += texts.T @ texts
        rows = named.flatten().to_numpy()
        add_rows(mentioning, rows, texts, owners(token_offsets(named)), np.ones(len(rows), np.float32))
        np.add.at(mentions, rows, np.float32(1))
    mentioning /= mentions.clip(min=1)[:, None]

    # Both estimates shrink where texts are few: a lone text is not centred away, nor is noise magnified.
    text_mean = total / (count + 1)
    spreads, axes = np.linalg.eigh(products - np.outer(total, text_mean))
    spreads = spreads.clip(min=0) / (spreads.mean() or 1) + dim / (count + 1)
    whitening = axes * spreads**-WHITENING @ axes.T
    return TextAxes(word_mean, text_mean.astype(np.float32), whitening.astype(np.float32)), mentioning
