"""The senses stage: induce senses from a sample on the driver, then tag the corpus in a map."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from wikivec.config.settings import Settings
from wikivec.runner.stage import Stage
from wikivec.spark.job import Job
from wikivec.spark.token_tables import counted_space, sample_tokens
from wikivec.store.parquet import Batches
from wikivec.store.tables import TOKENS
from wikivec.vectors.averaging.fitting import sample_stride
from wikivec.vectors.averaging.senses.contextual import Transformer, check_installed, sense_vectors
from wikivec.vectors.averaging.senses.induction import induce_senses
from wikivec.vectors.averaging.senses.inventory import Senses
from wikivec.vectors.averaging.senses.tagger import ENCODER, open_contexts, open_tagger
from wikivec.vectors.words.reference import same_space, save_reference_words
from wikivec.vectors.words.space import WordSpace


def stage(settings: Settings) -> Stage:
    """With an encoder, the senses' vectors come from here too. Otherwise a train stage follows."""
    chosen, contextual = settings.documents, settings.documents.words == "contextual"
    relevant: dict[str, Any] = {"seed": settings.seed, "senses": chosen.senses, "words": chosen.sense_words}
    if contextual:
        check_installed()
        relevant["encoder"] = chosen.contextual_model
    return Stage(
        name="senses",
        inputs=("tokens", "model/words"),
        outputs=("sense_tokens", "model/senses", *(["model/document_words"] if contextual else [])),
        settings=relevant,
        run=run,
        from_previous=("model/senses",),
    )


def run(job: Job) -> None:
    settings, rng = job.settings.documents, np.random.default_rng(job.settings.seed)
    contextual = settings.words == "contextual"
    folder, words = job.model("model/senses"), WordSpace.open(job.model("model/words"))
    if contextual:
        Transformer.open(settings.contextual_model).save(folder / ENCODER)
    contexts = open_contexts(folder, words)
    sample = sample_tokens(job, "tokens", sample_stride(words))
    senses = _reused(job, words) or induce_senses(sample, words, contexts, settings, rng)
    senses.save(folder)
    save_reference_words(folder, words)
    (folder / "settings.json").write_text(json.dumps(job.stage.settings))

    sent_words = job.ship(job.model("model/words"), WordSpace.open)
    sent_tagger = job.ship(folder, lambda path: open_tagger(path, sent_words.get()))

    def tag(batches: Batches) -> Batches:
        for batch in batches:
            yield pa.record_batch([batch["page_id"], sent_tagger.get()(batch["tokens"])], TOKENS.names)

    job.write_mapped("sense_tokens", job.read("tokens", *TOKENS.names), tag, TOKENS)
    job.counts.update({"words with several senses": len(senses.words), "senses": len(senses.centres)})
    if contextual:
        keys, vectors = sense_vectors(sample, words, senses, contexts, rng)
        counted_space(job, "sense_tokens", keys, vectors).save(job.model("model/document_words"))


def _reused(job: Job, words: WordSpace) -> Senses | None:
    """Last month's senses, so that `bank#2` keeps its meaning."""

    def fits(folder: Path) -> bool:
        same_settings = json.loads((folder / "settings.json").read_bytes()) == job.stage.settings
        return same_settings and same_space(folder, words)

    otherwise = "the previous run has no senses for these settings and words; inducing new ones"
    folder = job.reuse("model/senses", fits, otherwise)
    return Senses.open(folder) if folder else None
