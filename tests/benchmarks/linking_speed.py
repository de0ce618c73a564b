"""The speed of `link`, beside the tokenizer on the same text, and jieba's own tagger on Chinese.

OPENBLAS_NUM_THREADS=1 python tests/benchmarks/linking_speed.py runs/yue runs/schools
"""

import sys
import time
from pathlib import Path

import pyarrow.dataset as ds
import rjieba

import wikivec
from wikivec.compiling import wait_for_compilers

CHARACTERS = 2_000_000
SENTENCE = 50  # characters
ROUNDS = 5


def best_times(works):
    """In CPU time, which counts every thread. The works take turns."""
    times = {name: [] for name in works}
    for _ in range(ROUNDS):
        for name, work in works.items():
            started = time.process_time()
            work()
            times[name].append(time.process_time() - started)
        wait_for_compilers()
    return {name: min(taken) for name, taken in times.items()}


def measure(folder):
    model, texts = wikivec.load(folder), []
    for batch in ds.dataset(folder / "articles").to_batches(columns=["text"], batch_size=64):
        if sum(map(len, texts)) >= CHARACTERS:
            break
        texts += batch["text"].to_pylist()
    megabytes = sum(len(text.encode()) for text in texts) / 1e6
    short = [text[at : at + SENTENCE] for text in texts for at in range(0, len(text) - SENTENCE, 1000)][:2000]
    bulk = {"link": lambda: model.link(texts), "tokenize": lambda: model.artifacts.tokenizer.tokenize(texts)}
    alone = {
        "link": lambda: list(map(model.link, short)),
        "tokenize": lambda: list(map(model.tokenize, short)),
    }
    if model.artifacts.tokenizer.engine == "rjieba":
        bulk["rjieba.tag"] = lambda: list(map(rjieba.tag, texts))
        alone["rjieba.tag"] = lambda: list(map(rjieba.tag, short))
    for (name, whole), each in zip(best_times(bulk).items(), best_times(alone).values(), strict=True):
        print(
            f"{folder}: {name} {megabytes / whole:.1f} MB/s, {1e6 * each / len(short):.0f} µs for a sentence"
        )


for path in sys.argv[1:]:
    measure(Path(path))
