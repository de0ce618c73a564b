"""How well questions find their passages: by our vectors, by BM25, and by the two together."""

from collections.abc import Callable, Mapping, Sequence

import bm25s
import numpy as np
import pyarrow as pa

from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.script.chinese import convert
from wikivec.text.tokenizer import Tokenizer
from wikivec.vectors.encoders import Encoder, as_stored
from wikivec.vectors.numeric.arrays import Matrix, ratio, token_offsets
from wikivec.vectors.words.units import distinct_tokens

QUESTIONS_AT_ONCE = 128
CUTOFF = 10
RECALLED = 100

Scorer = Callable[[Sequence[str]], Matrix]  # from questions to (questions, documents) scores


def collection(run: RunArtifacts, passages: Sequence[str], articles: int) -> list[str]:
    """The passages, and then the texts of at most so many of the run's articles, evenly spread.

    An article that is one of the passages is left out: it would count as a wrong answer.
    """
    if not articles:
        return list(passages)

    def squeeze(text: str) -> str:
        return "".join(text.split())

    own = {squeeze(form) for text in passages for form in (text, convert(text, run.tokenizer.script))}
    page_ids = run.titles.page_ids
    chosen = page_ids[np.linspace(0, len(page_ids) - 1, min(articles, len(page_ids))).round().astype(int)]
    groups = run.table("articles").map(
        lambda group: group["text"].fill_null("").to_pylist(), ["text"], chosen
    )
    return [*passages, *(text for texts in groups for text in texts if squeeze(text) not in own)]


def cosines(encoder: Encoder, tokenizer: Tokenizer, documents: pa.Array) -> Scorer:
    """Among documents that are tokenized already."""
    vectors = as_stored(encoder, documents)

    def score(questions: Sequence[str]) -> Matrix:
        products = as_stored(encoder, tokenizer.tokenize(questions)) @ vectors.T
        return products if isinstance(products, np.ndarray) else products.toarray()

    return score


def bm25(tokenizer: Tokenizer, texts: Sequence[str]) -> Scorer:
    """bm25s with its defaults, on the segmenter's words. A joined title would hide its words from it."""
    documents = tokenizer.words_of_each(texts)
    words, ids = distinct_tokens(documents)
    numbers = {word: number for number, word in enumerate(words.to_pylist())}
    index = bm25s.BM25()
    if numbers:
        lists = [each.tolist() for each in np.split(ids, token_offsets(documents)[1:-1])]
        index.index((lists, dict(numbers)), show_progress=False)

    def score(questions: Sequence[str]) -> Matrix:
        asked = tokenizer.words_of_each(questions).to_pylist()
        known = ([numbers[word] for word in each if word in numbers] for each in asked)
        nothing = np.zeros(len(documents), np.float32)
        return np.stack([index.get_scores(each) if each else nothing for each in known])

    return score


def fuse(first: Matrix, second: Matrix) -> Matrix:
    """The sum of two scores, each over its best for that question."""
    one, other = (ratio(scores, scores.max(axis=1, keepdims=True).clip(0)) for scores in (first, second))
    return one + other


def measure(scores: Matrix, relevant: dict[int, float], itself: int | None = None) -> dict[str, float]:
    """For one question. Of passages with equal scores, the less relevant come first.

    As in BEIR, the passage that is the question `itself` is never found, nor is one with a negative row.
    """
    rows, gains = np.array(list(relevant)), np.array(list(relevant.values()))
    order = np.lexsort((gains, -scores[rows.clip(0)]))
    order = order[(rows[order] >= 0) & (rows[order] != itself)]
    wrong = np.delete(scores, [*rows[order], *([] if itself is None else [itself])])
    above = [np.count_nonzero(wrong >= score) for score in scores[rows[order]]]
    ranks = np.array(above, np.int64) + np.arange(len(order))

    def gained(gains: np.ndarray, ranks: np.ndarray) -> float:
        return float((gains / np.log2(ranks + 2))[ranks < CUTOFF].sum())

    return {
        f"nDCG@{CUTOFF}": gained(gains[order], ranks) / gained(np.sort(gains)[::-1], np.arange(len(gains))),
        "P@1": float(0 in ranks),
        f"recall@{RECALLED}": float(np.sum(ranks < RECALLED) / len(rows)),
    }


def score_retrieval(
    method: str,
    ours: Scorer,
    theirs: Scorer,
    questions: Sequence[str],
    relevant: Sequence[dict[int, float]],
    itself: Mapping[int, int] | None = None,
) -> dict[str, dict[str, float]]:
    """By method, in percent. Coverage is the share of questions for which a method scores anything."""
    measures: dict[str, list[dict[str, float]]] = {}
    itself = itself or {}
    for start in range(0, len(questions), QUESTIONS_AT_ONCE):
        span = slice(start, start + QUESTIONS_AT_ONCE)
        dense, lexical = ours(questions[span]), theirs(questions[span])
        for number in itself.keys() & range(start, span.stop):  # or fusion would scale by its score
            dense[number - start, itself[number]] = lexical[number - start, itself[number]] = 0
        methods = {method: dense, "BM25": lexical, "fusion": fuse(dense, lexical)}
        for name, scores in methods.items():
            measures.setdefault(name, []).extend(
                measure(own, relevant[number], itself.get(number)) | {"coverage": float(own.any())}
                for number, own in enumerate(scores, start)
            )
    return {
        name: {key: 100 * float(np.mean([each[key] for each in own])) for key in own[0]}
        for name, own in measures.items()
    }
