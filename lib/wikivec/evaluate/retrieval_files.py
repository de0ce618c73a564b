"""Questions with what answers them: passages, from SQuAD's JSON or BEIR's folder, or a run's own pages."""

import json
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wikivec.config.extract import Reading
from wikivec.errors import InputError
from wikivec.evaluate.questions import to_score
from wikivec.inputs.columns import BOM, Columns, FileRow
from wikivec.inputs.compression import open_text
from wikivec.inputs.folders import without_compression
from wikivec.inputs.rows import read_rows
from wikivec.store.files import LocalFiles

LAYOUTS = (
    "give SQuAD's JSON, a BEIR folder with corpus.jsonl, queries.jsonl and qrels/test.tsv, "
    "or a .jsonl file of questions with page_ids or answers"
)
_ROW_FORMATS = (".jsonl", ".csv", ".tsv", ".parquet")
_JUDGEMENTS = ("page_ids", "answers")


@dataclass(frozen=True)
class RetrievalSet:
    passages: list[str]
    questions: list[str]
    relevant: list[dict[int, float]]  # for each question, the gain of each passage that answers it
    is_whole: bool  # whether the passages are meant as the whole collection, as BEIR's are
    itself: dict[int, int] = field(default_factory=dict)  # by question, the passage with its id: never a hit

    @property
    def missing(self) -> int:
        """How many of the judged passages the corpus lacks. Their rows are negative."""
        return len({row for gains in self.relevant for row in gains if row < 0})


@dataclass(frozen=True)
class RunQuestions:
    """Questions that are asked of the run itself."""

    path: str
    questions: list[str]
    right: list[list[str]]  # for each question, its pages' ids or its answers
    by_answers: bool


def read_task(path: str, encoding: str = "utf-8") -> RetrievalSet | RunQuestions:
    given = Path(path).absolute()
    has_rows = Path(without_compression(given.name)).suffix.lower() in _ROW_FORMATS
    if not has_rows or given.is_dir() or given.parent.name == "qrels":
        return read_retrieval_set(path, encoding)
    columns = Columns.of(["question"], _JUDGEMENTS, Reading(encoding=encoding))
    rows = [row for row in read_rows(path, columns) if row.cells]
    for column in _JUDGEMENTS:
        if judged := [(row.text("question"), right) for row in rows if (right := row.names(column))]:
            questions, rights = map(list, zip(*judged, strict=True))
            return RunQuestions(path, questions, rights, column == "answers")
    raise InputError(path, "has no question with `page_ids` or `answers`")


def read_retrieval_set(path: str, encoding: str = "utf-8") -> RetrievalSet:
    """From a SQuAD file, a BEIR folder, or one file of that folder's `qrels`."""
    given = Path(path)
    if not given.exists():
        raise InputError(path, "no such file or folder")
    if given.is_dir():
        found = _read_beir(given, _named(given / "qrels", "test"), encoding)
    elif given.absolute().parent.name == "qrels":
        found = _read_beir(given.absolute().parents[1], path, encoding)
    else:
        found = _read_squad(path, encoding)
    if not found.questions:
        raise InputError(path, "has no question with a passage that answers it")
    return found


def _read_squad(path: str, encoding: str) -> RetrievalSet:
    with open_text(LocalFiles(), path, encoding) as text:
        content = text.read().lstrip(BOM)
    passages: dict[str, int] = {}
    questions, relevant = [], []
    try:
        for article in json.loads(content)["data"]:
            for paragraph in article["paragraphs"]:
                row = passages.setdefault(_text(paragraph, "context"), len(passages))
                for question in (each for each in paragraph["qas"] if not each.get("is_impossible")):
                    questions.append(_text(question, "question"))
                    relevant.append({row: 1.0})
    except KeyError as error:
        raise InputError(path, f"lacks the key {error}: {LAYOUTS}") from error
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(path, f"cannot be read ({error}): {LAYOUTS}") from error
    return RetrievalSet(list(passages), questions, relevant, is_whole=False)


def _text(item: dict[str, Any], key: str) -> str:
    if not isinstance(item[key], str):
        raise TypeError(f"a `{key}` is not text")
    return item[key]


def _read_beir(folder: Path, qrels: str, encoding: str) -> RetrievalSet:
    reading = Reading(encoding=encoding)
    passages, questions = (_texts(_named(folder, name), reading) for name in ("corpus", "queries"))
    rows = {name: row for row, name in enumerate(passages)}
    relevant: dict[str, dict[int, float]] = {}
    for line in read_rows(qrels, Columns.of(["query-id", "corpus-id", "score"], [], reading)):
        if line.cells and (gain := _gain(line)) > 0:
            question, passage = line.text("query-id").strip(), line.text("corpus-id").strip()
            if question not in questions:
                raise line.fault(f"{question!r} is not an `_id` in queries")
            row = rows.setdefault(passage, len(passages) - len(rows) - 1)
            relevant.setdefault(question, {})[row] = gain
    if relevant and all(row < 0 for gains in relevant.values() for row in gains):
        raise InputError(qrels, "names no `_id` that is in corpus")
    itself = {number: rows[name] for number, name in enumerate(relevant) if name in passages}
    asked = [questions[name] for name in relevant]
    return RetrievalSet(list(passages.values()), asked, list(relevant.values()), True, itself)


def _named(folder: Path, stem: str) -> str:
    """The one file of that name in any format."""
    found = [path for path in folder.glob(f"{stem}.*") if Path(without_compression(path.name)).stem == stem]
    if len(found) != 1:
        raise InputError(folder, f"holds {len(found) or 'no'} files named {stem}: {LAYOUTS}")
    return str(found[0])


def _texts(path: str, reading: Reading) -> dict[str, str]:
    """By id, each after its title."""
    texts: dict[str, str] = {}
    for row in read_rows(path, Columns.of(["_id", "text"], ["title"], reading)):
        if row.cells:
            if (name := row.text("_id").strip()) in texts:
                raise row.fault(f"the `_id` {name!r} occurs twice")
            texts[name] = f"{row.text('title')}\n{row.text('text')}".strip()
    return texts


def _gain(line: FileRow) -> float:
    score = line.text("score").strip()
    if not math.isfinite(gain := to_score(score)):
        raise line.fault(f"the score {score[:40]!r} is not a number")
    return gain
