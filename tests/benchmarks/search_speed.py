"""Time `search` against bm25s, and `similar` against NumPy's exact scan. The two of a pair take turns.

python tests/benchmarks/search_speed.py RUN QUESTIONS
"""

import argparse
import time

import bm25s
import numpy as np

import wikivec
from wikivec.compiling import wait_for_compilers
from wikivec.evaluate.contests import FOR_PAGES, among_pages
from wikivec.evaluate.retrieval_files import read_task
from wikivec.vectors.numeric.quantised import unrotate

QUERIES, ROUNDS, K = 200, 3, 10


def race(calls, count):
    """For each call, the median over `count` queries of the best of a few rounds, in ms."""
    seconds = np.zeros((1 + ROUNDS, len(calls), count))
    for turn in seconds:
        for call, own in zip(calls.values(), turn, strict=True):
            for number in range(count):
                started = time.perf_counter()
                call(number)
                own[number] = time.perf_counter() - started
        wait_for_compilers()
    return dict(
        zip(calls, (1000 * np.median(seconds[1:].min(axis=0), axis=1)).round(2).tolist(), strict=True)
    )


def peers(terms):
    """bm25s over the pages, given the scores of the questions' terms, as indexing all would not fit."""
    weights = terms.weights(*FOR_PAGES[0])
    asked = [[*map(str, own.tolist())] for own in np.split(terms.asked.indices, terms.asked.indptr[1:-1])]

    def peer(backend):
        index = bm25s.BM25(backend=backend)
        index.scores = {name: getattr(weights, name) for name in ("data", "indices", "indptr")}
        index.scores["num_docs"], index.nonoccurrence_array = weights.shape[1], None
        index.vocab_dict = {str(term): term for term in range(weights.shape[0])}
        return lambda number: index.retrieve([asked[number]], k=K, show_progress=False)

    return {f"bm25s, {backend}": peer(backend) for backend in ("numpy", "numba")}


def time_search(model, path):
    task = read_task(path)
    questions = task.questions[:QUERIES]
    ours = {
        "search": lambda at: model.search(questions[at]),
        "passages": lambda at: model.passages(questions[at]),
    }
    return race(ours | peers(among_pages(model.artifacts, task).terms()), len(questions))


def time_similar(model):
    matrix = unrotate(model.artifacts.search_index.articles[:]).astype(np.float32)
    queries = matrix[np.random.default_rng(0).choice(np.flatnonzero(matrix.any(axis=1)), QUERIES // 4)]
    calls = {
        "similar": lambda at: model.similar(queries[at], K, among="articles"),
        "NumPy": lambda at: np.argpartition(matrix @ queries[at], -K)[-K:],
    }
    return race(calls, len(queries))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("run")
    parser.add_argument("questions", nargs="?", help="a file that names pages; without one, time `similar`")
    options = parser.parse_args()
    model = wikivec.load(options.run)
    print(time_search(model, options.questions) if options.questions else time_similar(model))


if __name__ == "__main__":
    main()
