"""Score `search` as `wikivec evaluate retrieval` does, on the rows that its weights were not fitted on.

python tests/benchmarks/search_quality.py RUN FILE... [--rows odd --tune]

search_queries.tsv holds model-written queries, with the page that each is meant to find.
"""

import argparse
import csv
import itertools
import re
from dataclasses import replace
from pathlib import Path

import numpy as np

import wikivec
from wikivec.cli.evaluate_documents import score_table
from wikivec.evaluate.contests import contest
from wikivec.evaluate.retrieval import DEPTH
from wikivec.evaluate.retrieval_files import RunQuestions, read_task

ROWS = {"all": slice(None), "odd": slice(0, None, 2), "even": slice(1, None, 2)}
K1, B = (0.5, 0.9, 1.5, 2.5), (0.1, 0.2, 0.4, 0.75, 1.0)
NAMES = 1000
# Simpler than the rule that the index reads names by: Latin words that open the lead's first brackets.
ENGLISH_NAME = re.compile(r"[^（(。\n]{1,30}[（(](?:英文：)?([A-Z][A-Za-z]+(?: [A-Za-z]+)+)[，；）)]")


def some_rows(task, rows):
    field = "right" if isinstance(task, RunQuestions) else "relevant"
    return replace(task, questions=task.questions[rows], **{field: getattr(task, field)[rows]})


def tune(own):
    terms = own.terms()
    return {f"k1 {k1}, b {b}": own.average(terms.rank(DEPTH, k1, b)) for k1, b in itertools.product(K1, B)}


def written_queries(model, wiki):
    with Path(__file__).with_name("search_queries.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["wiki"] == wiki]
    return [(row["query"], model.pages(row["page"])[0].page_id) for row in rows]


def english_names(model):
    page_ids = np.random.default_rng(0).permutation(model.artifacts.titles.page_ids).tolist()
    found = ((ENGLISH_NAME.match(model.text(page_id)), page_id) for page_id in page_ids)
    return [*itertools.islice(((name[1], page_id) for name, page_id in found if name), NAMES)]


def report_ranks(label, model, pairs):
    found = [[hit.page_id for hit in hits] for hits in model.search([query for query, _ in pairs], 5)]
    first, five = (sum(page in own[:k] for own, (_, page) in zip(found, pairs, strict=True)) for k in (1, 5))
    print(f"{label}: of {len(pairs)}, {first} are first and {five} in the top five")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("run")
    parser.add_argument("files", nargs="*")
    parser.add_argument("--rows", choices=ROWS, default="all")
    parser.add_argument("--tune", action="store_true", help="score BM25 alone, over a grid of its parameters")
    parser.add_argument("--bundle", help="a bundle of the run, to score on files that name pages")
    parser.add_argument("--wiki", choices=["yuewiki", "enwiki"], help="ask the written queries for this dump")
    options = parser.parse_args()
    model = wikivec.load(options.run)
    for file in options.files:
        task = some_rows(read_task(file), ROWS[options.rows])
        own = contest(model.artifacts, task)
        scores = tune(own) if options.tune else own.scores("vectors")
        if options.bundle:
            scores["bundle"] = own.average(contest(wikivec.load(options.bundle).artifacts, task).search())
        print(
            f"{Path(file).name}, {len(task.questions)} questions, {own.sizes}\n{score_table(scores)}",
            flush=True,
        )
    if options.wiki:
        report_ranks("Written queries", model, written_queries(model, options.wiki))
    if options.wiki == "yuewiki":
        report_ranks("English names", model, english_names(model))


if __name__ == "__main__":
    main()
