"""A query's terms and their weights, less the words that only make it a question."""

from itertools import compress
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from wikivec.search.terms import CHARACTER, PAIR, list_terms
from wikivec.text.lexicon import HashSet
from wikivec.text.merge import are_listed
from wikivec.text.questions import without_question_words
from wikivec.text.tokenizer import Tokenizer

# By the kind of term: a character, a pair, a Korean word's first pair, a stem and a word.
KIND_WEIGHTS = np.array([0.7, 0.55, 0.5, 1.0, 0.5])
WHOLE_TOKEN, ACROSS_TOKENS = 1.0, 0.3  # in their place, for a character or a pair
FUNCTION_WORD = 0.6  # times those, for a pair that holds one. Alone it counts for nothing

_NO_TOKEN = -1


class Keywords(NamedTuple):
    tokens: list[str]  # as the encoder takes them
    hashes: NDArray[np.uint32]  # of the distinct terms that are searched for
    weights: NDArray[np.float64]
    typed: NDArray[np.uint32]  # every term, ascending

    @classmethod
    def read(cls, query: str, tokenizer: Tokenizer, question_words: HashSet) -> Self:
        text, spans, lists = tokenizer.locate([query])
        tokens, terms = lists[0].as_py(), list_terms(text)
        is_function = are_listed(text, tokenizer.lexicon.function_words, spans).tolist()
        kept = without_question_words(tokens, question_words)
        if set(kept) <= set(compress(tokens, is_function)):  # The Who; to be or not to be
            kept, is_function = tokens, [False] * len(tokens)

        # For each character, the span of its token and that token's weight.
        owners, factors = np.full((len(text.codes), 2), _NO_TOKEN), np.zeros(len(text.codes))
        left = kept[::-1]
        for token, (start, end, _), is_minor in zip(tokens, spans.tolist(), is_function, strict=True):
            if left and token.startswith(left[-1]):
                end -= len(token) - len(left.pop())
                owners[start:end], factors[start:end] = (start, end), FUNCTION_WORD if is_minor else 1

        starts, lasts = terms.spans[:, 0], terms.spans[:, 1] - 1
        weights = KIND_WEIGHTS[terms.kinds]
        is_piece = (terms.kinds == CHARACTER) | (terms.kinds == PAIR)
        weights[is_piece & (owners[starts] == terms.spans).all(axis=1)] = WHOLE_TOKEN
        weights[is_piece & (owners[starts, 0] != owners[lasts, 0])] = ACROSS_TOKENS
        weights *= np.where(
            terms.kinds == PAIR, np.minimum(factors[starts], factors[lasts]), factors[starts] == 1
        )

        order = np.argsort(-weights, kind="stable")
        typed, firsts = np.unique(terms.hashes[order], return_index=True)
        weights = weights[order][firsts]
        return cls(kept, typed[weights > 0], weights[weights > 0], typed)
