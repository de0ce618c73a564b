"""The index stage: short codes of every vector, and the n-grams of every name."""

import numpy as np
import pyarrow as pa
from pyspark.sql import functions as F

from wikivec.config.settings import Settings
from wikivec.runner.stage import Stage
from wikivec.search.index import ARTICLE_BITS, TABLE_FILES, assemble, quantise_column, write_index
from wikivec.search.names import NameIndex
from wikivec.spark.binary import from_binary, to_binary
from wikivec.spark.job import Job
from wikivec.store.parquet import Batches
from wikivec.text.alphabet import Alphabet
from wikivec.vectors.numeric.quantised import Quantised
from wikivec.vectors.titles import TitleSpace
from wikivec.vectors.words.space import WordSpace
from wikivec.wiki.titles import TitleIndex

_MODELS = ("model/titles", "model/lexicon", "model/words", "model/title_vectors")
_QUANTISED = pa.schema({"page_id": pa.int64(), "part": pa.int32(), "dim": pa.int32(), "packed": pa.binary()})


def stage(settings: Settings) -> Stage:
    return Stage(
        name="index",
        inputs=("document_vectors", *_MODELS),
        outputs=("model/index",),
        settings={},
        run=run,
        kept_per_article=settings.documents.dim + 300,
        working_per_article=settings.documents.dim + 100,
    )


def run(job: Job) -> None:
    out, titles = job.model("model/index"), TitleIndex.open(job.model("model/titles"))
    frame = job.read("document_vectors")
    part = F.regexp_extract("_metadata.file_name", r"^part-(\d+)", 1).cast("int").alias("part")
    # Sparse vectors are too long to copy, and are searched in their table.
    vector = "vector" if "vector" in frame.columns else F.lit(None).cast("array<float>").alias("vector")
    job.write_mapped("quantised", frame.select("page_id", part, vector), _quantise, _QUANTISED)

    parts = np.zeros(len(titles), np.int32)
    for batch in job.scan("quantised", ["page_id", "part"]):
        parts[titles.rows_of(batch["page_id"])] = batch["part"]
    np.save(out / TABLE_FILES, parts)

    batches = filter(len, map(pa.RecordBatch.drop_null, job.scan("quantised")))
    write_index(
        out,
        NameIndex(titles, Alphabet.open(job.model("model/lexicon"))),
        WordSpace.open(job.model("model/words")),
        TitleSpace.open(job.model("model/title_vectors")),
        assemble(((titles.rows_of(batch["page_id"]), _as_matrix(batch)) for batch in batches), len(titles)),
    )


def _quantise(batches: Batches) -> Batches:
    """To binary values, which Spark copies whole, where it would copy a list an item at a time."""
    for batch in batches:
        dims, packed = pa.nulls(len(batch), pa.int32()), pa.nulls(len(batch), pa.binary())
        if (matrix := quantise_column(batch["vector"])) is not None:
            dims, packed = pa.repeat(matrix.dim, len(batch)), to_binary(matrix.packed)
        yield pa.record_batch([batch["page_id"], batch["part"], dims, packed], _QUANTISED.names)


def _as_matrix(batch: pa.RecordBatch) -> Quantised:
    packed = from_binary(batch["packed"], np.uint8)[0].reshape(len(batch), -1)
    return Quantised(packed, batch["dim"][0].as_py(), ARTICLE_BITS)
