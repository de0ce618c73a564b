"""A sample of documents for the driver to fit on."""

import pyarrow as pa
from pyspark.sql import functions as sql

from wikivec.stages.job import Job


def sample_tokens(job: Job, table: str, stride: int) -> pa.Array:
    """The tokens of about one document in `stride`, chosen and ordered by page id alone."""
    chosen = sql.pmod(sql.xxhash64("page_id", sql.lit(job.settings.seed)), sql.lit(stride)) == 0
    sample = job.collect(job.read(table).where(chosen).select("page_id", "tokens"), "sample")
    return sample.sort_by("page_id")["tokens"].combine_chunks()
