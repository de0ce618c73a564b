"""Link texts as a user gives them, with offsets into those."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa

from wikivec.errors import UsageError
from wikivec.inputs.batching import batched
from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.text.tokenizer import Tokenizer
from wikivec.vectors.numeric.arrays import Rows, offsets_of

if TYPE_CHECKING:
    from wikivec.linking.linker import Spans

MENTIONS = pa.list_(
    pa.struct(
        {
            "start": pa.int32(),
            "end": pa.int32(),
            "page_id": pa.int64(),
            "title": pa.string(),
            "score": pa.float32(),
        }
    )
)
BATCH_CHARACTERS = 1 << 18
# A character with its marks, even where an invisible one stands between them.
_CLUSTER = r"\X(?:\p{Default_Ignorable_Code_Point}{1,8}\p{M}+)*"


class Mention(NamedTuple):
    """`text[start:end]` names this page."""

    start: int
    end: int
    page_id: int
    title: str
    score: float  # from 0 to 1: about the chance that an editor would link the name to this page


def link_folders(artifacts: RunArtifacts) -> list[str]:
    """The folders of the model that linking reads."""
    return ["titles", "lexicon", "words", "title_vectors", *filter(artifacts.has, ["anchors"])]


def check_threshold(threshold: float | None) -> None:
    if threshold is not None and not (
        isinstance(threshold, int | float | np.floating) and 0 <= threshold <= 1
    ):
        raise UsageError(f"threshold must be a number from 0 to 1, not {threshold!r}")


def link_text(artifacts: RunArtifacts, text: str, threshold: float | None = None) -> list[Mention]:
    return [Mention(**found) for found in link_texts(artifacts, [text], threshold)[0].as_py()]


def link_texts(artifacts: RunArtifacts, texts: Sequence[str], threshold: float | None = None) -> pa.Array:
    """The `MENTIONS` of each text."""
    check_threshold(threshold)
    return pa.concat_arrays([pa.array([], MENTIONS), *_link_batches(artifacts, texts, threshold)])


def _link_batches(
    artifacts: RunArtifacts, texts: Sequence[str], threshold: float | None
) -> Iterator[pa.Array]:
    for given in batched(texts, lambda text: len(text) + 1, BATCH_CHARACTERS):
        normalised = list(map(artifacts.tokenizer.normalise, given))
        spans: Spans = artifacts.linker.link(normalised, threshold)
        offsets, starts, ends = (
            offsets_of(np.bincount(spans.texts, minlength=len(given))),
            spans.starts,
            spans.ends,
        )
        for text in np.flatnonzero(np.diff(offsets)).tolist():
            if normalised[text] != given[text]:
                own = slice(offsets[text], offsets[text + 1])
                starts[own], ends[own] = _as_given(artifacts.tokenizer, given[text], starts[own], ends[own])
        columns = [
            starts,
            ends,
            artifacts.titles.page_ids[spans.rows],
            artifacts.titles.titles.take(spans.rows),
            spans.scores,
        ]
        mentions = pa.StructArray.from_arrays(columns, names=Mention._fields).cast(MENTIONS.value_type)
        yield pa.ListArray.from_arrays(offsets, mentions, MENTIONS)


def _as_given(tokenizer: Tokenizer, text: str, starts: Rows, ends: Rows) -> tuple[Rows, Rows]:
    """From offsets into the normalised text, where ﬁ is two characters and a soft hyphen is none."""
    import regex

    clusters = regex.findall(_CLUSTER, text)
    lengths = {cluster: len(tokenizer.normalise(cluster)) for cluster in set(clusters)}
    before, after = (
        offsets_of(np.fromiter(map(size, clusters), np.int64)) for size in (len, lengths.__getitem__)
    )
    return before[after.searchsorted(starts, "right") - 1], before[
        after.searchsorted(ends).clip(max=len(clusters))
    ]
