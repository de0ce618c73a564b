"""Texts as callers hold them, and their vectors."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from wikivec.errors import UsageError
from wikivec.inputs.batching import even_runs
from wikivec.text.tokenizer import Tokenizer
from wikivec.threads import map_in_threads
from wikivec.vectors.encoders import Encoder
from wikivec.vectors.numeric.arrays import Matrix

RUN_CHARACTERS = 200_000  # that one thread encodes at once


def is_lone(texts: object) -> bool:
    """Whether a caller gave one value, which may be a missing one, and not a column of them."""
    return isinstance(texts, str | bytes) or not isinstance(texts, Iterable | pa.Array | pa.ChunkedArray)


def as_texts(texts: Any) -> list[str]:
    """Strings from a list, an array or a column, with an empty one for each missing value."""
    # A dictionary or a DataFrame would yield its columns' names.
    if is_lone(texts) or isinstance(texts, Mapping) or getattr(texts, "ndim", 1) != 1:
        raise UsageError("Give the texts as one column: a list, a Series or a one-dimensional array")
    given: list[Any] = texts.to_pylist() if isinstance(texts, pa.Array | pa.ChunkedArray) else list(texts)
    if set(map(type, given)) <= {str}:
        return given
    for text in given:
        if not (isinstance(text, str) or _is_missing(text)):
            raise UsageError(f"Each text must be a string, not {type(text).__name__}")
    return [text if isinstance(text, str) else "" for text in given]


def encode_texts(tokenizer: Tokenizer, encoder: Encoder, texts: list[str]) -> Matrix:
    """On every core, if there is enough text."""
    runs = even_runs(np.fromiter(map(len, texts), np.int64, len(texts)) + 1, RUN_CHARACTERS)
    if len(runs) == 1:
        return encoder.encode(tokenizer.tokenize(texts))
    vectors = np.empty((len(texts), encoder.dim), np.float32)

    def encode(run: slice) -> None:
        vectors[run] = encoder.encode(tokenizer.tokenize(texts[run]))

    map_in_threads(encode, runs)
    return vectors


def _is_missing(value: object) -> bool:
    """None, NaN, or one of pandas's own markers, told without pandas."""
    is_nan = isinstance(value, float | np.floating) and np.isnan(value)
    return value is None or bool(is_nan) or type(value).__name__ in ("NAType", "NaTType")
