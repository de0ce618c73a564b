"""From a name to its page: through redirects, and across scripts."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from wikivec.script.chinese import fold, is_chinese
from wikivec.script.converter import Converter
from wikivec.store.keys import Keys, open_array, open_strings, rows_among, save_strings
from wikivec.wiki.site import Site


@dataclass(frozen=True)
class Names:
    """Names as a wiki spells them. On a Chinese wiki a missing one leads to its twin in the other script."""

    exact: Keys
    folded: Keys | None  # row for row
    converter: Converter = field(default_factory=Converter.current)  # the one that folded them

    @classmethod
    def build(cls, names: pa.Array, language: str) -> Self:
        return cls(Keys.build(names), Keys.build(fold_all(names, fold)) if is_chinese(language) else None)

    @classmethod
    def open(cls, folder: Path) -> Self:
        folded = Keys.open(folder / "folded") if (folder / "folded").exists() else None
        return cls(Keys.open(folder / "exact"), folded, Converter.open(folder))

    def save(self, folder: Path) -> None:
        self.exact.save(folder / "exact")
        if self.folded is not None:
            self.folded.save(folder / "folded")
            self.converter.save(folder)

    def select(self, rows: NDArray[np.integer]) -> "Names":
        folded = None if self.folded is None else Keys.build(self.folded.strings.take(rows))
        return Names(Keys.build(self.exact.strings.take(rows)), folded, self.converter)

    def rows(self, names: pa.Array) -> NDArray[np.int32]:
        """The first row that each name leads to, or -1."""
        rows = self.exact.rows(names)
        missing = np.flatnonzero(rows < 0)
        if self.folded is not None and len(missing):
            distinct = names.take(missing).fill_null("").dictionary_encode()
            folded = fold_all(distinct.dictionary, self.converter.fold)
            rows[missing] = self.folded.rows(folded)[distinct.indices.to_numpy()]
        return rows

    def all_rows(self, name: str) -> list[int]:
        rows = self.exact.all_rows(name)
        return rows if rows or self.folded is None else self.folded.all_rows(self.converter.fold(name))


@dataclass(frozen=True)
class TitleIndex:
    """One row per article, in order of page id. The model's title matrices have the same rows."""

    site: Site
    page_ids: NDArray[np.int64]
    titles: pa.Array  # null for a document of a corpus that has none
    is_disambiguation: NDArray[np.bool_]
    spellings: Names  # titles, then the redirects that lead somewhere
    name_rows: NDArray[np.int32]  # the article of each spelling
    source_ids: Keys | None = None  # row for row, where a corpus has ids of its own

    @classmethod
    def open(cls, folder: Path) -> Self:
        site = json.loads((folder / "site.json").read_bytes())
        return cls(
            Site(site["language"], tuple(map(tuple, site["namespaces"])), site["capitalises"]),
            open_array(folder / "page_ids.npy"),
            open_strings(folder / "titles.arrow"),
            open_array(folder / "is_disambiguation.npy"),
            Names.open(folder / "names"),
            open_array(folder / "name_rows.npy"),
            Keys.open(folder / "source_ids") if (folder / "source_ids").exists() else None,
        )

    def save(self, folder: Path) -> None:
        self.spellings.save(folder / "names")
        site = {name: getattr(self.site, name) for name in ("language", "namespaces", "capitalises")}
        (folder / "site.json").write_text(json.dumps(site))
        save_strings(folder / "titles.arrow", self.titles)
        for name in ("page_ids", "is_disambiguation", "name_rows"):
            np.save(folder / f"{name}.npy", getattr(self, name))
        if self.source_ids is not None:
            self.source_ids.save(folder / "source_ids")

    def __len__(self) -> int:
        return len(self.page_ids)

    @cached_property
    def names(self) -> Keys:
        return self.spellings.exact

    def rows_of(self, page_ids: NDArray[np.integer] | pa.Array) -> NDArray[np.int64]:
        """The row of each page id, or -1 for one that is null or no article's."""
        return rows_among(self.page_ids, page_ids)

    def resolve(self, targets: pa.Array) -> pa.Array:
        """The page id that a link to each target ends at; null for a red link."""
        places = self.spellings.rows(targets)
        rows = np.full(len(places), -1)
        rows[places >= 0] = self.name_rows[places[places >= 0]]
        return self.page_ids_at(rows)

    def identify(self, rows: NDArray[np.integer]) -> dict[str, pa.Array]:
        """The columns by which a table of vectors names these articles."""
        ids = (
            pa.nulls(len(rows), pa.string())
            if self.source_ids is None
            else self.source_ids.strings.take(rows)
        )
        return {"page_id": pa.array(self.page_ids[rows]), "title": self.titles.take(rows), "source_id": ids}

    def page_ids_at(self, rows: NDArray[np.integer]) -> pa.Array:
        return pa.array(self.page_ids[rows], mask=rows < 0)

    def find(self, name: str) -> list[int]:
        """The rows that a user may mean: the page so spelt, or else all that differ only in script."""
        places = self.names.all_rows(name) or self.spellings.all_rows(self.site.normalise_title(name))
        return list(dict.fromkeys(self.name_rows[places or self.spellings.all_rows(name)].tolist()))


def build_index(site: Site, articles: pa.Table, redirects: pa.Table) -> tuple[TitleIndex, pa.Array]:
    """Index articles (page_id, title, is_disambiguation) and redirects (title, target).

    Also gives the page id that each redirect ends at: null for a loop or a missing page.
    """
    articles = articles.sort_by("page_id")
    titles = articles["title"].combine_chunks()
    titled = np.flatnonzero(titles.is_valid().to_numpy(zero_copy_only=False))
    everything = pa.concat_arrays([titles.take(titled), redirects["title"].combine_chunks()])
    names = Names.build(everything, site.language)

    # Each name points to the next: an article to itself, and a missing page to the extra last entry.
    targets = names.rows(redirects["target"].combine_chunks())
    following = np.concatenate([np.arange(len(titled)), targets, [-1]])
    for _ in range(len(redirects).bit_length()):  # each round doubles the length of chain followed
        following = following[following]
    rows = np.concatenate([titled, np.full(len(redirects) + 1, -1)])[following[:-1]].astype(np.int32)

    index = TitleIndex(
        site,
        articles["page_id"].to_numpy(),
        titles,
        articles["is_disambiguation"].to_numpy(),
        names.select(np.flatnonzero(rows >= 0)),
        rows[rows >= 0],
    )
    return index, index.page_ids_at(rows[len(titled) :])


def fold_all(names: pa.Array, fold: Callable[[str], str]) -> pa.Array:
    """In one call, as each character folds on its own."""
    texts = names.to_pylist()
    folded, edges = fold("".join(texts)), accumulate(map(len, texts), initial=0)
    return pa.array([folded[start:end] for start, end in pairwise(edges)], pa.string())
