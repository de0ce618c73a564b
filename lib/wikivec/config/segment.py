"""Settings of the segment stage."""

from typing import Literal

from pydantic import Field

from wikivec.config.section import Section


class SegmentSettings(Section):
    engine: Literal["auto", "rjieba", "jieba", "fugashi", "icu", "unicode"] = Field(
        default="auto",
        description="What cuts text into words. `auto` is `rjieba` for Chinese, `fugashi` for Japanese, "
        "`icu` for Thai, Lao, Khmer and Burmese, and `unicode` for languages written with spaces.",
    )
    lexicon: bool = Field(
        default=True,
        description="Join the words of a title into one token, and read links as mentions of their targets.",
    )
    letters_only: bool = Field(
        default=False,
        description="Cut words at digits and apostrophes and drop those, as the SCDV and P-SIF papers do.",
    )
    stop_words: Literal["keep", "drop"] = Field(
        default="keep",
        description="Whether the language's function words stay among the tokens. "
        "The SCDV and P-SIF papers drop them.",
    )
