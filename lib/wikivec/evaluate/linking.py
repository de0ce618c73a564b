"""Score `link(as_editor=True)` on withheld articles, against the links that their editors made."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from wikivec.evaluate.merged_titles import PREFIX
from wikivec.linking import features, scoring, weights
from wikivec.linking.anchors import Anchors
from wikivec.linking.linker import Linker, mentions
from wikivec.vectors.numeric.arrays import Rows, owners, ratio, token_offsets
from wikivec.wiki.titles import TitleIndex

THRESHOLDS = np.arange(101) / 100
RECALL = 60  # at which precision is reported
METHODS = ("wikivec", "commonest target")


@dataclass(frozen=True)
class MethodScores:
    """In percent, over pairs of an article and a page. The baseline's threshold is on link probability."""

    method: str
    threshold: float
    precision: float | None
    recall: float
    precision_at_60_recall: float | None  # at the highest threshold that reaches it, if any does
    ambiguous_errors: int
    curve: list[tuple[float, float | None, float]]  # threshold, precision, recall


@dataclass(frozen=True)
class LinkingScores:
    articles: int
    links: int  # pairs of an article and a page that it links
    ambiguous_links: int  # editors' links whose anchor has several candidates
    methods: list[MethodScores]


def score_linking(
    linker: Linker, index: TitleIndex, batches: Iterable[pa.RecordBatch], merged: bool = False
) -> LinkingScores:
    """On rows of the articles table. With `merged`, only the merged names count as ambiguous."""
    commonest, probabilities = commonest_targets(linker.anchors)
    tallies = np.zeros((len(METHODS), len(THRESHOLDS), 2), np.int64)  # pairs found, and right
    errors = np.zeros(len(METHODS), np.int64)
    articles = pairs = ambiguous = 0
    for batch in filter(len, batches):
        texts, own = batch["text"].to_pylist(), index.rows_of(batch["page_id"])
        links, sources = batch["links"].flatten(), owners(token_offsets(batch["links"]))
        targets = index.rows_of(links.field("page_id"))
        counted = (targets >= 0) & (targets != own[sources]) & ~index.is_disambiguation[targets]
        gold = np.unique((sources << 32 | targets)[counted])

        ours = linker.candidates(texts, scoring.AS_EDITOR)
        starts, ends, names, numbers, _ = ours.table.T
        baseline = ours._replace(table=ours.table.copy(), scores=probabilities[names])
        baseline.table[:, features.ROW] = commonest[names]
        # Only wikivec looks inside the segmenter's words.
        baseline.scores[ours.features[:, [weights.START_IN_WORD, weights.END_IN_WORD]].any(axis=1)] = -1
        edges = (links.field(edge).to_numpy()[counted].tolist() for edge in ("start", "end"))
        linked = dict(
            zip(zip(sources[counted].tolist(), *edges, strict=True), targets[counted].tolist(), strict=True)
        )
        several = np.flatnonzero(np.diff(linker.anchors.offsets)[names] > 1)
        columns = numbers, starts - ours.offsets[numbers], ends - ours.offsets[numbers]
        spans = list(zip(*(column[several].tolist() for column in columns), strict=True))
        wanted = [not merged or texts[text].startswith(PREFIX, start) for text, start, _ in spans]
        right = np.array([linked.get(span, -1) for span in spans], np.int64)
        scored = (right >= 0) & np.array(wanted, bool)

        for method, found in enumerate((ours, baseline)):
            errors[method] += (found.table[several, features.ROW] != right)[scored].sum()
            tallies[method] += [_tally(mentions(found, threshold)[0], own, gold) for threshold in THRESHOLDS]
        articles, pairs, ambiguous = articles + len(batch), pairs + len(gold), ambiguous + int(scored.sum())
    used = (round(100 * scoring.EDITOR_THRESHOLD), 0)
    scores = [_scores(*each, pairs) for each in zip(METHODS, used, tallies, errors.tolist(), strict=True)]
    return LinkingScores(articles, pairs, ambiguous, scores)


def commonest_targets(anchors: Anchors) -> tuple[Rows, np.ndarray]:
    """Each name's most linked page, and its link probability: -1 for a name that was never an anchor."""
    order = np.lexsort((-anchors.titled.astype(np.int8), -anchors.links, owners(anchors.offsets)))
    links = np.bincount(owners(anchors.offsets), anchors.links, len(anchors.occurrences))
    rows = np.append(anchors.rows[order], -1)[anchors.offsets[:-1]]
    return rows, np.where(links > 0, ratio(links, np.maximum(anchors.occurrences, links)), -1)


def _tally(found: Rows, own: Rows, gold: Rows) -> tuple[int, int]:
    """A page counts once for each article, and an article's own page not at all: no editor links that."""
    texts, _, _, rows = found.T
    pairs = np.unique((texts << 32 | rows)[rows != own[texts]])
    return len(pairs), int(np.isin(pairs, gold).sum())


def _scores(method: str, used: int, tallies: np.ndarray, errors: int, gold: int) -> MethodScores:
    curve = [
        (threshold, 100 * right / found if found else None, 100 * right / max(gold, 1))
        for threshold, (found, right) in zip(THRESHOLDS.tolist(), tallies.tolist(), strict=True)
    ]
    at_recall = next((precision for _, precision, recall in reversed(curve) if recall >= RECALL), None)
    return MethodScores(method, *curve[used], at_recall, errors, curve)
