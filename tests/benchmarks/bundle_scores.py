"""What a bundle loses against its run, on whole sets of word pairs, analogies and sentence pairs.

search_quality.py --bundle does that for questions. A pair or an analogy counts if the run knows its terms.
"""

import argparse
from contextlib import suppress
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr

import wikivec
from wikivec.evaluate.questions import read_questions
from wikivec.evaluate.sts import read_pairs
from wikivec.vectors.numeric.arrays import unit

CANDIDATES = 30_000  # the commonest words, each as its title where it has one


def pairs(model, questions):
    found = []
    for (first, second), gold in zip(questions.rows, questions.gold, strict=True):
        with suppress(KeyError):
            found.append((model.similarity(first, second), gold))
    return spearmanr(*zip(*found, strict=True)).statistic, len(found)


def analogies(model, questions):
    artifacts = model.artifacts
    titles = artifacts.title_vectors.features.title_rows(artifacts.words)[:CANDIDATES]
    words = artifacts.words.vectors[:CANDIDATES] - artifacts.title_vectors.mean
    vectors = unit(np.where(titles[:, None] >= 0, artifacts.title_vectors.vectors[titles], words))
    rows = artifacts.words.keys.rows(
        [artifacts.tokenizer.token(term) for row in questions.rows for term in row]
    ).reshape(-1, 4)
    rows, right = rows[((rows >= 0) & (rows < CANDIDATES)).all(axis=1)], 0
    for a, b, c, d in (chunk.T for chunk in np.array_split(rows, 20)):
        scores = (vectors[b] - vectors[a] + vectors[c]) @ vectors.T
        np.put_along_axis(scores, np.column_stack([a, b, c]), -np.inf, axis=1)
        right += (scores.argmax(axis=1) == d).sum()
    return right / len(rows), len(rows)


def sentences(model, path):
    texts, gold = read_pairs(str(path))
    vectors = model.encode(texts)
    return spearmanr(np.vecdot(vectors[0::2], vectors[1::2]), gold).statistic, len(gold)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run")
    parser.add_argument("bundle")
    parser.add_argument("--words", type=Path, nargs="*", default=[], help="files of word pairs or analogies")
    parser.add_argument("--sentences", type=Path, nargs="*", default=[], help="STS files")
    options = parser.parse_args()
    tasks = {path.name: (sentences, path) for path in options.sentences}
    for path in options.words:
        questions = read_questions(path)
        tasks[path.name] = (pairs if questions.kind == "pairs" else analogies, questions)
    models = [wikivec.load(folder) for folder in (options.run, options.bundle)]
    for name, (score, given) in tasks.items():
        (before, count), (after, _) = (score(model, given) for model in models)
        print(f"{name}: run {100 * before:.1f}, bundle {100 * after:.1f}, on {count:,}", flush=True)


if __name__ == "__main__":
    main()
