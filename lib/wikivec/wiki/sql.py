"""Rows from the SQL tables that Wikimedia dumps, some lines of the file at a time."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from wikivec.errors import InputError
from wikivec.inputs.compression import open_input
from wikivec.store.files import Files
from wikivec.wiki.dump import MAX_HEADER_BYTES, MalformedError

_VALUE = rb"'(?:[^'\\]++|\\.|'')*+'|[^,()'\s]++"
_INSERT = rb"INSERT INTO `\w++` VALUES"
_ESCAPE = re.compile(rb"\\(.)|''", re.DOTALL)
_ESCAPED = {b"0": b"\0", b"b": b"\b", b"n": b"\n", b"r": b"\r", b"t": b"\t", b"Z": b"\x1a", None: b"'"}


@dataclass(frozen=True)
class SqlTable:
    path: str
    columns: tuple[str, ...]  # from the file's own CREATE TABLE: layouts differ by year
    has_trailer: bool  # whether the program that wrote it ends a file with "-- Dump completed"


@dataclass
class Marks:
    """What the lines of a file add up to, in whichever tasks they are read."""

    opened: int = 0  # INSERT statements
    closed: int = 0
    trailers: int = 0

    def show_whole(self, table: SqlTable) -> bool:
        return self.opened == self.closed and (self.trailers > 0 or not table.has_trailer)


def read_layout(files: Files, path: str, name: str) -> SqlTable:
    with open_input(files, path) as stream:
        start = stream.read(MAX_HEADER_BYTES)
    found = re.search(
        rb"CREATE TABLE (?:IF NOT EXISTS )?`\w*?%b` \((.*?)\n\)" % name.encode(), start, re.DOTALL
    )
    if found is None:
        raise InputError(path, f"is not an SQL dump of {name}: it has no whole CREATE TABLE for it")
    columns = re.findall(r"^\s*`(\w+)`", found[1].decode(errors="replace"), re.MULTILINE)
    has_trailer = re.search(rb"^-- (MySQL|MariaDB) dump", start[: found.start()], re.MULTILINE) is not None
    return SqlTable(path, tuple(columns), has_trailer)


@dataclass(frozen=True)
class SqlQuery:
    """Columns to read, by `numbers` or `titles`, from the rows where a column is one of some literals."""

    columns: Mapping[str, Callable[[Sequence[bytes]], pa.Array]]
    where: tuple[str, tuple[bytes, ...]] | None = None

    @property
    def schema(self) -> pa.Schema:
        return pa.schema({name: read([]).type for name, read in self.columns.items()})


def read_rows(lines: Iterable[bytes], table: SqlTable, query: SqlQuery, marks: Marks) -> pa.RecordBatch:
    """The rows on some lines. A line break is never inside a string."""
    wanted = tuple(name for name in table.columns if name in query.columns)
    pattern = _statement_parts(table.columns, wanted, query.where)
    found: list[tuple[bytes, ...]] = []
    for line in lines:
        if line.lstrip().startswith((b"INSERT", b"(")):
            found += pattern.findall(line)
        else:
            marks.trailers += line.startswith(b"-- Dump completed")
    inserts, *literals, ends, rests = [[part[at] for part in found] for at in range(pattern.groups)]
    if rest := next(filter(None, rests), None):
        raise MalformedError(f"{rest[:60].decode(errors='replace')!r} is not a whole row")
    marks.opened += len(inserts) - inserts.count(b"")
    marks.closed += ends.count(b";")
    columns = dict(zip(wanted, literals, strict=True))
    return pa.record_batch(
        {name: read(list(filter(None, columns[name]))) for name, read in query.columns.items()}
    )


def numbers(literals: Sequence[bytes]) -> pa.Array:
    values = pa.array(literals, pa.binary())
    try:
        return pc.if_else(pc.equal(values, b"NULL"), None, values).cast(pa.int64())
    except pa.ArrowInvalid as error:
        odd = next(literal for literal in literals if not re.fullmatch(rb"NULL|-?[0-9]{1,18}", literal))
        raise MalformedError(
            f"{odd[:60].decode(errors='replace')!r} stands where a number belongs"
        ) from error


def titles(literals: Sequence[bytes]) -> pa.Array:
    """With spaces for underscores, and null for NULL or an empty string."""
    return pa.array(map(_title, literals), pa.string(), size=len(literals))


def _title(literal: bytes) -> str | None:
    if not literal.startswith(b"'"):
        return None
    raw = literal[1:-1]
    if b"\\" in raw or b"'" in raw:
        raw = _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), raw)
    try:
        return raw.decode().replace("_", " ") or None
    except UnicodeDecodeError as error:
        raise MalformedError(f"the title {raw[:60]!r} is not UTF-8") from error


@cache
def _statement_parts(
    columns: tuple[str, ...], wanted: tuple[str, ...], where: tuple[str, tuple[bytes, ...]] | None
) -> re.Pattern[bytes]:
    """Its groups are the INSERT, the wanted literals, the ; of a last row, and whatever is none of these."""
    plain, comma = rb"(?:%b)" % _VALUE, rb",\s*+"
    row = comma.join(rb"(%b)" % _VALUE if name in wanted else plain for name in columns)
    if where:  # other rows are passed over in one match
        chosen = rb"(?:%b)[,)]" % b"|".join(map(re.escape, where[1]))
        other = comma.join(rb"(?!%b)%b" % (chosen, plain) if name == where[0] else plain for name in columns)
        row = rb"%b(?:\),\(%b(?=\)))*+|%b" % (other, other, row)
    return re.compile(rb"(%b)|\((?:%b)\)(?:,|(;))|(\S.*)" % (_INSERT, row), re.DOTALL)
