"""Link texts as a user gives them, with offsets into those."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wikivec.errors import UsageError
from wikivec.linking.patterns import without_addresses
from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.text.tokenizer import Tokenizer, text_runs
from wikivec.threads import map_in_threads
from wikivec.vectors.numeric.arrays import Matrix, Rows, offsets_of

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
RUN_CHARACTERS = 1 << 16  # that one thread links at once
# A character with its marks, even where an invisible one stands between them.
_CLUSTER = r"\X(?:\p{Default_Ignorable_Code_Point}{1,8}\p{M}+)*"


class Mention(NamedTuple):
    """`text[start:end]` names this page."""

    start: int
    end: int
    page_id: int
    title: str
    score: float  # about the chance that it does, or with `as_editor`, that an editor would link it so


@dataclass(frozen=True, slots=True)
class LinkOptions:
    threshold: float | None = None
    only: str | None = None
    as_editor: bool = False

    def __post_init__(self) -> None:
        least = self.threshold
        if least is not None and not (isinstance(least, int | float | np.floating) and 0 <= least <= 1):
            raise UsageError(f"threshold must be a number from 0 to 1, not {least!r}")
        if self.only not in (None, "names"):
            raise UsageError(f'`only` may be "names" or left out, not {self.only!r}')
        if self.only and self.as_editor:
            raise UsageError("Editors link more than names: give `only` or `as_editor`, and not both")


def link_folders(artifacts: RunArtifacts) -> list[str]:
    """The folders of the model that linking reads."""
    return ["titles", "lexicon", "words", "title_vectors", *filter(artifacts.has, ["anchors", "tagger"])]


def link_lists(artifacts: RunArtifacts, texts: Sequence[str], options: LinkOptions) -> list[list[Mention]]:
    table, scores = _link(artifacts, texts, options)
    page_ids, titles = artifacts.titles.page_ids, artifacts.titles.titles
    found: list[list[Mention]] = [[] for _ in texts]
    for (text, start, end, row), score in zip(table.tolist(), scores.tolist(), strict=True):
        found[text].append(Mention(start, end, page_ids.item(row), titles[row].as_py(), score))
    return found


def link_texts(artifacts: RunArtifacts, texts: Sequence[str], options: LinkOptions) -> pa.Array:
    """The `MENTIONS` of each text."""
    table, scores = _link(artifacts, texts, options)
    sources, starts, ends, rows = table.T
    columns = [starts, ends, artifacts.titles.page_ids[rows], artifacts.titles.titles.take(rows), scores]
    mentions = pa.StructArray.from_arrays(columns, names=Mention._fields).cast(MENTIONS.value_type)
    return pa.ListArray.from_arrays(sources.searchsorted(np.arange(len(texts) + 1)), mentions, MENTIONS)


def _link(artifacts: RunArtifacts, texts: Sequence[str], options: LinkOptions) -> tuple[Rows, Matrix]:
    """Each mention's (text, start, end, title row), and its score."""
    linker, tokenizer = artifacts.linker, artifacts.tokenizer

    def link(run: slice) -> tuple[Rows, Matrix]:
        normalised = list(map(tokenizer.normalise, texts[run]))
        table, scores = linker.link(
            list(map(without_addresses, normalised)), options.threshold, bool(options.only), options.as_editor
        )
        for number, text in enumerate(texts[run]):
            if normalised[number] != text and len(
                own := table[slice(*table[:, 0].searchsorted([number, number + 1]))]
            ):
                own[:, 1], own[:, 2] = _as_given(tokenizer, text, own[:, 1], own[:, 2])
        if run.start:
            table[:, 0] += run.start
        return table, scores

    runs = text_runs(texts, RUN_CHARACTERS)
    if len(runs) == 1:
        return link(runs[0])
    tables, scores = zip(*map_in_threads(link, runs), strict=True)
    return np.concatenate(tables), np.concatenate(scores)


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
