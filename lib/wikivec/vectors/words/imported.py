"""A user's own word vectors, from a file in word2vec's or gensim's format."""

import io
import pickle
import re
from collections.abc import Callable
from pathlib import Path

import numpy as np

from wikivec.errors import InputError
from wikivec.inputs.compression import open_input
from wikivec.optional import require
from wikivec.store.files import LocalFiles
from wikivec.store.keys import Keys
from wikivec.vectors.numeric.arrays import Matrix

# A gensim file is a pickle, which can run code. Only a name says that one is meant, never the content.
GENSIM = r"\.(kv|model|gensim|wordvectors)$"
BINARY = r"\.bin(\.gz|\.bz2)?$"


def read_vectors(path: Path, spell: Callable[[str], str]) -> tuple[Keys, Matrix]:
    """The words as tokens. Of several with one spelling, the one written so wins, or else the first."""
    check_reader(path.name)
    words, vectors = _read_by_gensim(path) if _needs_gensim(path.name) else _read_text(path)
    if not vectors.size:
        raise InputError(path, "holds no vectors")
    finite = np.isfinite(vectors).all(axis=1)
    if not finite.all():
        raise InputError(path, f"the vector of {words[finite.argmin()]!r} is not finite")
    rows: dict[str, int] = {}
    for row, word in enumerate(words):
        token = spell(word)
        if token and (token not in rows or word == token != words[rows[token]]):
            rows[token] = row
    return Keys.build(list(rows)), vectors[list(rows.values())]


def check_reader(name: str) -> None:
    if _needs_gensim(name):
        require("gensim", f"Reading {name}")


def _needs_gensim(name: str) -> bool:
    return bool(re.search(f"{GENSIM}|{BINARY}", name.lower()))


def _read_by_gensim(path: Path) -> tuple[list[str], Matrix]:
    from gensim.models import KeyedVectors  # slow to import
    from gensim.utils import SaveLoad

    binary = re.search(BINARY, path.name.lower())
    try:
        loaded = KeyedVectors.load_word2vec_format(path, binary=True) if binary else SaveLoad.load(str(path))
        loaded = getattr(loaded, "wv", loaded)
        return list(map(str, loaded.index_to_key)), loaded.vectors.astype(np.float32, copy=False)
    except (ValueError, EOFError, OSError, AttributeError, pickle.UnpicklingError) as error:
        kind = "word2vec's binary" if binary else "gensim's"
        raise InputError(path, f"is not a whole file in {kind} format: {error}") from error


def _read_text(path: Path) -> tuple[list[str], Matrix]:
    """word2vec's text format. GloVe's is the same without the first line."""
    words: list[str] = []
    numbers, promised, dim = bytearray(), None, 0
    with open_input(LocalFiles(), str(path)) as stream:
        for number, line in enumerate(io.TextIOWrapper(stream, encoding="utf-8-sig"), 1):
            if line.isspace():
                continue
            cells = re.findall(r"[^ \t\n]+", line)  # other kinds of space may be words
            if not dim and re.fullmatch(r"\d+\s+\d+", line.strip()):
                promised, dim = map(int, cells)
                continue
            dim = dim or len(cells) - 1
            try:
                # A key may hold spaces, as `Windows 10` does, but a fraction there is a number too many.
                if not 0 < dim < len(cells) or any(re.match(r"-?0\.\d", cell) for cell in cells[1:-dim]):
                    raise ValueError
                numbers += np.array(cells[-dim:], np.float32).tobytes()
            except ValueError as error:
                raise InputError(path, f"line {number} is not a word and {dim or 'its'} numbers") from error
            words.append(" ".join(cells[:-dim]))
    if promised not in (None, len(words)):
        raise InputError(path, f"holds {len(words):,} words, and its first line promises {promised:,}")
    return words, np.frombuffer(numbers, np.float32).reshape(len(words), dim)
