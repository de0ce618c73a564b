"""Settings of `wikivec refresh`."""

from pydantic import Field

from wikivec.config.section import Section


class RefreshSettings(Section):
    contact: str | None = Field(
        None,
        description="Your e-mail address or URL, sent in the User-Agent. Wikimedia's own host needs it.",
    )
    keep: int = Field(
        3,
        ge=2,
        description="Runs to keep, counting the current one. Readers may still hold the one before. "
        "It is remembered, and the other keys here hold for one call.",
    )
    max_age: int = Field(
        75,
        ge=1,
        le=36_500,
        description="Days. A call fails if the mirror has no complete dump that is newer than this.",
    )
    align: bool = Field(
        True,
        description="Keep the current vector space. Turn it off once to change a dimension or a method.",
    )
    evaluate: list[str] = Field(
        [], description="Similarity or analogy files on which the new run is scored against the current one."
    )
    max_row_loss: float = Field(0.1, ge=0, le=1, description="The share of its rows that a table may lose.")
    max_coverage_loss: float = Field(
        0.02, ge=0, le=1, description="How far the share of articles that have a vector may fall."
    )
    max_score_loss: float = Field(
        3.0, ge=0, description="The points, out of 100, that a score on an `evaluate` file may lose."
    )
    min_cosine: float = Field(
        0.5,
        ge=-1,
        le=1,
        description="The least median cosine between the old and new vectors of titles, and of documents.",
    )
