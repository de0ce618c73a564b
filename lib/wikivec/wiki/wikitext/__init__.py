"""Wikitext to clean prose, with its links and categories."""

from wikivec.wiki.wikitext.cleaner import Article, Cleaner

__all__ = ["Article", "Cleaner"]
