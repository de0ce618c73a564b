"""Fit the weights of categories/suggesting.py on dev pages.

python tests/benchmarks/category_weights.py runs/gan runs/hak runs/schools
"""

import sys

import numpy as np
from scipy.optimize import minimize

import wikivec
from wikivec.evaluate.categories import shortlists, withhold
from wikivec.vectors.numeric.arrays import offsets_of, owners

PENALTY = 2e-4


def examples(run):
    """For each dev page that has one of its own categories on its shortlist: the features, and which."""
    model = wikivec.load(run)
    suggester, rows = withhold(model, dev=True)
    truth = model.artifacts.title_vectors.categories
    for row, found in zip(rows.tolist(), shortlists(model, suggester, rows), strict=True):
        if (is_right := np.isin(found.rows, truth.of(row))).any():
            yield found.features, is_right


def fit(wikis, names):
    """Maximise the softmax's share for the right categories together. Each wiki counts the same."""
    pages = [page for wiki in wikis for page in wiki]
    matrix = np.vstack([np.column_stack([features[name] for name in names]) for features, _ in pages])
    is_right, offsets = np.concatenate([own for _, own in pages]), offsets_of([len(own) for _, own in pages])
    shares = np.concatenate([np.full(len(wiki), 1 / len(wiki) / len(wikis)) for wiki in wikis])
    sources = owners(offsets)

    def loss(weights):
        logits = matrix @ weights
        odds = np.exp(logits - np.maximum.reduceat(logits, offsets[:-1])[sources]) + 1e-30
        total, right = (np.add.reduceat(each, offsets[:-1]) for each in (odds, odds * is_right))
        slopes = shares[sources] * odds * (1 / total[sources] - is_right / right[sources])
        return shares @ np.log(
            total / right
        ) + PENALTY * weights @ weights, slopes @ matrix + 2 * PENALTY * weights

    return minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x


if __name__ == "__main__":
    wikis = [list(examples(run)) for run in sys.argv[1:]]
    names = list(wikis[0][0][0])
    print("WEIGHTS =", dict(zip(names, fit(wikis, names).round(2).tolist(), strict=True)))
