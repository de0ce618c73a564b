"""Work out what a run's INPUT is: the files of one wiki's dump, or a corpus."""

import re
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from wikivec.errors import InputError, UsageError
from wikivec.inputs.documents import Corpus, choose_documents
from wikivec.inputs.folders import FilesAt, find_files, name_of, say_passed_over, without_compression
from wikivec.inputs.rows import SAVE_AS_CSV, SPREADSHEETS, corpus_format
from wikivec.store.files import Files
from wikivec.wiki.dump import Header, read_header
from wikivec.wiki.sql import SqlTable, read_layout

SQL_TABLES = ("categorylinks", "linktarget", "page_props")

_DUMP = re.compile(r"\.xml(-p\d+p\d+)?(\.gz|\.bz2)?$", re.IGNORECASE)
_NOT_PAGES = re.compile(r"-(abstract|stub-|pages-logging|flow)[\w.-]*\.xml|-rss\.xml$")
_SQL = re.compile(r"(?:(?P<wiki>\w+)-(?P<date>[\d-]+|latest)-)?(?P<table>\w+)\.sql(\.gz|\.bz2)?")
_DATE = re.compile(r"-(\d{4}-?\d\d-?\d\d|latest)-")
_PAGE_IDS = re.compile(r"p(\d+)p(\d+)(\.|$)")
_PART = re.compile(r"-(?:articles|multistream|current|history)(\d+)\.xml")
_CHECKSUMS = re.compile(r"SHA256SUMS|[^/]*-(md5|sha1)sums\.txt")  # an export's, and a legacy dump's
_NUMBERS = re.compile(r"\d*(-?p\d+p\d+)?(?=\.xml)|-p\d+p\d+$")  # of a part, and of its pages


@dataclass(frozen=True)
class Dump:
    paths: tuple[str, ...]
    header: Header
    sql: dict[str, SqlTable]  # those of SQL_TABLES that lie beside the XML

    def missing_sql(self) -> list[str]:
        """The tables that would be needed to take categories from SQL."""
        links = self.sql.get("categorylinks")
        names_categories = links is not None and "cl_to" in links.columns
        return [
            name
            for name in SQL_TABLES
            if name not in self.sql and not (name == "linktarget" and names_categories)
        ]


Source = Dump | Corpus


def find_source(inputs: Sequence[str], files_at: FilesAt) -> Source:
    paths, passed_over = find_files(inputs, files_at, _choose)
    for path in (path for path in paths if path.lower().endswith(SPREADSHEETS)):
        raise InputError(path, SAVE_AS_CSV)
    tables = [path for path in paths if _SQL.fullmatch(name_of(path))]
    corpora = [path for path in paths if corpus_format(path)]
    if dumps := [path for path in paths if path not in tables and not corpus_format(path)]:
        headers = {path: read_header(files_at(path), path) for path in dumps}
        if corpora:
            raise UsageError(f"{dumps[0]} is a dump and {corpora[0]} a corpus: a run reads one or the other")
        header = _one_wiki(headers)
        sql = _find_sql(dumps, tables, header, files_at)
        say_passed_over([*passed_over, *tables], [*dumps, *(table.path for table in sql.values())])
        return Dump(tuple(dumps), header, sql)
    if not corpora:
        raise InputError(tables[0], "is an SQL table: give the XML dump that it belongs to")
    say_passed_over([*passed_over, *tables], corpora)
    return Corpus(tuple(corpora), files_at)


def _choose(files: Files, folder: str, names: dict[str, int]) -> list[str]:
    """A folder's dump, or else its documents, or else a dump in its subfolders."""
    dumps = [name for name in names if _DUMP.search(name) and not _NOT_PAGES.search(name)]
    own = [name for name in dumps if "/" not in name]
    if not dumps or (not own and any(corpus_format(name) for name in names if "/" not in name)):
        return choose_documents(files, folder, names, "no dump (.xml, .xml.gz, .xml.bz2) and ")
    dumps = own or dumps
    dates = {found[1].replace("-", ""): name for name in dumps if (found := _DATE.search(name_of(name)))}
    if len(dates) > 1:
        first, second, *_ = dates.values()
        raise InputError(folder, f"holds dumps of two dates, {first} and {second}: name the files to read")
    stems = {without_compression(name_of(name)) for name in dumps}
    listed = _listed_parts(files, [f"{folder}/{name}" for name in names if _CHECKSUMS.fullmatch(name)], stems)
    missing = next((name for name in listed if without_compression(name) not in stems), None)
    if missing := missing if listed else _gap(stems):
        raise InputError(folder, f"lacks {missing}: add that, or name the files to read one by one")
    return dumps


def _listed_parts(files: Files, listings: list[str], stems: set[str]) -> list[str]:
    """The parts that files of checksums list, of the kinds of dump in `stems` that have no combined file."""
    kinds = {_NUMBERS.sub("", stem) for stem in stems} - stems
    names = []
    for listing in listings:
        with files.open(listing) as stream:
            words = stream.read(1 << 20).decode(errors="replace").split()
        names += [name_of(word).lstrip("*") for word in words if _PAGE_IDS.search(word) or _PART.search(word)]
    return [name for name in names if _NUMBERS.sub("", without_compression(name)) in kinds]


def _gap(names: set[str]) -> str | None:
    """What is missing among the numbered parts of a dump, unless the combined file is there too."""
    numbers = {int(found[1]) for name in names if (found := _PART.search(name))}
    ranges = sorted((int(found[1]), int(found[2])) for name in names if (found := _PAGE_IDS.search(name)))
    if not all(_PART.search(name) or _PAGE_IDS.search(name) for name in names):
        return None
    for expected, number in enumerate(sorted(numbers), 1):
        if number > expected:
            return f"part {expected} of its dump"
    reached = 0
    for first, last in ranges:
        # A range may start after some deleted pages, which are few beside a whole part.
        if first - reached - 1 > statistics.median(end - start for start, end in ranges) / 10:
            return f"the part of its dump with page ids {reached + 1} to {first - 1}"
        reached = max(reached, last)
    return None


def _one_wiki(headers: dict[str, Header]) -> Header:
    first, fullest = max(headers.items(), key=lambda item: (bool(item[1].wiki), len(item[1].site.namespaces)))
    for path, header in headers.items():
        for own, other in ((header.wiki, fullest.wiki), (header.site.language, fullest.site.language)):
            if own and other and own != other:
                raise InputError(path, f"is a dump of {own}, but {first} is of {other}: a run reads one wiki")
    return fullest


def _find_sql(dumps: list[str], given: list[str], header: Header, files_at: FilesAt) -> dict[str, SqlTable]:
    """The tables that were given, and for the rest, those of this wiki and date beside the XML."""
    beside = [
        folder + name
        for folder in dict.fromkeys(path.removesuffix(name_of(path)) for path in dumps)
        for name in files_at(folder).children(folder or ".")
    ]
    dates = {found[1].replace("-", "") for path in dumps if (found := _DATE.search(name_of(path)))}
    candidates: dict[str, list[str]] = {name: [] for name in SQL_TABLES}
    for path in (*given, *beside):
        named = _SQL.fullmatch(name_of(path))
        if named is None or named["table"] not in SQL_TABLES:
            continue
        same_wiki = named["wiki"] in (None, header.wiki)
        if path in given and header.wiki and not same_wiki:
            raise InputError(path, f"is a table of {named['wiki']}, but the dump is of {header.wiki}")
        same_date = not dates or named["date"] is None or named["date"].replace("-", "") in dates
        if path in given or (same_wiki and same_date):
            candidates[named["table"]].append(path)

    tables = {}
    for name, paths in candidates.items():
        paths = [path for path in paths if path in given] or paths
        if len({without_compression(name_of(path)) for path in paths}) > 1:
            raise InputError(paths[0], f"and {paths[1]} both hold {name}: give the right one as an INPUT")
        if paths:
            tables[name] = read_layout(files_at(paths[0]), paths[0], name)
    return tables
