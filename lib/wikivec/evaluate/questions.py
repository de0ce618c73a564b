"""Evaluation files: scored word pairs, KORE's ranked entities, and analogies."""

import csv
import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from wikivec.errors import InputError

MAX_BYTES = 20_000_000  # the largest public set has under 1 MB
SEPARATORS = ("\t", ";", ",", "|", " ")
_SAMPLE = 200  # lines that decide a file's layout
_PREAMBLE = 5  # lines of title and header that may stand above the data

_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
_WORD_COLUMN = re.compile(r"(word|term|w)[ _]?[1-4a-d]|[a-d][*']?|expected|answer", re.IGNORECASE)
_SCORE_COLUMN = re.compile(r"score|sim(ilarity)?|relatedness|simlex999|human \(mean\)|gold", re.IGNORECASE)


@dataclass(frozen=True)
class Questions:
    """The rows of a file, less headers. A ranking is one row: its seed, then the others from the closest."""

    name: str
    kind: str  # "pairs", "rankings" or "analogies"
    rows: list[list[str]]
    gold: list[float]  # of pairs


_Rows = tuple[list[list[str]], list[float]]  # and their gold scores


class _Line(NamedTuple):
    number: int
    text: str


def read_questions(path: Path) -> Questions:
    """Read a file of any of the three kinds, with any of the usual separators."""
    lines = _read_lines(path)
    sample = [line.text for line in lines[:_SAMPLE]]
    fits = {
        (kind, separator): sum(fits(text, separator) for text in sample)
        for kind, (fits, _) in _KINDS.items()
        for separator in SEPARATORS
    }
    kind, separator = max(fits, key=fits.__getitem__)
    if not fits[kind, separator]:
        raise InputError(
            path,
            "holds no questions: a row must be two words and a score, four words of an analogy, "
            "or an entity above its indented ranking",
        )
    rows, gold = _KINDS[kind][1](path, lines, separator)
    if not rows:
        raise InputError(path, "holds no questions, only headings")
    return Questions(path.name, kind, rows, gold)


def _read_lines(path: Path) -> list[_Line]:
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise InputError(path, f"is over {MAX_BYTES // 10**6} MB, too large for an evaluation set")
        text = content.decode("utf-8-sig")
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(path, "is not UTF-8 text: save it as UTF-8") from error
    lines = [_Line(*line) for line in enumerate(text.splitlines(), 1)]
    for number, line in lines:
        if len(line) > csv.field_size_limit() or "\0" in line:
            raise InputError(
                path, f"line {number} is not a row of text: save the file as UTF-8, a row a line"
            )
    return [line for line in lines if re.search(r'[^\s,;|"]', line.text) and not line.text.startswith("#")]


def _columns(text: str, separator: str) -> list[str]:
    if separator == " ":
        text = " ".join(text.split())
    return [cell.strip() for cell in next(csv.reader([text], delimiter=separator, skipinitialspace=True))]


def _cells(text: str, separator: str) -> list[str]:
    return [cell for cell in _columns(text, separator) if cell]


def _number(cell: str) -> float | None:
    """A comma is a decimal one: no set scores in thousands."""
    value = float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else math.nan
    return value if math.isfinite(value) else None


def _start(lines: Sequence[_Line], starts: Callable[[str], object]) -> int | None:
    """The place of the first line that `starts`, if only a short preamble stands above it."""
    return next((at for at, line in enumerate(lines[: _PREAMBLE + 1]) if starts(line.text)), None)


def _fault(path: Path, line: _Line, expected: str) -> InputError:
    return InputError(path, f"line {line.number} should be {expected}, and is {line.text[:80]!r}")


# Pairs


def _is_pair(text: str, separator: str) -> bool:
    cells = _cells(text, separator)
    return len(cells) >= 3 and any(_number(cell) is not None for cell in cells)


def _named_columns(text: str, separator: str) -> list[int] | None:
    """Where a header puts the two words and the score."""
    cells = _columns(text, separator)
    words = [at for at, cell in enumerate(cells) if _WORD_COLUMN.fullmatch(cell)]
    scores = [at for at, cell in enumerate(cells) if _SCORE_COLUMN.fullmatch(cell)]
    return [*words, scores[0]] if len(words) == 2 and scores else None


def _read_pairs(path: Path, lines: Sequence[_Line], separator: str) -> _Rows:
    header = _start(lines, partial(_named_columns, separator=separator))
    named = None if header is None else _named_columns(lines[header].text, separator)
    start = _start(lines, partial(_is_pair, separator=separator)) if header is None else header + 1
    hint = "" if named else " (for other columns, add a header that names word1, word2 and score)"
    rows, gold = [], []
    for line in lines[start:]:
        cells = _cells(line.text, separator)
        if named and header is not None:
            columns, width = _columns(line.text, separator), len(_columns(lines[header].text, separator))
            cells = [] if any(columns[width:]) else [columns[at] for at in named if at < len(columns)]
        score = _number(cells[2]) if len(cells) == 3 and all(cells) else None
        if score is None:
            raise _fault(path, line, f"two words and a score{hint}")
        rows.append(cells[:2])
        gold.append(score)
    return rows, gold


# Analogies


def _four(text: str, separator: str) -> list[str]:
    cells = _cells(text, separator)
    return text.split() if separator == "\t" and len(cells) < 4 else cells  # a public set mixes the two


def _is_section(text: str) -> bool:
    return text.lstrip(' \t"').startswith(":")


def _is_analogy(text: str, separator: str) -> bool:
    return len(_cells(text, separator)) == 4 and not (_is_pair(text, separator) or _is_section(text))


def _read_analogies(path: Path, lines: Sequence[_Line], separator: str) -> _Rows:
    def is_heading(text: str) -> bool:
        return _is_section(text) or all(map(_WORD_COLUMN.fullmatch, _cells(text, separator)))

    start = _start(lines, lambda text: is_heading(text) or len(_cells(text, separator)) == 4)
    if start is not None and _start(lines, is_heading) not in (None, start):
        raise _fault(
            path, lines[start], "below the first heading if it is a question, or start with # if not"
        )
    rows = []
    for line in lines[start:]:
        if not is_heading(line.text):
            rows.append(_four(line.text, separator))
            if len(rows[-1]) != 4:
                raise _fault(path, line, "four words, or a heading that starts with a colon")
    return rows, []


# Rankings


def _is_ranked(text: str, separator: str) -> bool:
    indented = text.replace('""', "").startswith(separator)
    return indented and (separator == " " or len(_cells(text, separator)) == 1)


def _read_rankings(path: Path, lines: Sequence[_Line], separator: str) -> _Rows:
    rows: list[list[str]] = []
    for line in lines:
        cells = [line.text.strip()] if separator == " " else _cells(line.text, separator)
        if not _is_ranked(line.text, separator):
            rows.append([])
        elif not rows:
            raise _fault(path, line, "an entity that is not indented")
        if len(cells) != 1:
            raise _fault(path, line, "one entity")
        rows[-1].append(cells[0])
    return [row for row in rows if len(row) > 1], []


# How to tell a row of each kind, and how to read a file of them. A tie goes to the first.
_KINDS = {
    "pairs": (_is_pair, _read_pairs),
    "analogies": (_is_analogy, _read_analogies),
    "rankings": (_is_ranked, _read_rankings),
}
