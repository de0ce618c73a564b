"""The speed figures of docs/linking.md, in CPU time on one core, beside the tokenizer on the same text.

OPENBLAS_NUM_THREADS=1 python tests/benchmarks/linking_speed.py runs/yue runs/schools
"""

import sys
import time
from pathlib import Path

import pyarrow.dataset as ds

import wikivec
from wikivec.model.linking import link_texts

CHARACTERS = 2_000_000


def timed(work, *arguments):
    started = time.process_time()
    result = work(*arguments)
    return time.process_time() - started, result


for folder in map(Path, sys.argv[1:]):
    model, texts = wikivec.load(folder), []
    for batch in ds.dataset(folder / "articles").to_batches(columns=["text"], batch_size=64):
        if sum(map(len, texts)) >= CHARACTERS:
            break
        texts += batch["text"].to_pylist()
    megabytes = sum(len(text.encode()) for text in texts) / 1e6
    link_texts(model.artifacts, texts[:10])  # compiles, and opens the dictionary
    linking, found = timed(link_texts, model.artifacts, texts)
    tokenizing, _ = timed(model.artifacts.tokenizer.tokenize, texts)
    alone = sum(timed(model.link, text[:50])[0] for text in texts[:100]) / len(texts[:100])
    print(
        f"{folder}: {megabytes:.1f} MB with {len(found.flatten()):,} mentions; "
        f"link {megabytes / linking:.1f} MB/s, "
        f"tokenize {megabytes / tokenizing:.1f} MB/s; {1000 * alone:.1f} ms for 50 characters alone"
    )
