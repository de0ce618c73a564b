"""Measure what a reader of a finished run or a bundle gets: latency, recall, and names found.

Times are medians in milliseconds, as [wall, CPU]. Run it twice: the first run also reads the files from disk.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np

import wikivec
from wikivec.model.export.formats import export

QUERIES, TIMED, STARTS = 200, 30, 3
rng = np.random.default_rng(0)


def clocks():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return np.array([time.perf_counter(), time.process_time() + children.ru_utime + children.ru_stime])


def timed(work, items):
    taken = []
    for item in items:
        started = clocks()
        with suppress(KeyError):
            work(item)
        taken.append(clocks() - started)
    return (np.median(taken, axis=0) * 1000).round(1).tolist()


def warm(work, items):
    timed(work, items[:TIMED])
    return timed(work, items[:TIMED])


def started(*arguments, compiled=True):
    def start(_):
        with tempfile.TemporaryDirectory() as empty:
            environment = os.environ | ({} if compiled else {"NUMBA_CACHE_DIR": empty})
            subprocess.run([sys.executable, *arguments], check=True, capture_output=True, env=environment)

    return timed(start, range(STARTS))


def recall(model, among, **queries):
    """The share of the ten nearest that the index finds."""
    found, exact = (model.similar(**queries, among=among, exact=exact) for exact in (False, True))
    keys = [[{(hit.name, hit.page_id) for hit in hits} for hits in side] for side in (found, exact)]
    return round(statistics.mean(len(a & b) / len(b) for a, b in zip(*keys, strict=True)), 4)


def mistyped(title, others):
    """One character is replaced by one from another title."""
    at, letter = rng.integers(len(title)), rng.choice(list(rng.choice(others)))
    return title[:at] + letter + title[at + 1 :] if letter != title[at] else mistyped(title, others)


def found_within(model, queries, titles, k):
    results = zip(model.search(queries, k), titles, strict=True)
    return round(statistics.mean(title in [hit.name for hit in hits] for hits, title in results), 4)


def measure(run, options):
    model = wikivec.load(run)
    artifacts, index = model.artifacts, model.artifacts.titles
    usable = (artifacts.title_vectors.norms > 0) & artifacts.search_index.codes["articles"].present
    rows = rng.permutation(np.flatnonzero(usable & ~index.is_disambiguation))[: 5 * QUERIES]
    pages, titles = index.page_ids[rows[:QUERIES]].tolist(), index.titles.take(rows).drop_null().to_pylist()
    words = artifacts.words.keys.strings.take(
        rng.integers(len(artifacts.words.keys), size=QUERIES)
    ).to_pylist()
    long = [title for title in titles if len(title) >= 5]
    slips = [mistyped(title, titles) for title in long]
    texts = options.questions.read_text("utf-8").splitlines() if options.questions else titles
    texts = [text for text in texts[:QUERIES] if model.known(text)]

    yield "articles, words", [len(index), len(artifacts.words.keys)]
    for among, keys in (("titles", pages), ("words", words), ("articles", pages)):
        vectors = [
            {"titles": model.title, "words": model.word, "articles": model.article}[among](key)
            for key in keys[:TIMED]
        ]
        yield (
            f"similar among {among}",
            warm(lambda vector, among=among: model.similar(vector, among=among), vectors),
        )
        yield f"recall@10 among {among}", recall(model, among, query=keys)
    yield "similar among articles, from a key", warm(lambda key: model.similar(key, among="articles"), pages)
    yield "similar among articles, from a text", warm(lambda text: model.similar(text=text), texts)
    yield "recall@10 among articles, from a text", recall(model, "articles", text=texts)
    yield f"a batch of {len(texts)} texts", timed(lambda batch: model.similar(text=batch), [texts])
    if len(categories := artifacts.title_vectors.categories.names):
        largest = categories[int(np.diff(artifacts.title_vectors.categories.member_offsets).argmax())].as_py()
        yield (
            "the same in the largest category",
            warm(lambda text: model.similar(text=text, category=largest), texts),
        )
    yield "article", warm(model.article, pages)
    yield "suggestions", warm(model.title, slips)
    for kind, queries in (("a title", titles), ("a mistyped title", slips), ("a text", texts)):
        yield f"search for {kind}", warm(model.search, queries)
    yield f"exact titles first, of {len(titles)}", found_within(model, titles, titles, 1)
    yield f"mistyped titles in the top five, of {len(long)}", found_within(model, slips, long, 5)

    script = "import sys, wikivec; wikivec.load(sys.argv[1]).{}(sys.argv[2])".format
    yield "start Python, load and look up", started("-c", script("title"), run, titles[0])
    yield (
        "wikivec similar",
        started("-m", "wikivec", "similar", run, "--page-id", str(pages[0]), "--among", "articles"),
    )
    yield (
        "wikivec search, nothing compiled",
        started("-m", "wikivec", "search", run, "--", texts[0], compiled=False),
    )
    yield "start and encode, nothing compiled", started("-c", script("encode"), run, texts[0], compiled=False)
    if options.tables:
        yield (
            "exact search among articles",
            timed(lambda text: model.similar(text=text, exact=True), texts[:1]),
        )
        with tempfile.TemporaryDirectory() as folder:
            report = [sys.executable, "-m", "wikivec", "report", run, "--out", Path(folder, "report.html")]
            yield "wikivec report", timed(lambda command: subprocess.run(command, check=True), [report])


def bundle_sizes(run):
    with tempfile.TemporaryDirectory() as folder:
        for only in (None, "encode"):
            size = export(wikivec.load(run), Path(folder, "bundle"), "bundle", only=only, overwrite=True)
            yield f"bundle for {only or 'everything'}, MB", round(size / 1e6)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", help="a finished run folder, or a bundle")
    parser.add_argument("--questions", type=Path, help="texts to search from, one a line; by default, titles")
    parser.add_argument("--tables", action="store_true", help="also time an exact search and the report")
    parser.add_argument(
        "--bundle", action="store_true", help="also export both bundles, and give their sizes"
    )
    options = parser.parse_args()
    for figures in (measure(options.run, options), bundle_sizes(options.run) if options.bundle else ()):
        for name, figure in figures:
            print(json.dumps({name: figure}), flush=True)


if __name__ == "__main__":
    main()
