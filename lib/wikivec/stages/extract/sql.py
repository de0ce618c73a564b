"""Categories and Wikidata ids from the SQL tables beside a dump: only these know what templates add."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from wikivec.errors import InputError
from wikivec.inputs.compression import CUT_SHORT
from wikivec.spark.job import Job
from wikivec.stages.extract.splits import map_records, naming_unreadable
from wikivec.store.parquet import Batches
from wikivec.wiki import sql
from wikivec.wiki.dump import MalformedError
from wikivec.wiki.sql import SqlTable
from wikivec.wiki.titles import TitleIndex

LEAST_RESOLVED = 0.1  # below this share, a join is between files that do not belong together


@dataclass(frozen=True)
class SqlQuery:
    """Columns to read from a table, as (name, parser), from the rows where `column = literal`."""

    columns: Mapping[str, Callable[[bytes], Any]]
    where: tuple[str, tuple[bytes, ...]] | None = None


def page_properties(job: Job, table: SqlTable) -> dict[str, NDArray[np.int64]]:
    """Parse page_props. Gives the ids of the pages that have `hiddencat`, and that have `disambiguation`."""
    names = ("hiddencat", "disambiguation")
    where = ("pp_propname", tuple(f"'{name}'".encode() for name in (*names, "wikibase_item")))
    query = SqlQuery({"pp_page": sql.number, "pp_propname": sql.title, "pp_value": sql.title}, where)
    flags = _load(job, "page_props", table, query).where(F.col("pp_propname").isin(*names))
    rows = job.collect(flags.drop("pp_value"), "flags")
    properties = rows["pp_propname"].to_numpy()
    return {name: rows["pp_page"].to_numpy()[properties == name] for name in names}


def wikidata_numbers(job: Job, index: TitleIndex) -> NDArray[np.int64]:
    """After `page_properties`: 42 at the row of the article on Q42, and 0 for one with no Wikidata item.

    Shipping a number for each article spares the shuffle of all their text that a join would take.
    """
    numbers = np.zeros(len(index), np.int64)
    for batch in job.scan("page_props", ["pp_page", "pp_value"]):  # the flags have no value
        fill_wikidata_numbers(numbers, index, *batch.columns)
    return numbers


def fill_wikidata_numbers(
    numbers: NDArray[np.int64], index: TitleIndex, pages: pa.Array, ids: pa.Array
) -> None:
    is_item = pc.match_substring_regex(ids, "^[Qq][0-9]{1,18}$")
    rows, found = index.rows_of(pages.filter(is_item)), pc.utf8_slice_codeunits(ids.filter(is_item), 1)
    numbers[rows[rows >= 0]] = found.cast(pa.int64()).to_numpy()[rows >= 0]


def with_listed_categories(job: Job, pages: DataFrame, tables: Mapping[str, SqlTable]) -> DataFrame:
    """Add `listed` to pages: the categories that SQL gives each, or null."""
    listed = _named_links(job, tables).groupBy("page_id").agg(F.collect_set("category").alias("listed"))
    job.write("listed", pages.join(listed, "page_id", "left"))

    written = job.read("listed").where((F.col("kind") == "article") & (F.size("categories") > 0))
    totals = job.collect(written.agg(F.count("*").alias("all"), F.count("listed").alias("known")), "checks")
    (counts,) = totals.to_pylist()
    if counts["known"] < LEAST_RESOLVED * counts["all"]:
        raise InputError(
            tables["categorylinks"].path,
            f"knows {counts['known']:,} of the {counts['all']:,} articles that name a category, "
            "so it is not of this dump",
        )
    job.counts["articles with categories that SQL lacks"] = counts["all"] - counts["known"]
    return job.read("listed")


def _named_links(job: Job, tables: Mapping[str, SqlTable]) -> DataFrame:
    """categorylinks as (page_id, category). By layout, a row names its category, a link target, or both."""
    table = tables["categorylinks"]
    by_target = "cl_target_id" in table.columns and "linktarget" in tables
    columns: dict[str, Callable[[bytes], Any]] = {"cl_from": sql.number}
    if by_target:
        columns["cl_target_id"] = sql.number
    if "cl_to" in table.columns or not by_target:
        columns["cl_to"] = sql.title
    links = _load(job, "categorylinks", table, SqlQuery(columns))
    if by_target:
        query = SqlQuery({"lt_id": sql.number, "lt_title": sql.title}, ("lt_namespace", (b"14",)))
        targets = _load(job, "linktarget", tables["linktarget"], query)
        links = links.join(targets, links["cl_target_id"] == targets["lt_id"], "left")
    name = F.coalesce(*(column for column in ("cl_to", "lt_title") if column in links.columns))
    job.write("named", links.select(F.col("cl_from").alias("page_id"), name.alias("category")))

    named = job.read("named").where(F.col("category").isNotNull())
    total, resolved = job.rows("named"), named.count()
    if resolved < LEAST_RESOLVED * total:
        raise InputError(
            tables["linktarget" if by_target else "categorylinks"].path,
            f"names the category of only {resolved:,} of {total:,} category links: "
            "categorylinks and linktarget must come from one dump",
        )
    job.dropped["category links with no target"] = total - resolved
    return named


def _schema(columns: Mapping[str, Callable[[bytes], Any]]) -> pa.Schema:
    return pa.schema(
        {name: pa.int64() if parse is sql.number else pa.string() for name, parse in columns.items()}
    )


def _load(job: Job, name: str, table: SqlTable, query: SqlQuery) -> DataFrame:
    """Parse an SQL file into the temporary table `name`."""
    wanted = [*query.columns, *(query.where or ())[:1]]
    for column in wanted:
        if column not in table.columns:
            raise InputError(table.path, f"has no column {column}")
    schema, tally = _schema(query.columns), job.tally()

    def parse(batches: Batches) -> Batches:
        marks = sql.Marks()
        try:
            for batch in batches:
                rows = [
                    row
                    for line in batch["record"].to_pylist()
                    for row in sql.read_rows(line, table, wanted, marks)
                    if query.where is None or row[-1] in query.where[1]
                ]
                columns = [[read(row[at]) for row in rows] for at, read in enumerate(query.columns.values())]
                yield pa.record_batch(columns, schema=schema)
        except MalformedError as error:
            raise InputError(table.path, f"is malformed or cut short: {error}") from error
        tally.add(asdict(marks))

    with naming_unreadable(job, [table.path]):
        job.write(name, map_records(job, [table.path], b"\n", parse, schema))
    if not sql.Marks(**tally.total()).show_whole(table):
        raise InputError(table.path, CUT_SHORT)
    return job.read(name)
