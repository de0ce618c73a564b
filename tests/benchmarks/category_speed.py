"""Time `suggest_categories` at zhwiki's size, on synthetic arrays, beside the search for neighbours alone.

    OPENBLAS_NUM_THREADS=1 python tests/benchmarks/category_speed.py runs/gan

The run's pages are repeated to 1.56M, with their vectors, codes and postings, and its categories to 400,000.
Each term's postings grow with the pages, which is slower than on a real wiki, where most terms stay rare.
"""

import sys
import time
from dataclasses import replace

import numpy as np
import pyarrow as pa

import wikivec
from wikivec.compiling import wait_for_compilers
from wikivec.model import categories
from wikivec.search.keywords import KeywordIndex, Layout
from wikivec.search.postings import GAP_BITS, IMPACT_BITS, PostingLists, pack_entries
from wikivec.store.blobs import Blobs
from wikivec.vectors.numeric.arrays import offsets_of

PAGES, CATEGORIES, QUERIES = 1_560_000, 400_000, 200


def repeated(array, times):
    array = np.concatenate([array] * times)
    array.flags.writeable = False
    return array


def repeated_keywords(index, times):
    passages, parts = len(index.layout.spans), []
    for place, term in enumerate(index.terms.tolist()):
        gaps, impacts = np.divmod(index.lists[place].view(np.uint16).astype(np.int64), 1 << IMPACT_BITS)
        numbers = np.where(impacts, gaps, gaps << GAP_BITS).cumsum()[impacts > 0]
        own = (numbers + passages * np.arange(times)[:, None]) << IMPACT_BITS | impacts[impacts > 0]
        parts.append(pack_entries(own.ravel().astype(np.uint64) | np.uint64(term << 32)))
        parts[-1] = parts[-1]._replace(data=parts[-1].data.copy())  # frees its spare room
    lists = PostingLists(*map(np.concatenate, zip(*parts, strict=True)))
    firsts = repeated(offsets_of(np.tile(np.diff(index.layout.firsts), times)), 1)
    layout = Layout(firsts, repeated(index.layout.spans, times))
    return KeywordIndex(layout, lists.terms, lists.counts, Blobs.of(repeated(lists.data, 1), lists.sizes))


def enlarge(artifacts):
    """In place of the artifacts that a suggestion reads."""
    graph, index, listed = artifacts.category_graph, artifacts.search_index, artifacts.category_graph.listed
    times, count = PAGES // len(artifacts.titles), len(listed.names)
    copies = CATEGORIES // count
    links = (listed.links + count * (np.arange(times) % copies)[:, None]).ravel()
    listed = replace(
        listed,
        links=links,
        link_offsets=offsets_of(np.tile(np.diff(listed.link_offsets), times)),
        member_offsets=offsets_of(np.bincount(links, minlength=count * copies)),
    )
    codes = index.codes["articles"]
    codes = replace(codes, codes=np.tile(codes.codes, times), present=repeated(codes.present, times))
    articles = replace(index.articles, packed=repeated(index.articles.packed, times))
    vars(artifacts).update(
        category_graph=replace(
            graph,
            listed=listed,
            names=pa.concat_arrays([listed.names] * copies),
            parent_offsets=np.pad(graph.parent_offsets, (0, count * copies), "edge"),
        ),
        category_space=replace(
            artifacts.category_space, vectors=repeated(artifacts.category_space.vectors, copies)
        ),
        search_index=replace(index, codes={"articles": codes}, articles=articles),
        keywords=repeated_keywords(artifacts.keywords, times),
    )


def median_ms(work, texts):
    times = []
    for text in texts:
        started = time.process_time()
        work(text)
        times.append(time.process_time() - started)
    wait_for_compilers()
    return 1000 * np.median(times)


model = wikivec.load(sys.argv[1])
texts = [text for page in model.artifacts.titles.page_ids.tolist() if len(text := model.text(page)) > 100]
texts = texts[:: len(texts) // QUERIES]
for size in ("as it is", "at zhwiki's size"):
    if size != "as it is":
        enlarge(model.artifacts)
    suggester = categories.suggester(model.spaces)
    meaning, allowed = suggester.meaning, suggester.graph.listed.is_categorised
    works = {
        "suggest_categories": lambda text: model.suggest_categories(text=text),
        "nearest articles alone": lambda text, meaning=meaning, allowed=allowed: meaning.nearest(
            meaning.embed(model.artifacts.tokenizer.tokenize([text])), 30, allowed
        ),
    }
    rounds = [[median_ms(work, texts) for work in works.values()] for _ in range(3)]
    print(size, dict(zip(works, np.min(rounds, axis=0).round(1).tolist(), strict=True)), "ms")
