"""train: executors count the words and turn them into ids, and the driver trains on those."""

from dataclasses import asdict
from functools import partial

import numpy as np
import pyarrow as pa
from pyspark.sql import functions as F

from wikivec.config.settings import Settings
from wikivec.config.train import TrainSettings
from wikivec.progress import say
from wikivec.runner.disk import check_later_stages
from wikivec.runner.stage import Stage
from wikivec.spark.executors import map_batches
from wikivec.spark.job import Job
from wikivec.spark.token_tables import token_ids
from wikivec.store.keys import Keys
from wikivec.store.parquet import Batches
from wikivec.store.tables import WORD_VECTORS, vector_column, vector_matrix
from wikivec.vectors.training.capacity import Resources, check_resources
from wikivec.vectors.training.plan import EPOCHS, SAMPLE, Plan
from wikivec.vectors.training.trainer import Training, check_engine
from wikivec.vectors.training.vocabulary import COUNTS, MIN_COUNT, Vocabulary, count_words
from wikivec.vectors.words.space import WordSpace

GROUP_VALUES = 4_000_000  # floats in a row group of the table


def stage(settings: Settings) -> Stage:
    return training_stage("train", settings, settings.train, "tokens", "model/words", "word_vectors")


def training_stage(
    name: str, settings: Settings, train: TrainSettings, tokens: str, model: str, table: str | None = None
) -> Stage:
    """A stage that trains on any table of `page_id` and `tokens`, into a model folder and maybe a table."""
    check_engine(train)
    idle = {"threads"} if settings.previous else {"threads", "inertia"}  # no reason to train again
    return Stage(
        name=name,
        inputs=(tokens,),
        outputs=(table, model) if table else (model,),
        settings=train.model_dump(mode="json", exclude=idle) | {"seed": settings.seed},
        run=partial(_run, train, tokens, model, table),
        from_previous=(model,),
        revision=2,
        restore={
            table: partial(_restore_table, model, table),
            model: partial(_restore_model, tokens, model, table),
        }
        if table
        else {},
    )


def _run(settings: TrainSettings, tokens: str, model: str, table: str | None, job: Job) -> None:
    _write_counts(job, tokens)
    folder = job.previous_model(model)
    previous = WordSpace.open(folder) if folder else None
    training = Training.prepare(lambda: job.scan("word_counts"), settings, job.settings.seed, previous)
    vocabulary, plan, alignment = training.vocabulary, training.plan, training.alignment
    _say_if_small(job.stage.name, settings, vocabulary, plan)
    free = Resources.free(job.scratch)
    check_resources(vocabulary.counts, plan, free, job.scratch)
    copies = 2 if table else 1  # of the word vectors
    own = copies * len(vocabulary) * plan.dim * 4
    check_later_stages(job, job.rows(tokens), int(vocabulary.counts.sum()), own, free.disk)

    corpus = token_ids(job, tokens, vocabulary.keys)
    space = training.fit(corpus, job.new_folder(), job.scratch, job.stage.name)
    space.save(job.model(model))
    if table:
        job.write_batches(table, _rows(space), WORD_VECTORS)

    job.counts.update(words=len(vocabulary), tokens=vocabulary.tokens)
    job.dropped.update({"rare words": vocabulary.rare_words, "tokens of rare words": vocabulary.rare_tokens})
    job.details.update(asdict(plan), min_count=vocabulary.min_count)
    if alignment:
        cosine = round(alignment.median_cosine(space.vectors), 4)
        job.details["previous"] = {"shared_words": len(alignment.rows), "median_cosine": cosine}


def _restore_table(model: str, table: str, job: Job) -> None:
    job.write_batches(table, _rows(WordSpace.open(job.model(model))), WORD_VECTORS)


def _restore_model(tokens: str, model: str, table: str, job: Job) -> None:
    rows = job.load(table, WORD_VECTORS)
    vectors = np.concatenate(
        [vector_matrix(chunk, job.settings.train.dim) for chunk in rows["vector"].chunks]
    )
    counts, doc_counts = rows["count"].to_numpy(), rows["doc_count"].to_numpy()
    WordSpace(Keys.build(rows["word"]), vectors, counts, doc_counts, job.rows(tokens)).save(job.model(model))


def _write_counts(job: Job, tokens: str) -> None:
    def count(batches: Batches) -> Batches:
        return count_words(batch["tokens"] for batch in batches)

    by_task = map_batches(job.read(tokens, "tokens"), count, COUNTS)
    totals = by_task.groupBy("word").agg(F.sum("count").alias("count"), F.sum("doc_count").alias("doc_count"))
    job.write("word_counts", totals)


def _say_if_small(name: str, settings: TrainSettings, vocabulary: Vocabulary, plan: Plan) -> None:
    changes = []
    if settings.min_count is None and vocabulary.min_count != MIN_COUNT:
        changes.append(f"min_count = {vocabulary.min_count}")
    if settings.epochs is None and plan.epochs != EPOCHS:
        changes.append(f"epochs = {plan.epochs}")
    if settings.sample is None and plan.sample != SAMPLE:
        changes.append(f"sample = {plan.sample:.2g}")
    if changes:
        say(f"{name}: only {vocabulary.tokens:,} tokens, so {', '.join(changes)}")


def _rows(space: WordSpace) -> Batches:
    size = GROUP_VALUES // space.dim
    for start in range(0, len(space.keys), size):
        part = slice(start, start + size)
        columns = [space.keys.strings[part], space.counts[part], space.doc_counts[part]]
        yield pa.record_batch([*columns, vector_column(space.vectors[part])], WORD_VECTORS.names)
