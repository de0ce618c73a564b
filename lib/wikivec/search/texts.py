"""`model/texts`: each page's text, address and headings, which parquet cannot give one at a time quickly."""

import json
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wikivec.text.passages import Sections

_SIZE_BYTES = 4
_CODEC = "zstd"


class PageText(NamedTuple):
    text: str
    url: str | None
    sections: Sections | None

    @classmethod
    def of(cls, article: dict[str, Any]) -> Self:
        """From a row of the articles table. Format 1 has only the text."""
        return cls(article["text"] or "", article.get("url"), article.get("sections"))

    def pack(self) -> bytes:
        content = f"{json.dumps(self[1:], ensure_ascii=False, separators=(',', ':'))}\n{self.text}".encode()
        return len(content).to_bytes(_SIZE_BYTES) + pa.compress(content, _CODEC, asbytes=True)

    @classmethod
    def unpack(cls, packed: NDArray[np.uint8]) -> Self:
        size = int.from_bytes(packed[:_SIZE_BYTES].data)
        head, _, text = pa.decompress(packed[_SIZE_BYTES:], size, _CODEC, asbytes=True).partition(b"\n")
        return cls(text.decode(), *json.loads(head))
