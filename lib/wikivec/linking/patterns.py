"""Text that may spell a title and is no name: dates, durations and numbers, and web and e-mail addresses."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

_NUMERAL = "[0-9〇零一二两三四五六七八九十廿卅百千万亿半几.,%/-]"
_HAN_UNIT = "年代|世纪|千纪|年度?|个?月份?|日|号|天|周年?|个?星期|个?小时|分钟?|秒钟?|点钟?|时|岁|季度"
_HAN_DATE = (
    f"(?:公元|西元|纪元|西历|农历)?前?(?:[第初]?{_NUMERAL}+(?:{_HAN_UNIT})?|[正元腊闰]月)+"
    "|(?:星期|礼拜|周)[一二三四五六日天]|[月火水木金土日]曜日"
)
_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
_ENGLISH_DATE = (
    rf"(?:\d+\w* )?(?:{_MONTH})(?:,? \d+\w*)*|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|(?:ad )?\d+(?:s|(?:st|nd|rd|th)[ -](?:century|millennium))?(?: (?:bce?|ad|ce))?"
)
# In any language, numbers with a word or two that has no capital: 5 janvier, 1990-ngièn, 3월 5일.
_WORD = r"[\p{Ll}\p{M}\p{Hangul}]+"
_NUMBERED = rf"(?:\d[\d.,/:–-]* ?(?:{_WORD}(?:[ -]{_WORD})?)? ?)+|\d\d?\. \pL+"
_DATE = f"^(?:{_HAN_DATE}|(?i:{_ENGLISH_DATE})|{_NUMBERED})$"

_PLAIN = r"[!#-&*-;=?-Z\\^-z~]"  # the characters of an address, less brackets and quotes
_ADDRESS = re.compile(
    r"(?<![A-Za-z0-9.+_%-])(?:"
    r"[A-Za-z0-9.+_%-]++@[A-Za-z0-9-]++(?:\.[A-Za-z0-9-]++)++"
    r"|(?:[A-Za-z][A-Za-z0-9+]*+://|(?i:www)\.|(?:[A-Za-z0-9-]++\.)++[a-z]{2,}+(?=/))"
    rf"(?:{_PLAIN}|(?<=[/=#_])\w++|(?<=_)\(\w++\))++)"
)


def are_dates(names: pa.Array) -> NDArray[np.bool_]:
    """Which names, in simplified characters, are dates, durations or numbers."""
    return pc.match_substring_regex(names, _DATE).fill_null(False).to_numpy(zero_copy_only=False)


def without_addresses(text: str) -> str:
    """With a line break for each character of an address, so that offsets hold."""
    if "/" in text or "@" in text or "ww." in text or "WW." in text:
        return _ADDRESS.sub(lambda address: "\n" * len(address[0]), text)
    return text
