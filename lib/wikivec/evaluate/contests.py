"""The collections that `evaluate retrieval` searches: a file's own passages, or a run's pages or passages."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TypeVar

import numpy as np
import pyarrow as pa

from wikivec.config.passages import PassageSettings
from wikivec.errors import InputError
from wikivec.evaluate.bm25 import TermCounts, Texts
from wikivec.evaluate.retrieval import ANSWERED, DEPTH, Contest, Measures, measure, measure_answers
from wikivec.evaluate.retrieval_files import RetrievalSet, RunQuestions
from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.model.queries import Spaces
from wikivec.model.search import find_hits
from wikivec.model.selection import Selection
from wikivec.model.texts import encode_texts
from wikivec.progress import progress
from wikivec.search.hits import best_hits
from wikivec.search.keywords import KeywordIndex
from wikivec.search.names import NameIndex
from wikivec.search.neighbours import Mask, Meaning, Ranking, best
from wikivec.search.ranking import Ranker
from wikivec.search.texts import PageText
from wikivec.text.passages import cut_passages
from wikivec.vectors.encoders import as_stored
from wikivec.vectors.numeric.arrays import Matrix, present, select_runs
from wikivec.wiki.titles import build_index

T = TypeVar("T")

# BM25's k1 and b, from `tests/benchmarks/search_quality.py --tune`.
FOR_PAGES, FOR_PASSAGES = [(2.5, 0.1)], [(0.5, 0.2)]
FOR_DOCUMENTS = [(0.5, 0.4), (2.5, 1.0)]  # among short articles, and among long ones
QUESTIONS_AT_ONCE = 128
ARTICLES = 200_000  # the keywords and the vectors of so many fit in a few GB


def contest(run: RunArtifacts, task: RetrievalSet | RunQuestions, articles: int | None = None) -> Contest:
    if isinstance(task, RunQuestions):
        return among_passages(run, task) if task.by_answers else among_pages(run, task)
    usual = 0 if task.is_whole or not run.has_table("articles") else ARTICLES
    return among_documents(run, task, usual if articles is None else articles)


def among_documents(run: RunArtifacts, task: RetrievalSet, articles: int) -> Contest:
    """A file's passages, beside so many of the run's articles, searched as a corpus with no titles is."""
    texts, questions = collection(run, task.passages, articles), task.questions
    ranker, meaning = in_memory(run, texts)
    everything = np.ones(len(texts), bool)

    def search() -> list[Ranking]:
        found = ranker.shortlists(questions, DEPTH, everything, meaning)
        hits = (best_hits({}, own.ranked, DEPTH, ranker.popularity, True) for own in found)
        return [[(hit.row, hit.score) for hit in own] for own in hits]

    return Contest(
        search,
        lambda: _nearest(run, meaning, questions, everything),
        lambda: TermCounts.of(
            run.tokenizer, questions, lambda count: [count((np.arange(len(texts)), texts))]
        ),
        FOR_DOCUMENTS,
        lambda number, ranking: measure(ranking, task.relevant[number]),
        task.itself,
        {
            "passages": len(task.passages),
            "articles": len(texts) - len(task.passages),
            "missing": task.missing,
        },
    )


def among_pages(run: RunArtifacts, task: RunQuestions) -> Contest:
    """A page that the run lacks counts as not found."""
    rows = {name: _row(run, name) for own in task.right for name in own}
    missing = [name for name, row in rows.items() if row < 0]
    if len(missing) == len(rows):
        raise InputError(task.path, "names no page that the run has")
    rows |= {name: -1 - at for at, name in enumerate(missing)}
    selection = Selection(Spaces(run), DEPTH, None, False, False)

    def pages(count: Callable[[Texts], T]) -> Iterator[T]:
        return _map_articles(run, lambda rows, titles, texts: count((rows, [*map(_titled, titles, texts)])))

    return Contest(
        lambda: [[(hit.row, hit.score) for hit in own] for own in find_hits(selection, task.questions, True)],
        lambda: _nearest(run, selection.spaces.meaning(False), task.questions, selection.pages),
        lambda: TermCounts.of(run.tokenizer, task.questions, pages),
        FOR_PAGES,
        lambda number, ranking: measure(ranking, {rows[name]: 1 for name in task.right[number]}),
        {},
        {"pages": len(run.titles), "missing": len(missing)},
    )


def among_passages(run: RunArtifacts, task: RunQuestions) -> Contest:
    """A passage is right if its text holds an answer, in any script or case."""
    layout, depth, questions = run.keywords.layout, max(ANSWERED), task.questions
    selection = Selection(Spaces(run), depth, None, False, False)

    def passages(work: Callable[[Texts], T]) -> Iterator[T]:
        def cut(rows: np.ndarray, titles: list[str | None], texts: list[str]) -> T:
            numbers, offsets = select_runs(layout.firsts, rows)
            owners = np.repeat(np.arange(len(rows)), np.diff(offsets)).tolist()
            spans = zip(owners, layout.spans[numbers].tolist(), strict=True)
            return work((numbers, [_titled(titles[at], texts[at][start:end]) for at, (start, end) in spans]))

        return _map_articles(run, cut)

    def vectors() -> list[Ranking]:
        asked = encode_texts(run.tokenizer, run.encoder, questions)

        def nearest(batch: Texts) -> list[Ranking]:
            cosines = as_stored(run.encoder, run.tokenizer.tokenize(batch[1])) @ asked.T
            return best([(batch[0], np.where(cosines != 0, cosines, -np.inf).T)], len(asked), depth)

        found: list[Ranking] = [[] for _ in questions]
        for more in passages(nearest):
            found = [sorted(a + b, key=lambda hit: -hit[1])[:depth] for a, b in zip(found, more, strict=True)]
        return found

    def search() -> list[Ranking]:
        found = find_hits(selection, questions, False, layout.has_text)
        return [[(int(layout.firsts[hit.row]) + hit.place, hit.score) for hit in own] for own in found]

    @cache
    def text(number: int) -> str:
        start, end = layout.spans[number]
        page = PageText.unpack(run.texts[int(layout.firsts.searchsorted(number, "right")) - 1])
        return run.names.keys([page.text[start:end]])[0]

    def judge(number: int, ranking: Ranking) -> Measures:
        return measure_answers((text(hit[0]) for hit in ranking[:depth]), run.names.keys(task.right[number]))

    terms = lambda: TermCounts.of(run.tokenizer, questions, passages)  # noqa: E731
    return Contest(search, vectors, terms, FOR_PASSAGES, judge, {}, {"passages": len(layout.spans)})


def collection(run: RunArtifacts, passages: Sequence[str], articles: int) -> list[str]:
    """The passages, and then the texts of at most so many of the run's articles, evenly spread.

    An article that is one of the passages is left out: it would count as a wrong answer.
    """
    texts = [run.tokenizer.converter.convert(text, run.tokenizer.script) for text in passages]
    if not articles:
        return texts

    def squeeze(text: str) -> str:
        return "".join(text.split())

    own, page_ids = {*map(squeeze, [*passages, *texts])}, run.titles.page_ids
    chosen = page_ids[np.linspace(0, len(page_ids) - 1, min(articles, len(page_ids))).round().astype(int)]
    groups = run.table("articles").map(
        lambda group: group["text"].fill_null("").to_pylist(), ["text"], chosen
    )
    return [*texts, *(text for others in groups for text in others if squeeze(text) not in own)]


def in_memory(run: RunArtifacts, texts: list[str]) -> tuple[Ranker, Meaning]:
    """What a run on these texts would search by, but with the tokenizer and the encoder of `run`."""
    tokenizer, count = run.tokenizer, len(texts)
    spans = [cut_passages(text, None, PassageSettings().length) for text in texts]
    keywords = KeywordIndex.build(tokenizer, [None] * count, texts, spans)
    pages = {
        "page_id": np.arange(count),
        "title": pa.nulls(count, pa.string()),
        "is_disambiguation": [False] * count,
    }
    no_redirects = pa.schema({"title": pa.string(), "target": pa.string()}).empty_table()
    names = NameIndex(build_index(run.titles.site, pa.table(pages), no_redirects)[0], tokenizer.alphabet)
    is_sparse = run.encoder.sparse
    vectors = (
        as_stored(run.encoder, tokenizer.tokenize(texts))
        if is_sparse
        else encode_texts(tokenizer, run.encoder, texts)
    )

    def nearest(queries: Matrix, k: int, allowed: Mask) -> list[Ranking]:
        parts = (queries[at : at + QUESTIONS_AT_ONCE] for at in range(0, len(queries), QUESTIONS_AT_ONCE))
        cosines = (np.where(allowed, part @ vectors.T, -np.inf) for part in parts)
        return [ranking for own in cosines for ranking in best([(np.arange(count), own)], len(own), k)]

    meaning = Meaning(run.encoder.encode, nearest, lambda query, rows: vectors[rows] @ query)
    return Ranker(names, tokenizer, np.zeros(count, np.float32), keywords, None), meaning


def _nearest(
    run: RunArtifacts, meaning: Meaning | None, questions: list[str], allowed: Mask
) -> list[Ranking]:
    if meaning is None:
        return [[] for _ in questions]
    vectors = meaning.embed(run.tokenizer.tokenize(questions))
    is_known = present(vectors)
    found = iter(meaning.nearest(vectors[is_known], DEPTH, allowed))
    return [next(found) if has_vector else [] for has_vector in is_known]


def _map_articles(
    run: RunArtifacts, work: Callable[[np.ndarray, list[str | None], list[str]], T]
) -> Iterator[T]:
    """`work(title rows, titles, texts)` on each row group."""

    def read(group: pa.Table) -> tuple[int, T]:
        rows = run.titles.rows_of(group["page_id"].to_numpy())
        return len(rows), work(rows, group["title"].to_pylist(), group["text"].fill_null("").to_pylist())

    with progress("reading", len(run.titles), "articles") as bar:
        for count, result in run.table("articles").map(read, ["page_id", "title", "text"]):
            bar.update(count)
            yield result


def _titled(title: str | None, text: str) -> str:
    return f"{title or ''}\n{text}"


def _row(run: RunArtifacts, name: str) -> int:
    """By a corpus's own id, or by page id; or -1."""
    if run.source_ids is not None:
        return -1 if (row := run.source_ids.row(name)) is None else row
    return int(run.titles.rows_of(np.array([int(name)]))[0]) if name.isdecimal() and len(name) < 19 else -1
