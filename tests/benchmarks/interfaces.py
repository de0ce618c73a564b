"""Time each feature through each way of calling it. Times are seconds, with the kernels compiled beforehand.

texts RUN      encode, link and search Chinese news, at two sizes
runs RUN...    export, evaluate, report and refresh's checks, on whole Chinese runs
"""

import argparse
import gzip
import json
import re
import subprocess
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
from measuring import DATA, WIKIVEC

import wikivec
from wikivec.config.refresh import RefreshSettings
from wikivec.refresh.checks import Run, check_run
from wikivec.refresh.comparison import compare_pages
from wikivec.spark.session import Cluster
from wikivec.store.files import LocalFiles
from wikivec.store.manifest import read_manifest

SIZES = (20_000, 200_000)  # sentences
TEXTS_PER_QUERY = 100


def command(*arguments):
    subprocess.run([*WIKIVEC, *map(str, arguments)], check=True, capture_output=True)


def show(works, inputs):
    print(f"| Work | {' | '.join(map(str, inputs))} |\n|---|{'--:|' * len(inputs)}")
    for name, work in works.items():
        times = []
        for given in inputs:
            started = time.perf_counter()
            work(given)
            times.append(f"{time.perf_counter() - started:.2f}")
        print(f"| {name} | {' | '.join(times)} |", flush=True)


def texts(runs, data, folder):
    with gzip.open(data / "eval/classify/zh-news/test.jsonl.gz") as stream:
        news = "".join(json.loads(line)["text"] for line in stream)
    sentences = list(islice(cycle(re.findall("[^。\n]{10,}。", news)), max(SIZES)))
    for size in (1000, *SIZES):
        pq.write_table(pa.table({"text": sentences[:size]}), folder / f"{size}.parquet", row_group_size=5000)
    run, spark = runs[0], Cluster(None, folder / "spark.log").spark
    model, vectorizer = wikivec.load(run), wikivec.Vectorizer(run).fit([])

    def on_file(name):
        out = folder / "out.parquet"
        return lambda size: command(name, run, folder / f"{size}.parquet", "--out", out, "--overwrite")

    def on_frame(add):
        def work(size):
            frame = add(spark.read.parquet(str(folder / f"{size}.parquet")), model)
            frame.write.format("noop").mode("overwrite").save()

        return work

    works = {
        "`model.encode`": lambda size: model.encode(sentences[:size]),
        "`Vectorizer.transform`": lambda size: vectorizer.transform(sentences[:size]),
        "`wikivec encode`": on_file("encode"),
        "`with_vectors`": on_frame(wikivec.with_vectors),
        "`wikivec link`": on_file("link"),
        "`with_links`": on_frame(wikivec.with_links),
        "`model.link`, one in a hundred": lambda size: [*map(model.link, sentences[:size:TEXTS_PER_QUERY])],
        "`model.search`, one in a hundred": lambda size: model.search(sentences[:size:TEXTS_PER_QUERY]),
    }
    for work in works.values():
        work(1000)
    show(works, SIZES)


def runs(runs, data, folder):
    def export(name, *options):
        return lambda run: command("export", run, *options, "--out", folder / name, "--overwrite")

    def checks(path):
        run = Run(LocalFiles(), str(path), path, read_manifest(LocalFiles(), str(path)))
        check_run(run, run, compare_pages(path, path, "", [], True), RefreshSettings())

    def evaluate(task, file):
        return lambda run: command("evaluate", task, run, data / "eval" / file)

    works = {
        "`export`, word2vec binary": export("vectors.bin"),
        "`export`, word2vec text, `--top 100000`": export("vectors.txt", "--top", 100_000),
        "`export`, bundle": export("bundle", "--format", "bundle"),
        "`evaluate similarity`": evaluate("similarity", "similarity/zh/zh_tw_bruni_men.txt"),
        "`evaluate sts`": evaluate("sts", "sts/stsb-zh-dev.tsv.gz"),
        "`report`": lambda run: command("report", run, "--out", folder / "report.html"),
        "A refresh's checks": checks,
    }
    show(works, runs)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", choices=["texts", "runs"])
    parser.add_argument("runs", type=Path, nargs="+", metavar="RUN")
    parser.add_argument("--data", type=Path, default=DATA)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        {"texts": texts, "runs": runs}[options.table](options.runs, options.data, Path(temporary))
