"""Fit a `joint` encoder as the documents stage does, with no Spark."""

import tempfile
from pathlib import Path

import numpy as np
import pyarrow as pa

from wikivec.vectors.joint.counting import TOTALS, add_up, choose_rows, count_features
from wikivec.vectors.joint.dictionary import chunks
from wikivec.vectors.joint.fitting import TrainingTexts, feature_ids, fit_joint
from wikivec.vectors.joint.training import Schedule
from wikivec.vectors.training.token_ids import IDS, TokenIds


def count(features, lists, least=0, most=1 << 20):
    totals = add_up(count_features(features, lists), most)
    return choose_rows(features, pa.Table.from_batches(totals, TOTALS), least, most)


def training_texts(counted, tokens, titles, folder):
    def store(name, lists):
        pages = np.arange(len(lists))
        batches = (
            pa.record_batch([pages[run], feature_ids(counted.features, lists[run])], IDS)
            for run in chunks(lists)
        )
        return TokenIds.store(batches, folder / name)

    return TrainingTexts(counted, store("texts", tokens), store("titles", titles))


def fit_locally(blank, tokens, titles, settings, origin, seed=0, threads=None, checkpoints=None):
    counted = count(blank, [tokens, titles], most=settings.rows)
    with tempfile.TemporaryDirectory() as folder:
        corpus = training_texts(counted, tokens, titles, Path(folder))
        schedule = Schedule.of(len(corpus.texts.ids), settings.passes, threads, seed)
        return fit_joint(corpus, settings, origin, schedule, checkpoints)
