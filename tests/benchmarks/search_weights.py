"""Fit the weights of `search`, by a softmax over the shortlist of each training question.

python tests/benchmarks/search_weights.py KOREAN_RUN CANTONESE_RUN SCHOOLS_RUN

The questions are MIRACL's Korean training set, the odd rows of WebQA, half of DRCD's odd rows, and phrases
copied from the first sentences of Cantonese pages. A corpus with no titles has weights of its own, from the
odd rows of DRCD and of English XQuAD. search_quality.py scores on other rows.
"""

import argparse
import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
from measuring import DATA
from scipy.optimize import minimize
from scipy.special import softmax

import wikivec
from wikivec.evaluate.contests import ARTICLES, collection, in_memory
from wikivec.evaluate.retrieval_files import read_task
from wikivec.search.ranking import WEIGHTS, Features

LISTED = 60  # passages or pages of a question
COPIED = 1200
PENALTY = 1e-4  # on the square of the weights
UNANSWERED = 0.02  # the chance that a passage holds an answer by accident


class Examples(NamedTuple):
    features: np.ndarray  # (questions, LISTED, features)
    is_listed: np.ndarray
    is_right: np.ndarray
    needs_one: bool  # whether one right passage is as good as all

    @classmethod
    def of(cls, judged, needs_one=False):
        judged = [(features, right) for features, right in judged if right.any()]
        shape = (len(judged), LISTED)
        examples = cls(
            np.zeros((*shape, len(WEIGHTS))), np.zeros(shape, bool), np.zeros(shape, bool), needs_one
        )
        for at, (features, right) in enumerate(judged):
            for array, own in zip(examples, (features, True, right), strict=False):
                array[at, : len(right)] = own
        return examples

    def loss(self, weights):
        """With its gradient."""
        chances = softmax(np.where(self.is_listed, self.features @ weights, -99), axis=1)
        if self.needs_one:
            right = (chances * self.is_right).sum(axis=1, keepdims=True)
            losses, slopes = (
                -np.log(right + UNANSWERED),
                chances * (right - self.is_right) / (right + UNANSWERED),
            )
        else:
            targets = self.is_right / self.is_right.sum(axis=1, keepdims=True)
            losses, slopes = -targets * np.log(chances), chances - targets
        return np.append(losses.sum(), np.einsum("ql,qlf->f", slopes, self.features)) / len(chances)


def shortlists(model, questions):
    pages = np.ones(len(model.artifacts.titles), bool)
    return model.artifacts.ranker.shortlists(questions, 10, pages, model.spaces.meaning(False))


def by_page(lists, right_rows):
    """Each page by its best passage."""
    for own, right in zip(lists, right_rows, strict=True):
        order = np.argsort(-own.scores)
        order = order[np.sort(np.unique(own.rows[order], return_index=True)[1])][:LISTED]
        yield own.features[order], np.isin(own.rows[order], right)


def miracl(model, path):
    task = read_task(str(path))
    rows = [model.artifacts.titles.rows_of(np.array(ids, int)) for ids in task.right]
    return Examples.of(by_page(shortlists(model, task.questions), rows))


def webqa(model, path):
    task, layout, titles = read_task(str(path)), model.artifacts.keywords.layout, model.artifacts.titles

    def judge(own, answers):
        order = np.argsort(-own.scores)[:LISTED]
        spans = layout.spans[layout.firsts[own.rows[order]] + own.places[order]]
        pages = map(model.text, titles.page_ids[own.rows[order]])
        texts = [text[start:end] for text, (start, end) in zip(pages, spans, strict=True)]
        return own.features[order], np.array([any(each in text for each in answers) for text in texts], bool)

    return Examples.of(map(judge, shortlists(model, task.questions[::2]), task.right[::2]), needs_one=True)


def squad(model, path, articles=ARTICLES, step=2):
    task = read_task(str(path))
    texts = collection(model.artifacts, task.passages, articles)
    ranker, meaning = in_memory(model.artifacts, texts)
    lists = ranker.shortlists(task.questions[::step], 10, np.ones(len(texts), bool), meaning)
    return Examples.of(by_page(lists, map(list, task.relevant[::step])))


def copied(model):
    """Six to ten characters from a clause other than the first, which names the page."""
    rng, artifacts = np.random.default_rng(0), model.artifacts
    chances, phrases = artifacts.popularity.astype(float) ** 2, {}
    for row in rng.choice(len(chances), COPIED, p=chances / chances.sum()):
        sentence = model.text(artifacts.titles.page_ids[row]).partition("。")[0]
        if clauses := re.findall("[一-鿿]{6,}", sentence)[1:]:
            clause, size = rng.choice(clauses), rng.integers(6, 11)
            phrases[row] = clause[rng.integers(max(1, len(clause) - size + 1)) :][:size]
    return Examples.of(by_page(shortlists(model, [*phrases.values()]), phrases))


def fit(shares):
    def loss(weights):
        total = sum(share * examples.loss(weights) for share, examples in shares)
        return total[0] + PENALTY * weights @ weights, total[1:] + 2 * PENALTY * weights

    found = minimize(loss, WEIGHTS, jac=True, bounds=[(0, None)] * len(WEIGHTS))
    return Features(*found.x.round(1).tolist())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("runs", nargs=3)
    parser.add_argument("--data", type=Path, default=DATA)
    options = parser.parse_args()
    (korean, cantonese, english), data = map(wikivec.load, options.runs), options.data / "eval"
    shares = [
        (1.0, miracl(korean, data / "questions/miracl-ko-train.jsonl")),
        (0.5, webqa(cantonese, data / "questions/webqa.jsonl")),
        (0.3, squad(cantonese, data / "retrieval/drcd-dev.json.gz", 40_000, step=4)),
        (0.3, copied(cantonese)),
    ]
    print(f"On the Korean questions alone: {fit(shares[:1])}\nOn all: {fit(shares)}")
    untitled = ((cantonese, "drcd-dev"), (english, "xquad-en"))
    examples = [(1.0, squad(model, data / f"retrieval/{name}.json.gz")) for model, name in untitled]
    print(f"With no titles: {fit(examples)}")


if __name__ == "__main__":
    main()
