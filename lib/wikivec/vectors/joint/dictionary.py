"""Which row of the table a feature has: the commonest have their own, and the others share by hash."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wikivec.compiling import compiled, interpreted_if_short
from wikivec.inputs.batching import even_runs
from wikivec.store.keys import open_array, open_strings, save_strings
from wikivec.text.lexicon import HashSet
from wikivec.text.questions import word_list
from wikivec.text.spans import Bytes
from wikivec.text.tokens import TokenLists
from wikivec.vectors.joint.features import FEATURES_PER_BYTE, FeatureTables, list_features, room_for
from wikivec.vectors.joint.rules import Rules, lower_case
from wikivec.vectors.numeric.arrays import Matrix, Rows, token_offsets

CHUNK_TOKENS = 100_000
NOTHING = HashSet.build(np.empty(0, np.uint64))


@dataclass(frozen=True)
class FeatureRows:
    """See `FeatureTables`. With no rows yet, it serves to count a corpus's features."""

    rules: Rules
    stop_words: pa.Array
    own: HashSet = NOTHING
    buckets: int = 1
    seen: HashSet = NOTHING
    question_words: HashSet = NOTHING

    @classmethod
    def open(cls, folder: Path) -> Self:
        has_questions = (folder / "questions.hashes.npy").exists()  # format 2 has none
        return cls(
            Rules.open(folder),
            open_strings(folder / "stop_words.arrow"),
            HashSet.open(folder, "own"),
            int(open_array(folder / "buckets.npy")[0]),
            HashSet.open(folder, "seen"),
            HashSet.open(folder, "questions") if has_questions else NOTHING,
        )

    def save(self, folder: Path) -> None:
        self.rules.save(folder)
        save_strings(folder / "stop_words.arrow", self.stop_words)
        self.own.save(folder, "own")
        np.save(folder / "buckets.npy", [self.buckets])
        self.seen.save(folder, "seen")
        self.question_words.save(folder, "questions")

    def __len__(self) -> int:
        return len(self.own.hashes) + self.buckets

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in (*self.own, *self.seen))

    @cached_property
    def tables(self) -> FeatureTables:
        reads_unseen = self.rules.reads_unseen or not len(self.seen.hashes)
        lists = word_list(self.stop_words.to_pylist()), self.question_words
        return FeatureTables(
            self.rules.kinds, lower_case(), self.own, self.buckets, self.seen, reads_unseen, *lists
        )

    def read(self, tokens: pa.Array) -> "ReadTexts":
        """From a list<string> array."""
        lists = TokenLists.of(tokens)
        with interpreted_if_short(lists.size):
            return ReadTexts(*_read(self.tables, lists))

    def rows_of(self, words: pa.Array) -> Rows:
        """The row that each of some tokens has for itself, or -1."""
        offsets, rows, *_ = self.read(pa.LargeListArray.from_arrays(np.arange(len(words) + 1), words))
        last = np.append(rows, -1)[np.where(np.diff(offsets) > 0, offsets[1:] - 1, -1)]
        return np.where(last < len(self.own.hashes), last, -1)


class ReadTexts(NamedTuple):
    offsets: NDArray[np.int64]  # (texts + 1,)
    rows: NDArray[np.int32]  # of each feature, in the order of their tokens
    positions: NDArray[np.int32]  # of its token in its text
    roles: Bytes
    known: Matrix  # (texts,) the share of each that the corpus holds


@compiled
def _read(tables: FeatureTables, lists: TokenLists) -> tuple[Rows, Rows, Rows, Bytes, Matrix]:
    texts, found, bounds = len(lists.offsets) - 1, room_for(lists), lists.tokens.bounds
    offsets, known = np.zeros(texts + 1, np.int64), np.empty(texts, np.float32)
    room = FEATURES_PER_BYTE * (bounds[-1] - bounds[0])
    rows, positions, roles = np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room, np.uint8)
    for text in range(texts):
        size, known[text] = list_features(tables, lists, text, found)
        for at in range(size):
            rows[offsets[text] + at], positions[offsets[text] + at] = found.rows[at], found.positions[at]
            roles[offsets[text] + at] = found.roles[at]
        offsets[text + 1] = offsets[text] + size
    return offsets, rows[: offsets[-1]], positions[: offsets[-1]], roles[: offsets[-1]], known


def chunks(tokens: pa.Array) -> list[slice]:
    """Runs of texts that are small enough to work on at once; always at least one."""
    return even_runs(np.diff(token_offsets(tokens)) + 1, CHUNK_TOKENS)
