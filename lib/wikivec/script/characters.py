"""Characters that only look like others, or do not show at all, as PDFs and web pages hand them over."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from itertools import groupby
from typing import Literal

import numpy as np
from numpy.typing import NDArray

ZERO_WIDTH_SPACE = "\u200b"  # the end of a word in Thai and its neighbours
JOINERS = "\u200c\u200d"  # part of the spelling in Persian and in India's scripts

# Unicode's compatibility forms, short of those that change the sense: 10³ is not 103.
_COMPATIBLE = (
    *((0x132, 0x133), (0x1C4, 0x1CC), (0xFB00, 0xFDFB), (0xFE70, 0xFEFC)),  # ligatures, Arabic glyphs
    *((0x1D62, 0x1D6A), (0x2080, 0x209C)),  # subscripts
    (0x2E80, 0x2FD5),  # radicals
    (0x1D400, 0x1D7FF),  # mathematical letters
)
# Radicals that fonts put in the place of a character, and that Unicode does not decompose.
_RADICALS = (
    "⺠民⻁虎⻄西⻅见⻆角⻉贝⻋车⻑長⻒镸⻓长⻔门⻗雨⻘青⻙韦⻚页⻛风⻜飞"
    "⻝食⻡首⻢马⻣骨⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻪黾⻫斉⻬齐⻭歯⻮齿⻯竜⻰龙⻱龜⻲亀"
)
_INVISIBLE = (
    *((0xAD, 0xAD), (0x34F, 0x34F), (0x61C, 0x61C), (0x200B, 0x200B), (0x200E, 0x200F), (0x202A, 0x202E)),
    *((0x2060, 0x206F), (0xFE00, 0xFE0F), (0xFEFF, 0xFEFF), (0xE0020, 0xE007F), (0xE0100, 0xE01EF)),
)

_LONG_RUN = 64  # characters
_MAY_BE_MARKS = re.compile(rf"[\W\uff9e\uff9f]{{{_LONG_RUN},}}")

Form = Literal["NFC", "NFD", "NFKC", "NFKD"]


def normal_form(form: Form, text: str) -> str:
    """`unicodedata.normalize`, which alone takes quadratic time to order a run of combining marks."""
    if len(text) <= _LONG_RUN:
        return unicodedata.normalize(form, text)
    if unicodedata.is_normalized(form, text):
        return text
    apart: Form = "NFKD" if "K" in form else "NFD"

    def ordered(run: re.Match[str]) -> str:
        decomposed = "".join(unicodedata.normalize(apart, character) for character in run[0])
        groups = groupby(decomposed, lambda character: unicodedata.combining(character) > 0)
        return "".join("".join(sorted(group, key=unicodedata.combining)) for _, group in groups)

    return unicodedata.normalize(form, _MAY_BE_MARKS.sub(ordered, text))


def code_points(text: str) -> NDArray[np.uint32]:
    """The text as an array."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def from_code_points(codes: NDArray[np.uint32]) -> str:
    """The inverse of `code_points`."""
    return str(codes.data, "utf-32-le", "surrogatepass")


@cache
def plain_characters() -> dict[str, str]:
    """What to read in the place of each such character: ﬁ is fi, ⼈ is 人, and a soft hyphen is nothing."""
    odd = [chr(code) for first, last in _COMPATIBLE for code in range(first, last + 1)]
    table = {c: plain for c in odd if (plain := unicodedata.normalize("NFKC", c)) != c}
    table |= zip(_RADICALS[::2], _RADICALS[1::2], strict=True)
    return table | {chr(code): "" for first, last in _INVISIBLE for code in range(first, last + 1)}


class Normaliser:
    """Replaces characters by a table. Text that has none of them, as nearly all has, costs one scan."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self.table = dict(table)
        # The regex engine tries the characters past U+FFFF one by one, unless they come as a range.
        near, far = (
            "".join(sorted(c for c in table if (c > "\uffff") == is_far)) for is_far in (False, True)
        )
        listed = re.escape(near) + (f"{far[0]}-{far[-1]}" if far else "")
        self._pattern = re.compile(f"[{listed}]" if listed else "(?!)")

    def apply(self, text: str) -> str:
        if text.isascii():
            return text
        return self._pattern.sub(lambda found: self.table.get(found[0], found[0]), text)
