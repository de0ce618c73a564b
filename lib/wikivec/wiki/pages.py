"""From the records of a dump to rows: drafts of articles, redirects, categories and templates."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wikivec.store.tables import LINKS, SECTIONS
from wikivec.wiki.categories import declares_hidden
from wikivec.wiki.dump import DumpPage, Header, MalformedError, parse_record
from wikivec.wiki.lead_names import bold_names
from wikivec.wiki.site import ARTICLE, CATEGORY, Site
from wikivec.wiki.titles import TitleIndex
from wikivec.wiki.wikitext import Cleaner
from wikivec.wiki.wikitext.definitions import PREFIXES, definition
from wikivec.wiki.wikitext.page import PageState

# Every copy of a page that a later step may need. `kind` is article, redirect, category or template.
PAGES = pa.schema(
    {
        "copy": pa.int64(),  # a number of its own, which the caller gives
        "page_id": pa.int64(),
        "kind": pa.string(),
        "title": pa.string(),
        "timestamp": pa.string(),
        "revision_id": pa.int64(),
        "size": pa.int64(),
        "target": pa.string(),
        "hidden": pa.bool_(),
        "is_disambiguation": pa.bool_(),
        "definition": pa.string(),
        "categories": pa.list_(pa.string()),
        "text": pa.string(),  # of a `Draft`
    }
)

# What reading has seen: ("count", what), ("dropped", reason), ("template", name), ("hole", name),
# ("limit", name) for a page that hit one,
# and by file number, ("opens", file), ("closes", file) and ("malformed", file, cause).
Seen = Counter[tuple[Any, ...]]


def read_pages(
    records: Iterable[tuple[int, bytes]], site: Site, cleaner: Cleaner, seen: Seen
) -> Iterator[dict[str, Any]]:
    """Rows of PAGES from (file number, record) pairs."""
    for file, content in records:
        try:
            record = parse_record(content)
        except MalformedError as error:
            # Only the whole file shows whether this is where it stops short. One cause a task is enough.
            if not seen["faulty", file]:
                seen["malformed", file, str(error)] = seen["faulty", file] = 1
            seen["closes", file] += content.rstrip().endswith(b"</mediawiki>")
            continue
        seen["opens", file] += record.opens
        seen["closes", file] += record.closes
        if record.page is None:
            continue
        row = _content(record.page, site, cleaner, seen)
        if isinstance(row, str):
            seen["dropped", row] += 1
        else:
            yield _identity(record.page) | row


def is_article(page: DumpPage) -> bool:
    return page.namespace == ARTICLE and page.redirect is None and page.is_wikitext


def _identity(page: DumpPage) -> dict[str, Any]:
    return {
        "page_id": page.page_id,
        "title": page.title,
        "timestamp": page.timestamp,
        "revision_id": page.revision_id,
        "size": len(page.text),
    }


def _content(page: DumpPage, site: Site, cleaner: Cleaner, seen: Seen) -> dict[str, Any] | str:
    """The rest of a page's row, or the reason to drop it."""
    if prefix := PREFIXES.get(page.namespace):
        name = prefix + page.title.partition(":")[2]
        text = definition(name, f"#REDIRECT [[{page.redirect}]]" if page.redirect else page.text, site)
        if text is not None:
            return {"kind": "template", "title": name, "definition": text}
    if page.namespace not in (ARTICLE, CATEGORY):
        return "pages of other namespaces"
    if not page.is_wikitext:
        return "pages that are not wikitext"
    if page.namespace == CATEGORY:
        name = page.title.partition(":")[2]
        parents = [] if page.redirect else cleaner.draft(page.text, PageState(page.title)).categories
        hidden = declares_hidden(page.text, site)
        return {"kind": "category", "title": name, "hidden": hidden, "categories": parents}
    if page.redirect is not None:
        return {"kind": "redirect", "target": site.normalise_title(page.redirect)}
    state = PageState(page.title)
    draft = cleaner.draft(page.text, state)
    _note(state, seen)
    return {"kind": "article", **draft._asdict()}


def _note(state: PageState, seen: Seen) -> None:
    for name in state.dropped_templates:
        seen["template", name] += 1
    for name in state.holes:
        seen["hole", name] += 1
    for name in state.faults:
        seen["limit", name] += 1


def article_columns(
    drafts: pa.RecordBatch, cleaner: Cleaner, index: TitleIndex, header: Header, seen: Seen
) -> dict[str, pa.Array]:
    """The columns of `articles` that follow from rows of PAGES."""
    titles, wikitexts, finished = drafts["title"].to_pylist(), drafts["text"].to_pylist(), []
    for title, draft in zip(titles, wikitexts, strict=True):
        finished.append(cleaner.finish(draft, state := PageState(title)))
        _note(state, seen)
    texts, edges, targets, sections = zip(*finished, strict=True)
    seen["count", "articles with no text"] += texts.count("")
    return {
        "page_id": drafts["page_id"],
        "title": drafts["title"],
        "text": pa.array(texts, pa.string()),
        "links": _links(edges, pa.array(targets, pa.list_(pa.string())), index, seen),
        "is_disambiguation": pa.array(index.is_disambiguation[index.rows_of(drafts["page_id"])]),
        "source_id": pa.nulls(len(drafts), pa.string()),
        "revision_id": pc.if_else(pc.equal(drafts["revision_id"], 0), None, drafts["revision_id"]),
        "timestamp": pc.strptime(drafts["timestamp"], "%Y-%m-%dT%H:%M:%S%z", "us", error_is_null=True),
        "url": pa.array(map(header.url, titles), pa.string()),
        "sections": pa.array(sections, SECTIONS),
        "bold_names": pa.array(map(bold_names, titles, wikitexts, texts), pa.list_(pa.string())),
    }


def _links(edges: Iterable[list[int]], targets: pa.Array, index: TitleIndex, seen: Seen) -> pa.Array:
    start, end = np.fromiter(chain.from_iterable(edges), np.int32).reshape(-1, 2).T
    page_ids = index.resolve(targets.values)
    seen["count", "links"] += len(page_ids)
    seen["count", "red links"] += page_ids.null_count
    links = pa.StructArray.from_arrays([start, end, targets.values, page_ids], fields=LINKS.value_type)
    return pa.ListArray.from_arrays(targets.offsets, links)


def is_newest(pages: pa.Table) -> NDArray[np.bool_]:
    """For each row, whether it is the one to keep of its page: parts and a combined file repeat pages."""
    newest_first = [(name, "descending") for name in ("page_id", "timestamp", "revision_id", "size")]
    order = pc.sort_indices(pages, newest_first).to_numpy()
    keep = np.zeros(len(pages), bool)
    keep[order[np.unique(pages["page_id"].to_numpy()[order], return_index=True)[1]]] = True
    return keep
