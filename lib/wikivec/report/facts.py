"""The figures of a report, from the manifest and the model. A stage that has not run adds none."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.store.manifest import Manifest

if TYPE_CHECKING:
    from wikivec.evaluate.title_tables import Headline

TOPIC_WORDS = 10
LISTED_DETAILS = 12


class Share(NamedTuple):
    label: str
    part: int
    whole: int


class Topic(NamedTuple):
    partition: int
    size: int  # words
    words: list[str]


def totals(artifacts: RunArtifacts, manifest: Manifest) -> dict[str, int]:
    found = {"articles": len(artifacts.titles), "redirects": manifest.stages["extract"].rows["redirects"]}
    if artifacts.has("title_vectors"):
        found["categories"] = len(artifacts.title_vectors.categories.names)
    if artifacts.has("lexicon"):
        found["tokens"] = _tokens(artifacts)
    if artifacts.has("words"):
        found["words"] = len(artifacts.words.keys)
    return found


def coverage(artifacts: RunArtifacts, manifest: Manifest) -> list[Share]:
    articles, shares = len(artifacts.titles), []
    if artifacts.has("title_vectors"):
        masks = {
            "Articles with a title vector": artifacts.title_vectors.norms > 0,
            "Titles in the vocabulary": artifacts.title_vectors.features.word_rows >= 0,
            "Articles in a visible category": np.diff(artifacts.title_vectors.categories.link_offsets) > 0,
        }
        shares += [Share(label, int(mask.sum()), articles) for label, mask in masks.items()]
    if documents := manifest.stages.get("documents"):
        shares.append(
            Share("Articles with a document vector", articles - sum(documents.dropped.values()), articles)
        )
    if artifacts.has("words"):
        shares.append(
            Share("Tokens in the vocabulary", int(artifacts.words.counts.sum()), _tokens(artifacts))
        )
    return shares


def topics(artifacts: RunArtifacts) -> list[Topic]:
    """The partitions that hold words, the largest first, but for the shared one."""
    from wikivec.vectors.words.topics import shared_partition

    if not artifacts.has("documents"):
        return []
    encoder = artifacts.encoder
    sizes = np.bincount(encoder.memberships.indices, minlength=encoder.memberships.shape[1])
    if (shared := shared_partition(encoder.memberships)) is not None:
        sizes[shared] = 0
    order = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)].tolist()
    return [Topic(number, int(sizes[number]), encoder.top_words(number, TOPIC_WORDS)) for number in order]


def scores(run: Path, sets: Sequence[str | os.PathLike[str]]) -> "list[Headline]":
    if not sets:
        return []
    from wikivec.evaluate.title_tables import headline

    return [headline(run, Path(path)) for path in sets]


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.1f} s"
    return f"{seconds / 60:.1f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


def plain(value: object) -> str:
    """A setting or a detail of the manifest, as a few words."""
    if isinstance(value, dict):
        listed = [f"{key} {plain(item)}" for key, item in list(value.items())[:LISTED_DETAILS]]
        return ", ".join(listed + ["…"] * (len(value) > LISTED_DETAILS)) or "none"
    if isinstance(value, float):
        return f"{value:.4g}"
    return {None: "unset", True: "yes", False: "no"}[value] if isinstance(value, bool | None) else str(value)


def _tokens(artifacts: RunArtifacts) -> int:
    table = artifacts.table("tokens")
    return table.count_values(table.columns.index("tokens"))
