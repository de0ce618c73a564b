"""What lookups and searches give."""

from typing import Any, NamedTuple

from wikivec.model.loading.artifacts import RunArtifacts


class Page(NamedTuple):
    title: str | None
    page_id: int


class _Neighbour(NamedTuple):
    name: str | None  # a word or a title; for a document with no title, the id that its file gave it
    score: float
    page_id: int | None  # None for a word


class Neighbour(_Neighbour):
    """It unpacks as those three. A document of a corpus also has its own id."""

    source_id: str | None = None

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | vars(self)

    def __repr__(self) -> str:
        return f"Neighbour({', '.join(f'{name}={value!r}' for name, value in self._asdict().items())})"


class Reason(NamedTuple):
    """One partition's part in the likeness of two articles."""

    partition: int
    share: float  # of their cosine; over all partitions, the shares add up to it
    topic: list[str]  # the partition's top words in the corpus
    first: list[str]  # and in each article
    second: list[str]


def page(artifacts: RunArtifacts, row: int) -> Page:
    return Page(artifacts.titles.titles[row].as_py(), int(artifacts.titles.page_ids[row]))


def page_neighbour(artifacts: RunArtifacts, row: int, score: float) -> Neighbour:
    (title, page_id), source_id = (
        page(artifacts, row),
        None if artifacts.source_ids is None else artifacts.source_ids[row],
    )
    neighbour = Neighbour(title or source_id, score, page_id)
    if source_id is not None:
        neighbour.source_id = source_id
    return neighbour
