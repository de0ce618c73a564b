"""Conversion between simplified and traditional Chinese."""

from functools import cache
from typing import Literal

from opencc import OpenCC

Script = Literal["simplified", "traditional", "none"]

_CHINESE = {"zh", "yue", "wuu", "gan", "lzh", "cmn"}
_NOT_IN_HAN_CHARACTERS = {"zh-min-nan"}


def is_chinese(language: str) -> bool:
    """Whether a language code names a Sinitic language written in Han characters."""
    code = language.lower().replace("_", "-")
    return code.partition("-")[0] in _CHINESE and code not in _NOT_IN_HAN_CHARACTERS


@cache
def _profile(name: str) -> OpenCC:
    return OpenCC(name, include_tofu_risk_dictionaries=False)


def convert(text: str, script: str) -> str:
    """Text of either script, or of both, in the given one."""
    if script == "none":
        return text
    return _profile("t2s" if script == "simplified" else "s2tw").convert(text)


def fold(text: str) -> str:
    """The key on which two spellings of one name meet, whatever their scripts."""
    return convert(text, "simplified")
