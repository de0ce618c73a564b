"""A page's categories: their names as the wiki has them, their order, and which are hidden."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wikivec.script.chinese import fold, is_chinese
from wikivec.store.keys import open_array
from wikivec.store.tables import CATEGORY_PARENTS
from wikivec.wiki.categories import looks_hidden
from wikivec.wiki.site import Site
from wikivec.wiki.titles import Names

_looks_hidden = lru_cache(1 << 16)(looks_hidden)
_fold = lru_cache(1 << 16)(fold)


@dataclass(frozen=True)
class CategoryPages:
    """The categories that have a page in the dump."""

    names: Names
    hidden: NDArray[np.bool_]

    @classmethod
    def open(cls, folder: Path) -> Self:
        return cls(Names.open(folder), open_array(folder / "hidden.npy"))

    def save(self, folder: Path) -> None:
        self.names.save(folder)
        np.save(folder / "hidden.npy", self.hidden)

    def describe(self, names: pa.Array, site: Site) -> tuple[pa.Array, NDArray[np.bool_]]:
        """Each name's spelling on its page, and whether it is hidden. With no page, the name must tell."""
        rows = self.names.rows(names)
        has_page, hidden = rows >= 0, np.empty(len(names), bool)
        hidden[has_page] = self.hidden[rows[has_page]]
        hidden[~has_page] = [_looks_hidden(name, site) for name in names.filter(~has_page).to_pylist()]
        spelt = self.names.exact.strings.take(pa.array(rows, mask=~has_page)).cast(pa.string())
        return spelt.fill_null(names), hidden


def in_page_order(written: Sequence[str], listed: Sequence[str] | None, site: Site) -> tuple[list[str], int]:
    """The categories that SQL lists: first those written in the page, in its order, then the rest by name.

    Also how many are written. A page that SQL does not know, being newer than the table, keeps its own.
    """
    if not listed:
        return list(written), len(written)
    key = _fold if is_chinese(site.language) else str
    position = {key(name): place for place, name in reversed(list(enumerate(written)))}
    ordered = sorted(listed, key=lambda name: (position.get(key(name), len(written)), name))
    return ordered, sum(key(name) in position for name in listed)


def category_rows(batch: pa.RecordBatch, pages: CategoryPages, site: Site) -> dict[str, object]:
    """The columns of category_links, from pages with `categories` as written.

    They may also have all that SQL `listed`, or those that templates `added` in an earlier run.
    """
    ordered = batch["categories"].to_pylist()
    written = list(map(len, ordered))
    if "listed" in batch.schema.names:
        for page, listed in enumerate(batch["listed"].to_pylist()):
            ordered[page], written[page] = in_page_order(ordered[page], listed, site)
    if "added" in batch.schema.names:
        for page, added in enumerate(batch["added"].to_pylist()):
            ordered[page] += sorted(added or ())
    lists = pa.array(ordered, pa.list_(pa.string()))
    names, articles = lists.flatten().dictionary_encode(), lists.value_parent_indices().to_numpy()
    spelt, hidden = pages.describe(names.dictionary, site)
    places = names.indices.to_numpy()
    # Two names may lead to one page.
    pairs = articles.astype(np.int64) << 32 | spelt.dictionary_encode().indices.to_numpy()[places]
    kept = np.sort(np.unique(pairs, return_index=True)[1])
    from_template = kept - lists.offsets.to_numpy()[articles[kept]] >= np.array(written, int)[articles[kept]]
    articles, places = articles[kept], places[kept]
    return {
        "page_id": batch["page_id"].take(articles),
        "title": batch["title"].take(articles),
        "category": spelt.take(places),
        "position": np.arange(len(kept)) - articles.searchsorted(articles),
        "hidden": hidden[places],
        "from_template": from_template,
    }


def parent_rows(batch: pa.RecordBatch, pages: CategoryPages, site: Site) -> pa.RecordBatch:
    """Rows of category_parents, from category pages. A link is hidden if the category at either end is."""
    links = pa.record_batch(category_rows(batch, pages, site))
    hidden = links["hidden"].to_numpy(zero_copy_only=False) | pages.describe(links["title"], site)[1]
    columns = [links["title"], links["category"], hidden, links["from_template"]]
    rows = pa.record_batch(columns, schema=CATEGORY_PARENTS)
    return rows.filter(pc.not_equal(rows["category"], rows["parent"]))
