"""Plain BM25, the baseline of `search`: on the same terms, with exact counts, for known questions."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array, vstack

from wikivec.search.neighbours import Ranking, best
from wikivec.search.terms import terms_of
from wikivec.text.tokenizer import Tokenizer, text_runs
from wikivec.vectors.numeric.arrays import Rows, offsets_of

BATCH_CHARACTERS = 1_000_000

Texts = tuple[Rows, Sequence[str]]  # some documents, after their numbers
Counted = tuple[Rows, csr_array, Rows]  # their numbers, their counts of some terms, and their lengths
# Gives the results of a function on each batch of a collection, in any order.
Collection = Callable[[Callable[[Texts], Counted]], Iterable[Counted]]


@dataclass(frozen=True)
class TermCounts:
    """Only the questions' terms are counted, so that a whole wiki's fit in memory."""

    asked: csr_array  # (questions, terms)
    counts: csr_array  # (terms, documents)
    numbers: Rows  # of the documents
    lengths: Rows

    @classmethod
    def of(cls, tokenizer: Tokenizer, questions: Sequence[str], collection: Collection) -> Self:
        questions = [tokenizer.converter.convert(text, tokenizer.script) for text in questions]
        vocabulary = pa.array(np.unique(terms_of(tokenizer, questions).hashes))

        def count_run(texts: Sequence[str]) -> tuple[csr_array, Rows]:
            terms = terms_of(tokenizer, texts)
            places = pc.index_in(pa.array(terms.hashes), vocabulary).fill_null(-1).to_numpy()
            offsets = offsets_of(places >= 0)[terms.offsets].astype(np.int32)
            ones = np.ones(offsets[-1], np.float32)
            counts = csr_array((ones, places[places >= 0], offsets), (len(texts), len(vocabulary)))
            counts = counts.tocsc()  # which brings repeats together with no sort
            counts.sum_duplicates()
            return counts.tocsr(), np.diff(terms.offsets)

        def count(batch: Texts) -> Counted:
            numbers, texts = batch
            runs = (count_run(texts[run]) for run in text_runs(texts, BATCH_CHARACTERS))
            counts, lengths = zip(*runs, strict=True)
            return numbers, vstack(counts, "csr"), np.concatenate(lengths)

        numbers, counts, lengths = zip(*collection(count), strict=True)
        whole = vstack(counts, "csr").T.tocsr()
        return cls(count_run(questions)[0], whole, np.concatenate(numbers), np.concatenate(lengths))

    def weights(self, k1: float, b: float) -> csr_array:
        """(terms, documents), by Lucene's formula."""
        counts, held = self.counts, np.diff(self.counts.indptr)
        norms = (k1 * (1 - b + b * self.lengths / max(1, self.lengths.mean()))).astype(np.float32)
        weights = counts.data / (counts.data + norms[counts.indices])
        weights *= np.log1p((len(norms) - held + 0.5) / (held + 0.5)).astype(np.float32).repeat(held)
        return csr_array((weights, counts.indices, counts.indptr), counts.shape)

    def rank(self, k: int, k1: float, b: float) -> list[Ranking]:
        weights, rankings = self.weights(k1, b), []
        for start, end in zip(self.asked.indptr, self.asked.indptr[1:], strict=False):
            scores = self.asked.data[start:end] @ weights[self.asked.indices[start:end]]
            highest = scores.max(initial=0) or 1  # `best` takes scores of at most 1
            rankings += best([(self.numbers, np.where(scores > 0, scores / highest, -np.inf)[None])], 1, k)
        return rankings
