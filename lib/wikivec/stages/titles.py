"""The titles stage: survey what each article says of its title, then combine the signals."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import functions as sql

from wikivec.config.settings import Settings
from wikivec.stages.job import Batches, Job
from wikivec.stages.stage import Stage
from wikivec.store.tables import TITLE_VECTORS, VECTOR, vector_column, vector_matrix
from wikivec.text.tokenizer import Tokenizer
from wikivec.vectors.titles import TitleSpace
from wikivec.vectors.titles.arrays import owners, present, select_runs
from wikivec.vectors.titles.categories import Categories
from wikivec.vectors.titles.headwords import LONGEST_SENTENCE, count_mentions, first_sentences
from wikivec.vectors.titles.methods import METHODS, Parts
from wikivec.vectors.titles.signals import Evidence, Signals
from wikivec.vectors.titles.text import mean_word, sif_weights, text_vectors
from wikivec.vectors.words import WordSpace
from wikivec.wiki.titles import TitleIndex

MENTIONS = pa.schema({"row": pa.int64(), "mentions": pa.list_(pa.int32())})
SURVEY = MENTIONS.append(pa.field("text", VECTOR))


def stage(settings: Settings) -> Stage:
    return Stage(
        name="titles",
        inputs=("articles", "category_links", "tokens", "model/titles", "model/lexicon", "model/words"),
        outputs=("title_vectors", "model/title_vectors"),
        settings=settings.titles.model_dump(mode="json"),
        run=run,
    )


def run(job: Job) -> None:
    settings = job.settings.titles
    index = TitleIndex.open(job.model("model/titles"))
    tokenizer = Tokenizer.open(job.model("model/lexicon"))
    words = WordSpace.open(job.model("model/words"))
    categories = Categories.build(
        _links(job, index), len(index), words.keys, tokenizer.words, tokenizer.language
    )
    mean = mean_word(words) if METHODS[settings.method].centred else np.zeros(words.dim, np.float32)

    folder = job.new_folder()
    categories.save(folder)
    sent_categories = job.ship(folder, Categories.open)
    sent_index = job.ship(job.model("model/titles"), TitleIndex.open)
    sent_words = job.ship(job.model("model/words"), WordSpace.open)
    language = tokenizer.language

    def mentions(rows: np.ndarray, tokens: pa.Array) -> pa.Array:
        known = sent_categories.get()
        links, offsets = select_runs(known.link_offsets, rows)
        headwords = known.headwords.take(known.links[links]).to_pylist()
        return pa.ListArray.from_arrays(offsets, count_mentions(tokens, owners(offsets), headwords, language))

    def survey(batches: Batches) -> Batches:
        weights = sif_weights(sent_words.get())
        for batch in batches:
            rows = sent_index.get().rows_of(batch["page_id"])
            text = text_vectors(batch["tokens"], sent_words.get(), weights, mean)
            yield pa.record_batch([rows, mentions(rows, batch["tokens"]), vector_column(text)], SURVEY.names)

    sent_tokenizer = job.ship(job.model("model/lexicon"), Tokenizer.open)

    def openings(batches: Batches) -> Batches:
        for batch in batches:
            rows = sent_index.get().rows_of(batch["page_id"])
            tokens = sent_tokenizer.get().tokenize(first_sentences(batch["text"]))
            yield pa.record_batch([rows, mentions(rows, tokens)], MENTIONS.names)

    job.write("survey", job.map(job.read("tokens"), survey, SURVEY))
    frame = job.read("articles").select("page_id", sql.substring("text", 1, LONGEST_SENTENCE).alias("text"))
    job.write("openings", job.map(frame, openings, MENTIONS))
    evidence = Evidence(
        categories,
        words.keys.rows(tokenizer.title_tokens),
        _per_link(job, "survey", categories),
        _per_link(job, "openings", categories) > 0,
    )
    folder = job.new_folder()
    evidence.save(folder)
    sent_evidence = job.ship(folder, Evidence.open)

    def combine(batches: Batches) -> Batches:
        method = METHODS[settings.method]
        for batch in batches:
            rows = batch["row"].to_numpy()
            titles = Signals(sent_words.get(), sent_evidence.get(), rows)
            category = method.category(titles, settings)
            parts = Parts(titles.context, category, vector_matrix(batch["text"], len(mean)), mean)
            vector = method.combine(parts, method.alpha if settings.alpha is None else settings.alpha)
            columns = [vector_column(part, present(part)) for part in (vector, titles.context, category)]
            names = sent_index.get()
            yield pa.record_batch(
                [names.page_ids[rows], names.titles.take(rows), *columns], TITLE_VECTORS.names
            )

    job.write("title_vectors", job.map(job.read("survey"), combine, TITLE_VECTORS))
    vectors = np.zeros((len(index), words.dim), np.float32)
    for batch in job.scan("title_vectors", ["page_id", "vector"]):
        vectors[index.rows_of(batch["page_id"])] = vector_matrix(batch["vector"], words.dim)
    space = TitleSpace.build(vectors, mean, evidence, settings)
    space.save(job.model("model/title_vectors"))
    job.counts["titles with a vector"] = int(np.count_nonzero(space.norms))
    job.dropped["no usable signal"] = len(index) - int(np.count_nonzero(space.norms))


def _links(job: Job, index: TitleIndex) -> pa.Table:
    columns = ["page_id", "category", "position", "hidden"]
    schema = pa.schema({"row": pa.int64(), "category": pa.large_string(), "position": pa.int32()})
    visible = (batch.filter(pc.invert(batch["hidden"])) for batch in job.scan("category_links", columns))
    return pa.Table.from_batches(
        [
            pa.record_batch([index.rows_of(b["page_id"]), b["category"], b["position"]], schema=schema)
            for b in visible
        ],
        schema,
    )


def _per_link(job: Job, table: str, categories: Categories) -> np.ndarray:
    counts = np.zeros(len(categories.links), np.int32)
    for batch in job.scan(table, MENTIONS.names):
        counts[select_runs(categories.link_offsets, batch["row"].to_numpy())[0]] = batch["mentions"].flatten()
    return counts
