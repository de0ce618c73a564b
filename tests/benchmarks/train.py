"""Skip-gram training beside gensim's `corpus_file` mode, with the same text, settings and threads.

Each side runs in a process of its own, and only its epochs are timed. The last line is JSON.

    python tests/benchmarks/train.py          one epoch over 4M tokens, at 70,000 and at 2M words
    python tests/benchmarks/train.py --full   five epochs over the whole schools dump, scored on MEN
    python tests/benchmarks/train.py --avx2   either, with both sides held to AVX2
"""

import argparse
import bz2
import html
import json
import multiprocessing
import os
import re
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import reduce
from pathlib import Path

import numpy as np
import pyarrow as pa

from wikivec.config.train import TrainSettings
from wikivec.vectors.training.plan import Plan
from wikivec.vectors.training.token_ids import IDS, TokenIds, to_ids
from wikivec.vectors.training.vocabulary import Vocabulary, count_words

TOKENS = 4_000_000
AVX2 = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx,+avx2,+fma", "OPENBLAS_CORETYPE": "Haswell"}
MEN = "eval/similarity/en/EN-MEN-TR-3k.txt"


def schools_tokens(data):
    """The lower-cased words of each article."""
    with bz2.open(data / "rebuilt/enwiki-schools-2007.xml.bz2", "rt", encoding="utf-8") as dump:
        texts = re.findall(r"<text[^>]*>(.*?)</text>", dump.read(), re.S)
    prose = (re.sub(r"\[\[Category:.*?\]\]|\[\[[^\]|]*\|", "", html.unescape(text)) for text in texts)
    return pa.array(re.findall(r"\w+", text.lower()) for text in prose)


def schools(data, folder, full):
    """A short run keeps the whole vocabulary, and takes random articles."""
    tokens = schools_tokens(data)
    counts = list(count_words([tokens]))
    vocabulary = Vocabulary.choose(lambda: counts, 5)
    corpus = TokenIds.store(
        [pa.record_batch([range(len(tokens)), to_ids(tokens, vocabulary.keys)], IDS)], folder / "ids"
    )
    spans = np.random.default_rng(0).permutation(corpus.spans)
    spans = spans if full else spans[np.diff(spans).cumsum() <= TOKENS]
    words = vocabulary.keys.strings.to_pylist()
    return store(folder, TokenIds(corpus.ids, spans), words, vocabulary.counts, full)


def zipf(data, folder, full):
    """Random text over 2M words, with the counts that Zipf's law gives 400M tokens."""
    counts = 30_000_000 // np.arange(3, 2_000_003)
    ids = np.random.default_rng(0).choice(len(counts), TOKENS, p=counts / counts.sum()).astype(np.int32)
    ids.tofile(folder / "ids")
    starts = np.arange(0, TOKENS, 250)
    words = [f"w{row}" for row in range(len(counts))]
    return store(folder, TokenIds(ids, np.column_stack([starts, starts + 250])), words, counts, full)


def store(folder, corpus, words, counts, full):
    """Write the text for both sides. gensim gets the same shuffled passages, which raise its scores too."""
    plan = Plan.of(TrainSettings(epochs=5 if full else 1), int(counts.sum()), 0)
    np.savez(folder / "corpus.npz", spans=corpus.spans, counts=counts)
    (folder / "words.json").write_text(json.dumps(words))
    with (folder / "corpus.txt").open("w", encoding="utf-8") as file:
        for start, end in np.random.default_rng(0).permutation(corpus.passages(plan.passage)):
            print(" ".join([words[row] for row in corpus.ids[start:end].tolist()]), file=file)
    return plan, len(words), int(np.diff(corpus.spans).sum())


def ours(folder, plan):
    from wikivec.vectors.training.native import NativeEngine

    stored = np.load(folder / "corpus.npz")
    ids = np.asarray(np.memmap(folder / "ids", np.int32, "r"))
    engine = NativeEngine(TokenIds(ids, stored["spans"]), stored["counts"], plan)

    def train():
        for epoch in range(plan.epochs):
            engine.train_epoch(epoch, lambda tokens: None)

    return train, engine.inputs, engine.outputs


def gensim(folder, plan):
    from gensim.models import Word2Vec

    stored = np.load(folder / "corpus.npz")
    model = Word2Vec(
        sg=1, vector_size=plan.dim, window=plan.window, negative=plan.negative, sample=plan.sample,
        alpha=plan.rate(0), min_alpha=plan.rate(plan.epochs), workers=plan.threads,
        min_count=1, sorted_vocab=0,
    )  # fmt: skip
    words = json.loads((folder / "words.json").read_text())
    model.build_vocab_from_freq(dict(zip(words, stored["counts"].tolist(), strict=True)))
    path, total = str(folder / "corpus.txt"), int(np.diff(stored["spans"]).sum())
    return (
        lambda: model.train(corpus_file=path, total_words=total, epochs=plan.epochs),
        model.wv.vectors,
        model.syn1neg,
    )


def measure(side, folder, plan, men):
    train, vectors, outputs = side(folder, plan)
    outputs[:] = 0  # a first touch of memory costs as much as a short run, and nothing beside a real one
    wall, cpu = time.perf_counter(), time.process_time()
    train()
    result = {"seconds": time.perf_counter() - wall, "cpu": time.process_time() - cpu}
    unit = 1 if sys.platform == "darwin" else 1024
    result["peak_mb"] = round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6)
    return result | (
        {"men": score(men, json.loads((folder / "words.json").read_text()), vectors)} if men else {}
    )


def score(path, words, vectors):
    """Spearman's correlation on the test half (even rows), over the pairs that the vocabulary covers."""
    from scipy.stats import spearmanr

    rows = {word: row for row, word in enumerate(words)}
    pairs = [line.split() for line in path.read_text().splitlines()[1::2]]
    known = np.array([(rows[a], rows[b], float(gold)) for a, b, gold in pairs if a in rows and b in rows])
    left, right = (vectors[known[:, side].astype(int)] for side in (0, 1))
    cosines = np.vecdot(left, right) / np.linalg.norm(left, axis=1) / np.linalg.norm(right, axis=1)
    return f"{100 * spearmanr(cosines, known[:, 2])[0]:.1f} ({len(known)} of {len(pairs)} pairs)"


def flops(folder, plan):
    """An epoch's useful arithmetic: a product and two updates for each neighbour, target and dimension."""
    from wikivec.vectors.training.native import Sampler

    stored = np.load(folder / "corpus.npz")
    ids = np.asarray(np.memmap(folder / "ids", np.int32, "r"))
    passages = TokenIds(ids, stored["spans"]).passages(plan.passage)
    batch = Sampler.of(stored["counts"], plan.sample).draw(ids, passages, plan, np.uint64(0))
    size, lengths = batch.offsets[-1], np.diff(batch.offsets)
    before = np.arange(size) - np.repeat(batch.offsets[:-1], lengths)
    after = np.repeat(lengths, lengths) - 1 - before
    neighbours = np.minimum(batch.reaches[:size], before) + np.minimum(batch.reaches[:size], after)
    return float(neighbours @ (batch.targets[:size] >= 0).sum(axis=1)) * plan.dim * 6


def peak_flops():
    """One core's rate on twelve independent chains of multiply-adds that never leave its registers."""
    import numba
    from numba.core import cgutils
    from numba.extending import intrinsic

    from wikivec.vectors.numeric.simd import Emitter

    lanes = []

    @intrinsic
    def chains(_, rounds, seed):
        def generate(context, builder, _, values):
            emit = Emitter(context, builder)
            lanes.append(emit.lanes)
            x = emit.broadcast(values[1])
            sums = [
                cgutils.alloca_once_value(builder, emit.vector([i + lane / 16 for lane in range(emit.lanes)]))
                for i in range(12)
            ]
            with cgutils.for_range(builder, values[0]):
                for total in sums:
                    builder.store(emit.multiply_add(builder.load(total), x, x), total)
            [total] = emit.totals([reduce(builder.fadd, map(builder.load, sums))])  # every lane is needed
            return builder.extract_element(total, cgutils.int32_t(0))

        return numba.float32(numba.intp, numba.float32), generate

    run = numba.njit(lambda rounds, seed: chains(rounds, seed))
    rounds, times = 20_000_000, []
    for _ in range(10):
        start = time.process_time()
        run(rounds, 0.5)
        times.append(time.process_time() - start)
    return rounds * 12 * lanes[0] * 2 / min(times)


def apart(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def compare(prepare, data, full, peak):
    men = data / MEN if full else None
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        plan, words, tokens = apart(prepare, data, folder, full)
        own, peer = (apart(measure, side, folder, plan, men) for side in (ours, gensim))
        rate = apart(flops, folder, plan) * plan.epochs / own["cpu"]
    note = (
        f"{plan.epochs} × {tokens:,} tokens, {plan.threads} threads; "
        f"{peer['cpu'] / own['cpu']:.1f}× by CPU time; "
        f"{rate / 1e9:.0f} GFLOP/s a core, {rate / peak:.0%} of peak"
    )
    row = {
        "work": f"skip-gram, {plan.dim} dimensions, {words:,} words"
        + ", AVX2" * (AVX2.items() <= os.environ.items()),
        "peer": "gensim corpus_file",
        "ours_seconds": round(own["seconds"], 2),
        "peer_seconds": round(peer["seconds"], 2),
        "ours_peak_mb": own["peak_mb"],
        "peer_peak_mb": peer["peak_mb"],
        "note": note + (f"; MEN {own['men']} against {peer['men']}" if men else ""),
    }
    print(f"{row['work']}: {peer['seconds'] / own['seconds']:.1f}× gensim; {row['note']}", flush=True)
    return row


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--full", action="store_true", help="five epochs over the schools dump, with MEN")
    parser.add_argument("--avx2", action="store_true", help="hold both sides to AVX2")
    parser.add_argument("--small", action="store_true", help="leave out the row of 2M words")
    options = parser.parse_args()
    os.environ.pop("OPENBLAS_CORETYPE", None)  # gensim's BLAS must be free to use the widest vectors
    if options.avx2:
        os.environ.update(AVX2)  # each side's process reads these as it starts
    peak = apart(peak_flops)
    works = [schools] if options.full or options.small else [schools, zipf]
    print(json.dumps([compare(work, options.data, options.full, peak) for work in works]))


if __name__ == "__main__":
    main()
