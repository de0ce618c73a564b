"""Texts as callers hold them, and their vectors."""

from collections.abc import Iterable, Mapping
from contextlib import nullcontext
from typing import Any

import numpy as np
import pyarrow as pa

from wikivec.errors import UsageError
from wikivec.text.tokenizer import Tokenizer, text_runs
from wikivec.threads import map_in_threads
from wikivec.vectors.encoders import Encoder
from wikivec.vectors.numeric.arrays import Matrix

RUN_CHARACTERS = 40_000  # that one thread encodes at once
_ARROW = (pa.Array, pa.ChunkedArray)
_COLUMNS = (list, Iterable, *_ARROW)


def is_lone(texts: object) -> bool:
    """Whether a caller gave one value, which may be a missing one, and not a column of them."""
    return isinstance(texts, (str, bytes)) or not isinstance(texts, _COLUMNS)


def as_texts(texts: Any) -> list[str]:
    """Strings from a list, an array or a column, with an empty one for each missing value."""
    # A dictionary or a DataFrame would yield its columns' names.
    if is_lone(texts) or isinstance(texts, Mapping) or getattr(texts, "ndim", 1) != 1:
        raise UsageError("Give the texts as one column: a list, a Series or a one-dimensional array")
    given: list[Any] = texts.to_pylist() if isinstance(texts, _ARROW) else list(texts)
    return given if set(map(type, given)) <= {str} else list(map(as_text, given))


def as_text(text: object) -> str:
    if isinstance(text, str):
        return text
    if not _is_missing(text):
        raise UsageError(f"Each text must be a string, not {type(text).__name__}")
    return ""


def encode_texts(tokenizer: Tokenizer, encoder: Encoder, texts: list[str], shows_bar: bool = False) -> Matrix:
    """On every core, if there is enough text."""
    vectors = np.empty((len(texts), encoder.dim), np.float32)
    runs = text_runs(texts, RUN_CHARACTERS)
    if len(runs) == 1:
        encoder.encode_texts(tokenizer, texts, vectors)
        return vectors
    from wikivec.progress import progress  # slow to import

    with progress("encoding", len(texts), "texts") if shows_bar else nullcontext() as bar:

        def encode(run: slice) -> None:
            encoder.encode_texts(tokenizer, texts[run], vectors[run])
            if bar is not None:
                bar.update(run.stop - run.start)

        map_in_threads(encode, runs)
    return vectors


def _is_missing(value: object) -> bool:
    """None, NaN, or one of pandas's own markers, told without pandas."""
    is_nan = isinstance(value, float | np.floating) and np.isnan(value)
    return value is None or bool(is_nan) or type(value).__name__ in ("NAType", "NaTType")
