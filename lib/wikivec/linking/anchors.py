"""The dictionary of a wiki's names: the pages that each may mean, and how often editors link it."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wikivec.linking.link_counts import LINK_COUNTS
from wikivec.linking.matching import NameMatcher, NameSpans
from wikivec.store.keys import open_array
from wikivec.text.alphabet import Alphabet
from wikivec.text.build import Spellings
from wikivec.text.tokenizer import Tokenizer
from wikivec.vectors.numeric.arrays import Rows, offsets_of
from wikivec.vectors.words.space import WordSpace
from wikivec.wiki.titles import TitleIndex

# What makes a page a candidate. A namesake has a bracket after the name, or is on its disambiguation page.
ANCHOR_ONLY, NAMESAKE, REDIRECT, TITLE = range(4)
_ARRAYS = ("occurrences", "offsets", "rows", "links", "titled")


def title_spans(spellings: Spellings, alphabet: Alphabet) -> NameSpans:
    return NameSpans.within(spellings.codes, spellings.starts, spellings.ends, alphabet)


@dataclass(frozen=True)
class Anchors:
    """Names are the anchors of links, titles, redirects, and titles less their bracket."""

    matcher: NameMatcher
    occurrences: NDArray[np.int32]  # (names,) the articles that hold the name
    offsets: NDArray[np.int32]  # (names + 1,) into the candidates
    rows: NDArray[np.int32]  # (candidates,) of the title index
    links: NDArray[np.int32]  # (candidates,) the articles that link the name to this page
    titled: NDArray[np.uint8]  # (candidates,) ANCHOR_ONLY to TITLE

    @classmethod
    def build(cls, index: TitleIndex, tokenizer: Tokenizer, counts: pa.Table) -> tuple[Self, Rows]:
        """From `LINK_COUNTS`, with no occurrences yet. Also gives each anchor's name, or -1 if it is none."""
        alphabet = tokenizer.alphabet
        spellings = Spellings.of(index, tokenizer.normaliser)
        titles, anchors = (
            title_spans(spellings, alphabet),
            NameSpans.of(counts["anchor"].to_pylist(), alphabet),
        )
        kinds = np.full(len(spellings.rows), REDIRECT, np.uint8)
        kinds[: spellings.titles], kinds[spellings.bare] = TITLE, NAMESAKE
        title_hashes, anchor_hashes = titles.hashes(), anchors.hashes()
        named, linked = titles.are_names(), anchors.are_names()
        capitalised = named & (title_hashes & 1 == 1)  # a title's capitals say little: it has both names
        targets = index.rows_of(counts["page_id"].to_numpy())

        hashes = np.concatenate([title_hashes[named], title_hashes[capitalised] ^ 1, anchor_hashes[linked]])
        rows: Rows = np.concatenate([spellings.rows[named], spellings.rows[capitalised], targets[linked]])
        counted = counts["links"].to_numpy()[linked]
        titled = np.concatenate([kinds[named], kinds[capitalised], np.where(counted, ANCHOR_ONLY, NAMESAKE)])
        links = np.concatenate([np.zeros(len(rows) - len(counted), np.int32), counted])

        matcher = NameMatcher.build(hashes, [titles, anchors])
        pairs = matcher.places(hashes) << 32 | rows
        order = np.flatnonzero(~index.is_disambiguation[rows])
        order = order[pairs[order].argsort()]
        firsts = np.flatnonzero(np.diff(pairs[order], prepend=-1))
        names = len(matcher.names.hashes)
        built = cls(
            matcher,
            np.zeros(names, np.int32),
            offsets_of(np.bincount(pairs[order[firsts]] >> 32, minlength=names)).astype(np.int32),
            rows[order[firsts]].astype(np.int32),
            np.add.reduceat(links[order], firsts, dtype=np.int32),
            np.maximum.reduceat(titled[order], firsts).astype(np.uint8),
        )
        return built, np.where(linked, matcher.places(anchor_hashes), -1)

    @classmethod
    def from_titles(cls, index: TitleIndex, tokenizer: Tokenizer, words: WordSpace) -> Self:
        """For a run with no anchors stage. A name is taken to occur wherever its token does."""
        anchors, _ = cls.build(index, tokenizer, LINK_COUNTS.empty_table())
        hashes = NameSpans.of(words.keys.strings.to_pylist(), tokenizer.alphabet).hashes()
        occurrences = anchors.occurrences.copy()
        for either_case in (hashes, hashes ^ np.uint64(1)):
            places = anchors.matcher.places(either_case)
            np.maximum.at(occurrences, places[places >= 0], words.doc_counts[places >= 0].astype(np.int32))
        return replace(anchors, occurrences=occurrences)

    @classmethod
    def open(cls, folder: Path) -> Self:
        return cls(NameMatcher.open(folder), *(open_array(folder / f"{name}.npy") for name in _ARRAYS))

    def save(self, folder: Path) -> None:
        self.matcher.save(folder)
        for name in _ARRAYS:
            np.save(folder / f"{name}.npy", getattr(self, name))
