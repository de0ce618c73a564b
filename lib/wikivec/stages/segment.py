"""segment: articles to tokens, with the wiki's titles as lexicon."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from pyspark.sql import functions as sql

from wikivec.config.settings import Settings
from wikivec.runner.stage import Stage
from wikivec.spark.job import Job
from wikivec.store import tables
from wikivec.store.parquet import Batches
from wikivec.store.rules import library_versions, rule_files
from wikivec.text.languages import SEGMENTERS, language_of
from wikivec.text.lexicon import PHRASE
from wikivec.text.tokenizer import Tokenizer
from wikivec.wiki.titles import TitleIndex


def stage(settings: Settings) -> Stage:
    return Stage(
        name="segment",
        inputs=("articles", "model/titles"),
        outputs=("tokens", "model/lexicon"),
        settings={**settings.segment.model_dump(mode="json"), "script": settings.extract.script},
        run=run,
        rules=rule_files("script") | library_versions("opencc", "regex", *_libraries(settings)),
        revision=2,
    )


def _libraries(settings: Settings) -> tuple[str, ...]:
    """Those that cut this run's text. Before the input is known, there may be no language."""
    engine = settings.segment.engine
    engines = language_of(settings.language or "").engines if engine == "auto" else (engine,)
    return SEGMENTERS[engines[0]].libraries if engines else ()


def run(job: Job) -> None:
    folder = job.model("model/lexicon")
    _build(job).save(folder)
    tokenizer, counts = job.ship(folder, Tokenizer.open), job.tally()
    # Compiled here once and cached, rather than by every worker at the same time.
    Tokenizer.open(folder).tokenize([""])

    def segment(batches: Batches) -> Iterator[pa.RecordBatch]:
        for articles in batches:
            tokens = tokenizer.get().tokenize_articles(articles)
            lengths = tokens.value_lengths().to_numpy()
            counts.add({"tokens in all": lengths.sum(), "articles without tokens": (lengths == 0).sum()})
            yield pa.record_batch({"page_id": articles["page_id"], "tokens": tokens})

    job.write_mapped("tokens", job.read("articles", "page_id", "text", "links"), segment, tables.TOKENS)
    job.counts.update(counts.total())


def _build(job: Job) -> Tokenizer:
    from wikivec.text.build import build_tokenizer  # numba, which planning a run does without
    from wikivec.text.link_statistics import SAMPLE_ARTICLES, SAMPLE_CHARACTERS, can_learn, learn_from

    index, settings = TitleIndex.open(job.model("model/titles")), job.settings
    tokenizer = build_tokenizer(index.site.language, settings.extract.script, settings.segment, index)
    if can_learn(tokenizer):
        chosen = job.read("articles").where(sql.pmod(sql.xxhash64("page_id"), len(index)) < SAMPLE_ARTICLES)
        sample = chosen.select(
            "page_id",
            sql.substring("text", 1, SAMPLE_CHARACTERS).alias("text"),
            sql.filter("links", lambda link: link["end"] <= SAMPLE_CHARACTERS).alias("links"),
        )
        tokenizer = learn_from(tokenizer, job.collect(sample, "sample"))
    traits = tokenizer.lexicon.entry_traits
    job.details["engine"] = tokenizer.engine
    job.counts["entries in the lexicon"] = len(traits)
    job.dropped["entries that are common and seldom linked"] = int(np.count_nonzero(traits & PHRASE))
    return tokenizer
