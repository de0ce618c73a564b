"""Classification scores, through the code of `wikivec evaluate classify`.

Rows share one Spark session and every stage that they can. Finished rows are kept in --work and skipped.
"""

import argparse
import json
import re
import time
from functools import cache, lru_cache
from pathlib import Path

from wikivec.cli.evaluate_documents import fit_encoder
from wikivec.config.loading import load_settings
from wikivec.evaluate.classify import classify, contenders
from wikivec.evaluate.labelled import Labelled
from wikivec.model.loading.artifacts import RunArtifacts

SETS = {
    "20news": ("20news/train", "20news/test", "en"),
    "reuters": ("reuters/scdv-protocol-all", None, "en"),
    "zh-news": ("zh-news/train", "zh-news/test", "zh"),
    "ja-livedoor": ("ja-livedoor/train", "ja-livedoor/test", "ja"),
}
BASELINES = {"tf-idf": "", "mean vector": ""}
# By set, protocol and preset: each row's --set values, ordered so that no word space is trained twice.
ROWS = {
    **{
        (name, "strict", "classify"): {"fine": "", **BASELINES, "whitened": "documents.method=whitened"}
        for name in ("20news", "ja-livedoor", "zh-news")
    },
    ("reuters", "paper", "scdv-paper"): {"SCDV": "", **BASELINES, "P-SIF": "documents.method=psif"},
    ("20news", "paper", "classify"): {"fine": "", **BASELINES},
}


@cache
def read(data, name):
    paths = (part and f"{data}/eval/classify/{part}.jsonl.gz" for part in SETS[name][:2])
    return Labelled.read(*paths, seed=0)


@lru_cache(1)
def tokenized(data, name, folder):
    return RunArtifacts.open(folder).tokenizer.tokenize(read(data, name).texts)


def score(data, work, name, protocol, preset, row):
    labelled, folder = read(data, name), f"{work}/{name}-{protocol}-{preset}"
    settings = load_settings(
        [preset], [f"language={SETS[name][2]}", *ROWS[name, protocol, preset][row].split()]
    )
    fitted = len(labelled.texts) if protocol == "paper" else labelled.train
    fit_encoder(labelled.texts[:fitted], folder, settings)
    encoder = RunArtifacts.open(folder).encoder
    makers = contenders(encoder, tokenized(data, name, folder), fitted)
    started = time.process_time()
    features = makers[row if row in BASELINES else settings.documents.method]()
    seconds = time.process_time() - started
    cost = {"dimensions": features.shape[1], "CPU µs a document": 1e6 * seconds / features.shape[0]}
    return classify(features, labelled, settings.seed) | cost


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", default="../shared/data")
    parser.add_argument("--work", type=Path, required=True, help="a folder for the runs and the results")
    parser.add_argument("--only", default="", help="a regular expression for the rows' names")
    parser.add_argument("--minutes", type=float, default=float("inf"), help="start no row after so long")
    arguments, started = parser.parse_args(), time.monotonic()
    for group, rows in ROWS.items():
        for row in rows:
            title = " ".join([*group, row])
            result = arguments.work / "results" / f"{title}.json"
            in_time = time.monotonic() - started < 60 * arguments.minutes
            if not result.exists() and in_time and re.search(arguments.only, title):
                scores = score(arguments.data, arguments.work, *group, row)
                result.parent.mkdir(exist_ok=True)
                result.write_text(json.dumps(scores))
            if result.exists():
                figures = (f"{name} {value:.2f}" for name, value in json.loads(result.read_text()).items())
                print(f"{title}: {'; '.join(figures)}", flush=True)


if __name__ == "__main__":
    main()
