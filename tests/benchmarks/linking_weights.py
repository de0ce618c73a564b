"""Fit the weights and thresholds of linking/scoring.py, on dev articles alone.

    wikivec evaluate linking ganwiki.xml.bz2 --dev --out work/gan     # and so for each wiki
    python tests/benchmarks/linking_weights.py work/gan work/hak work/ltg

For `FROM_TITLES`, the dictionary loses its links. The vectors were still trained with them.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
from sklearn.linear_model import LogisticRegression

from wikivec.evaluate.held_out import HeldOut
from wikivec.evaluate.linking import score_linking
from wikivec.linking import scoring
from wikivec.linking.anchors import Anchors
from wikivec.model.loading.artifacts import RunArtifacts

BETA = 1.5  # of the F-score: recall counts for more, since editors leave many true mentions unlinked


def examples(artifacts, linker, articles, names):
    """The features of each name where an article first has it, and whether the article links its page."""
    spans, features = linker.candidates(articles["text"].to_pylist())
    linked = [{link["page_id"] for link in links} for links in articles["links"].to_pylist()]
    pages = artifacts.titles.page_ids[spans.rows]
    firsts = np.unique(spans.texts << 32 | spans.names, return_index=True)[1]
    firsts = firsts[pages[firsts] != articles["page_id"].to_numpy()[spans.texts[firsts]]]
    labels = [pages[first] in linked[spans.texts[first]] for first in firsts]
    return np.column_stack([features[name][firsts] for name in names]), labels


def fit(name, wikis):
    names = list(getattr(scoring, name).by_feature)
    features, labels = zip(*(examples(*wiki, names) for wiki in wikis), strict=True)
    alike = np.concatenate(
        [np.full(len(each), 5000 / len(each)) for each in labels]
    )  # each wiki counts the same
    fitted = LogisticRegression(max_iter=500).fit(np.vstack(features), np.concatenate(labels), alike)
    by_feature = dict(zip(names, fitted.coef_[0].round(2).tolist(), strict=True))
    setattr(scoring, name, scoring.Weights(round(float(fitted.intercept_[0]), 2), 0, by_feature))

    results = [
        score_linking(replace(linker), artifacts.titles, articles.to_batches())
        for artifacts, linker, articles in wikis
    ]
    curves = np.array([scores.methods[0].curve for scores in results], float)  # wiki, threshold, column
    precision, recall = curves[..., 1], curves[..., 2]
    best = np.nanargmax((precision * recall / (BETA**2 * precision + recall + 1e-9)).mean(axis=0))
    print(name, "=", replace(getattr(scoring, name), threshold=float(curves[0, best, 0])))
    for curve, scores in zip(curves, results, strict=True):
        at_recall = curve[curve[:, 2] >= 60][-1:].round(2)
        print(f"  {scores.links} links; at that threshold {curve[best].round(2)}; at 60% recall {at_recall}")


def main():
    with_links, from_titles = [], []
    for work in map(Path, sys.argv[1:]):
        artifacts = RunArtifacts.open(work / "dev")
        articles = pa.Table.from_batches(HeldOut(work / "extracted", "dev", False).articles())
        with_links.append((artifacts, artifacts.linker, articles))
        titles = Anchors.from_titles(artifacts.titles, artifacts.tokenizer, artifacts.words)
        from_titles.append((artifacts, replace(artifacts.linker, anchors=titles), articles))
    fit("WITH_LINKS", with_links)
    fit("FROM_TITLES", from_titles)


if __name__ == "__main__":
    main()
