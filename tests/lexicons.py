"""Small wikis, as the segment stage sees them."""

import re

import pyarrow as pa

from wikivec.config.segment import SegmentSettings
from wikivec.store.tables import LINKS
from wikivec.text.build import build_tokenizer
from wikivec.wiki.site import Site
from wikivec.wiki.titles import build_index


class Wiki:
    """Titles get the page ids 1, 2, 3..."""

    def __init__(self, language, titles, redirects=None, script="simplified", disambiguations=(), **settings):
        articles = {
            "page_id": pa.array(range(1, len(titles) + 1), pa.int64()),
            "title": pa.array(titles, pa.string()),
            "is_disambiguation": pa.array([title in disambiguations for title in titles], pa.bool_()),
        }
        redirects = {
            "title": pa.array(list(redirects or {}), pa.string()),
            "target": pa.array(list((redirects or {}).values()), pa.string()),
        }
        self.index, _ = build_index(Site(language), pa.table(articles), pa.table(redirects))
        self.tokenizer = build_tokenizer(language, script, SegmentSettings(**settings), self.index)

    def cut(self, text):
        return self.tokenizer.tokenize([text])[0].as_py()

    def cut_article(self, text, title=None):
        return self.tokenizer.tokenize_articles(self.articles([text], [title]))[0].as_py()

    def articles(self, texts, titles=None):
        """Rows of the articles table, from texts with [[target|anchor]] links."""
        plain, links = zip(*map(self._unlink, texts), strict=True)
        page_ids = [self._page_id(title) if title else 0 for title in titles or [None] * len(texts)]
        return pa.record_batch({"page_id": page_ids, "text": plain, "links": pa.array(links, LINKS)})

    def _page_id(self, name):
        return self.index.resolve(pa.array([self.index.site.normalise_title(name)]))[0].as_py()

    def _unlink(self, text):
        plain, links = "", []
        for number, part in enumerate(re.split(r"\[\[(.*?)\]\]", text)):
            anchor = part
            if number % 2:
                target, anchor = part.split("|")[0], part.split("|")[-1]
                links.append((len(plain), len(plain) + len(anchor), target, self._page_id(target)))
            plain += anchor
        return plain, links
