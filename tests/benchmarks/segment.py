"""Segmenting with all of zhwiki's titles as lexicon, beside jieba with them as its user dictionary.

Each side runs on one core, in a process of its own, over the same Chinese news text. Times are CPU seconds.
The last line printed is JSON.
"""

import argparse
import bz2
import gzip
import json
import resource
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil

BATCH = 500  # texts


def read_titles(data):
    with bz2.open(data / "titles/zhwiki-2026-03.txt.bz2", "rt", encoding="utf-8") as lines:
        return [line.rstrip("\n").replace("_", " ") for line in lines]


def read_texts(data, megabytes):
    texts, size = [], 0
    with gzip.open(data / "eval/classify/zh-news/train.jsonl.gz") as lines:
        for line in lines:
            texts.append(json.loads(line)["text"])
            size += len(texts[-1].encode())
            if size >= megabytes * 1e6:
                break
    return texts


def batches(work):
    with (work / "texts.jsonl").open(encoding="utf-8") as lines:
        while batch := [json.loads(line) for _, line in zip(range(BATCH), lines, strict=False)]:
            yield batch


def build(work):
    """What the driver does once. The list does not tell articles from redirects, so all count as articles."""
    import pyarrow as pa

    from wikivec.config.segment import SegmentSettings
    from wikivec.text.build import build_tokenizer
    from wikivec.wiki.site import Site
    from wikivec.wiki.titles import build_index

    titles = pa.array((work / "titles.txt").read_text(encoding="utf-8").split("\n"))
    articles = pa.table(
        {"page_id": range(len(titles)), "title": titles, "is_disambiguation": pa.repeat(False, len(titles))}
    )
    index, _ = build_index(Site("zh"), articles, pa.table({"title": titles[:0], "target": titles[:0]}))
    started = time.process_time()
    build_tokenizer("zh", "simplified", SegmentSettings(), index).save(work / "lexicon")
    seconds = time.process_time() - started
    return {"seconds": seconds, "peak_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024}


def ours(work):
    started = time.process_time()
    import pyarrow as pa

    from wikivec.store.tables import LINKS
    from wikivec.text.tokenizer import Tokenizer

    tokenizer = Tokenizer.open(work / "lexicon")

    def segment(texts):
        nothing = pa.nulls(len(texts))
        articles = {"page_id": nothing.cast(pa.int64()), "text": texts, "links": nothing.cast(LINKS)}
        return len(tokenizer.tokenize_articles(pa.record_batch(articles)).flatten())

    return measure(work, segment, started)


def peer(work):
    started = time.process_time()
    import jieba

    tokenizer = jieba.Tokenizer()
    tokenizer.tmp_dir = str(work)
    with (work / "titles.txt").open(encoding="utf-8") as lines:
        for line in lines:  # given a frequency, jieba skips cutting each title: its fastest way to load them
            tokenizer.add_word(line.rstrip("\n"), 3)
    return measure(work, lambda texts: sum(len(tokenizer.lcut(text)) for text in texts), started)


def measure(work, segment, started):
    segment(["准备"])
    ready, seconds, tokens = time.process_time(), 0.0, 0
    process, peak, done = psutil.Process(), 0, threading.Event()

    def watch():
        nonlocal peak
        while not done.wait(0.02):
            memory = process.memory_info()
            peak = max(peak, memory.rss - memory.shared)  # mapped files are held once per host

    threading.Thread(target=watch, daemon=True).start()
    for texts in batches(work):
        before = time.thread_time()
        tokens += segment(texts)
        seconds += time.thread_time() - before
    done.set()
    return {"start_seconds": ready - started, "seconds": seconds, "tokens": tokens, "peak_mb": peak / 2**20}


SIDES = {"build": build, "ours": ours, "peer": peer}


def run_side(side, work):
    command = [sys.executable, __file__, "--side", side, "--work", str(work)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def compare(data, megabytes, work):
    titles, texts = read_titles(data), read_texts(data, megabytes)
    (work / "titles.txt").write_text("\n".join(titles), encoding="utf-8")
    (work / "texts.jsonl").write_text("".join(json.dumps(text) + "\n" for text in texts), encoding="utf-8")
    size = sum(len(text.encode()) for text in texts) / 1e6
    built, mine, theirs = (run_side(side, work) for side in SIDES)
    on_disk = sum(path.stat().st_size for path in (work / "lexicon").iterdir()) / 2**20
    note = (
        f"{size / mine['seconds']:.1f} against {size / theirs['seconds']:.2f} MB/s a core; private memory. "
        f"Not counted: a worker starts in {mine['start_seconds']:.1f} s "
        f"against {theirs['start_seconds']:.1f} s, and the driver builds the lexicon ({on_disk:.0f} MB) "
        f"once, in {built['seconds']:.0f} s and {built['peak_mb']:.0f} MB"
    )
    return {
        "work": f"segment {size:.0f} MB with {len(titles):,} titles",
        "peer": "jieba with the titles as its dictionary",
        "ours_seconds": round(mine["seconds"], 2),
        "peer_seconds": round(theirs["seconds"], 2),
        "ours_peak_mb": round(mine["peak_mb"]),
        "peer_peak_mb": round(theirs["peak_mb"]),
        "note": note,
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--megabytes", type=float, default=20, help="of text")
    parser.add_argument("--side", choices=SIDES, help=argparse.SUPPRESS)
    parser.add_argument("--work", type=Path, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.side:
        print(json.dumps(SIDES[arguments.side](arguments.work)))
        return
    with tempfile.TemporaryDirectory() as work:
        result = compare(arguments.data, arguments.megabytes, Path(work))
    print(f"{result['work']}: {result['peer_seconds'] / result['ours_seconds']:.1f} times as fast")
    print(json.dumps([result]))


if __name__ == "__main__":
    main()
