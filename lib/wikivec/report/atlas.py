"""The map of the most-linked titles: their places, their regions and their neighbours."""

import warnings
from typing import Any

import numpy as np
import pyarrow as pa
from threadpoolctl import threadpool_limits

from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.script.chinese import convert, is_chinese
from wikivec.vectors.numeric.arrays import Matrix, Rows, unit

TITLES = 1500  # t-SNE takes a few seconds for so many
NEIGHBOURS = 10
REGIONS = 10
TITLES_PER_REGION = 8
LONGEST_NAME = 120


def build_atlas(artifacts: RunArtifacts) -> dict[str, Any] | None:
    """What the page's script draws, one entry per title from the most linked down. None with under three."""
    if not artifacts.has("title_vectors"):
        return None
    links = _links_to(artifacts)
    rows = _most_linked(artifacts, links)
    if len(rows) < 3:
        return None
    vectors = unit(artifacts.title_vectors.vectors[rows])
    cosines = vectors @ vectors.T
    others = np.where(np.eye(len(rows), dtype=bool), -np.inf, cosines)
    neighbours = np.argsort(-others, axis=1, kind="stable")[:, : min(NEIGHBOURS, len(rows) - 1)]
    places = _places(cosines)
    names = [title[:LONGEST_NAME] for title in artifacts.titles.titles.take(rows).to_pylist()]
    scripts = ("simplified", "traditional") if is_chinese(artifacts.titles.site.language) else ()
    categories = artifacts.title_vectors.categories
    return {
        "names": names,
        "spellings": [sorted({convert(name, script) for script in scripts} - {name}) for name in names],
        "categories": [categories.names.take(categories.of(row)[:4]).to_pylist() for row in rows],
        "links": links[rows].tolist(),
        "x": _rounded(places[:, 0]),
        "y": _rounded(places[:, 1]),
        "regions": _regions(places).tolist(),
        "neighbours": neighbours.tolist(),
        "cosines": _rounded(np.take_along_axis(cosines, neighbours, axis=1)),
    }


def _links_to(artifacts: RunArtifacts) -> Rows:
    """How many links lead to each article. Only the links' page ids are read, a small part of the table."""

    def count(articles: pa.Table) -> tuple[np.ndarray, np.ndarray]:
        targets = articles["links"].combine_chunks().flatten().field("page_id").drop_null()
        page_ids, counts = np.unique(targets.to_numpy(), return_counts=True)
        return artifacts.titles.rows_of(page_ids), counts

    links = np.zeros(len(artifacts.titles), np.int64)
    for rows, counts in artifacts.table("articles").map(count, ["links.list.element.page_id"]):
        links[rows] += counts
    return links


def _most_linked(artifacts: RunArtifacts, links: Rows) -> Rows:
    """Ties, which in a corpus with no links are all there is, go to the title that the text uses most."""
    tokens, index = artifacts.title_vectors.features.word_rows, artifacts.titles
    mentions = np.where(tokens >= 0, artifacts.words.counts[tokens], 0)
    titled = index.titles.is_valid().to_numpy(zero_copy_only=False)
    rows = np.flatnonzero((artifacts.title_vectors.norms > 0) & titled & ~index.is_disambiguation)
    return rows[np.lexsort((-mentions[rows], -links[rows]))[:TITLES]]


def _places(cosines: Matrix) -> Matrix:
    from sklearn.manifold import TSNE

    layout = TSNE(
        perplexity=min(50, len(cosines) / 2.5),
        metric="precomputed",
        init="random",
        max_iter=500,
        angle=0.8,
        random_state=0,
    )
    with threadpool_limits(1):  # its threads would spend longer waiting for each other than working
        return layout.fit_transform(np.sqrt((2 - 2 * cosines).clip(min=0)))


def _regions(places: Matrix) -> Rows:
    """Colours for the eye: they group the places, and mean nothing more."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    count = min(REGIONS, 1 + len(places) // TITLES_PER_REGION)
    with warnings.catch_warnings(category=ConvergenceWarning, action="ignore"), threadpool_limits(1):
        return KMeans(count, n_init=4, random_state=0).fit_predict(places)  # warns of equal places


def _rounded(values: Matrix) -> list[Any]:
    return values.astype(float).round(3).tolist()
