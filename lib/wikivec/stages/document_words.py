"""The further stages that give documents a word space of their own, in model/document_words."""

import glob
from pathlib import Path

from wikivec.config.documents import TRAINED_WORDS
from wikivec.config.settings import Settings
from wikivec.config.train import TrainSettings
from wikivec.errors import InputError, UsageError
from wikivec.runner.stage import Stage
from wikivec.spark.job import Job
from wikivec.spark.token_tables import counted_space
from wikivec.stages import senses
from wikivec.stages.train import training_stage
from wikivec.store.files import is_uri
from wikivec.text.tokenizer import Tokenizer
from wikivec.vectors.words.imported import check_reader, read_vectors

FOLDER = "model/document_words"
# Chen's settings. Common words are not thinned out, since this objective shrinks their vectors.
DOC2VECC = {"negative": 5, "sample": 0.0, "learning_rate": 0.05}


def stages(settings: Settings) -> list[Stage]:
    match settings.documents.words:
        case "main":
            return []
        case "doc2vecc":
            return [_training(settings, "tokens", "doc2vecc")]
        case "senses":
            retrain = _training(settings, "sense_tokens", settings.documents.sense_objective)
            return [senses.stage(settings), retrain]
        case "contextual":
            return [senses.stage(settings)]
        case path:
            return [_importing(path)]


def training_settings(settings: Settings, objective: str) -> TrainSettings:
    """The `train` settings, with what documents change in them."""
    own = settings.documents.model_dump(include={"epochs", "min_count"}, exclude_none=True)
    own |= DOC2VECC if objective == "doc2vecc" else {}
    return settings.train.model_copy(update={"engine": "native", "objective": objective, **own})


def _training(settings: Settings, tokens: str, objective: str) -> Stage:
    return training_stage("document_words", settings, training_settings(settings, objective), tokens, FOLDER)


def _importing(name: str) -> Stage:
    path = Path(name)
    if not is_uri(name) and not path.is_file():
        raise UsageError(f"documents.words = {name!r}: is no file, nor one of {', '.join(TRAINED_WORDS)}")
    check_reader(name)
    arrays = sorted(map(str, path.parent.glob(f"{glob.escape(path.name)}.*.npy")))  # gensim's large arrays
    return Stage(
        name="document_words",
        inputs=("tokens", "model/lexicon"),
        outputs=(FOLDER,),
        settings={},
        run=_import,
        sources=(name, *arrays),
    )


def _import(job: Job) -> None:
    name = job.settings.documents.words
    keys, vectors = read_vectors(job.fetch(name), Tokenizer.open(job.model("model/lexicon")).token)
    words = counted_space(job, "tokens", keys, vectors)
    if not words.counts.any():
        raise InputError(name, f"has none of the corpus's words; its first is {keys[0]!r}")
    words.save(job.model(FOLDER))
    job.counts.update({"words": len(keys), "words in the corpus": int((words.counts > 0).sum())})
