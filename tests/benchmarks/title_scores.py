"""The tables on title vectors: scores over several seeds, and the hidden-context-vector check.

    python tests/benchmarks/title_scores.py schools --work /tmp/title-scores

Runs and their scores stay in --work, so a second call does only what is missing.
"""

import argparse
import json
import shutil
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow.parquet as pq

from wikivec.config.loading import load_settings
from wikivec.config.titles import TitleSettings
from wikivec.evaluate import CANDIDATES
from wikivec.evaluate.questions import read_questions
from wikivec.evaluate.tasks import TASKS, Candidates
from wikivec.evaluate.title_tables import paper_table
from wikivec.model.headwords import HeadwordCounts
from wikivec.model.loading.artifacts import RunArtifacts
from wikivec.vectors.numeric.arrays import centre, offsets_of, present, unit, weighted_sums
from wikivec.vectors.titles.articles import Texts, TextStatistics
from wikivec.vectors.titles.matching import cosine
from wikivec.vectors.titles.methods import METHODS, TextSignals, avg_words, blend
from wikivec.vectors.titles.signals import Signals

ENGLISH = {
    "MEN": "similarity/en/EN-MEN-TR-3k.txt",
    "MTurk-287": "similarity/en/EN-MTurk-287.txt",
    "SimLex": "similarity/en/EN-SIMLEX-999.txt",
    "KORE": "similarity/en/KORE.txt",
    "Google semantic": "analogy/en/EN-GOOGLE-SEM.txt",
}
CHINESE = {
    "MEN": "similarity/zh/zh_tw_bruni_men.txt",
    "MTurk-287": "similarity/zh/zh_tw_radinsky_mturk.txt",
    "SimLex": "similarity/zh/zh_tw_SimLex-999.txt",
    "240": "similarity/zh/240.txt",
    "297": "similarity/zh/297.txt",
    "Google": "analogy/zh/zh_tw_google.txt",
    "CA8 semantic": "analogy/zh/ca8-semantic.txt",
}
SCHOOLS = "rebuilt/enwiki-schools-2007.xml.bz2"
SETUPS = {  # dump, presets, evaluation sets
    "schools": (SCHOOLS, [], ENGLISH),
    "schools-paper": (SCHOOLS, ["paper"], ENGLISH),
    "yue": ("rebuilt/yuewiki-2022.xml.bz2", [], CHINESE),
}
HIDDEN = 3000  # titles at most


def build(folder, dump, presets, seed):
    """A run up to the titles stage. A copy of an earlier run on this dump saves extracting it again."""
    from wikivec.stages import pipeline

    earlier = sorted(folder.parent.glob("*/manifest.json"))
    if earlier and not folder.exists():
        shutil.copytree(earlier[0].parent, folder)
    settings = load_settings(presets, [f"seed={seed}"]).model_copy(update={"titles": TitleSettings()})
    pipeline.run([str(dump)], str(folder), settings, until="titles")


class Ingredients(NamedTuple):
    """What `blend` takes, but for α."""

    titles: Signals
    category: np.ndarray
    texts: TextSignals

    def with_texts(self, **changes):
        return self._replace(texts=self.texts._replace(**changes))


def ingredients(folder, run):
    """What the stage combined, and the plain mean of each article's words, in the order of the titles."""
    words, features = run.words, run.title_vectors.features
    tokens = pq.read_table(folder / "tokens").sort_by("page_id")["tokens"].combine_chunks()
    texts = Texts.read(tokens, words, features.word_rows)
    text = texts.vectors(words, run.title_vectors.mean)
    title_rows = features.title_rows(words)
    statistics = TextStatistics(len(text), run.title_vectors.mean)
    statistics.add(text, *texts.opening_titles(title_rows))
    mentioning = statistics.mentioning()[
        np.where(features.word_rows >= 0, title_rows[features.word_rows], -1)
    ]
    signals = TextSignals(text, mentioning, statistics.whitening())
    titles = Signals(words, features, np.arange(len(text)), HeadwordCounts(run))
    sizes = np.bincount(texts.texts, minlength=len(text))
    means = weighted_sums(words.vectors, texts.word_rows, 1 / sizes[texts.texts], offsets_of(sizes))
    return Ingredients(titles, avg_words(titles, run.title_vectors.settings), signals), means


def hidden_context(run, given, means):
    """Treat every title as one that has no token, and rank its true context vector by the rebuilt one."""
    mean, word_rows = run.title_vectors.mean, run.title_vectors.features.word_rows
    features = replace(run.title_vectors.features, word_rows=np.full_like(word_rows, -1))
    blind = given._replace(titles=replace(given.titles, features=features)).with_texts(mentioning=0 * means)
    rebuilt = {
        "blend": blend(*blind, METHODS["blend"].alpha),
        "mean of the article's words, centred": centre(means, mean),
        "avg-words, centred": centre(given.category, mean),
    }
    titled = np.flatnonzero(word_rows >= 0)
    test = np.random.default_rng(0).permutation(titled[titled % 2 == 1])[:HIDDEN]
    words = unit(run.words.vectors - mean)
    found = {}
    for name, vectors in rebuilt.items():
        if not present(vectors).any():
            continue
        among_titles, among_words = [], []
        for rows in np.array_split(test, 1 + len(test) // 256):
            cosines = unit(vectors[rows]) @ words.T
            as_close = cosines >= cosines[np.arange(len(rows)), word_rows[rows], None]
            among_titles += as_close[:, word_rows[titled]].sum(axis=1).tolist()
            among_words += as_close.sum(axis=1).tolist()
        ranks = np.array(among_titles)
        found[name] = [
            100 * np.mean(ranks == 1),
            100 * np.mean(ranks <= 10),
            np.median(ranks),
            np.median(among_words),
        ]
    return found


def cosine_in(space, terms):
    return cosine(replace(terms, space=space))


def ablations(run, given, sets):
    """The default with one part taken out at a time, on the dev halves."""
    nothing = 0 * given.category
    unwhitened = replace(given.texts.whitening, whitening=np.eye(run.words.dim, dtype="f"))
    variants = {
        "blend": given,
        "without the article's own text": given.with_texts(own=nothing),
        "without the mentioning texts": given.with_texts(mentioning=nothing),
        "without the categories": given._replace(category=nothing),
        "without whitening": given.with_texts(whitening=unwhitened),
    }
    tasks = [TASKS[questions.kind](questions, Candidates.of(run), CANDIDATES) for questions in sets]
    found = {}
    for name, variant in variants.items():
        space = replace(run.title_vectors, vectors=blend(*variant, METHODS["blend"].alpha))
        rule = partial(cosine_in, space)
        found[name] = [task.measure(rule, task.dev) for task in tasks]
    return found


def measure(folder, files):
    run, sets = RunArtifacts.open(folder), [read_questions(file) for file in files]
    given, means = ingredients(folder, run)
    has_word = present(given.texts.own) | present(given.category) | present(given.titles.context)
    return {
        "tables": [asdict(paper_table(run, questions, None, CANDIDATES)) for questions in sets],
        "hidden": hidden_context(run, given, means),
        "ablations": ablations(run, given, sets),
        "coverage": {
            "articles": len(run.titles),
            "with any known word": int(has_word.sum()),
            "with a context vector": int(present(given.titles.context).sum()),
            "with a vector": int(np.count_nonzero(run.title_vectors.norms)),
            "words": len(run.words.keys),
        },
    }


def show(caption, columns, by_seed):
    """The mean over seeds of {row: numbers}."""
    print(f"\n{caption}\n\n| | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name in by_seed[0]:
        means = np.array([rows[name] for rows in by_seed], float).mean(axis=0)
        print(f"| {name} | {' | '.join('' if np.isnan(x) else f'{x:.1f}' for x in means)} |")


def report(results, names):
    for column in ("dev", "test", "alpha"):
        by_seed = [
            {
                rows[0]["method"]: [row[column] for row in rows]
                for rows in zip(*(t["rows"] for t in r["tables"]), strict=True)
            }
            for r in results
        ]
        show(f"{column}, mean of {len(results)} seeds", names, by_seed)
    print("\nGain of the default over skip-gram on the test half, by seed, with its 95% interval\n")
    for name, tables in zip(names, zip(*(result["tables"] for result in results), strict=True), strict=True):
        rows = [table["rows"][-1] for table in tables if table["rows"][-1]["interval"]]
        gains = ", ".join(
            "{:+.1f} ({:+.1f} to {:+.1f})".format(row["gain"], *row["interval"]) for row in rows
        )
        print(f"- {name}, {tables[0]['covered']} of {tables[0]['total']} rows covered: {gains}")
    show("Ablations, dev halves", names, [result["ablations"] for result in results])
    columns = ["first, %", "in the first 10, %", "median rank", "median rank among all words"]
    show(
        "Hidden context vectors, among those of all titles", columns, [result["hidden"] for result in results]
    )
    print(f"\n{results[0]['coverage']}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("setup", choices=SETUPS)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    dump, presets, sets = SETUPS[options.setup]
    results = []
    for seed in range(options.seeds):
        folder = options.work / Path(dump).name.partition(".")[0] / f"{options.setup}-{seed}"
        scores = folder.with_suffix(".json")
        if not scores.exists():
            build(folder, options.data / dump, presets, seed)
            scores.write_text(
                json.dumps(measure(folder, [options.data / "eval" / file for file in sets.values()]))
            )
        results.append(json.loads(scores.read_text()))
    report(results, list(sets))


if __name__ == "__main__":
    main()
