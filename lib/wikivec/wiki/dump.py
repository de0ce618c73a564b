"""MediaWiki XML exports: the header, and one page at a time."""

import re
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote

from lxml import etree

from wikivec.errors import NOT_UTF8, InputError
from wikivec.inputs.compression import open_input
from wikivec.inputs.records import MAX_RECORD_BYTES
from wikivec.store.files import Files
from wikivec.wiki.site import Site

PAGE_END = b"</page>"  # a dump is cut into records here, so that many tasks can read one file
MAX_HEADER_BYTES = 1 << 20

_XML = "{http://www.w3.org/XML/1998/namespace}"
_PARSER = etree.XMLParser(
    resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True, collect_ids=False
)
_PAGE_START = re.compile(rb"<page[\s>]")
_ROOT_START = re.compile(rb"<mediawiki[\s>]")
_ROOT_END = re.compile(rb"</mediawiki\s*>")
_FILLER = re.compile(rb"(?:\s|<!--.*?-->)*+", re.DOTALL)
_URL_START = re.compile(r"https?://[^/]+(?:.*?(?:/wiki/|[?&]title=|\.php/)|.*/)")  # a title may hold a /
_NUMBER = re.compile(r"-?[0-9]{1,18}")

_Children = dict[str, etree._Element]


class MalformedError(Exception):
    """A record is not what an export holds. The caller knows the file."""


@dataclass(frozen=True)
class Header:
    wiki: str | None  # its database name, such as zhwiki
    site: Site
    url_start: str | None = None  # what stands before the title in a page's address

    def url(self, title: str) -> str | None:
        """A page's address, spelt as MediaWiki spells it."""
        return self.url_start and self.url_start + quote(title.replace(" ", "_"), safe=";@$!*(),/~:")


class DumpPage(NamedTuple):
    """A page at its newest revision."""

    page_id: int
    namespace: int
    title: str
    redirect: str | None
    timestamp: str
    revision_id: int
    is_wikitext: bool
    text: str


class Record(NamedTuple):
    """What lies between two `</page>` tags. In a whole file, one record opens it and one closes it."""

    page: DumpPage | None
    opens: bool
    closes: bool


def read_header(files: Files, path: str) -> Header:
    with open_input(files, path) as stream:
        start = stream.read(MAX_HEADER_BYTES)
    if b"\0" in start[:64] and b"<mediawiki" in start.replace(b"\0", b""):
        raise InputError(path, NOT_UTF8)
    if not _ROOT_START.search(start):
        raise InputError(path, "is not a MediaWiki XML dump, nor a .jsonl, .csv or .parquet corpus")
    header = _ROOT_END.split(_PAGE_START.split(start, 1)[0], 1)[0]
    try:
        root = _parse(header.lstrip() + b"</mediawiki>")
    except MalformedError as error:
        raise InputError(path, f"has a header that is malformed or cut short: {error}") from error
    if root.getroottree().docinfo.encoding.upper() not in ("UTF-8", "UTF8", "US-ASCII"):
        raise InputError(path, NOT_UTF8)
    namespaces = tuple(
        (int(element.get("key")), element.text)
        for element in root.iterfind("{*}siteinfo/{*}namespaces/{*}namespace")
        if element.text and element.get("key", "").lstrip("-").isdecimal()
    )
    site = Site(
        language=root.get(f"{_XML}lang", "").lower(),
        namespaces=namespaces,
        capitalises=root.findtext("{*}siteinfo/{*}case") != "case-sensitive",
    )
    main_page = _URL_START.match(root.findtext("{*}siteinfo/{*}base", "").strip())
    return Header(root.findtext("{*}siteinfo/{*}dbname"), site, main_page[0] if main_page else None)


def parse_record(record: bytes) -> Record:
    if len(record) > MAX_RECORD_BYTES:
        raise MalformedError("a page with its revisions is over the limit of 256 MiB")
    start = _PAGE_START.search(record)
    before = record[: start.start()] if start else record
    if start and not before.strip():  # as between any two pages
        return Record(_parse_page(record[start.start() :]), False, False)
    opens = _ROOT_START.search(before) is not None
    parts = _ROOT_END.split(before)
    closes = len(parts) > 1
    if closes and (start or _ROOT_START.search(parts[-1])):
        raise MalformedError("a second export follows the first; give each as a file of its own")
    for part in parts[opens:]:  # `read_header` has checked what opens the file
        if not _FILLER.fullmatch(part):
            raise MalformedError(f"{part.strip()[:40].decode(errors='replace')!r} stands outside any page")
    return Record(_parse_page(record[start.start() :]) if start else None, opens, closes)


def _parse_page(xml: bytes) -> DumpPage:
    try:
        page = _parse(xml + PAGE_END)
    except MalformedError as error:
        named = re.search(rb"<title>([^<]{1,255})<", xml)
        where = f"in the page {named[1].decode(errors='replace')!r}, " if named else ""
        raise MalformedError(f"{where}{error}") from error
    fields = _children(page)
    title, redirect = _text(fields, "title"), fields.get("redirect")
    if not title:
        raise MalformedError("a page has no <title>")
    revisions = {
        (_text(revision, "timestamp").strip(), _number(revision, "id", title, "0")): revision
        for revision in map(_children, page.iterchildren("revision"))
    }
    newest = max(revisions, default=("", 0))
    revision = revisions.get(newest, fields)
    return DumpPage(
        page_id=_number(fields, "id", title),
        namespace=_number(fields, "ns", title),
        title=title.strip(),
        redirect=None if redirect is None else redirect.get("title", ""),
        timestamp=newest[0],
        revision_id=newest[1],
        is_wikitext=_text(revision, "model", "wikitext").strip() == "wikitext",
        text=_text(revision, "text"),  # a direct child only: other slots hold a <text> too
    )


def _children(element: etree._Element) -> _Children:
    """The first child of each tag. One pass costs less than a `find` for each."""
    return {child.tag: child for child in reversed(element)}


def _text(children: _Children, tag: str, default: str = "") -> str:
    return (children[tag].text or "") if tag in children else default


def _number(children: _Children, tag: str, title: str, default: str = "") -> int:
    text = (_text(children, tag) or default).strip()
    if not _NUMBER.fullmatch(text):
        raise MalformedError(f"the page {title!r} has no number in <{tag}>")
    return int(text)


def _parse(xml: bytes) -> etree._Element:
    try:
        return etree.fromstring(xml, _PARSER)
    except etree.XMLSyntaxError as error:
        if error.code == etree.ErrorTypes.ERR_INVALID_ENCODING:
            raise MalformedError("the text is not UTF-8") from error
        raise MalformedError(re.sub(r",? line \d+(, column \d+)?", "", error.msg).strip()) from error
