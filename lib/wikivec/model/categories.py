"""`parents`, `subcategories` and `suggest_categories` of a run."""

from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from wikivec.errors import UsageError
from wikivec.model import lookup
from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.model.lookup import Key
from wikivec.model.queries import Spaces
from wikivec.model.search import page_text
from wikivec.model.selection import check_count
from wikivec.model.texts import as_texts

if TYPE_CHECKING:
    from wikivec.categories.suggesting import Suggester


class Suggestion(NamedTuple):
    name: str
    score: float  # the category's share of the evidence, from 0 to 1


def related(artifacts: RunArtifacts, name: str, upwards: bool) -> list[str]:
    lookup.check_graph(artifacts)
    graph, rows = artifacts.category_graph, np.array([lookup.category_row(artifacts, name)])
    return sorted(graph.names.take((graph.above if upwards else graph.below)(rows)[0]).to_pylist())


def suggester(spaces: Spaces) -> "Suggester":
    from wikivec.categories.suggesting import Suggester  # brings numba

    artifacts, meaning = spaces.artifacts, spaces.meaning(exact=False)
    graph, keywords = artifacts.category_graph, artifacts.keywords if artifacts.has("keywords") else None
    assert meaning, "a run that has categories has title vectors"
    embed = partial(spaces.embed, among="titles")
    return Suggester(graph, artifacts.category_space.vectors, artifacts.tokenizer, meaning, embed, keywords)


def suggest(spaces: Spaces, key: Key | None, text: str | None, k: int) -> list[Suggestion]:
    if (key is None) == (text is None):
        raise UsageError("Give either a page to suggest categories for, or `text`")
    check_count(k)
    artifacts, page, title, own = spaces.artifacts, None, None, []
    graph = artifacts.category_graph
    if key is not None:
        page = lookup.page_row(artifacts, key)
        title, text = artifacts.titles.titles[page].as_py(), page_text_or_none(artifacts, page)
        own = graph.listed.of(page).tolist()
    found = suggester(spaces).candidates(title or "", as_texts([text])[0], page)
    ranked = sorted(zip(found.rows.tolist(), found.scores.tolist(), strict=True), key=lambda pair: -pair[1])
    best = [(row, score) for row, score in ranked if row not in own][:k]
    return [Suggestion(graph.names[row].as_py(), score) for row, score in best]


def page_text_or_none(artifacts: RunArtifacts, row: int) -> str | None:
    """A bundle may have no texts."""
    return page_text(artifacts, row) if artifacts.has("texts") or artifacts.has_table("articles") else None
