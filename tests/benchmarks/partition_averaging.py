"""The papers' methods on 20 Newsgroups in their protocol, by the functions that the stages call.

It starts no Spark. Word vectors and partitions are kept in --work, and shared among rows and calls.
"""

import argparse
import re
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
from measuring import DATA

from wikivec.config.loading import load_settings
from wikivec.evaluate.classify import FEW_SCORE, _standardised, classify, svm_margins
from wikivec.evaluate.features import tfidf
from wikivec.evaluate.label_scores import accuracy
from wikivec.evaluate.labelled import Labelled
from wikivec.stages.document_words import training_settings
from wikivec.store.manifest import fingerprint
from wikivec.text.build import build_tokenizer
from wikivec.vectors.averaging.encoder import AveragingEncoder
from wikivec.vectors.averaging.fitting import fit_transforms, sample_stride
from wikivec.vectors.averaging.partitions import Partitions
from wikivec.vectors.averaging.senses.contexts import window_contexts
from wikivec.vectors.averaging.senses.induction import induce_senses
from wikivec.vectors.averaging.transforms import Transforms
from wikivec.vectors.averaging.weights import word_weights
from wikivec.vectors.encoders import as_stored
from wikivec.vectors.training.trainer import train_words
from wikivec.vectors.words.space import WordSpace

# Each row's method, then its --set values, after --config scdv-paper.
ROWS = {
    "SIF": "sif",
    "BoWV": "bowv",
    "SCDV": "scdv",
    "P-SIF": "psif",
    "P-SIF with Doc2VecC": "psif-doc2vecc",
    "SCDV-MS": "scdv-ms",
    "SCDV-MS without senses": "scdv-ms documents.words=doc2vecc",
    **{f"R-SCDV-MS, {name}": f"scdv-ms documents.reduce={name}" for name in ("pca", "autoencoder", "random")},
}
PROJECTED = "documents.sparsity=0 documents.reduce=random"
SWEEPS = [
    *(f"partition.k={k}" for k in (1, 10, 30, 60, 120)),
    *(f"train.dim={dim}" for dim in (25, 50, 100)),
    *(f"documents.sparsity={share}" for share in (0, 0.16, 0.32, 0.64)),
    *(
        f"{PROJECTED} documents.dim={dim} partition.threshold={t}"
        for dim in (200, 500, 2000)
        for t in (0, 0.3)
    ),
]
SWEEP_DOCUMENTS = 4000  # to train the classifier on; the other training documents score it


def newsgroups(data):
    return Labelled.read(*(f"{data}/eval/classify/20news/{part}.jsonl.gz" for part in ("train", "test")), 0)


def tokenize(data):
    return build_tokenizer("en", "none", load_settings(["scdv-paper"]).segment, None).tokenize(data.texts)


def encoder_for(words, tokens, settings, partitions=None):
    """What the partition and documents stages do, for a vocabulary that the driver's sample covers."""
    partitions = partitions or Partitions.fit(words.vectors, settings.partition, np.random.default_rng(0))
    weights = word_weights(words, settings.documents)
    encoder = AveragingEncoder(
        settings.documents, words, partitions.memberships(words.vectors), weights, Transforms()
    )
    return fit_transforms(encoder, tokens[:: sample_stride(words)], np.random.default_rng(0))


def show(name, features, data, cost=None):
    if cost:
        train, test = _standardised(features[: data.train], features[data.train :])
        del features
        train = train.astype(np.float64)  # as liblinear wants them, so that no third copy is held
        margins = svm_margins(train, data.truth[: data.train], test, cost)
        print(
            f"{name}: accuracy {accuracy(data.truth[data.train :], margins):.2f} at C = {cost:g}", flush=True
        )
        return
    scores = classify(features, data, seed=0)
    print(
        f"{name}: accuracy {scores['accuracy']:.2f} at C = {scores['C']:g}; "
        f"{scores[FEW_SCORE]:.1f} from 10 a class; {scores['non-zeros']:,.0f} non-zeros",
        flush=True,
    )


@dataclass
class Bench:
    work: Path
    tokens: pa.Array

    def kept(self, name, kind, make):
        folder = self.work / name
        if not folder.exists():
            made = make()
            folder.mkdir(parents=True)
            made.save(folder)
        return kind.open(folder)

    def trained(self, name, tokens, train):
        return self.kept(name, WordSpace, lambda: train_words(tokens, train))

    @cached_property
    def main(self):
        return self.trained("main", self.tokens, load_settings(["scdv-paper"]).train)

    @cached_property
    def tagged(self):
        contexts, sample = window_contexts(self.main), self.tokens[:: sample_stride(self.main)]
        settings = load_settings(["scdv-paper", "scdv-ms"]).documents
        senses = induce_senses(sample, self.main, contexts, settings, np.random.default_rng(0))
        return senses.tag(self.tokens, contexts)

    def features(self, method, *overrides):
        settings = load_settings(["scdv-paper", method], overrides)
        name = settings.documents.words
        tokens = self.tagged if name == "senses" else self.tokens
        words = (
            self.main
            if name == "main"
            else self.trained(name, tokens, training_settings(settings, "doc2vecc"))
        )
        partitions = self.kept(
            f"{name}-{fingerprint(settings.partition.model_dump())}",
            Partitions,
            lambda: Partitions.fit(words.vectors, settings.partition, np.random.default_rng(0)),
        )
        encoder = encoder_for(words, tokens, settings, partitions)
        has_no_zeros = settings.partition.method == "ksvd"
        return encoder.encode(tokens) if has_no_zeros else as_stored(encoder, tokens)


def sweeps(data):
    """SCDV within the training file alone, and with 10 epochs."""
    order = np.random.default_rng(0).permutation(data.train)
    data = replace(
        data, texts=[data.texts[row] for row in order], truth=data.truth[order], train=SWEEP_DOCUMENTS
    )
    tokens = tokenize(data)
    trained = cache(lambda train: train_words(tokens, train))
    for overrides in SWEEPS:
        settings = load_settings(["scdv-paper"], ["train.epochs=10", *overrides.split()])
        show(overrides, as_stored(encoder_for(trained(settings.train), tokens, settings), tokens), data)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument(
        "--work",
        type=Path,
        default=Path("runs/partition-averaging"),
        help="a folder for vectors and partitions",
    )
    parser.add_argument("--only", default="", help="a regular expression for the rows' names")
    parser.add_argument("--cost", type=float, help="the SVM's C, to spare the cross-validation")
    parser.add_argument(
        "--sweeps", action="store_true", help="vary SCDV's K, dimensions and sparsity instead"
    )
    given = parser.parse_args()
    data = newsgroups(given.data)
    if given.sweeps:
        sweeps(data)
        return
    bench = Bench(given.work, tokenize(data))
    if re.search(given.only, "tf-idf"):
        show("tf-idf", tfidf(bench.tokens, len(bench.tokens)), data, given.cost)
    for name, row in ROWS.items():
        if re.search(given.only, name):
            show(name, bench.features(*row.split()), data, given.cost)


if __name__ == "__main__":
    main()
