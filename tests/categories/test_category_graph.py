import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from wikivec.categories.graph import CategoryGraph
from wikivec.store.keys import Keys
from wikivec.vectors.titles.categories import Categories

NAMES = st.sampled_from("abcdef")
PAGES = 6


def graph_of(members, parents):
    links = pa.table(
        [[page for page, _ in members], [name for _, name in members], range(len(members))],
        schema=pa.schema({"row": pa.int64(), "category": pa.string(), "position": pa.int32()}),
    )

    def segment(names):
        return pa.array([[name] for name in names], pa.list_(pa.string()))

    listed = Categories.build(links, PAGES, Keys.build(["a"]), segment, "en")
    ends = [pa.array([link[end] for link in parents], pa.string()) for end in (0, 1)]
    return CategoryGraph.build(listed, pa.table(ends, ["category", "parent"]))


@given(
    st.sets(st.tuples(st.integers(0, PAGES - 1), NAMES)), st.sets(st.tuples(NAMES, NAMES)), st.integers(0, 4)
)
def test_members_to_a_depth_whatever_the_cycles(members, parents, depth):
    graph = graph_of(sorted(members), sorted(parents))
    assert set(graph.names.to_pylist()) == {name for _, name in members} | {
        n for link in parents for n in link
    }
    for row, name in enumerate(graph.names.to_pylist()):
        reached = {name}
        for _ in range(depth):
            reached |= {child for child, parent in parents if parent in reached}
        assert graph.find(name.upper()) == [row]
        assert graph.members(row, depth).tolist() == sorted({page for page, own in members if own in reached})
        above = graph.names.take(graph.above(np.array([row]))[0]).to_pylist()
        assert sorted(above) == sorted(parent for child, parent in parents if child == name)


def test_a_category_of_categories_stands_for_the_nearest_members():
    graph = graph_of([(0, "b"), (1, "c")], [("b", "a"), ("c", "b"), ("e", "d"), ("d", "e")])
    found = {name: graph.nearest_members(*graph.find(name)).tolist() for name in "abd"}
    assert found == {"a": [0], "b": [0], "d": []}
