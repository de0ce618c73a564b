"""How an encoder reads and weighs a text. Each run stores its own rules, since its vectors depend on them."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wikivec.script.characters import code_points, from_code_points
from wikivec.vectors.words.units import ABJAD, SYLLABLE, letter_kinds

_FILE = "rules.json"
_CASED = 0x1F000  # no later character has a case


class Weighing(NamedTuple):
    """How a text of n tokens weighs its features and its two parts."""

    topic_share: float  # of a long text's squared length; with more, queries miss long articles
    topic_tokens: float  # a text so long has half that share
    lead_factor: float  # times `documents.lead`, in a long text
    lead_start: float  # a text of so many tokens has no lead
    lead_tokens: float  # and one so long has about half
    lead_reach: float  # a word first met so many tokens in has half the lead's bonus
    lead_reach_share: float  # of n, which is added to that: a long article has a long lead
    character_bonus: float  # of a Han character in a short text, whose pairs seldom meet a paraphrase's
    character_tokens: float  # a text so long has half that bonus


class Rules(NamedTuple):
    # The insides of a regular expression's [ ]:
    syllables: str  # letters that are read as characters and pairs, though their script has spaces
    abjads: str  # letters of words that are read as trigrams, as their first letters are often a clitic
    reads_unseen: bool  # whether a unit that the corpus lacks still adds a row
    weighing: Weighing

    @classmethod
    def open(cls, folder: Path) -> Self:
        if not (folder / _FILE).exists():
            return cls(*_FORMAT_2)
        stored = json.loads((folder / _FILE).read_bytes())
        return cls(**stored | {"weighing": Weighing(**stored["weighing"])})

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps(self._asdict() | {"weighing": self.weighing._asdict()}))

    @property
    def kinds(self) -> NDArray[np.uint8]:
        """By code point."""
        return letter_kinds(((SYLLABLE, self.syllables), (ABJAD, self.abjads)))


_FORMAT_2 = Rules("", "", True, Weighing(0.2, 100.0, 1.0, 0.0, 1500.0, 30.0, 0.0, 0.0, 1.0))
RULES = Rules(
    syllables="\uac00-\ud7a3",  # Hangul
    abjads="\u05d0-\u05ea\u0620-\u064a\u066e-\u06d3",  # Hebrew and Arabic
    reads_unseen=False,
    weighing=Weighing(
        topic_share=0.25,
        topic_tokens=15.0,
        lead_factor=4.0,
        lead_start=25.0,
        lead_tokens=1500.0,
        lead_reach=12.0,
        lead_reach_share=0.004,
        character_bonus=1.6,
        character_tokens=30.0,
    ),
)


@cache
def lower_case() -> NDArray[np.uint32]:
    """By code point. Arrow's is one character for one, and the same in every language."""
    codes = np.arange(_CASED, dtype=np.uint32)
    codes[0xD800:0xE000] = 0  # surrogates, which UTF-8 does not hold
    return code_points(pc.utf8_lower(pa.scalar(from_code_points(codes))).as_py())
