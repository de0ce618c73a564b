"""`search`, `passages` and `text` of a run."""

from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.model.results import Neighbour, Passage, page, page_neighbour, with_source_id
from wikivec.model.selection import Selection
from wikivec.search.hits import Hit, best_hits
from wikivec.search.name_search import ABOVE_RANKING
from wikivec.search.neighbours import Mask
from wikivec.search.texts import PageText
from wikivec.text.passages import heading_of


def pages(selection: Selection, queries: list[str]) -> list[list[Neighbour]]:
    artifacts, found = selection.spaces.artifacts, find_hits(selection, queries, one_per_page=True)
    return [[page_neighbour(artifacts, hit.row, hit.score) for hit in hits] for hits in found]


def passages(selection: Selection, queries: list[str], one_per_page: bool) -> list[list[Passage]]:
    """A page with no text has none."""
    artifacts = selection.spaces.artifacts
    texts, layout = artifacts.texts, artifacts.keywords.layout

    def of_hits(hits: list[Hit]) -> list[Passage]:
        opened, found = {row: PageText.unpack(texts[row]) for row in {hit.row for hit in hits}}, []
        for row, place, score in hits:
            (title, page_id), (text, url, sections) = page(artifacts, row), opened[row]
            start, end = layout.spans[layout.firsts[row] + place].tolist()
            passage = Passage(
                page_id, title, heading_of(sections, end), text[start:end], start, end, url, score
            )
            found.append(with_source_id(passage, artifacts, row))
        return found

    return [*map(of_hits, find_hits(selection, queries, one_per_page, among=layout.has_text))]


def page_text(artifacts: RunArtifacts, row: int) -> str:
    if artifacts.has("texts") or not artifacts.has_table("articles"):
        return PageText.unpack(artifacts.texts[row]).text
    return PageText.of(artifacts.table("articles").rows([page(artifacts, row).page_id], ["text"])[0]).text


def find_hits(
    selection: Selection, queries: list[str], one_per_page: bool, among: Mask | None = None
) -> list[list[Hit]]:
    artifacts, k = selection.spaces.artifacts, selection.k
    listed, allowed = (
        own if among is None else own & among for own in (selection.in_category, selection.pages)
    )
    named = [artifacts.name_search.find(query.strip(), k, listed, allowed) for query in queries]
    short = [at for at, scores in enumerate(named) if sum(s >= ABOVE_RANKING for s in scores.values()) < k]
    ranked = {}
    if short and artifacts.has("lexicon"):
        meaning = selection.spaces.meaning(selection.exact)
        found = artifacts.ranker.candidates([queries[at] for at in short], k, allowed, meaning)
        ranked = {at: (each.rows, each.places, each.scores) for at, each in zip(short, found, strict=True)}
    return [
        best_hits(own, ranked.get(at), k, artifacts.popularity, one_per_page) for at, own in enumerate(named)
    ]
