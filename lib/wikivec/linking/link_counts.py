"""What some articles' links say about names."""

import numpy as np
import pyarrow as pa

from wikivec.script.chinese import fold
from wikivec.vectors.numeric.arrays import owners, token_offsets
from wikivec.vectors.titles.headwords import without_qualifier
from wikivec.wiki.titles import TitleIndex

LINK_COUNTS = pa.schema({"anchor": pa.string(), "page_id": pa.int64(), "links": pa.int64()})


def count_links(articles: pa.RecordBatch, index: TitleIndex) -> pa.Table:
    """`LINK_COUNTS` from articles' `page_id` and `text`, and their links' `starts`, `ends` and `targets`."""
    texts, sources = articles["text"].to_pylist(), owners(token_offsets(articles["targets"]))
    starts, ends = (articles[edge].flatten().to_numpy().tolist() for edge in ("starts", "ends"))
    spans = zip(sources.tolist(), starts, ends, strict=True)
    anchors = pa.array([texts[source][start:end] for source, start, end in spans], pa.string())
    rows = index.rows_of(articles["page_id"])[sources]
    links = pa.table({"anchor": anchors, "page_id": articles["targets"].flatten(), "row": rows}).drop_null()
    counts = links.group_by(["anchor", "page_id"], use_threads=False).aggregate([("row", "count_distinct")])
    counts = counts.rename_columns({"row_count_distinct": "links"}).select(LINK_COUNTS.names)
    return pa.concat_tables([counts, _listed(links, index)])


def _listed(links: pa.Table, index: TitleIndex) -> pa.Table:
    """With 0 links, the pages that a disambiguation page lists under its name: 苹果公司 for 苹果.

    Its other links only describe those, and their anchors do not hold the name.
    """
    listed = []
    for link in links.filter(np.asarray(index.is_disambiguation[links["row"].to_numpy()])).to_pylist():
        name = without_qualifier(index.titles[link["row"]].as_py()).strip()
        if fold(name).casefold() in fold(link["anchor"]).casefold():
            listed.append({"anchor": name, "page_id": link["page_id"], "links": 0})
    return pa.Table.from_pylist(listed, LINK_COUNTS)
