"""From what a user types to a row: a word, a page or a category, in either script and through redirects."""

from collections.abc import Iterable

import numpy as np

from wikivec.categories.graph import MOST_DEPTH
from wikivec.errors import InputError, UsageError, WikivecError
from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.model.results import page
from wikivec.script.chinese import fold
from wikivec.vectors.numeric.arrays import Rows
from wikivec.wiki.site import CATEGORY

SUGGESTIONS = 5
LISTED = 20  # pages named in one message

Key = str | int  # a name, or a page id


class UnknownKeyError(WikivecError, KeyError):
    """A key that leads to no single vector. `suggestions` holds keys to try in its place."""

    def __init__(self, message: str, suggestions: Iterable[Key] = ()) -> None:
        super().__init__(message)
        self.suggestions = list(suggestions)

    def __str__(self) -> str:  # KeyError's would put it in quotes
        return self.args[0]


def find_word(artifacts: RunArtifacts, name: str) -> int | None:
    keys, tokenizer = artifacts.words.keys, artifacts.tokenizer
    spellings = (_checked(name), tokenizer.converter.convert(name, tokenizer.script), tokenizer.token(name))
    return next((row for spelling in spellings if (row := keys.row(spelling)) is not None), None)


def find_page(artifacts: RunArtifacts, key: Key) -> int | None:
    """The one article that a key means, if any. A name that may mean several is an error that lists them."""
    if isinstance(key, int | np.integer):
        return _by_page_id(artifacts, int(key))
    if (ids := artifacts.source_ids) is not None and (own := ids.row(_checked(key))) is not None:
        return own
    rows = artifacts.titles.find(_checked(key)) or artifacts.names.namesakes(key)[0]
    if len(rows) > 1:
        pages = [page(artifacts, row) for row in rows]
        listed = ", ".join(f"{title} (page id {page_id})" for title, page_id in pages[:LISTED])
        raise UnknownKeyError(
            f"{key!r} may mean {len(rows)} pages: {listed}. Give the exact title or the page id.",
            [page_id for _, page_id in pages],
        )
    return rows[0] if rows else None


def find_category(artifacts: RunArtifacts, name: str) -> int | None:
    """By its name, with or without the namespace."""
    categories = artifacts.category_graph
    rows = categories.find(_checked(name)) or categories.find(category_name(artifacts, name) or name)
    if len(rows) > 1:
        names = [categories.names[row].as_py() for row in rows]
        raise UnknownKeyError(f"{name!r} may mean {len(rows)} categories: {', '.join(names)}.", names)
    return rows[0] if rows else None


def category_name(artifacts: RunArtifacts, key: Key) -> str | None:
    """What follows the namespace in `Category:水果`."""
    namespace, name = artifacts.titles.site.split_title(key) if isinstance(key, str) else (None, None)
    return name if namespace == CATEGORY else None


def is_category(artifacts: RunArtifacts, key: Key, without_prefix: bool = False) -> bool:
    """Whether a key means a category. A page of the same name comes first."""
    if not isinstance(key, str):
        return False
    is_named = category_name(artifacts, key) or (without_prefix and artifacts.category_graph.find(key))
    return bool(is_named) and find_page(artifacts, key) is None


def word_row(artifacts: RunArtifacts, name: str) -> int:
    if (row := find_word(artifacts, name)) is None:
        raise _unknown("word", name, _near_words(artifacts, name))
    return row


def page_row(artifacts: RunArtifacts, key: Key) -> int:
    if (row := find_page(artifacts, key)) is None:
        if not isinstance(key, str):
            raise UnknownKeyError(f"No article has the page id {key}.")
        kind = "title" if artifacts.source_ids is None else "id or title"
        raise _unknown(kind, key, artifacts.name_search.suggestions(key, SUGGESTIONS))
    return row


def category_row(artifacts: RunArtifacts, name: str) -> int:
    if (row := find_category(artifacts, name)) is None:
        categories = artifacts.category_graph
        rows = categories.keys.nearest(fold(category_name(artifacts, name) or name), SUGGESTIONS)
        raise _unknown("category", name, [categories.names[row].as_py() for row in rows])
    return row


def member_rows(artifacts: RunArtifacts, category: str, depth: int = 0) -> Rows:
    if not (isinstance(depth, int | np.integer) and 0 <= depth <= MOST_DEPTH):
        raise UsageError(f"depth must be a whole number from 0 to {MOST_DEPTH}, not {depth!r}")
    if depth:
        check_graph(artifacts)
    return artifacts.category_graph.members(category_row(artifacts, category), depth)


def check_graph(artifacts: RunArtifacts) -> None:
    if not artifacts.has("category_graph"):
        raise InputError(
            artifacts.folder / "category_graph",
            "is missing: finish the run, or if an older release made it, run its dump into a new folder",
        )


def term_rows(artifacts: RunArtifacts, key: Key) -> tuple[int, int]:
    """A key's row as a word and as a title, with -1 for the one that it is not."""
    if not isinstance(key, str):
        return -1, page_row(artifacts, key)
    word, title = find_word(artifacts, key), find_page(artifacts, key)
    if word is None and title is None:
        titles = artifacts.name_search.suggestions(key, SUGGESTIONS)
        tokens = {artifacts.tokenizer.token(title) for title in titles}
        words = [word for word in _near_words(artifacts, key) if word not in tokens][:2]
        raise _unknown("title or word", key, list(dict.fromkeys([*titles, *words])))
    return -1 if word is None else word, -1 if title is None else title


def namesakes(artifacts: RunArtifacts, name: str) -> list[int]:
    """The articles that a name leads to, then those that add a bracket to it: 苹果, 苹果 (电影)."""
    same, bracketed = artifacts.names.namesakes(_checked(name))
    return list(dict.fromkeys([*artifacts.titles.find(name), *same, *bracketed]))


def _by_page_id(artifacts: RunArtifacts, page_id: int) -> int | None:
    row = int(artifacts.titles.rows_of(np.array([page_id]))[0]) if 0 <= page_id < 2**63 else -1
    own = None if artifacts.source_ids is None else artifacts.source_ids.row(str(page_id))
    if own is not None and row not in (own, -1):  # format 1 numbered the rows, unless all ids were numbers
        raise UnknownKeyError(
            f"{page_id} is the id of one document, and the page id of another. Give an id as a string.",
            [str(page_id), artifacts.source_ids[row]],  # type: ignore[index]
        )
    return row if row >= 0 else own


def _near_words(artifacts: RunArtifacts, name: str) -> list[str]:
    keys = artifacts.words.keys
    return [keys[row] for row in keys.nearest(artifacts.tokenizer.token(name), SUGGESTIONS)]


def _unknown(kind: str, key: str, near: list[str]) -> UnknownKeyError:
    hint = f" Did you mean: {', '.join(near)}?" if near else ""
    return UnknownKeyError(f"There is no {kind} {key[:100]!r}.{hint}", near)


def _checked(name: object) -> str:
    if not isinstance(name, str):
        raise UsageError(f"A name must be text, not {type(name).__name__}")
    return name
