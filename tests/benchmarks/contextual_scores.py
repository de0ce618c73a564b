"""Contextual senses on a subset of 20 Newsgroups, beside baselines on that subset. It starts no Spark.

Vectors and idf are fitted on the subset's training and test text, as in the papers.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
from measuring import DATA
from partition_averaging import encoder_for, newsgroups, show, tokenize

from wikivec.config.loading import load_settings
from wikivec.evaluate.features import tfidf
from wikivec.vectors.averaging.senses.contextual import Transformer, sense_vectors
from wikivec.vectors.averaging.senses.induction import induce_senses
from wikivec.vectors.encoders import as_stored
from wikivec.vectors.training.trainer import train_words
from wikivec.vectors.training.vocabulary import count_words
from wikivec.vectors.words.space import WordSpace


def read_once(name, tokens, path):
    """The encoder's `contexts` for these tokens, which the stage would have it read three times."""
    if not path.exists():
        chunks = Transformer.open(name).contexts(tokens, np.arange(len(tokens.flatten())))
        np.save(path, np.concatenate(list(chunks)))
    vectors = np.load(path, mmap_mode="r")

    def contexts(asked, places):
        assert asked is tokens
        return (vectors[places[start : start + 4096]] for start in range(0, len(places), 4096))

    return contexts


def counted(keys, vectors, tokens):
    (table,) = count_words([tokens])
    rows, totals = keys.rows(table["word"]), np.zeros((2, len(keys) + 1), np.int64)  # last: unknown
    totals[:, rows] = table["count"].to_numpy(), table["doc_count"].to_numpy()
    return WordSpace(keys, vectors, *totals[:, :-1], len(tokens))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--work", type=Path, required=True, help="a folder for the encoder's output")
    parser.add_argument("--every", type=int, default=20, help="take one document in so many")
    parser.add_argument("--encoder", default="sentence-transformers/all-MiniLM-L6-v2")
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    whole, every = newsgroups(given.data), given.every
    data = replace(
        whole, texts=whole.texts[::every], truth=whole.truth[::every], train=-(-whole.train // every)
    )
    tokens = tokenize(data)
    print(f"{data.train:,} training and {len(tokens) - data.train:,} test documents", flush=True)
    contexts = read_once(given.encoder, tokens, given.work / f"{Path(given.encoder).name}-{every}.npy")

    settings = load_settings(["scdv-paper"], ["train.min_count=2", "partition.k=30"])
    words = train_words(tokens, settings.train)
    show("tf-idf", tfidf(tokens, len(tokens)), data)
    show("SCDV, skip-gram", as_stored(encoder_for(words, tokens, settings), tokens), data)
    for name, most in {"SCDV, contextual senses": 1000, "SCDV, the encoder without senses": 0}.items():
        chosen = settings.documents.model_copy(update={"words": "contextual", "sense_words": most})
        rng = np.random.default_rng(0)
        senses = induce_senses(tokens, words, contexts, chosen, rng)
        tagged = senses.tag(tokens, contexts)
        space = counted(*sense_vectors(tokens, words, senses, contexts, rng), tagged)
        print(f"{len(senses.words):,} words have {len(senses.centres):,} senses")
        show(name, as_stored(encoder_for(space, tagged, settings), tagged), data)


if __name__ == "__main__":
    main()
