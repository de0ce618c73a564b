"""Link a file of any size, a batch at a time."""

from typing import NamedTuple

import pyarrow as pa

from wikivec.config.extract import Reading
from wikivec.model.export.bulk import WRITERS, Place, map_corpus, write_file
from wikivec.model.linking import LinkOptions, link_texts
from wikivec.model.model import Model


class Linked(NamedTuple):
    documents: int
    mentions: int


def link_file(
    model: Model, source: Place, out: Place, overwrite: bool, reading: Reading, options: LinkOptions
) -> Linked:
    """Write a row for each row of a corpus, in its order, in the format that `out` ends in."""
    documents = mentions = 0

    def link(names: dict[str, pa.Array], texts: list[str]) -> pa.RecordBatch:
        nonlocal documents, mentions
        found = link_texts(model.artifacts, texts, options)
        documents, mentions = documents + len(texts), mentions + len(found.flatten())
        return pa.record_batch(names | {"mentions": found})

    write_file(model, source, out, overwrite, map_corpus(source, reading, link), WRITERS)
    return Linked(documents, mentions)
