"""The choices that make a document vector, and the named methods as presets over them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from wikivec.config.section import Section

_AVERAGING = {"dim": 2000, "lead": 5.0, "remove_common": True}


def _published(partition: dict[str, Any], **documents: Any) -> dict[str, dict[str, Any]]:
    """A method from the papers, which have none of the default's additions."""
    plain = _AVERAGING | {"counts": "raw", "lead": 0.0, "whiten": 0.0, "remove_common": False}
    return {"partition": {"shared": 0.0, **partition}, "documents": plain | documents}


# What each method changes in the defaults below. A key that the user sets wins over it.
DEFAULT_METHOD = "joint"
METHODS: dict[str, dict[str, dict[str, Any]]] = {
    "joint": {"partition": {}, "documents": {}},
    "whitened": {"partition": {}, "documents": _AVERAGING},
    "fine": {
        "partition": {"method": "kmeans", "k": 600, "shared": 0.2},
        "documents": {
            "dim": 2000,
            "weight": "idf",
            "lead": 0.0,
            "whiten": 1.0,
            "damping": 0.5,
            "remove_common": False,
            "reduce": "none",
        },
    },
    "mean": _published({"method": "kmeans", "k": 1}, weight="none"),
    "sif": _published({"method": "kmeans", "k": 1}, weight="sif", remove_common=True),
    "bowv": _published({"method": "kmeans"}, weight="none", append_idf=True),
    "scdv": _published({}, weight="idf", sparsity=0.04),
    "scdv-ms": _published(
        {"method": "gmm-full", "normalize": False, "threshold": 0.3, "iterations": 50},
        words="senses",
        normalize=False,
        weight="idf",
    ),
    "psif": _published({"method": "ksvd", "k": 40, "threshold": 0.0}, weight="sif", remove_common=True),
    "psif-doc2vecc": _published(
        {"method": "ksvd", "normalize": False, "k": 40, "threshold": 0.0, "iterations": 10},
        words="doc2vecc",
        normalize=False,
        weight="idf",
    ),
}
TRAINED_WORDS = ("main", "doc2vecc", "senses", "contextual")


def _one_of(name: str, choices: Sequence[str]) -> str:
    if name not in choices:
        raise ValueError(f"should be one of {', '.join(choices)}")
    return name


def _with_preset(section: str, method: Any, given: Any) -> Any:
    if not isinstance(given, Mapping) or not isinstance(method, str) or method not in METHODS:
        return given  # already built, or about to be refused
    return {**METHODS[method][section], **given}


def apply_method(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Unchecked settings, with the `partition` keys that `documents.method` implies filled in."""
    documents = settings.get("documents", {})
    if isinstance(documents, Mapping):
        method = documents.get("method", DEFAULT_METHOD)
    else:
        method = getattr(documents, "method", None)
    return {**settings, "partition": _with_preset("partition", method, settings.get("partition", {}))}


class PartitionSettings(Section):
    """How the vocabulary is split into topics."""

    method: Literal["gmm-full", "gmm", "kmeans", "ksvd"] = Field(
        "gmm", description="One of gmm (with one covariance), gmm-full (one for each), kmeans, ksvd."
    )
    normalize: bool = Field(True, description="Partition the word vectors at length 1, and not as trained.")
    k: int = Field(60, ge=1, le=4096, description="Partitions. A small vocabulary gets fewer.")
    threshold: float = Field(
        0.01,
        ge=0,
        lt=1,
        description="A word leaves the partitions where its weight is under this, but for its strongest. "
        "0.3 with gmm is the sparse GMM.",
    )
    nonzeros: int | None = Field(
        None, ge=1, description="The most partitions that one word is in. Unset: all, or k / 2 for ksvd."
    )
    shared: float = Field(
        0.5,
        ge=0,
        le=100,
        description="Every word's weight in one more partition, the last. 0: there is none.",
    )
    sample: int = Field(50_000, ge=1, description="The commonest words, on which the driver starts the fit.")
    iterations: int = Field(100, ge=1, description="The most iterations on that sample.")
    passes: int = Field(
        2, ge=0, description="Distributed passes over the whole vocabulary, if it is larger than the sample."
    )


class DocumentSettings(Section):
    """How a document's words are weighed, summed and shortened."""

    method: str = Field(
        DEFAULT_METHOD,
        description=f"A preset for the other keys here and under partition: {', '.join(METHODS)}.",
    )
    words: str = Field(
        "main",
        min_length=1,
        description=f"The word vectors: {', '.join(TRAINED_WORDS)}, or a file in word2vec or gensim format.",
    )
    normalize: bool = Field(True, description="Sum the word vectors at length 1, and not as trained.")
    weight: Literal["none", "idf", "sif"] = Field("sif", description="A word's weight: none, idf or sif.")
    sif_a: float = Field(1e-3, gt=0, description="a in the SIF weight a / (a + p(w)).")
    counts: Literal["raw", "log"] = Field(
        "log", description="A word that occurs n times counts n (raw) or 1 + ln n (log)."
    )
    lead: float = Field(
        12.0,
        ge=0,
        le=1000,
        description="A word first met at token i weighs 1 + lead · 30 / (30 + i) times as much. "
        "With joint, a text's length sets how much of it applies.",
    )
    stop_words: str | None = Field(
        None, description="Words to leave out: english, or a UTF-8 file with one on each line."
    )
    append_idf: bool = Field(False, description="Give each partition its sum of idf as one more entry.")
    damping: float = Field(
        0.0, ge=0, le=1, description="Each partition's sum has its length raised to the power 1 − damping."
    )
    sparsity: float = Field(
        0.0, ge=0, lt=1, description="Zero the entries under this share of a typical document's extremes."
    )
    whiten: float = Field(
        0.7,
        ge=0,
        le=1,
        description="How far each partition's words are whitened, from 0 to 1.",
    )
    remove_common: bool = Field(False, description="Remove the documents' first singular vector.")
    reduce: Literal["autoencoder", "pca", "random", "none"] = Field(
        "pca", description="One of autoencoder, pca, random, or none (stored sparse)."
    )
    dim: int = Field(
        768, ge=1, description="Dimensions. Partition averaging leaves a shorter vector as it is."
    )
    rows: int = Field(
        786_432,
        ge=8192,
        le=1 << 26,
        description="The most rows in joint's table, of about dim bytes each. A small corpus gets fewer.",
    )
    passes: int | None = Field(
        None, ge=0, description="Passes of joint's training. Unset: 3, or down to 1 for a large corpus."
    )
    senses: int = Field(3, ge=2, le=16, description="The most senses of one word.")
    sense_words: int = Field(5000, ge=1, description="How many frequent words may have several senses.")
    sense_objective: Literal["doc2vecc", "skipgram"] = Field(
        "doc2vecc", description="What is trained on the sense-tagged text: doc2vecc or skipgram."
    )
    epochs: int | None = Field(
        None, ge=1, description="Passes when documents train words of their own. Unset: as train.epochs."
    )
    min_count: int | None = Field(
        None, ge=1, description="Occurrences that a word needs in that training. Unset: as train.min_count."
    )
    contextual_model: str = Field(
        "google-bert/bert-base-multilingual-cased",
        description="The Hugging Face encoder, by name or folder, for contextual senses.",
    )

    @property
    def is_joint(self) -> bool:
        return self.method == "joint"

    @property
    def bytes_per_number(self) -> int:
        """In `document_vectors`, where `joint`'s are rounded."""
        return 2 if self.is_joint else 4

    @property
    def words_folder(self) -> str:
        """The folder of `model/` that holds the word vectors."""
        return "words" if self.words == "main" else "document_words"

    @property
    def tags_senses(self) -> bool:
        return self.words in ("senses", "contextual")

    @model_validator(mode="before")
    @classmethod
    def _apply_method(cls, given: Any) -> Any:
        method = given.get("method", DEFAULT_METHOD) if isinstance(given, Mapping) else None
        return _with_preset("documents", method, given)

    @model_validator(mode="after")
    def _suits_method(self) -> Self:
        averaging_only = {
            "words": self.tags_senses,
            "reduce": self.reduce == "none",
            "sparsity": self.sparsity,
            "damping": self.damping,
            "remove_common": self.remove_common,
        }
        for key in (key for key, is_set in averaging_only.items() if is_set and self.is_joint):
            raise ValueError(
                f"documents.{key} = {getattr(self, key)} needs partition averaging, and the method is joint: "
                "add --set documents.method=whitened"
            )
        return self

    @field_validator("method")
    @classmethod
    def _known_method(cls, name: str) -> str:
        return _one_of(name, tuple(METHODS))


def read_settings(folder: Path) -> DocumentSettings:
    """Those that a `model/documents` folder was made with."""
    return DocumentSettings.model_validate_json((folder / "settings.json").read_bytes())
