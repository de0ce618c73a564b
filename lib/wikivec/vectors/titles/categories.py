"""The visible categories: their words, and which titles they hold."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wikivec.script.converter import Converter
from wikivec.store.keys import Keys, open_array, open_strings, save_strings
from wikivec.vectors.numeric.arrays import Rows, offsets_of

_ARRAYS = ("heads", "words", "word_offsets", "links", "link_offsets", "member_rows", "member_offsets")


@dataclass(frozen=True)
class Categories:
    """One row per category. Each `*_offsets` cuts the array before it into runs."""

    names: pa.Array  # as the wiki spells them
    keys: Keys  # the names, blind to script and case
    headwords: pa.Array
    heads: Rows  # the headword's row in the vocabulary, or -1
    words: Rows  # vocabulary rows of the known words, the headword among them
    word_offsets: Rows  # per category
    links: Rows  # category rows, in page order
    link_offsets: Rows  # per title
    member_rows: Rows  # title rows
    member_offsets: Rows  # per category
    converter: Converter  # the one that folded the keys

    @classmethod
    def build(
        cls,
        links: pa.Table,
        titles: int,
        vocabulary: Keys,
        segment: Callable[[list[str]], pa.Array],
        language: str,
    ) -> Self:
        """From a table of (title `row`, `category`, `position`). `segment` must not join titles."""
        from wikivec.vectors.titles.headwords import headword, without_qualifier  # lookups do without

        links = links.sort_by([("row", "ascending"), ("position", "ascending")])
        rows = links["row"].to_numpy()
        encoded = links["category"].cast(pa.large_string()).combine_chunks().dictionary_encode()
        linked, names = encoded.indices.to_numpy(), encoded.dictionary.to_pylist()

        phrases, bare = segment(names), segment([without_qualifier(name) for name in names])
        headwords = [headword(phrase, language) for phrase in bare.to_pylist()]
        words = vocabulary.rows(phrases.flatten())
        known = phrases.value_parent_indices().to_numpy()[words >= 0]
        return cls(
            names=encoded.dictionary,
            keys=Keys.build([category_key(name, Converter.current()) for name in names]),
            headwords=pa.array(headwords, pa.string()),
            heads=vocabulary.rows(headwords),
            words=words[words >= 0],
            word_offsets=offsets_of(np.bincount(known, minlength=len(names))),
            links=linked,
            link_offsets=offsets_of(np.bincount(rows, minlength=titles)),
            member_rows=rows[np.argsort(linked, kind="stable")].astype(np.int32),
            member_offsets=offsets_of(np.bincount(linked, minlength=len(names))),
            converter=Converter.current(),
        )

    @classmethod
    def open(cls, folder: Path) -> Self:
        return cls(
            open_strings(folder / "names.arrow"),
            Keys.open(folder / "keys"),
            open_strings(folder / "headwords.arrow"),
            **{name: open_array(folder / f"{name}.npy") for name in _ARRAYS},
            converter=Converter.open(folder),
        )

    def save(self, folder: Path) -> None:
        self.keys.save(folder / "keys")
        self.converter.save(folder)
        save_strings(folder / "names.arrow", self.names)
        save_strings(folder / "headwords.arrow", self.headwords)
        for name in _ARRAYS:
            np.save(folder / f"{name}.npy", getattr(self, name))

    @cached_property
    def is_categorised(self) -> NDArray[np.bool_]:
        """Of each title."""
        return np.diff(self.link_offsets) > 0

    def of(self, title: int) -> Rows:
        """The category rows of a title, in page order."""
        return self.links[self.link_offsets[title] : self.link_offsets[title + 1]]


def category_key(name: str, converter: Converter) -> str:
    return converter.fold(" ".join(name.replace("_", " ").split())).casefold()
