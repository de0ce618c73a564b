"""Settings of the passages stage."""

from pydantic import Field

from wikivec.config.section import Section


class PassageSettings(Section):
    length: int = Field(
        default=300,
        ge=20,
        le=100_000,
        description="The longest passage, in Chinese characters. Three letters of English count as one.",
    )
