"""Whether reading a corpus stays linear: many tiny documents, and one huge one, each at two sizes.

Times are the CPU seconds of this process, the JVM and its workers, after a first call has warmed them up.

    python tests/benchmarks/corpus.py RUN [extract] [encode]
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

import wikivec
from wikivec.config.settings import Settings
from wikivec.model.export.bulk import encode_file

WORDS = np.array(
    ["长江", "河流", "苹果", "水果", "數學", "定理", "研究", "中国", "很甜", "的", "是", "在", "，", "。"]
)


def cpu_seconds():
    me = psutil.Process()
    return sum(sum(process.cpu_times()[:4]) for process in [me, *me.children(recursive=True)])


def write_corpus(path, documents, words):
    drawn = WORDS[np.random.default_rng(0).integers(len(WORDS), size=(documents, words))]
    table = pd.DataFrame({"id": [f"d{n}" for n in range(documents)], "text": [*map("".join, drawn.tolist())]})
    if path.suffix == ".csv":
        table.to_csv(path, index=False)
    else:
        table.to_json(path, orient="records", lines=True, force_ascii=False)


def main(run, *works):
    from wikivec.stages import pipeline

    model = wikivec.load(run)
    commands = {
        "extract": lambda path: pipeline.run([str(path)], f"{path}.run", Settings(), until="extract"),
        "encode": lambda path: encode_file(model, path, f"{path}.parquet"),
    }
    shapes = [("csv", 1000, 6)]  # to warm up
    shapes += [(kind, count, 6) for kind in ("csv", "jsonl") for count in (100_000, 1_000_000)]
    shapes += [("jsonl", 1, words) for words in (1_000_000, 10_200_000)]
    for kind, documents, words in shapes:
        with tempfile.TemporaryDirectory() as folder:
            write_corpus(path := Path(folder, f"corpus.{kind}"), documents, words)
            for work in works or commands:
                before = cpu_seconds()
                commands[work](path)
                size, spent = path.stat().st_size / 1e6, cpu_seconds() - before
                print(f"{work}: {kind}, {documents:,} documents, {size:.0f} MB: {spent:.1f} s", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
