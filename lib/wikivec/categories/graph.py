"""The visible categories and their parents, as `model/category_graph` holds them."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wikivec.store.keys import Keys, open_array, open_strings, save_strings
from wikivec.vectors.numeric.arrays import Rows, offsets_of, select_runs
from wikivec.vectors.titles.categories import Categories, category_key

MOST_DEPTH = 10  # on a large wiki, fewer steps than this reach nearly every page
_ARRAYS = ("parents", "parent_offsets", "children", "child_offsets")


@dataclass(frozen=True)
class CategoryGraph:
    """The first rows are those of `listed`. The categories after them hold no article of their own."""

    listed: Categories
    names: pa.Array
    keys: Keys  # the names, blind to script and case
    parents: Rows
    parent_offsets: Rows
    children: Rows
    child_offsets: Rows

    @classmethod
    def build(cls, listed: Categories, links: pa.Table) -> Self:
        """From the visible rows of category_parents."""
        ends = [links[end].cast(pa.large_string()).combine_chunks() for end in ("category", "parent")]
        others = pa.concat_arrays(ends).unique().sort()
        others = others.filter(pc.invert(pc.is_in(others, listed.names)))
        names = pa.concat_arrays([listed.names, others])
        keys = pa.array([category_key(name, listed.converter) for name in others.to_pylist()], names.type)
        children, parents = (pc.index_in(end, names).to_numpy() for end in ends)
        return cls(
            listed,
            names,
            Keys.build(pa.concat_arrays([listed.keys.strings, keys])),
            *_runs(children, parents, len(names)),
            *_runs(parents, children, len(names)),
        )

    @classmethod
    def without_links(cls, listed: Categories) -> Self:
        """For a run that has no category_parents."""
        nothing, offsets = np.empty(0, np.int32), np.zeros(len(listed.names) + 1, np.int64)
        return cls(listed, listed.names, listed.keys, nothing, offsets, nothing, offsets)

    @classmethod
    def open(cls, folder: Path, listed: Categories) -> Self:
        arrays = (open_array(folder / f"{name}.npy") for name in _ARRAYS)
        return cls(listed, open_strings(folder / "names.arrow"), Keys.open(folder / "keys"), *arrays)

    def save(self, folder: Path) -> None:
        self.keys.save(folder / "keys")
        save_strings(folder / "names.arrow", self.names)
        for name in _ARRAYS:
            np.save(folder / f"{name}.npy", getattr(self, name))

    def find(self, name: str) -> list[int]:
        """The category spelt just so, or else those that differ from `name` only in script or case."""
        rows = self.keys.all_rows(category_key(name, self.listed.converter))
        return [row for row in rows if self.names[row].as_py() == name] or rows

    def above(self, rows: Rows) -> tuple[Rows, Rows]:
        """The parents of each category, and their offsets."""
        links, offsets = select_runs(self.parent_offsets, rows)
        return self.parents[links], offsets

    def below(self, rows: Rows) -> tuple[Rows, Rows]:
        """The subcategories of each category, and their offsets."""
        links, offsets = select_runs(self.child_offsets, rows)
        return self.children[links], offsets

    def members(self, category: int, depth: int = 0) -> Rows:
        """The title rows in a category and in those up to `depth` steps below it, ascending."""
        reached, newest = np.zeros(len(self.names), bool), np.array([category])
        reached[category] = True
        for _ in range(depth):
            below = self.below(newest)[0]
            newest = np.unique(below[~reached[below]])  # each is visited once, so a cycle ends
            reached[newest] = True
        links = select_runs(self.listed.member_offsets, np.flatnonzero(reached[: len(self.listed.names)]))[0]
        is_member = np.zeros(len(self.listed.link_offsets) - 1, bool)
        is_member[self.listed.member_rows[links]] = True
        return np.flatnonzero(is_member)

    def nearest_members(self, category: int) -> Rows:
        """Its own, or for a category that holds only categories, those at the first depth that has any."""
        deeper = (self.members(category, depth) for depth in range(MOST_DEPTH + 1))
        return next(filter(len, deeper), np.empty(0, np.int64))


def _runs(sources: Rows, targets: Rows, size: int) -> tuple[Rows, Rows]:
    return targets[np.lexsort((targets, sources))], offsets_of(np.bincount(sources, minlength=size))
