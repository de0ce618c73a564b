"""How often `search` finds the page that was meant, beside `similar(text=...)`, the document vectors alone.

search_queries.tsv holds model-written queries, with the page that each is meant to find.
"""

import argparse
import csv
import gzip
import json
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq

import wikivec

QUESTIONS = 1500


def by_vectors(model, queries):
    known = [query for query, share in zip(queries, model.known(queries), strict=True) if share]
    found = dict(zip(known, model.similar(text=known), strict=True))
    return [found.get(query, []) for query in queries]


def ranks(results, meant):
    """From 1, or infinity where it is not among the ten."""
    listed = ([hit.page_id for hit in hits] for hits in results)
    return np.array(
        [ids.index(page) + 1 if page in ids else np.inf for ids, page in zip(listed, meant, strict=True)]
    )


def written_queries(model, wiki):
    with Path(__file__).with_name("search_queries.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["wiki"] == wiki]
    return [row["query"] for row in rows], [model.pages(row["page"])[0].page_id for row in rows]


def squad_questions(run, path):
    """Each question with the page of the run that is its passage."""
    articles = pq.read_table(run / "articles", columns=["page_id", "text"]).to_pydict()
    model = wikivec.load(run)
    with gzip.open(path) as file:
        passages = [passage for article in json.load(file)["data"] for passage in article["paragraphs"]]
    opening = {
        model.artifacts.names.loose_keys([text[:200]])[0][:80]: page
        for page, text in zip(*articles.values(), strict=True)
    }
    keys = model.artifacts.names.loose_keys([passage["context"].strip()[:200] for passage in passages])
    pairs = [
        (each["question"], opening[key[:80]])
        for passage, key in zip(passages, keys, strict=True)
        for each in passage["qas"]
    ]
    chosen = np.random.default_rng(0).permutation(len(pairs))[:QUESTIONS]
    return [pairs[at][0] for at in chosen], [pairs[at][1] for at in chosen]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("--wiki", choices=["yuewiki", "enwiki"], help="ask the written queries for this dump")
    parser.add_argument(
        "--questions", type=Path, nargs="*", default=[], help="SQuAD files, whose passages the run holds"
    )
    parser.add_argument("--bundle", type=Path, help="a bundle of the run, to score too")
    options = parser.parse_args()
    models = {
        name: wikivec.load(path) for name, path in (("run", options.run), ("bundle", options.bundle)) if path
    }
    sets = {path.name: squad_questions(options.run, path) for path in options.questions}
    if options.wiki:
        sets[options.wiki] = written_queries(models["run"], options.wiki)
    for name, (queries, meant) in sets.items():
        for kind, model in models.items():
            for call, results in (("search", model.search(queries)), ("vectors", by_vectors(model, queries))):
                found = ranks(results, meant)
                figures = {
                    "queries": len(found),
                    "first": int((found == 1).sum()),
                    "top five": int((found <= 5).sum()),
                    "nDCG@10": round(100 * (1 / np.log2(found + 1)).mean(), 1),
                }
                print(name, kind, call, json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()
