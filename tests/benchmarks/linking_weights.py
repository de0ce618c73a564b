"""Fit the columns NAME and EDITOR of linking/weights.py, on dev data alone.

wikivec evaluate linking ganwiki.xml.bz2 --dev --out work/gan     # and so for each wiki
python tests/benchmarks/linking_weights.py runs/yue peoples-daily.jsonl work/gan work/hak
"""

import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
from linking_quality import DEV, sentences
from sklearn.linear_model import LogisticRegression

import wikivec
from wikivec.evaluate.held_out import HeldOut
from wikivec.linking import scoring
from wikivec.linking import weights as f

NAME = """BIAS LENGTH SHORT LONG PROPER UNCLEAR NOUN NOT_A_NOUN FAMILIARITY FREQUENCY USAGE
IN_PIECES START_IN_GUESS END_IN_GUESS START_IN_WORD END_IN_WORD COVERED BESIDE_DOT IS_NAME FIT"""
EDITOR = """BIAS LENGTH FREQUENCY LINKED NOT_LINKED POSITION START_IN_WORD COVERED ANY_CAPITAL IS_NAME
ANCHOR_ONLY FIT CHOICE"""


def label(start, end, row, marked):
    """None where the marks cannot tell: they leave out works and events, and the names within a name."""
    if row[[f.QUOTED, f.DATE, f.UNQUOTED_WORK]].any():
        return None
    for first, last, kind in marked:
        if (first, last) == (start, end):
            return True
        if first <= start and end <= last:
            is_scrap = row[[f.IN_PIECES, f.START_IN_WORD, f.START_IN_GUESS, f.END_IN_GUESS]].any()
            return False if is_scrap or kind == "PER" else None
    return None if end - start > 3 and row[f.IS_NAME] > 0.2 else False


def name_examples(run, path):
    linker = wikivec.load(run).artifacts.linker
    for sentence in sentences(path, DEV):
        spans = linker.candidates([sentence["text"]], scoring.NAMES)
        for (start, end, *_), row in zip(spans.table.tolist(), spans.features, strict=True):
            if (is_name := label(start, end, row, sentence["names"])) is not None:
                yield row, is_name, 1


def editor_examples(work):
    """Each name where an article first has it, and whether the article links its page."""
    artifacts = wikivec.load(work / "dev").artifacts
    articles = pa.Table.from_batches(HeldOut(work / "extracted", "dev", False).articles())
    spans = artifacts.linker.candidates(articles["text"].to_pylist(), scoring.AS_EDITOR)
    _, _, names, texts, rows = spans.table.T
    linked = [{link["page_id"] for link in links} for links in articles["links"].to_pylist()]
    pages, firsts = artifacts.titles.page_ids[rows], np.unique(texts << 32 | names, return_index=True)[1]
    firsts = firsts[pages[firsts] != articles["page_id"].to_numpy()[texts[firsts]]]
    for first in firsts:  # each wiki counts the same
        yield spans.features[first], pages[first] in linked[texts[first]], 5000 / len(firsts)


def fit(names, examples):
    rows, labels, shares = zip(*examples, strict=True)
    columns = np.array(rows)[:, [getattr(f, name) for name in names.split()]]
    fitted = LogisticRegression(C=3, fit_intercept=False, max_iter=900).fit(columns, labels, shares)
    return dict(zip(names.split(), fitted.coef_[0].astype(float).round(2).tolist(), strict=True))


if __name__ == "__main__":
    run, path, *works = sys.argv[1:]
    print("NAME", fit(NAME, name_examples(run, path)))
    print("EDITOR", fit(EDITOR, (each for work in works for each in editor_examples(Path(work)))))
