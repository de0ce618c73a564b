"""Ambiguity on demand: two pages get one name, in their titles and wherever the text has either title."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pyarrow as pa

from wikivec.config.segment import SegmentSettings
from wikivec.linking.anchors import TITLE, Anchors
from wikivec.linking.link_counts import LINK_COUNTS
from wikivec.linking.matching import NameMatcher, find_names, leftmost_longest, read_unsegmented
from wikivec.text.alphabet import Alphabet
from wikivec.text.build import build_tokenizer
from wikivec.vectors.numeric.arrays import Rows, offsets_of, owners
from wikivec.wiki.titles import TitleIndex, build_index

SHARE = 0.5  # of the titles; the others leave the texts some real names
PREFIX = "Merged"


@dataclass(frozen=True)
class MergedTitles:
    """The pages of pair 7 become "Merged7 (1)" and "Merged7 (2)", and their old titles read "Merged7"."""

    index: TitleIndex  # with the new titles
    alphabet: Alphabet
    matcher: NameMatcher  # of the old names
    pairs: Rows  # of each old name, or -1

    @classmethod
    def choose(cls, index: TitleIndex) -> Self:
        rows = np.random.default_rng(0).permutation(np.flatnonzero(~index.is_disambiguation))
        titles, pair_of_row = index.titles.to_pylist(), np.full(len(index), -1)
        for place, row in enumerate(rows[: int(len(rows) * SHARE) // 2 * 2].tolist()):
            titles[row], pair_of_row[row] = f"{PREFIX}{place // 2} ({place % 2 + 1})", place // 2
        renamed = pa.array(titles, pa.string())
        articles = {"page_id": index.page_ids, "title": renamed, "is_disambiguation": index.is_disambiguation}
        redirects = {
            "title": index.names.strings[len(index) :].cast(pa.string()),
            "target": renamed.take(index.name_rows[len(index) :]),
        }

        tokenizer = build_tokenizer(index.site.language, "none", SegmentSettings(engine="unicode"))
        old, _ = Anchors.build(index, tokenizer, LINK_COUNTS.empty_table())
        pairs, is_title = np.full(len(old.occurrences), -1), old.titled == TITLE
        pairs[owners(old.offsets)[is_title]] = pair_of_row[old.rows[is_title]]
        new, _ = build_index(index.site, pa.table(articles), pa.table(redirects))
        return cls(new, tokenizer.alphabet, old.matcher, pairs)

    def rewrite(self, articles: pa.RecordBatch) -> pa.RecordBatch:
        """The `text` and `links` with the new names. A longer title that holds an old name stays as it is."""
        return pa.RecordBatch.from_pylist(
            [self._rewrite(row) for row in articles.to_pylist()], articles.schema
        )

    def _rewrite(self, article: dict[str, Any]) -> dict[str, Any]:
        text = article["text"]
        found = find_names(self.matcher, read_unsegmented([text], self.alphabet))
        found = found[leftmost_longest(found, np.ones(len(found), np.float32), 1.0)]
        starts, ends, names = found[self.pairs[found[:, 2]] >= 0].T
        new = [f"{PREFIX}{pair}" for pair in self.pairs[names].tolist()]
        between = [text[start:end] for start, end in zip([0, *ends], [*starts, len(text)], strict=True)]
        shifts = offsets_of(np.array(list(map(len, new)), np.int64) - (ends - starts))

        def moved(at: int) -> int | None:
            before = int(ends.searchsorted(at, "right"))
            return None if before < len(starts) and starts[before] < at else at + int(shifts[before])

        links = [
            link | {"start": moved(link["start"]), "end": moved(link["end"])} for link in article["links"]
        ]
        return article | {
            "text": "".join(part for pair in zip(between, [*new, ""], strict=True) for part in pair),
            "links": [link for link in links if None not in (link["start"], link["end"])],
        }
