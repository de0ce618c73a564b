"""Which row of the table a feature has: the commonest have their own, and the others share by hash."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa

from wikivec.store.keys import open_array, open_strings, save_strings
from wikivec.text.lexicon import Hashes, HashSet
from wikivec.text.spans import find_each
from wikivec.vectors.joint.features import Items, TextFeatures
from wikivec.vectors.numeric.arrays import Matrix, Rows
from wikivec.vectors.words.inner_words import mean_by_text

FEWEST_BUCKETS = 4096


@dataclass(frozen=True)
class FeatureRows:
    own: HashSet  # the feature of each of the first rows
    buckets: int  # the rows after those; a power of two, so that a later run can split each
    seen: HashSet  # every unit of the corpus
    stop_words: pa.Array

    @classmethod
    def count(cls, batches: Iterable[pa.Array], stop_words: pa.Array, rows: int, seen: Hashes) -> Self:
        """At most about so many rows, for list<string> arrays and some further units."""
        counted, units = [], [seen]
        for tokens in batches:
            features = TextFeatures.of(tokens, stop_words)
            counted.append(_add_up(features.hashes, features.counts))
            units.append(np.unique(features.spelling.units))
        hashes, counts = _add_up(*map(np.concatenate, zip(*counted, strict=True)))
        most = max(FEWEST_BUCKETS, 1 << (rows // 3).bit_length() - 1)
        own = hashes[np.argsort(-counts, kind="stable")[: max(1, rows - most)]]
        buckets = min(most, max(FEWEST_BUCKETS, 1 << (len(hashes) - len(own)).bit_length()))
        return cls(HashSet.build(own), buckets, HashSet.build(np.concatenate(units)), stop_words)

    @classmethod
    def open(cls, folder: Path) -> Self:
        own, seen = (HashSet.open(folder, name) for name in ("own", "seen"))
        buckets = int(open_array(folder / "buckets.npy")[0])
        return cls(own, buckets, seen, open_strings(folder / "stop_words.arrow"))

    def save(self, folder: Path) -> None:
        self.own.save(folder, "own")
        self.seen.save(folder, "seen")
        np.save(folder / "buckets.npy", [self.buckets])
        save_strings(folder / "stop_words.arrow", self.stop_words)

    def __len__(self) -> int:
        return len(self.own.hashes) + self.buckets

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in (*self.own, *self.seen))

    def read(self, tokens: pa.Array) -> tuple[TextFeatures, Items]:
        """The features of a list<string> array, and the row of each."""
        features = TextFeatures.of(tokens, self.stop_words)
        own = find_each(self.own, features.hashes)
        shared = len(self.own.hashes) + (features.hashes & self.buckets - 1).view(np.int64)
        return features, features.items(np.where(own < 0, shared, own).astype(np.int32))

    def known(self, features: TextFeatures) -> Matrix:
        """The share of each text that the corpus holds. A new word that starts as a known one counts half."""
        spelling = features.spelling
        shares = (find_each(self.seen, spelling.units) >= 0).astype(np.float32)
        new = np.flatnonzero(shares == 0)
        shares[new] = (find_each(self.own, spelling.stems[new]) >= 0) / 2
        by_token = mean_by_text(shares, spelling.unit_offsets)
        return mean_by_text(by_token[features.places], features.token_offsets)


def _add_up(hashes: Hashes, counts: Rows) -> tuple[Hashes, Rows]:
    """Each hash once, in order, with the sum of its counts."""
    distinct, places = np.unique(hashes, return_inverse=True)
    return distinct, np.bincount(places, counts).astype(np.int64)
