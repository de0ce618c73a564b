"""A category's headword, and how often an article mentions it."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from itertools import takewhile
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wikivec.script.chinese import is_chinese

LONGEST_SENTENCE = 600  # characters

# A full stop ends a sentence unless it follows an initial or a short form ("J. S.", "St.").
_SENTENCE_END = re.compile(r"[。！？।\n]|[.!?](?= [^a-z])(?:(?<=\w{3}.)|(?<=[)\]”\x22].))")


def without_qualifier(name: str) -> str:
    """A name less the bracket at its end, which never holds the headword."""
    return re.sub(r"(?<=.)[(（][^(（]*[)）]$", "", name)


def headword(words: Sequence[str], language: str) -> str:
    """The last word, as in the paper, unless `headwords.toml` knows better for the language."""
    if not words:
        return ""
    rules = _word_orders().get("en" if language == "simple" else language.split("-")[0], {})
    if rules.get("first"):
        return next((word for word in words if not re.fullmatch(rules.get("modifiers", ""), word)), words[0])
    ends = rules.get("ends", "").split()
    return [words[0], *takewhile(lambda word: word not in ends, words[1:])][-1]


@cache
def _word_orders() -> dict[str, dict[str, Any]]:
    table = tomllib.loads(
        files("wikivec.vectors.titles").joinpath("headwords.toml").read_text(encoding="utf-8")
    )
    return {language: rules for languages, rules in table.items() for language in languages.split()}


def first_sentences(texts: pa.Array) -> list[str]:
    """Each without its closing mark."""
    openings = pc.utf8_slice_codeunits(texts, 0, LONGEST_SENTENCE).fill_null("").to_pylist()
    return [_SENTENCE_END.split(text.lstrip(), maxsplit=1)[0] for text in openings]


def _spellings(head: str, language: str) -> list[str]:
    """What to look for in tokens that are joined by spaces."""
    if is_chinese(language) or language == "ja":
        return [f"{head} "]  # the end of a longer token too: 北京大学 is a 大学, and 大学生 is not
    spellings = [head]
    if language.split("-")[0] in ("en", "simple") and head.endswith("s"):  # "Rivers" holds "a river"
        spellings += [head[:-1], *([head[:-3] + "y", head[:-2]] if head.endswith("es") else [])]
    return [f" {word} " for word in spellings if word]


def count_mentions(
    tokens: pa.Array, articles: NDArray[np.integer], headwords: Sequence[str], language: str
) -> NDArray[np.int32]:
    """How often each headword occurs in its article, a row of `tokens`, inside joined titles as well."""
    # Two spaces, so that each of two neighbours has one on either side.
    joined = pc.binary_join(tokens.cast(pa.list_(pa.string())), "  ").fill_null("").to_pylist()
    texts = [f" {text.replace('_', '  ')} " for text in joined]
    spellings = {head: _spellings(head, language) if head else [] for head in set(headwords)}
    pairs = zip(articles.tolist(), headwords, strict=True)
    return np.array([sum(map(texts[article].count, spellings[head])) for article, head in pairs], np.int32)
