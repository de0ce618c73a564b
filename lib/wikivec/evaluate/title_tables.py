"""The paper's tables for a run: every method beside skip-gram, with α tuned on the dev half alone."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path

import numpy as np
from scipy.stats import bootstrap

from wikivec.config.titles import TitleSettings
from wikivec.evaluate import CANDIDATES
from wikivec.evaluate.questions import Questions, read_questions
from wikivec.evaluate.tasks import TASKS, Candidates, Task
from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.progress import progress
from wikivec.vectors.numeric.arrays import Matrix, Rows, centre, gather
from wikivec.vectors.titles.articles import mean_word
from wikivec.vectors.titles.matching import MATCHES, Rule, Terms, cosine
from wikivec.vectors.titles.methods import METHODS, linear_combination

ALPHAS = (0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1)  # a tie goes to the first, which is the paper's
RESAMPLES = 1000
LEAST_RESAMPLED = 10  # rows; a bootstrap over fewer would claim too much

# The rows of the paper's tables I and III that are not a method with its default settings.
VARIANTS = {
    "wsc": {
        "wsc, d = 1": TitleSettings(d=1),
        "wsc, d = 2": TitleSettings(d=2),
        "wsc, headword": TitleSettings(d="headword"),
    },
    "top-n": {f"top-n, n = {n}": TitleSettings(n=n) for n in (3, 2, 1)},
}


@dataclass(frozen=True)
class Headline:
    """Scores from 0 to 100 over all covered rows; None if those are too few."""

    name: str
    metric: str
    score: float | None
    baseline: float | None  # plain skip-gram
    covered: int
    total: int


@dataclass(frozen=True)
class Row:
    group: str  # "baseline", "linear", "match" or "run"
    method: str
    alpha: float | None  # where it was tuned
    dev: float | None
    test: float | None
    gain: float | None  # over skip-gram, on the test half
    interval: tuple[float, float] | None  # of the gain, at 95%


@dataclass(frozen=True)
class ScoreTable:
    file: str
    kind: str
    metric: str
    total: int
    covered: int
    covered_dev: int
    covered_test: int
    covered_with_titles: int
    candidates: int | None  # of analogies
    rows: list[Row]


def skip_gram(terms: Terms) -> list[Matrix]:
    return [terms.context()]


def headline(run: str | PathLike[str], file: Path) -> Headline:
    """How a run's own title vectors do on a file. Only the run's model folder is read."""
    questions = read_questions(file)
    task = TASKS[questions.kind](questions, Candidates.of(RunArtifacts.open(run)), CANDIDATES)
    score, baseline = (task.measure(rule, task.covered) for rule in (cosine, skip_gram))
    return Headline(questions.name, task.metric, score, baseline, len(task.covered), task.total)


def paper_table(
    run: RunArtifacts, questions: Questions, other: RunArtifacts | None, candidates: int | None
) -> ScoreTable:
    """`other` is a second run, whose skip-gram is one more baseline. No `candidates` means all words."""
    task = TASKS[questions.kind](questions, Candidates.of(run, other), candidates)
    contenders = list(_contenders(run, other))
    baseline = task.outcomes(skip_gram, task.test) if len(task.test) >= task.least else None
    rows = []
    with progress(questions.name, len(contenders), "methods") as bar:
        for group, method, rules in contenders:
            rows.append(_row(task, group, method, rules, baseline))
            bar.update(1)
    words = len(run.words.keys)
    return ScoreTable(
        questions.name,
        questions.kind,
        task.metric,
        task.total,
        len(task.covered),
        len(task.dev),
        len(task.test),
        task.with_titles,
        min(candidates or words, words) if questions.kind == "analogies" else None,
        rows,
    )


def _contenders(
    run: RunArtifacts, other: RunArtifacts | None
) -> Iterator[tuple[str, str, Mapping[float | None, Rule]]]:
    """Each row's group and name, and its rule for each α to try."""
    mean = mean_word(run.words)
    yield "baseline", "skip-gram", {None: skip_gram}
    yield "baseline", "skip-gram, centred", {None: lambda terms: [centre(terms.context(), mean)]}
    if other:
        rows = other.words.keys.rows(run.words.keys.strings)
        name = f"skip-gram, second run, {other.words.dim} dimensions"
        yield "baseline", name, {None: lambda terms: [gather(other.words.vectors, rows[terms.word_rows])]}
    alphas = ALPHAS if len(run.title_vectors.categories.links) else ALPHAS[:1]
    for method in (name for name, method in METHODS.items() if method.is_linear):
        for name, settings in VARIANTS.get(method, {method: TitleSettings()}).items():
            yield "linear", name, {alpha: partial(_linear, method, settings, alpha) for alpha in alphas}
    for name, rule in MATCHES.items():
        if rule is not cosine:
            yield "match", name, {None: rule}
    yield "run", run.title_vectors.settings.method, {None: cosine}


def _linear(method: str, settings: TitleSettings, alpha: float, terms: Terms) -> list[Matrix]:
    category = terms.category(lambda titles: METHODS[method].category(titles, settings))
    return [linear_combination(terms.context(), category, alpha)]


def _row(
    task: Task, group: str, method: str, rules: Mapping[float | None, Rule], baseline: np.ndarray | None
) -> Row:
    dev = {alpha: task.measure(rule, task.dev) for alpha, rule in rules.items()}
    alpha = max(dev, key=lambda alpha: dev[alpha] or 0)
    if baseline is None:
        return Row(group, method, alpha, dev[alpha], None, None, None)
    outcomes = task.outcomes(rules[alpha], task.test)
    test = float(task.score(outcomes, task.test))
    if rules[alpha] is skip_gram:
        return Row(group, method, alpha, dev[alpha], test, None, None)
    gain = test - float(task.score(baseline, task.test))
    return Row(group, method, alpha, dev[alpha], test, gain, _interval(task, outcomes, baseline))


def _interval(task: Task, outcomes: np.ndarray, baseline: np.ndarray) -> tuple[float, float] | None:
    """A paired bootstrap: both sides are scored on the same resampled rows."""
    rows = task.test
    if len(rows) < LEAST_RESAMPLED:
        return None

    def gain(picks: Rows, axis: int) -> np.ndarray:
        return task.score(outcomes[picks], rows[picks]) - task.score(baseline[picks], rows[picks])

    picks = (np.arange(len(rows)),)
    found = bootstrap(picks, gain, n_resamples=RESAMPLES, batch=100, method="percentile", rng=0)
    return float(found.confidence_interval.low), float(found.confidence_interval.high)
