"""How far word vectors move between two 95% samples of the schools dump, with `previous` set."""

import argparse
from pathlib import Path

import numpy as np
from train import MEN, schools_tokens, score

from wikivec.config.train import TrainSettings
from wikivec.vectors.training.alignment import Alignment
from wikivec.vectors.training.trainer import train_words
from wikivec.vectors.training.vocabulary import Vocabulary


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    data = parser.parse_args().data
    tokens, settings = schools_tokens(data), TrainSettings()
    samples = np.random.default_rng(0).random((2, len(tokens))) < 0.95
    old, new = (train_words(tokens.filter(sample), settings) for sample in samples)
    alignment = Alignment.of(Vocabulary(new.keys, new.counts, new.doc_counts, 5, 0, 0), settings, old)

    def report(step):
        men = score(data / MEN, new.keys.strings.to_pylist(), new.vectors)
        print(f"{step}: median cosine {alignment.median_cosine(new.vectors):.3f}, MEN {men}")

    report("as trained")
    alignment.rotate(new.vectors)
    report("rotated")
    alignment.blend(new.vectors)
    report("rotated and blended")


if __name__ == "__main__":
    main()
