"""A corpus as the trainer reads it: documents as runs of word ids."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wikivec.store.keys import Keys
from wikivec.vectors.numeric.arrays import offsets_of, token_offsets

# Ids travel as the bytes of an int32 array, which parquet stores whole and not number by number.
IDS = pa.schema({"page_id": pa.int64(), "ids": pa.large_binary()})


def to_ids(documents: pa.Array, keys: Keys) -> pa.Array:
    """Token lists as the bytes of their rows in `keys`, less the unknown words."""
    ids = keys.rows(documents.flatten())
    known = np.flatnonzero(ids >= 0)
    return id_lists(known.searchsorted(token_offsets(documents)), ids[known])


def id_lists(offsets: NDArray[np.int64], ids: NDArray[np.int32]) -> pa.Array:
    """The `ids` column, for documents that start at `offsets`."""
    buffers = [None, pa.py_buffer(offsets * ids.itemsize), pa.py_buffer(ids)]
    return pa.Array.from_buffers(pa.large_binary(), len(offsets) - 1, buffers)


@dataclass(frozen=True)
class TokenIds:
    ids: NDArray[np.int32]  # every document, end to end; mapped read-only
    spans: NDArray[np.int64]  # (documents, 2) the start and end of each in ids, by page id
    path: Path | None = None

    @classmethod
    def store(cls, batches: Iterable[pa.RecordBatch], path: Path) -> Self:
        """Stream IDS to a file. The order in which they come has no effect on training."""
        page_ids, lengths = [], []
        with path.open("wb") as file:
            for batch in batches:
                file.writelines(batch["ids"].to_pylist())
                page_ids.append(batch["page_id"].to_numpy())
                lengths.append(pc.binary_length(batch["ids"]).to_numpy() // 4)
        offsets = offsets_of(np.concatenate(lengths))
        spans = np.column_stack([offsets[:-1], offsets[1:]])
        ids = np.asarray(np.memmap(path, np.int32, "r")) if offsets[-1] else np.empty(0, np.int32)
        return cls(ids, spans[np.concatenate(page_ids).argsort()], path)

    def gather(self, spans: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """The ids of some spans end to end, after the offset of each among them."""
        offsets = offsets_of(spans[:, 1] - spans[:, 0])
        return offsets, self.ids[
            np.arange(offsets[-1]) + np.repeat(spans[:, 0] - offsets[:-1], np.diff(offsets))
        ]

    def read(self, spans: NDArray[np.int64]) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """The same for a few long spans. They are read from the file, so none of it stays in the process."""
        offsets = offsets_of(spans[:, 1] - spans[:, 0])
        ids = np.empty(offsets[-1], np.int32)
        assert self.path is not None
        with self.path.open("rb", buffering=0) as file:
            for (start, end), place in zip(pairwise(offsets.tolist()), spans[:, 0].tolist(), strict=True):
                os.preadv(file.fileno(), [ids[start:end].data], place * ids.itemsize)
        return offsets, ids

    def passages(self, longest: int) -> NDArray[np.int64]:
        """The spans, with long documents cut evenly and empty ones left out."""
        return self.numbered_passages(longest)[0]

    def numbered_passages(self, longest: int) -> tuple[NDArray[np.int64], NDArray[np.intp]]:
        """The same, and the document of each."""
        starts, lengths = self.spans[:, 0], self.spans[:, 1] - self.spans[:, 0]
        pieces = -(-lengths // longest)
        document = np.repeat(np.arange(len(pieces)), pieces)
        piece = np.arange(len(document)) - offsets_of(pieces)[document]
        cuts = lengths[document, None] * (piece[:, None] + [0, 1]) // pieces[document, None]
        return starts[document, None] + cuts, document
