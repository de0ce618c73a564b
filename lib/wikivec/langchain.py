"""A run as LangChain's embeddings and retriever. Needs the `langchain` extra."""

import os
import zlib
from typing import Any

import numpy as np
from langchain_core import embeddings, retrievers
from langchain_core.callbacks import CallbackManagerForRetrieverRun
from langchain_core.documents import Document

from wikivec.model.model import Model, load
from wikivec.vectors.numeric.arrays import present, unit

Run = str | os.PathLike[str] | Model


class Embeddings(embeddings.Embeddings):
    """`model.encode`, but for a text with no known word.

    Stores divide by a vector's length, so such a text gets a random direction of its own in place of zeros.
    """

    def __init__(self, run: Run) -> None:
        self.model = _opened(run)

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        vectors = self.model.encode(texts)
        for row in np.flatnonzero(~present(vectors)):
            rng = np.random.default_rng(zlib.crc32(ascii(texts[row]).encode()))
            vectors[row] = unit(rng.normal(size=vectors.shape[1]))
        return vectors.tolist()

    def embed_query(self, text: str) -> list[float]:
        return self.embed_documents([text])[0]


class Retriever(retrievers.BaseRetriever):
    """`model.passages`, with its `options`. A passage's other fields are its document's metadata."""

    model: Model
    k: int = 5
    options: dict[str, Any] = {}  # noqa: RUF012  # pydantic copies it

    def __init__(self, run: Run, **fields: Any) -> None:
        super().__init__(**fields | {"model": _opened(run)})

    def _get_relevant_documents(
        self, query: str, *, run_manager: CallbackManagerForRetrieverRun, **options: Any
    ) -> list[Document]:
        found = self.model.passages(query, **{"k": self.k, **self.options, **options})
        return [
            Document(
                passage.text,
                id=f"{passage.page_id}:{passage.start}",
                metadata={key: value for key, value in passage._asdict().items() if key != "text"},
            )
            for passage in found
        ]


def _opened(run: Run) -> Model:
    return run if isinstance(run, Model) else load(run)
