"""A page's categories: their names as the wiki has them, their order, and which are hidden."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wikivec.script.chinese import fold, is_chinese
from wikivec.store.keys import open_array, rows_among
from wikivec.store.tables import CATEGORY_PARENTS
from wikivec.wiki.categories import looks_hidden
from wikivec.wiki.site import Site
from wikivec.wiki.titles import Names, fold_all

BETWEEN = "|"  # the names in `listed`. No title holds it, and Spark moves one string faster than a list.
_looks_hidden = lru_cache(1 << 16)(looks_hidden)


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


def in_page_order(batch: pa.RecordBatch, site: Site) -> tuple[pa.Array, NDArray[np.int64], NDArray[np.bool_]]:
    """Each link's category, its row in the batch, and whether a template adds it.

    A page has the categories that SQL lists: first those written in it, in their order, then the rest by
    name. One that SQL does not know, being newer than the table, keeps its own.
    """
    lists = [batch[name] for name in ("categories", "listed", "added") if name in batch.schema.names]
    lists = [pc.split_pattern(each, BETWEEN) if each.type == pa.string() else each for each in lists]
    names = pa.concat_arrays([column.flatten() for column in lists]).dictionary_encode()
    rows = np.concatenate([column.value_parent_indices().to_numpy() for column in lists]).astype(np.int64)
    codes, written = names.indices.to_numpy(), len(lists[0].flatten())
    places, kept = np.minimum(np.arange(len(rows)), written), np.arange(len(rows))
    if "listed" in batch.schema.names:
        keys = fold_all(names.dictionary, fold) if is_chinese(site.language) else names.dictionary
        pairs = rows << 32 | keys.dictionary_encode().indices.to_numpy()[codes]
        known, first = np.unique(pairs[:written], return_index=True)
        places[written:] = np.append(first, written)[rows_among(known, pairs[written:])]
        kept = kept[(kept >= written) | ~np.isin(rows, rows[written:])]
    kept = kept[np.lexsort((pc.rank(names.dictionary).to_numpy()[codes[kept]], places[kept], rows[kept]))]
    return names.take(kept), rows[kept], places[kept] == written


def category_rows(batch: pa.RecordBatch, pages: CategoryPages, site: Site) -> dict[str, object]:
    """The columns of category_links, from pages with `categories` as written.

    They may also have all that SQL `listed`, or those that templates `added` in an earlier run.
    """
    names, articles, from_template = in_page_order(batch, site)
    spelt, hidden = pages.describe(names.dictionary, site)
    places = names.indices.to_numpy()
    # Two names may lead to one page.
    pairs = articles << 32 | spelt.dictionary_encode().indices.to_numpy()[places]
    kept = np.sort(np.unique(pairs, return_index=True)[1])
    articles, places = articles[kept], places[kept]
    return {
        "page_id": batch["page_id"].take(articles),
        "title": batch["title"].take(articles),
        "category": spelt.take(places),
        "position": np.arange(len(kept)) - articles.searchsorted(articles),
        "hidden": hidden[places],
        "from_template": from_template[kept],
    }


def parent_rows(batch: pa.RecordBatch, pages: CategoryPages, site: Site) -> pa.RecordBatch:
    """Rows of category_parents, from category pages. A link is hidden if the category at either end is."""
    links = pa.record_batch(category_rows(batch, pages, site))
    hidden = links["hidden"].to_numpy(zero_copy_only=False) | pages.describe(links["title"], site)[1]
    columns = [links["title"], links["category"], hidden, links["from_template"]]
    rows = pa.record_batch(columns, schema=CATEGORY_PARENTS)
    return rows.filter(pc.not_equal(rows["category"], rows["parent"]))
