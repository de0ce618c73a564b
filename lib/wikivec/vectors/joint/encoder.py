"""From tokens to `joint` vectors. The documents stage and `model.encode` both come here."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self, cast

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray
from scipy.sparse import csr_array

from wikivec.compiling import interpreted_if_short
from wikivec.config.documents import DocumentSettings, read_settings
from wikivec.errors import UsageError
from wikivec.store.tables import vector_column
from wikivec.vectors.averaging.partitions import open_memberships
from wikivec.vectors.joint.dictionary import FeatureRows
from wikivec.vectors.joint.features import Items, TextFeatures, chunks
from wikivec.vectors.joint.shares import leads, part_scales, split
from wikivec.vectors.joint.sums import add_rows
from wikivec.vectors.numeric.arrays import Matrix, present, token_offsets
from wikivec.vectors.numeric.bags import Bags
from wikivec.vectors.numeric.quantised import Quantised, open_matrix
from wikivec.vectors.words.inner_words import known_words
from wikivec.vectors.words.space import WordSpace, idf
from wikivec.vectors.words.topics import one_document, top_words


@dataclass(frozen=True)
class JointEncoder:
    """A text is the sum of its features' rows, at length 1. With nothing known it is zeros, or a null."""

    settings: DocumentSettings
    features: FeatureRows
    table: Quantised  # a row's length is its feature's weight
    # What the table was started from. Only explanations read these, and a bundle leaves them out.
    word_space: WordSpace | None = None
    partitions: csr_array | None = None  # (words, k)

    sparse = False

    @classmethod
    def open(cls, model: Path) -> Self:
        """From a run's `model` folder."""
        encoder = cls.open_table(model / "documents")
        words, partitions = model / encoder.settings.words_folder, model / "partitions"
        return replace(
            encoder,
            word_space=WordSpace.open(words) if words.is_dir() else None,
            partitions=open_memberships(partitions) if partitions.is_dir() else None,
        )

    @classmethod
    def open_table(cls, folder: Path) -> Self:
        """From `model/documents` alone, which is enough to encode."""
        return cls(
            read_settings(folder),
            FeatureRows.open(folder),
            cast(Quantised, open_matrix(folder / "table.npy")),
        )

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "settings.json").write_text(self.settings.model_dump_json())
        self.features.save(folder)
        self.table.save(folder / "table.npy")

    def save_compact(self, folder: Path, max_bytes: int) -> None:
        """With 4 bits a number if 8 take more than `max_bytes`. Every row stays."""
        fits = self.table.packed.nbytes + self.features.nbytes <= max_bytes
        replace(self, table=self.table if fits else Quantised.of(cast(Matrix, self.table), 4)).save(folder)

    @property
    def dim(self) -> int:
        return self.table.dim

    @property
    def words(self) -> WordSpace:
        if self.word_space is None:
            raise UsageError("This needs the word vectors, which this model lacks: open the whole run")
        return self.word_space

    @property
    def memberships(self) -> csr_array:
        if self.partitions is None:
            raise UsageError("This needs the partitions, which this model lacks: open the whole run")
        return self.partitions

    def tagged(self, tokens: pa.Array) -> pa.Array:
        return tokens

    def encode(self, tokens: pa.Array) -> Matrix:
        vectors = np.zeros((len(tokens), self.dim), np.float32)
        for chunk in chunks(tokens):
            sums = vectors[chunk]
            with _interpreted_if_few(tokens[chunk]):
                features, items = self.features.read(tokens[chunk])
                bags, weights = self._weigh(features, items)
                is_known = self.features.known(features) > 0
            add_rows(sums, self.table, bags.offsets, bags.rows, weights)
            for part, scales in zip(split(sums), part_scales(sums, features.sizes) * is_known, strict=True):
                part *= scales[:, None]
        return vectors

    def columns(self, tokens: pa.Array) -> dict[str, pa.Array]:
        vectors = self.encode(tokens)
        return {"vector": vector_column(vectors, present(vectors))}

    def known(self, tokens: pa.Array) -> Matrix:
        parts = (TextFeatures.of(tokens[chunk], self.features.stop_words) for chunk in chunks(tokens))
        with _interpreted_if_few(tokens):
            return np.concatenate([self.features.known(part) for part in parts])

    def contributions(self, first: Sequence[str], second: Sequence[str]) -> NDArray[np.float64]:
        """Each token's share of the cosine goes to the partitions of its words, or with none to the last."""
        shares = np.zeros(self.memberships.shape[1])
        vectors = self.encode(pa.concat_arrays([one_document(first), one_document(second)]))
        if not present(vectors).all():
            return shares
        for tokens, other in ((first, vectors[1]), (second, vectors[0])):
            by_token = self._token_shares(tokens, other) / 2
            spread = self._token_words(tokens) @ abs(self.memberships)
            totals = spread.sum(axis=1)
            shares += spread.T @ (by_token / np.where(totals > 0, totals, np.inf))
            shares[-1] += by_token[totals == 0].sum()
        return shares

    def top_words(self, partition: int, count: int = 10, among: Sequence[str] | None = None) -> list[str]:
        bag = None
        if among is not None:
            bag = csr_array(np.ones((1, len(among)))) @ self._token_words(among)
            bag.data = (1 + np.log(bag.data)) * self._word_weights[bag.indices]
        return top_words(self.words, self.memberships, self._word_weights, partition, count, bag)

    @cached_property
    def _word_weights(self) -> Matrix:
        return idf(self.words) ** 2  # so that function words stand for no partition

    def _weigh(self, features: TextFeatures, items: Items) -> tuple[Bags, Matrix]:
        bags = Bags.of(items.offsets, items.rows, len(self.table))
        by_place = bags.lead_weights(leads(self.settings.lead, features.sizes), items.positions)
        return bags, bags.weights(self.settings.counts) * by_place

    def _token_shares(self, tokens: Sequence[str], other: Matrix) -> np.ndarray:
        """Each token's part in the dot product of a text's unit vector with another."""
        with _interpreted_if_few(document := one_document(tokens)):
            features, items = self.features.read(document)
            bags, weights = self._weigh(features, items)
        vectors, order = self.table[bags.rows], bags.rows.argsort()
        scales = part_scales((weights @ vectors)[None], features.sizes)
        scaled = np.concatenate([scale * part for scale, part in zip(scales, split(other), strict=True)])
        each = weights / bags.counts * (vectors @ scaled)
        return np.bincount(
            items.positions, each[order[bags.rows[order].searchsorted(items.rows)]], len(tokens)
        )

    def _token_words(self, tokens: Sequence[str]) -> csr_array:
        """(tokens, words)"""
        found = known_words(one_document(tokens), self.words.keys.rows)
        entries = np.ones(len(found.rows)), (found.positions, found.rows)
        return csr_array(entries, shape=(len(tokens), len(self.words.keys)))


def _interpreted_if_few(tokens: pa.Array) -> AbstractContextManager[None]:
    return interpreted_if_short(int(token_offsets(tokens)[-1]))  # a token here is as much work as a character
