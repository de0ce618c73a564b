"""All settings of a run."""

import re
from typing import Any

from pydantic import Field, field_validator, model_validator

from wikivec.config.documents import DocumentSettings, PartitionSettings, apply_method
from wikivec.config.extract import ExtractSettings
from wikivec.config.passages import PassageSettings
from wikivec.config.refresh import RefreshSettings
from wikivec.config.section import Section
from wikivec.config.segment import SegmentSettings
from wikivec.config.titles import TitleSettings
from wikivec.config.train import TrainSettings


class Settings(Section):
    language: str | None = Field(
        None,
        description="A language code such as `zh`, `en` or `ja`. By default the dump's, or for a corpus, "
        "a guess from its script.",
    )
    seed: int = Field(0, ge=0, lt=2**31, description="Seeds every random choice.")
    previous: str | None = Field(
        None, description="An earlier run folder whose vector space this run keeps, so that the two compare."
    )
    tasks: int | None = Field(
        None,
        ge=1,
        description="Spark tasks per map stage. By default, one per 32 MB and at least one per core.",
    )
    extract: ExtractSettings = ExtractSettings()
    segment: SegmentSettings = SegmentSettings()
    train: TrainSettings = TrainSettings()
    titles: TitleSettings = TitleSettings()
    partition: PartitionSettings = PartitionSettings()
    documents: DocumentSettings = DocumentSettings()
    passages: PassageSettings = PassageSettings()
    refresh: RefreshSettings = RefreshSettings()

    @model_validator(mode="before")
    @classmethod
    def _apply_method(cls, given: Any) -> Any:
        return apply_method(given) if isinstance(given, dict) else given

    @field_validator("language")
    @classmethod
    def _fold_language(cls, language: str | None) -> str | None:
        if language is None:
            return None
        code = language.strip().lower().replace("_", "-")
        if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]+)*", code):
            raise ValueError("should be a language code, such as zh, en or ja")
        return code
