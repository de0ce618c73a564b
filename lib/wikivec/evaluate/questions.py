"""Evaluation files: scored word pairs, KORE's ranked entities, and analogies.

A header or the first row says what a file holds and what separates its cells. Every other row must agree.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from wikivec.errors import InputError
from wikivec.inputs.columns import BOM
from wikivec.inputs.compression import open_text, read_lines
from wikivec.inputs.delimited import split
from wikivec.script.characters import normal_form
from wikivec.store.files import LocalFiles

MAX_BYTES = 5_000_000  # Google's 19,544 analogies take 0.6 MB
SEPARATORS = "\t;,| "
_HEADER_SEARCH = 6  # lines
_LONGEST_LINE = 100_000  # characters

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+]?\d+)?")
_WORD_COLUMN = re.compile(
    r"(?:(?:word|term|w)[ _]?)?([a-d][*']?)|(?:word|term|w|[词詞][语語]?)[ _]?([1-4])|expected|answer"
)
_SCORE_COLUMN = re.compile(
    r"score|sim(ilarity)?|relatedness|simlex999|human \(mean\)|gold|rating|分[数數]|相似度"
)
_ROWS = {"pairs": "two words and a score", "analogies": "four words"}
_ADVICE = "start a comment with #; for other columns, add a header such as word1,word2,score or a,b,c,d"


@dataclass(frozen=True)
class Questions:
    """The rows of a file, less headers. A ranking is one row: its seed, then the others from the closest."""

    name: str
    kind: str  # "pairs", "rankings" or "analogies"
    rows: list[list[str]]
    gold: list[float]  # of pairs


class _Line(NamedTuple):
    path: Path
    number: int
    text: str

    def columns(self, separator: str) -> list[str]:
        text = " ".join(self.text.split()) if separator == " " else self.text
        return [" ".join(cell.split()) for cell in split(text, separator)]

    def cells(self, separator: str) -> list[str]:
        return [cell for cell in self.columns(separator) if cell]

    @property
    def indent(self) -> str:
        """The separator that the line starts with, if any."""
        return next(filter(self.text.removeprefix('""').startswith, SEPARATORS), "")

    def fault(self, expected: str) -> InputError:
        return InputError(self.path, f"line {self.number} should be {expected}, and is {self.text[:80]!r}")


def to_score(cell: str) -> float:
    """NaN for anything but a number. A comma is a decimal one: no set scores in thousands."""
    cell = normal_form("NFKC", cell).strip()
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else math.nan


def read_questions(path: Path, encoding: str = "utf-8") -> Questions:
    lines = _read_lines(path, encoding)
    kind, rows = _read_by_header(lines) or _read_rankings(lines) or _read_by_first_row(lines)
    if not rows:
        raise InputError(path, "holds no questions")
    if kind == "pairs":
        return Questions(path.name, kind, [row[:2] for row in rows], [to_score(row[2]) for row in rows])
    return Questions(path.name, kind, rows, [])


def _read_lines(path: Path, encoding: str) -> list[_Line]:
    """All but blank lines, comments and headings."""
    if not path.is_file():
        raise InputError(path, "no such file")
    lines: list[_Line] = []
    size, headed = 0, False
    with open_text(LocalFiles(), str(path), encoding) as text:
        for number, whole in enumerate(read_lines(text, str(path)), 1):
            line = _Line(path, number, whole.lstrip(BOM).rstrip("\r\n"))
            if (size := size + len(whole.encode())) > MAX_BYTES:
                raise InputError(path, f"is over {MAX_BYTES // 10**6} MB, too large for an evaluation set")
            if len(whole) > _LONGEST_LINE:
                raise line.fault("one row")
            if re.match(r'[\s"]*:', line.text):
                if not headed and len(lines) == 1 and not _read_by_header(lines):
                    raise lines[0].fault(
                        "below the first heading if it is a question, or start with # if not"
                    )
                headed = True
            elif re.search(r'[^\s,;|"]', line.text) and not line.text.startswith("#"):
                lines.append(line)
    return lines


def _fits(kind: str, cells: list[str]) -> bool:
    if kind == "pairs":
        return len(cells) == 3 and all(cells) and math.isfinite(to_score(cells[2]))
    return len(cells) == 4 and all(cells)


def _checked(kind: str, line: _Line, cells: list[str]) -> list[str]:
    if not _fits(kind, cells):
        raise line.fault(f"{_ROWS[kind]} ({_ADVICE})")
    return cells


def _read_by_header(lines: Sequence[_Line]) -> tuple[str, list[list[str]]] | None:
    """A header that names the columns lets them stand in any order, among any others, below a title."""
    for at, header in enumerate(lines[:_HEADER_SEARCH]):
        for separator in SEPARATORS:
            names = [name.lower() for name in header.columns(separator)]
            matches = [(_WORD_COLUMN.fullmatch(name), place) for place, name in enumerate(names)]
            named = sorted((match[1] or match[2] or "last", place) for match, place in matches if match)
            places = [place for _, place in named]
            scores = [place for place, name in enumerate(names) if _SCORE_COLUMN.fullmatch(name)]
            if len(places) != 4 and not (len(places) == 2 and scores):
                continue
            kind, places = ("analogies", places) if len(places) == 4 else ("pairs", [*places, scores[0]])
            if any(_fits(kind, line.cells(separator)) for line in lines[:at]):
                return None  # this is a row that happens to hold such words
            rows = []
            for line in lines[at + 1 :]:
                columns = [*line.columns(separator), *[""] * len(names)]
                cells = [] if any(columns[len(names) :]) else [columns[place] for place in places]
                rows.append(_checked(kind, line, cells))
            return kind, rows
    return None


def _read_rankings(lines: Sequence[_Line]) -> tuple[str, list[list[str]]] | None:
    if len(lines) < 2 or lines[0].indent or not lines[1].indent:
        return None
    separator = lines[1].indent.replace(" ", "\t")  # a name may hold spaces
    rows: list[list[str]] = []
    for line, following in zip(lines, [*lines[1:], lines[0]], strict=True):
        if len(cells := line.cells(separator)) != 1 or not (line.indent or following.indent):
            raise line.fault("one entity, indented or above its indented ranking")
        if not line.indent:
            rows.append([])
        rows[-1] += cells
    return "rankings", rows


def _read_by_first_row(lines: Sequence[_Line]) -> tuple[str, list[list[str]]]:
    if not lines:
        return "pairs", []
    for separator in SEPARATORS:
        first = lines[0].cells(separator)
        kind = "pairs" if any(math.isfinite(to_score(cell)) for cell in first) else "analogies"
        if _fits(kind, first):
            break
    else:
        raise lines[0].fault(f"{', '.join(_ROWS.values())}, or an entity above its ranking ({_ADVICE})")
    rows = []
    for line in lines:
        cells = line.cells(separator)
        if kind == "analogies" and separator == "\t" and len(cells) < 4:  # a public set mixes in spaces
            cells = line.cells(" ")
        rows.append(_checked(kind, line, cells))
    return kind, rows
