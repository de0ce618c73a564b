"""Extract a corpus: read its rows, give each a page id on the driver, then convert their script."""

import dataclasses

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyspark.sql import functions as F

from wikivec.errors import InputError
from wikivec.inputs.documents import Corpus
from wikivec.inputs.ids import first_repeat, page_ids_of
from wikivec.script.chinese import convert, is_chinese
from wikivec.spark.executors import map_batches
from wikivec.spark.job import Job
from wikivec.stages.extract.documents import BLANK_LINE, DOCUMENTS, EMPTY_ROW, UNNUMBERED, write_documents
from wikivec.store.keys import Keys
from wikivec.store.parquet import Batches
from wikivec.store.tables import ARTICLES, CATEGORY_LINKS, CATEGORY_PARENTS, LINKS, REDIRECTS
from wikivec.wiki.site import Site
from wikivec.wiki.titles import build_index

OUTLINE = pa.schema(list(DOCUMENTS)[: DOCUMENTS.get_field_index("text")])
CATEGORISED = pa.schema([*list(ARTICLES)[:2], DOCUMENTS.field("categories")])


def extract_corpus(job: Job, corpus: Corpus) -> None:
    language = str(job.settings.language)
    write_documents(job, corpus)
    outline = _outline(job, corpus)
    _index_titles(job, outline, Site(language, capitalises=False))
    by_key = outline.select(["key", "page_id"]).sort_by("key")
    shipped = job.ship_array(np.stack([column.to_numpy() for column in by_key.columns]))
    script = job.settings.extract.script if is_chinese(language) else "none"
    tally = job.tally()

    def with_page_ids(batches: Batches) -> Batches:
        keys, page_ids = shipped.get()
        for batch in batches:
            yield batch.append_column("page_id", pa.array(page_ids[keys.searchsorted(batch["key"])]))

    def to_articles(batches: Batches) -> Batches:
        for batch in with_page_ids(batches):
            texts = [convert(text.replace("\r\n", "\n"), script) for text in batch["text"].to_pylist()]
            tally.add({"articles with no text": sum(not text.strip() for text in texts)})
            yield pa.record_batch(
                {field.name: pa.nulls(len(batch), field.type) for field in ARTICLES}
                | {
                    "page_id": batch["page_id"],
                    "title": batch["title"],
                    "text": pa.array(texts, pa.string()),
                    "links": pa.array([[]] * len(batch), LINKS),
                    "is_disambiguation": np.zeros(len(batch), bool),
                    "source_id": batch["id"],
                }
            )

    documents = job.read("documents").where(F.col("skipped").isNull())
    job.write_mapped("articles", documents.select("key", "id", "title", "text"), to_articles, ARTICLES)
    categorised = documents.where(F.size("categories") > 0).select("key", "title", "categories")
    links = map_batches(categorised, with_page_ids, CATEGORISED).select(
        "page_id", "title", F.posexplode("categories").alias("position", "category")
    )
    flags = dict.fromkeys(["hidden", "from_template"], F.lit(False))
    job.write("category_links", links.withColumns(flags).select(CATEGORY_LINKS.names))
    job.write_batches("category_parents", [], CATEGORY_PARENTS)
    job.write_batches("redirects", [], REDIRECTS)
    job.counts.update(tally.total())


def _outline(job: Job, corpus: Corpus) -> pa.Table:
    """The documents in order, with a `page_id` in place of their content. Raises the first fault."""
    rows = job.load("documents", OUTLINE).sort_by([(name, "ascending") for name in ("file", "split", "key")])
    skipped = rows["skipped"].fill_null("")
    faults = np.flatnonzero(~pc.is_in(skipped, pa.array(["", BLANK_LINE, EMPTY_ROW])).to_numpy())
    if len(faults):
        path, number = _place(corpus, rows, faults[0])
        raise InputError(path, skipped[faults[0]].as_py().replace(f" {UNNUMBERED}", f" {number}", 1))
    rows = rows.filter(pc.not_equal(skipped, BLANK_LINE))
    if repeat := first_repeat(rows["id"]):
        (path, number), (other, later) = (_place(corpus, rows, row) for row in repeat)
        raise InputError(
            path,
            f"the id {rows['id'][repeat[0]].as_py()[:100]} is on more than one row: row {number}, and row "
            f"{later}{'' if other == path else f' of {other}'}. Choose another column with --id-column, "
            'or none with --id-column ""',
        )
    documents = rows.append_column("page_id", pa.array(page_ids_of(rows["id"])))
    documents = documents.filter(pc.field("skipped").is_null())
    if not len(documents):
        raise InputError(str(corpus), "holds no documents")
    if len(rows) > len(documents):
        job.dropped[EMPTY_ROW] = len(rows) - len(documents)
    return documents


def _place(corpus: Corpus, rows: pa.Table, row: int) -> tuple[str, int]:
    """The file that a row is in, and its number there."""
    files: NDArray[np.int32] = rows["file"].to_numpy()
    return corpus.paths[files[row]], int(row - files.searchsorted(files[row]) + 1)


def _index_titles(job: Job, outline: pa.Table, site: Site) -> None:
    articles = outline.select(["page_id", "title", "id"]).sort_by("page_id")
    articles = articles.append_column("is_disambiguation", pa.array(np.zeros(len(articles), bool)))
    no_redirects = pa.schema({"title": pa.string(), "target": pa.string()}).empty_table()
    index, _ = build_index(site, articles, no_redirects)
    ids = articles["id"].cast(pa.large_string()).combine_chunks()
    if ids.null_count < len(ids):  # nulls have no hash, and stay null
        source_ids = dataclasses.replace(Keys.build(ids.fill_null("")), strings=ids)
        index = dataclasses.replace(index, source_ids=source_ids)
    index.save(job.model("model/titles"))
    job.details["page ids"] = "row numbers, from 1" if index.source_ids is None else "from the id column"
