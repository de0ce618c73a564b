"""The GMM beside scikit-learn's, and SCDV beside the papers' dense word-topic table, on 20 Newsgroups.

Each side runs in a process of its own, and loading and compiling are not timed. The last line is JSON.
"""

import argparse
import json
import multiprocessing
import os
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from measuring import DATA, Measure, comparison

from wikivec.config.loading import load_settings
from wikivec.store.keys import Keys, open_strings, save_strings
from wikivec.vectors.averaging.encoder import AveragingEncoder
from wikivec.vectors.averaging.fitting import fit_transforms
from wikivec.vectors.averaging.partitions import Partitions
from wikivec.vectors.averaging.transforms import Transforms
from wikivec.vectors.averaging.weights import word_weights
from wikivec.vectors.numeric.arrays import unit
from wikivec.vectors.words.space import WordSpace

GMM_WORDS, PEER_ITERATIONS = 50_000, 15
BATCH = 1000  # documents; both sides stream, as a stage does
SETTINGS = load_settings(["scdv-paper"], ["train.min_count=2", "train.epochs=2", "train.negative=5"])


def prepare(data, folder):
    """Word vectors for the GMM, and an encoder over the papers' vocabulary: words seen 20 times."""
    from wikivec.evaluate.labelled import Labelled
    from wikivec.text.build import build_tokenizer
    from wikivec.vectors.training.trainer import train_words

    files = (f"{data}/eval/classify/20news/{part}.jsonl.gz" for part in ("train", "test"))
    tokens = build_tokenizer("en", "none", SETTINGS.segment, None).tokenize(Labelled.read(*files, 0).texts)
    save_strings(folder / "tokens.arrow", tokens)
    every = train_words(tokens, SETTINGS.train)
    np.save(folder / "points.npy", unit(every.vectors[:GMM_WORDS]))
    top, rng = slice(int((every.counts >= 20).sum())), np.random.default_rng(0)
    columns = (column[top] for column in (every.vectors, every.counts, every.doc_counts))
    words = WordSpace(Keys.build(every.keys.strings[top]), *columns, every.documents)
    words.save(folder / "words")
    memberships = Partitions.fit(words.vectors, SETTINGS.partition, rng).memberships(words.vectors)
    weights = word_weights(words, SETTINGS.documents)
    encoder = AveragingEncoder(SETTINGS.documents, words, memberships, weights, Transforms())
    fit_transforms(encoder, tokens[::10], rng).save(folder / "documents")


def scikit_learn_gmm(folder):
    from sklearn.mixture import GaussianMixture

    points, started = np.load(folder / "points.npy"), time.perf_counter()
    mixture = GaussianMixture(60, covariance_type="tied", max_iter=PEER_ITERATIONS, random_state=0).fit(
        points
    )
    return time.perf_counter() - started, mixture.score(points)


def our_gmm(folder, target):
    """The first of several ever longer fits that reaches the peer's likelihood, or else the last."""
    points = np.load(folder / "points.npy")
    for iterations in (PEER_ITERATIONS, 25, 50, 100):
        settings, started = (
            SETTINGS.partition.model_copy(update={"iterations": iterations}),
            time.perf_counter(),
        )
        mixture = Partitions.fit(points, settings, np.random.default_rng(0))
        seconds, likelihood = time.perf_counter() - started, mixture.statistics(points)["score"] / len(points)
        if likelihood >= target:
            break
    return seconds, likelihood


def open_encoder(folder):
    encoder = AveragingEncoder.open_untagged(folder / "documents", WordSpace.open(folder / "words"))
    return encoder, open_strings(folder / "tokens.arrow")


def dense_table(folder):
    """One row of the table is added for each token."""
    encoder, tokens = open_encoder(folder)
    documents, started = tokens.to_pylist(), time.perf_counter()
    shares = encoder.memberships.toarray() * encoder.weights[:, None]
    rows = (shares[:, :, None] * unit(encoder.words.vectors)[:, None]).reshape(len(shares), -1)
    table = dict(zip(encoder.words.keys.strings.to_pylist(), rows, strict=True))
    for start in reversed(range(0, len(documents), BATCH)):
        batch = documents[start : start + BATCH]
        vectors = np.zeros((len(batch), encoder.dim), np.float32)
        for vector, words in zip(vectors, batch, strict=True):
            for word in words:
                if word in table:
                    vector += table[word]
            vector /= np.linalg.norm(vector) or 1
            vector *= np.abs(vector) >= encoder.transforms.threshold
    return time.perf_counter() - started, unit(vectors[:100])


def our_documents(folder):
    encoder, tokens = open_encoder(folder)
    first, started = encoder.encode_sparse(tokens[:100]).toarray(), time.perf_counter()
    for start in range(0, len(tokens), BATCH):
        encoder.columns(tokens[start : start + BATCH])
    return time.perf_counter() - started, first


def _with_peak(function, *arguments):
    return function(*arguments), round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)


def apart(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_with_peak, function, *arguments).result()


def timed(function, *arguments):
    (seconds, result), peak = apart(function, *arguments)
    print(f"{function.__name__}: {seconds:.2f} s", flush=True)
    return Measure(seconds, peak), result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    data = parser.parse_args().data
    for name in ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE"):
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        apart(prepare, data, folder)
        theirs, target = timed(scikit_learn_gmm, folder)
        ours, reached = timed(our_gmm, folder, target)
        note = (
            f"log-likelihood a word {reached:.2f} against {target:.2f} after its {PEER_ITERATIONS} iterations"
        )
        rows = [comparison("GMM, 50,000 words of 200 dimensions, K = 60", "scikit-learn", ours, theirs, note)]
        theirs, expected = timed(dense_table, folder)
        ours, vectors = timed(our_documents, folder)
        note = f"one core each; the vectors differ by at most {np.abs(vectors - expected).max():.0e}"
        rows.append(comparison("SCDV vectors, 20 Newsgroups", "dense word-topic table", ours, theirs, note))
    print(json.dumps(rows))


if __name__ == "__main__":
    main()
