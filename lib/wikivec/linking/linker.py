"""Choose a page for each name in a text, and say how likely an editor is to link it there."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wikivec.linking import scoring
from wikivec.linking.anchors import ANCHOR_ONLY, Anchors
from wikivec.linking.contexts import Contexts
from wikivec.linking.matching import leftmost_longest
from wikivec.linking.scoring import Features, Weights
from wikivec.text.alphabet import DIGIT, KIND, UNSPACED
from wikivec.text.cuts import HARD, TextBatch
from wikivec.text.merge import are_listed
from wikivec.text.spans import sum_spans
from wikivec.text.tokenizer import Tokenizer
from wikivec.vectors.numeric.arrays import Matrix, Rows, owners, ratio, select_runs
from wikivec.vectors.titles import TitleSpace
from wikivec.vectors.titles.articles import TextWhitening
from wikivec.vectors.words.space import WordSpace

_AT_ONCE = 512  # names whose contexts are built together, which stays in the cache
_LETTERS_IN_A_CHARACTER = 3  # of an unspaced script


class Spans(NamedTuple):
    """Names in some texts, by text, start and end. Offsets are within each text."""

    texts: Rows
    starts: Rows
    ends: Rows
    names: Rows
    rows: Rows  # of the chosen page
    scores: Matrix

    def take(self, chosen: np.ndarray) -> "Spans":
        return Spans(*(column[chosen] for column in self))

    def best(self, threshold: float) -> "Spans":
        """Those that reach the threshold, and of any that overlap, the leftmost and longest."""
        kept = self.take(self.scores >= threshold)
        return kept.take(leftmost_longest(kept.texts << 32 | kept.starts, kept.texts << 32 | kept.ends))


@dataclass(frozen=True)
class Linker:
    anchors: Anchors
    tokenizer: Tokenizer
    words: WordSpace
    titles: TitleSpace
    whitening: TextWhitening

    @cached_property
    def weights(self) -> Weights:
        return scoring.WITH_LINKS if self.anchors.links.any() else scoring.FROM_TITLES

    def link(self, texts: Sequence[str], threshold: float | None = None) -> Spans:
        """The mentions in some texts that `Tokenizer.normalise` has passed."""
        threshold = self.weights.threshold if threshold is None else threshold
        return self.candidates(texts, threshold)[0].best(threshold)

    def candidates(self, texts: Sequence[str], least: float = 0) -> tuple[Spans, Features]:
        """Every name that could score `least`, overlapping or not, and the features of its score."""
        passage, token_spans, tokens = self.tokenizer.locate(texts)
        found = self.anchors.matcher.find(passage)
        sources = passage.offsets.searchsorted(found[:, 0], "right") - 1
        features, eligible = self._name_features(passage, found, sources)
        ideal = {"fit": np.ones(1), "choice": np.zeros(1), "anchor only": np.ones(1)}
        kept = np.flatnonzero(eligible & (self.weights.scores(features | ideal) >= least))
        (starts, ends, names), sources = found[kept].T, sources[kept]

        content = token_spans[:, :2], ~are_listed(passage, self.tokenizer.lexicon.function_words, token_spans)
        contexts = Contexts.read(tokens, *content, self.words, self.whitening.word_mean)
        candidates, offsets = select_runs(self.anchors.offsets, names)
        pages, fits = self.anchors.rows[candidates], np.empty(len(candidates), np.float32)
        for first in range(0, len(kept), _AT_ONCE):
            some, bounds = slice(first, first + _AT_ONCE), offsets[first : first + _AT_ONCE + 1]
            around = contexts.around(sources[some], starts[some], ends[some], self.whitening)[owners(bounds)]
            theirs = slice(bounds[0], bounds[-1])
            fits[theirs] = np.einsum("cd,cd->c", self.titles.vectors[pages[theirs]], around)
        fits = ratio(fits, self.titles.norms[pages])
        titled = self.anchors.titled[candidates]
        best, choice = scoring.choose(self.anchors.links[candidates], titled, fits, offsets)

        features = {name: values[kept] for name, values in features.items()}
        features |= {"fit": fits[best], "choice": np.log(choice), "anchor only": titled[best] == ANCHOR_ONLY}
        base, scores = passage.offsets[sources], self.weights.scores(features)
        return Spans(sources, starts - base, ends - base, names, pages[best], scores), features

    def _name_features(self, passage: TextBatch, found: Rows, sources: Rows) -> tuple[Features, np.ndarray]:
        """What is known of each name before its page is chosen, and whether it may be a mention at all."""
        starts, ends, names = found.T.copy()
        links, occurrences = self.anchors.name_links(names), self.anchors.occurrences[names]
        articles = max(self.words.documents, scoring.FEWEST_ARTICLES)
        probability = scoring.link_probability(links, occurrences)
        letters = (ends - starts) * np.where(passage.kinds[starts] & UNSPACED, _LETTERS_IN_A_CHARACTER, 1)
        features = {
            "linked": np.log(probability),
            "not linked": np.log1p(-probability),
            "never linked": links == 0,
            "frequency": np.log(np.maximum((occurrences + 1) / (articles + 1), scoring.RAREST)),
            "length": np.log(letters),
            "capital": self.anchors.matcher.names.hashes[names] & 1 == 1,
            "inside a word": (passage.cuts[starts] != HARD) | (passage.cuts[ends] != HARD),
            "position": np.log1p((starts - passage.offsets[sources]) / scoring.LEAD),
        }
        # 小, 的 and 21 have pages, and a text seldom means those. Only editors' links can show otherwise.
        is_slight = (ends - starts == 1) | (sum_spans(passage.kinds & KIND != DIGIT, starts, ends) == 0)
        is_slight |= are_listed(passage, self.tokenizer.lexicon.function_words, found)
        has_page = self.anchors.offsets[names] < self.anchors.offsets[names + 1]
        return features, has_page & (
            ~is_slight | (links >= np.maximum(scoring.SLIGHT_LINKED * occurrences, 1))
        )
