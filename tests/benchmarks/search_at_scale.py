"""Estimate `search` at zhwiki's size, from a run on a tenth of the rehearsal's dump.

python tests/benchmarks/search_at_scale.py RUN

Its postings are repeated ten times, under all of zhwiki's titles, and MIRACL's Chinese questions are asked.
Vectors are left out: lookup.py times those.
"""

import argparse
import bz2
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
from measuring import DATA
from search_speed import QUERIES, K, race

import wikivec
from wikivec.evaluate.retrieval_files import read_task
from wikivec.search.aliases import Aliases
from wikivec.search.hits import best_hits
from wikivec.search.keywords import KeywordIndex, Layout
from wikivec.search.name_search import NameSearch
from wikivec.search.names import NameIndex
from wikivec.search.postings import pack_entries, unpack
from wikivec.search.ranking import Ranker
from wikivec.search.terms import terms_of
from wikivec.store.blobs import Blobs
from wikivec.wiki.titles import build_index

TIMES = 10


def repeated(index, hashes):
    """With the postings of these terms alone."""
    firsts, spans = index.layout.firsts, index.layout.spans
    shifts, lists = np.arange(TIMES)[:, None] * len(spans), []
    for place in np.flatnonzero(np.isin(index.terms, hashes)):
        numbers, impacts = unpack(index.lists[place].view(np.uint16))
        entries = (((numbers + shifts) << 4 | impacts)[:, impacts > 0]).ravel().astype(np.uint64)
        lists.append(pack_entries(entries | np.uint64(index.terms[place]) << 32))
    terms, counts, sizes, data = map(np.concatenate, zip(*lists, strict=True))
    layout = Layout(np.append(firsts[:-1] + shifts, TIMES * len(spans)), np.tile(spans, (TIMES, 1)))
    layout.firsts.flags.writeable = False
    return KeywordIndex(layout, terms, counts, Blobs.of(data, sizes))


def all_names(artifacts, path, pages):
    with bz2.open(path, "rt", encoding="utf-8") as lines:
        names = pa.array([line.rstrip("\n").replace("_", " ") for line in lines])
    names = names.take(np.random.default_rng(0).permutation(len(names)))
    articles = {
        "page_id": np.arange(pages),
        "title": names[:pages],
        "is_disambiguation": np.zeros(pages, bool),
    }
    redirects = {"title": names[pages:], "target": names[: len(names) - pages]}
    titles, _ = build_index(artifacts.titles.site, pa.table(articles), pa.table(redirects))
    return NameIndex(titles, artifacts.tokenizer.alphabet)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("run")
    parser.add_argument("--data", type=Path, default=DATA)
    options = parser.parse_args()
    artifacts = wikivec.load(options.run).artifacts
    questions = read_task(str(options.data / "eval/questions/miracl-zh-train.jsonl")).questions[:QUERIES]
    keywords = repeated(artifacts.keywords, terms_of(artifacts.tokenizer, questions).hashes)
    popularity = np.tile(artifacts.popularity, TIMES)
    names = all_names(artifacts, options.data / "titles/zhwiki-2026-03.txt.bz2", len(popularity))
    started = time.process_time()
    aliases = Aliases.build(names, [])
    print(f"Aliases of {len(names.titles.names):,} names: {time.process_time() - started:.0f} s of CPU")
    ranker = Ranker(names, artifacts.tokenizer, popularity, keywords, aliases)
    by_name, pages = NameSearch(names, popularity, aliases, ranker.frequency), np.ones(len(popularity), bool)

    def search(query):
        (found,) = ranker.shortlists([query], K, pages, None)
        return best_hits(by_name.find(query, K, pages, pages), found.ranked, K, popularity, one_per_page=True)

    print(
        race(
            {
                "a question": lambda at: search(questions[at]),
                "its first word": lambda at: search(questions[at][:2]),
            },
            len(questions),
        )
    )


if __name__ == "__main__":
    main()
