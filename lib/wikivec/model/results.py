"""What lookups and searches give."""

from typing import Any, NamedTuple, TypeVar

from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.vectors.numeric.arrays import Rows


class Page(NamedTuple):
    title: str | None
    page_id: int


class _Neighbour(NamedTuple):
    name: str | None  # a word or a title; for a document with no title, the id that its file gave it
    score: float
    page_id: int | None  # None for a word or a category


class _Passage(NamedTuple):
    page_id: int
    title: str | None
    heading: str | None  # of its section; None in the lead
    text: str
    start: int  # in the page's text
    end: int
    url: str | None
    score: float


class _Identified:
    """A document of a corpus also has its own id, which a result does not unpack into."""

    source_id: str | None = None

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | vars(self)  # type: ignore[misc]

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._asdict().items())
        return f"{type(self).__name__}({fields})"


class Neighbour(_Identified, _Neighbour):
    """A page or a word that was found."""


class Passage(_Identified, _Passage):
    """A part of a page that was found."""


Result = TypeVar("Result", Neighbour, Passage)


class Reason(NamedTuple):
    """One partition's part in the likeness of two articles."""

    partition: int
    share: float  # of their cosine; over all partitions, the shares add up to it
    topic: list[str]  # the partition's top words in the corpus
    first: list[str]  # and in each article
    second: list[str]


def page(artifacts: RunArtifacts, row: int) -> Page:
    return Page(artifacts.titles.titles[row].as_py(), int(artifacts.titles.page_ids[row]))


def pages_at(artifacts: RunArtifacts, rows: Rows) -> list[Page]:
    titles = artifacts.titles
    return list(map(Page, titles.titles.take(rows).to_pylist(), titles.page_ids[rows].tolist()))


def page_neighbour(artifacts: RunArtifacts, row: int, score: float) -> Neighbour:
    title, page_id = page(artifacts, row)
    name = title or (None if artifacts.source_ids is None else artifacts.source_ids[row])
    return with_source_id(Neighbour(name, score, page_id), artifacts, row)


def with_source_id(result: Result, artifacts: RunArtifacts, row: int) -> Result:
    if artifacts.source_ids is not None and (source_id := artifacts.source_ids[row]) is not None:
        result.source_id = source_id
    return result
