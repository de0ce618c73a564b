"""What only the SQL tables know, carried over by page id from an earlier run when a dump has none."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from wikivec.errors import InputError
from wikivec.runner.request import check_credentials
from wikivec.spark.job import Job, literal
from wikivec.stages.extract.sql import fill_wikidata_numbers
from wikivec.store.manifest import StageRecord, read_manifest
from wikivec.wiki.titles import TitleIndex

CARRIED = "an earlier run"  # as the manifest names it, beside "SQL" and "wikitext"


@dataclass(frozen=True)
class EarlierRun:
    job: Job
    path: str
    record: StageRecord

    @classmethod
    def open(cls, job: Job, path: str, wiki: str | None) -> Self:
        check_credentials(path)
        record = read_manifest(job.files(path), path).stages.get("extract")
        if record is None or record.details.get("wiki") != wiki:
            raise InputError(path, "holds no run of this wiki: restore it, or add --reset extract.carry_from")
        return cls(job, path, record)

    @property
    def has_properties(self) -> bool:
        """Wikidata ids, and the flags of hidden categories and disambiguation pages."""
        had_table = any("page_props" in name for name, _ in self.record.sources)
        return had_table or self.record.details.get("properties from") == CARRIED

    @property
    def has_categories(self) -> bool:
        return self.record.details["categories from"] != "wikitext"

    def properties(self, category_pages: pa.Table) -> dict[str, NDArray[np.int64]]:
        """As `page_properties` gives them. The categories that the run never met are `unknown`."""
        flagged = self._read("articles").where("is_disambiguation").select("page_id")
        links = self._read("category_links").select("category", "hidden")
        if "category_parents" in self.record.outputs:  # a link there is hidden if either end is
            ends = F.explode(F.array("category", "parent")).alias("category")
            links = links.union(self._read("category_parents").select(ends, "hidden"))
        known = self.job.collect(links.groupBy("category").agg(F.min("hidden").alias("hidden")), "hidden")
        flags = known["hidden"].take(pc.index_in(category_pages["title"], known["category"]))
        return {
            "disambiguation": self.job.collect(flagged, "flags")["page_id"].to_numpy(),
            "hiddencat": category_pages["page_id"].filter(flags).to_numpy(),
            "unknown": category_pages["page_id"].filter(flags.is_null()).to_numpy(),
        }

    def wikidata_numbers(self, index: TitleIndex) -> NDArray[np.int64]:
        numbers, articles = np.zeros(len(index), np.int64), self._read("articles")
        if "wikidata_id" in articles.columns:  # format 1 has none
            ids = self.job.collect(articles.select("page_id", "wikidata_id"), "items")
            for batch in ids.to_batches():
                fill_wikidata_numbers(numbers, index, *batch.columns)
        self.job.counts["Wikidata ids carried over"] = int(np.count_nonzero(numbers))
        return numbers

    def with_added_categories(self, pages: DataFrame) -> DataFrame:
        """Add `added` to pages: the categories that templates gave each, or null."""
        articles = self._from_templates("category_links", "page_id", "category")
        added = pages.where(F.col("kind") == "article").join(articles, "page_id", "left")
        categories = pages.where(F.col("kind") == "category")
        if "category_parents" in self.record.outputs:
            parents = self._from_templates("category_parents", "category", "parent")
            categories = categories.join(parents.withColumnRenamed("category", "title"), "title", "left")
        self.job.write("listed", added.unionByName(categories, allowMissingColumns=True))
        return self.job.read("listed")

    def _from_templates(self, table: str, key: str, name: str) -> DataFrame:
        """Formats 1 and 2 do not say which links those are, so there all of them count."""
        links = self._read(table)
        links = links.where("from_template") if "from_template" in links.columns else links
        return links.groupBy(key).agg(F.collect_set(name).alias("added"))

    def _read(self, table: str) -> DataFrame:
        return self.job.spark.read.parquet(literal(self.job.files(self.path).uri(f"{self.path}/{table}")))
