"""Score suggested categories on pages whose own are withheld, beside a vote of tf-idf neighbours."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
from sklearn.feature_extraction.text import TfidfVectorizer

from wikivec.categories.suggesting import Considered, Suggester
from wikivec.categories.vectors import CategorySpace
from wikivec.errors import InputError
from wikivec.model import categories
from wikivec.model.model import Model
from wikivec.progress import progress
from wikivec.search.neighbours import Mask
from wikivec.vectors.numeric.arrays import Rows, offsets_of, owners, select_runs
from wikivec.vectors.titles.categories import Categories

FOLDS = 5  # by page id. Test is the first; dev is the second, and withholds both.
MOST_PAGES = 5000  # that are scored
TOP = 5
NEIGHBOURS = 20  # of the baseline


@dataclass(frozen=True)
class SuggestionScores:
    """In percent of the withheld pages."""

    method: str
    first: float  # the first suggestion is one of the page's own
    top_5: float  # any of the first five is


@dataclass(frozen=True)
class CategoryScores:
    pages: int
    categories: int
    methods: list[SuggestionScores]


def withhold(model: Model, dev: bool) -> tuple[Suggester, Rows]:
    """A suggester that knows no category of the withheld pages, and the rows of those that have text."""
    artifacts, suggester = model.artifacts, categories.suggester(model.spaces)
    folds, listed = artifacts.titles.page_ids % FOLDS, suggester.graph.listed
    scored = np.flatnonzero((folds == dev) & listed.is_categorised & artifacts.keywords.layout.has_text)
    known = _without(listed, folds <= dev)
    if not len(scored) or not len(known.links):
        raise InputError(artifacts.folder.parent, "has too few articles in categories to score on")
    titles = replace(
        artifacts.title_vectors, features=replace(artifacts.title_vectors.features, categories=known)
    )
    suggester = replace(
        suggester, graph=replace(suggester.graph, listed=known), vectors=CategorySpace.of(titles).vectors
    )
    return suggester, scored[:: 1 + (len(scored) - 1) // MOST_PAGES]


def shortlists(model: Model, suggester: Suggester, rows: Rows) -> Iterator[Considered]:
    with progress("suggesting", len(rows), "pages") as bar:
        for row in rows.tolist():
            title = model.artifacts.titles.titles[row].as_py() or ""
            yield suggester.candidates(title, categories.page_text_or_none(model.artifacts, row) or "", row)
            bar.update(1)


def score_categories(model: Model, dev: bool = False) -> CategoryScores:
    suggester, rows = withhold(model, dev)
    known, truth = suggester.graph.listed, model.artifacts.title_vectors.categories
    rankings = {
        "wikivec": [each.rows[_top(each.scores)] for each in shortlists(model, suggester, rows)],
        "tf-idf neighbours": list(_tfidf_votes(model, known, rows)),
        "commonest category": [_top(np.diff(known.member_offsets))] * len(rows),
    }
    methods = []
    for method, ranked in rankings.items():
        hits = [np.isin(own, truth.of(row)) for own, row in zip(ranked, rows.tolist(), strict=True)]
        first, any_of = (100 * float(np.mean([hit[:count].any() for hit in hits])) for count in (1, TOP))
        methods.append(SuggestionScores(method, first, any_of))
    return CategoryScores(len(rows), len(truth.names), methods)


def _tfidf_votes(model: Model, known: Categories, rows: Rows) -> Iterator[Rows]:
    """Sublinear tf-idf of each page's tokens and its title's. A neighbour's vote is its cosine."""
    artifacts = model.artifacts
    table = pa.concat_tables(artifacts.table("tokens").map(lambda part: part, ["page_id", "tokens"]))
    tokens, titles = table.sort_by("page_id")["tokens"], artifacts.tokenizer.tokenize(artifacts.titles.titles)
    pages = (title.as_py() + (own.as_py() or []) for title, own in zip(titles, tokens, strict=True))
    matrix = TfidfVectorizer(analyzer=list, sublinear_tf=True, dtype=np.float32).fit_transform(pages)
    voters = np.flatnonzero(known.is_categorised)
    by_term = matrix[voters].T.tocsr()
    for row in rows.tolist():
        cosines = (matrix[row] @ by_term).toarray()[0]
        nearest = _top(cosines, NEIGHBOURS)
        links, offsets = select_runs(known.link_offsets, voters[nearest])
        yield _top(np.bincount(known.links[links], cosines[nearest][owners(offsets)]))


def _top(scores: np.ndarray, count: int = TOP) -> Rows:
    return np.argsort(-scores, kind="stable")[:count]


def _without(listed: Categories, pages: Mask) -> Categories:
    """Each category keeps its row."""
    sizes, is_kept = np.diff(listed.link_offsets), ~pages[listed.member_rows]
    members = np.bincount(owners(listed.member_offsets)[is_kept], minlength=len(listed.names))
    return replace(
        listed,
        links=listed.links[np.repeat(~pages, sizes)],
        link_offsets=offsets_of(sizes * ~pages),
        member_rows=listed.member_rows[is_kept],
        member_offsets=offsets_of(members),
    )
