"""Words to leave out of a text: a user's stop words, and the words that only make it a question."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from wikivec.compiling import compiled_no_alloc, interpreted_if_short
from wikivec.text.languages import primary_code
from wikivec.text.lexicon import HashSet, hash_span
from wikivec.text.spans import Bytes, find
from wikivec.text.tokenizer import Tokenizer

QUESTION_TOKENS = 50  # a longer text is no question, and keeps all its words

_WHOLE, _START, _ENDING = map(np.uint64, range(3))  # added to a hash
_WIDE_BYTES, _FIRST_WIDE_BYTE = 3, 0xE0  # of a CJK character in UTF-8
_LONGEST_AFFIX = 3 * _WIDE_BYTES


def question_words(tokenizer: Tokenizer) -> HashSet:
    """Those of a tokenizer's language, in its script."""
    listed = _question_words(primary_code(tokenizer.language))
    return word_list((tokenizer.converter.convert(word, tokenizer.script) for word in listed), affixes=True)


def word_list(tokens: Iterable[str], affixes: bool = False) -> HashSet:
    """What `kept_end` reads. With `affixes`, a star means what questions.toml says."""

    def entry(token: str) -> Any:
        kind = _START if token.endswith("*") else _ENDING if token.startswith("*") else _WHOLE
        data = np.frombuffer((token.strip("*") if affixes else token).encode(), np.uint8)
        return hash_span(data, 0, len(data)) + (kind if affixes else _WHOLE)

    with np.errstate(over="ignore"):
        return HashSet.build(np.array([*map(entry, tokens)], np.uint64))


def without_question_words(tokens: list[str], words: HashSet) -> list[str]:
    """A query's tokens, less `question_words`. One that has nothing else stays as it is."""
    if len(tokens) > QUESTION_TOKENS:
        return tokens
    encoded = [token.encode() for token in tokens]
    with interpreted_if_short(len(tokens)):
        kept = [data[: kept_end(words, np.frombuffer(data, np.uint8), 0, len(data))] for data in encoded]
    return [data.decode() for data in kept if data] or tokens


@compiled_no_alloc
def kept_end(words: HashSet, data: Bytes, start: int, end: int) -> int:
    """Where the token in these bytes of UTF-8 ends, less what is listed. `start` if nothing is left of it."""
    if start == end or find(words, hash_span(data, start, end)) >= 0:
        return start
    kept = end
    if data[start] >= _FIRST_WIDE_BYTE:
        for size in range(_WIDE_BYTES, min(end - start, _LONGEST_AFFIX) + 1, _WIDE_BYTES):
            if find(words, hash_span(data, start, start + size) + _START) >= 0:
                return start
            if size < end - start and find(words, hash_span(data, end - size, end) + _ENDING) >= 0:
                kept = end - size
    return kept


@cache
def _question_words(language: str) -> list[str]:
    data = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    languages = data["unknown"] if language == "und" else [language]
    return [word for each in languages for word in data["words"].get(each, "").split()]
