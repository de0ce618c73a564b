"""Labelled documents, from files with `text` and either `label` or `labels`."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np

from wikivec.config.extract import Reading
from wikivec.errors import InputError
from wikivec.evaluate.label_scores import Truth
from wikivec.inputs.columns import Columns
from wikivec.inputs.documents import find_corpus
from wikivec.script.characters import normal_form, plain_characters
from wikivec.script.chinese import fold

TEST_SHARE = 0.3
MOST_CELLS = 500_000_000  # documents × labels
_MISSING = ("nan", "<na>", "#n/a")  # as pandas and spreadsheets write an empty cell
_WHOLE = re.compile(r"(-?[0-9]+)\.0")


@dataclass(frozen=True)
class Labelled:
    """Training documents, then test documents. No other column is read: an id may give its label away."""

    texts: list[str]
    truth: Truth  # (documents, labels)
    train: int
    multi_label: bool

    @classmethod
    def read(cls, train_path: str, test_path: str | None, seed: int, reading: Reading | None = None) -> Self:
        """With no test file, a random share of the training file is held out."""
        wanted = Columns.of(["text"], ["label", "labels"], reading or Reading())
        rows = _read(train_path, wanted)
        if test_path is None:
            rows = [rows[place] for place in np.random.default_rng(seed).permutation(len(rows))]
            train = int(len(rows) * (1 - TEST_SHARE))
        else:
            train, rows = len(rows), rows + _read(test_path, wanted)
        seen, tested = (
            {name for _, names in part for name in names} for part in (rows[:train], rows[train:])
        )
        if len(seen) < 2:
            raise InputError(train_path, f"needs two different labels to train on, and has {len(seen)}")
        if not seen & tested:
            cause = f"no test document has a label of the training documents, such as {min(seen)!r}"
            raise InputError(test_path or train_path, cause)
        columns = {name: column for column, name in enumerate(sorted(seen | tested))}
        if len(rows) * len(columns) > MOST_CELLS:
            cause = f"{len(rows):,} documents × {len(columns):,} labels is over the limit of {MOST_CELLS:,}"
            raise InputError(train_path, cause)
        truth = np.zeros((len(rows), len(columns)), bool)
        for row, (_, names) in enumerate(rows):
            truth[row, [columns[name] for name in names]] = True
        return cls([text for text, _ in rows], truth, train, bool((truth.sum(axis=1) != 1).any()))


@lru_cache(maxsize=1 << 16)
def _class_of(label: str) -> str:
    """Blind to case, width, script, spacing, composed or invisible characters, and 1 written as 1.0."""
    visible = "".join(plain_characters().get(character, character) for character in label)
    name = fold(" ".join(normal_form("NFKC", normal_form("NFKC", visible).casefold()).split()))
    return whole[1] if (whole := _WHOLE.fullmatch(name)) else name


def _read(path: str, wanted: Columns) -> list[tuple[str, list[str]]]:
    rows = []
    for row in find_corpus(path).rows(wanted):
        if not row.cells:
            continue
        if ("label" in row.cells) == ("labels" in row.cells):
            raise row.fault("needs either `label` or `labels`")
        written = row.names("labels") if "labels" in row.cells else [row.text("label")]
        names = list(map(_class_of, written))
        if missing := [label for label, name in zip(written, names, strict=True) if name in _MISSING]:
            raise row.fault(f"the label {missing[0]!r} marks a missing value: fill it in, or rename it")
        if "" in names:
            raise row.fault("`label` is empty")
        rows.append((row.text("text"), names))
    if not rows:
        raise InputError(path, "holds no documents")
    return rows
