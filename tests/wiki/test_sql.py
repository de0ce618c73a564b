from contextlib import suppress

import pytest
from dumps import sql_table
from hypothesis import given
from hypothesis import strategies as st

from wikivec.inputs.compression import open_input
from wikivec.store.files import LocalFiles
from wikivec.wiki import sql
from wikivec.wiki.dump import MalformedError

TABLE = sql.SqlTable("t.sql", ("id", "key", "name"), has_trailer=True)
ROWS = st.lists(
    st.tuples(
        st.none() | st.integers(-9, 2**40), st.binary(max_size=8), st.text("a数'\\(),;\n\"", min_size=1)
    )
)


def parse(content, table=TABLE, columns=(("id", sql.numbers), ("name", sql.titles)), where=None):
    marks = sql.Marks()
    found = sql.read_rows(content.split(b"\n"), table, sql.SqlQuery(dict(columns), where), marks)
    return [tuple(row.values()) for row in found.to_pylist()], marks.show_whole(table)


@given(ROWS, st.booleans())
def test_rows_come_back_in_either_style(rows, line_per_row):
    content = sql_table("t", TABLE.columns, rows, line_per_row=line_per_row)
    assert parse(content) == ([(row[0], row[2]) for row in rows], True)
    chosen = [(row[0], row[2]) for row in rows if row[0] in (0, None)]
    assert parse(content, where=("id", (b"0", b"NULL"))) == (chosen, True)


@pytest.mark.parametrize("line_per_row", [False, True])
def test_a_file_cut_anywhere_is_not_whole(line_per_row):
    content = sql_table("t", TABLE.columns, [(1, b"\xff", "a),(b"), (2, b"", "c")], line_per_row=line_per_row)
    for length in range(content.index(b"-- Dump completed")):
        with suppress(MalformedError):
            assert not parse(content[:length])[1]


@given(st.lists(st.sampled_from([b"(", b")", b",", b"'", b"\\", b"1", b";", b"NULL", b"\xff"])))
def test_any_line_is_read_or_refused(pieces):
    with suppress(MalformedError):
        for identifier, name in parse(b"(" + b"".join(pieces))[0]:
            assert isinstance(identifier, int | None)
            assert isinstance(name, str | None)


def test_a_row_of_the_wrong_width_is_refused():
    with pytest.raises(MalformedError, match="not a whole row"):
        parse(b"INSERT INTO `t` VALUES (1,'a');")


def test_todays_categorylinks(data):
    path = str(data / "dumps/aawiki-20260101/aawiki-20260101-categorylinks.sql.gz")
    table = sql.read_layout(LocalFiles(), path, "categorylinks")
    with open_input(LocalFiles(), path) as stream:
        found, whole = parse(stream.read(), table, dict.fromkeys(["cl_from", "cl_target_id"], sql.numbers))
    assert found[:2] == [(1341, 208), (1343, 212)]
    assert whole and table.has_trailer
