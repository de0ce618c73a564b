"""The tables on document vectors. They start no Spark: each fits its encoders as the stage does.

corpus FILE      write the retrieval corpus as parquet, for `wikivec run FILE --out RUN --until partition`
retrieval RUN    questions, STS-B zh and the titles that encode to zeros, on that run
unseen RUN       the same, with the questions' passages left out of the encoder's training
wiki RUN         neighbours, STS-B and XQuAD en, on a run of the schools dump
months RUN       how far vectors move between two 95% samples of that run
labels SET       accuracy from 10 labels a class, on 20news, zh-news or ja-livedoor
transformer      paraphrase-multilingual-MiniLM-L12-v2 on XQuAD's passages alone
speed RUN        short English texts with a finished run, against model2vec with a table of the same width
"""

import argparse
import bz2
import gzip
import json
import sys
import time
from dataclasses import replace
from itertools import product
from pathlib import Path
from xml.etree.ElementTree import iterparse

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from measuring import DATA

import wikivec
from wikivec.config.loading import load_settings
from wikivec.evaluate.features import tfidf
from wikivec.evaluate.retrieval import measure
from wikivec.evaluate.retrieval_files import read_retrieval_set
from wikivec.evaluate.sts import read_pairs, score_pairs
from wikivec.text.questions import question_words
from wikivec.text.tokenizer import Tokenizer
from wikivec.threads import single_threaded_blas
from wikivec.vectors.averaging.encoder import AveragingEncoder
from wikivec.vectors.averaging.fitting import fit_transforms, sample_stride
from wikivec.vectors.averaging.partitions import Partitions, open_memberships
from wikivec.vectors.averaging.transforms import Transforms
from wikivec.vectors.averaging.weights import word_weights
from wikivec.vectors.joint.dictionary import FeatureRows
from wikivec.vectors.joint.rules import RULES
from wikivec.vectors.joint.sums import topic_dim
from wikivec.vectors.numeric.arrays import unit
from wikivec.vectors.words.space import WordSpace

sys.path.insert(0, str(Path(__file__).parents[1]))
from joint_fits import fit_locally

CHINESE = ("drcd-dev", "cmrc2018-dev", "xquad-zh")
LANGUAGES = {"20news": "en", "zh-news": "zh", "ja-livedoor": "ja"}
TRANSFORMER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
NONE = pa.array([], pa.string())


def show(name, scores):
    rows = (f"{row} " + " ".join(f"{key} {x:.1f}" for key, x in own.items()) for row, own in scores.items())
    print(f"{name} ({time.process_time():.0f} s of CPU so far)", *rows, sep="\n  ", flush=True)


def questions_of(name):
    return read_retrieval_set(f"{given.data}/eval/retrieval/{name}.json.gz")


def fit(method, tokenizer, words, memberships, tokens, titles, previous=None):
    settings = load_settings((), [f"documents.method={method}", *given.set])
    chosen, rng = settings.documents, np.random.default_rng(settings.seed)
    encoder = AveragingEncoder(chosen, words, memberships, word_weights(words, chosen), Transforms())
    if not chosen.is_joint:
        return fit_transforms(encoder, tokens[:: sample_stride(words)], rng)
    blank, origin = FeatureRows(RULES, NONE), previous or encoder
    encoder = fit_locally(blank, tokens, titles, chosen, origin, settings.seed, settings.train.threads)
    features = replace(encoder.features, question_words=question_words(tokenizer))
    return replace(encoder, features=features, word_space=words, partitions=memberships)


def open_run(run):
    """The tokenizer, and what `fit` takes."""
    tokenizer = Tokenizer.open(run / "model/lexicon")
    tokens = pq.read_table(run / "tokens").sort_by("page_id")["tokens"].combine_chunks()
    titles = pq.read_table(run / "articles", columns=["page_id", "title"]).sort_by("page_id")["title"]
    words, memberships = WordSpace.open(run / "model/words"), open_memberships(run / "model/partitions")
    return tokenizer, (words, memberships, tokens, tokenizer.tokenize(titles))


def score_questions(name, method, questions, documents, task, first=0):
    """By exact cosine, where the task's passages are the documents from `first` on."""
    scores = []
    for start in range(0, len(questions), 500):
        for cosines, relevant in zip(
            questions[start : start + 500] @ documents.T, task.relevant[start:], strict=False
        ):
            rows = np.argpartition(-cosines, 10)[:10]
            scores.append(measure([*zip(rows - first, cosines[rows], strict=True)], relevant)["nDCG@10"])
    show(name, {method: {"nDCG@10": 100 * np.mean(scores)}})


def corpus(file):
    rows = []
    for name in CHINESE:
        with gzip.open(f"{given.data}/eval/retrieval/{name}.json.gz") as stream:
            articles = json.load(stream)["data"]
        rows += [
            (article["title"], each["context"]) for article in articles for each in article["paragraphs"]
        ]
    with bz2.open(f"{given.data}/rebuilt/yuewiki-2022.xml.bz2") as stream:
        for page in (element for _, element in iterparse(stream) if element.tag.endswith("}page")):
            if len(text := page.findtext("{*}revision/{*}text")) > 20:
                rows.append((page.findtext("{*}title"), text))
            page.clear()
    with gzip.open(f"{given.data}/eval/classify/zh-news/train.jsonl.gz") as stream:
        rows += [(None, json.loads(line)["text"]) for line in stream]
    pq.write_table(
        pa.table(list(zip(*rows, strict=True)), names=["title", "text"]), file, row_group_size=8000
    )


def unseen(run):
    retrieval(run, sum(len(questions_of(name).passages) for name in CHINESE))


def retrieval(run, skipped=0):
    tokenizer, (words, memberships, tokens, titles) = open_run(run)
    for method in given.methods:
        encoder = fit(method, tokenizer, words, memberships, tokens[skipped:], titles[skipped:])
        with gzip.open(f"{given.data}/eval/sts/stsb-zh-test.tsv.gz", "rt", encoding="utf-8") as stream:
            rows = [line.rstrip("\n").split("\t") for line in stream]
        pairs = tokenizer.tokenize([sentence for row in rows for sentence in row[:2]])
        show("STS-B zh test", score_pairs(encoder, pairs, np.array([float(row[2]) for row in rows])))
        named = titles.filter(titles.value_lengths().to_numpy() > 0)
        show("titles", {method: {"per 10,000 with nothing known": 1e4 * np.mean(encoder.known(named) == 0)}})
        documents, first = encoder.encode(tokens), 0
        for name in CHINESE:  # their passages are the corpus's first rows
            task = questions_of(name)
            questions = encoder.encode(tokenizer.tokenize(task.questions))
            score_questions(name, method, questions, documents, task, first)
            first += len(task.passages)
        score_questions(
            "xquad-zh, passages alone", method, questions, documents[first - len(task.passages) : first], task
        )


def wiki(run):
    """Settings were chosen on the odd rows, counted from 1, so the even ones are scored."""
    tokenizer, training = open_run(run)
    tokens, links = training[2], pq.read_table(run / "category_links", filters=[("hidden", "=", False)])
    page_ids = np.sort(pq.read_table(run / "tokens", columns=["page_id"])["page_id"])
    columns = np.unique(links["category"], return_inverse=True)[1]
    member = np.zeros((len(tokens), columns.max() + 1), bool)
    member[page_ids.searchsorted(links["page_id"]), columns] = True
    queries = np.arange(1, len(tokens), 2)

    def neighbours(name, cosines):
        cosines[np.arange(len(queries)), queries] = -np.inf
        nearest = np.argpartition(-cosines, 10, axis=1)[:, :10]
        share = (member[nearest] & member[queries, None]).any(axis=2).mean()
        show("neighbours", {name: {"share a category": 100 * share}})

    sentences, gold = read_pairs(f"{given.data}/eval/sts/sts-test.csv")
    task = questions_of("xquad-en")
    for method in given.methods:
        encoder = fit(method, tokenizer, *training)
        vectors = encoder.encode(tokens)
        neighbours(method, vectors[queries] @ vectors.T)
        if method == "joint":
            topics = unit(vectors[:, : topic_dim(encoder.dim)])
            neighbours("its topic part", topics[queries] @ topics.T)
        show("STS-B test", score_pairs(encoder, tokenizer.tokenize(sentences), gold))
        questions, passages = (
            encoder.encode(tokenizer.tokenize(each)) for each in (task.questions, task.passages)
        )
        score_questions("xquad-en, passages alone", method, questions, passages, task)


def months(run):
    tokenizer, (words, memberships, tokens, titles) = open_run(run)
    kept = np.random.default_rng(0).random((2, len(tokens))) < 0.95
    first = fit("joint", tokenizer, words, memberships, tokens.filter(kept[0]), titles.filter(kept[0]))
    second = fit(
        "joint", tokenizer, words, memberships, tokens.filter(kept[1]), titles.filter(kept[1]), first
    )
    both = tokens.filter(kept.all(axis=0))
    print(
        "median and 5th percentile:",
        np.percentile(np.vecdot(first.encode(both), second.encode(both)), [50, 5]),
    )


def labels(name):
    from wikivec.evaluate.classify import svm_margins
    from wikivec.evaluate.labelled import Labelled
    from wikivec.text.build import build_tokenizer
    from wikivec.vectors.training.trainer import train_words

    settings, folder = load_settings((), given.set), f"{given.data}/eval/classify/{name}"
    labelled = Labelled.read(f"{folder}/train.jsonl.gz", f"{folder}/test.jsonl.gz", 0, settings.extract)
    tokenizer = build_tokenizer(LANGUAGES[str(name)], settings.extract.script, settings.segment)
    tokens = tokenizer.tokenize(labelled.texts)
    known = tokens[: labelled.train]
    words = train_words(known, settings.train)
    partitions = Partitions.fit(words.vectors, settings.partition, np.random.default_rng(0))
    training = words, partitions.memberships(words.vectors), known, pa.array([[]] * len(known), known.type)
    truth, rng = labelled.truth, np.random.default_rng(0)
    classes = [np.flatnonzero(label) for label in truth[: len(known)].T]
    draws = [np.concatenate([rng.permutation(rows)[:10] for rows in classes]) for _ in range(20)]
    for method in (*given.methods, "tf-idf"):
        vectors = (
            tfidf(tokens, len(known))
            if method == "tf-idf"
            else fit(method, tokenizer, *training).encode(tokens)
        )
        margins = (svm_margins(vectors[rows], truth[rows], vectors[len(known) :], 1.0) for rows in draws)
        right = [each.argmax(axis=1) == truth[len(known) :].argmax(axis=1) for each in margins]
        show(name, {method: {"accuracy": 100 * np.mean(right)}})


def transformer(_):
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(1)
    tokenizer, model = AutoTokenizer.from_pretrained(TRANSFORMER), AutoModel.from_pretrained(TRANSFORMER)

    @torch.inference_mode()
    def encode(texts):
        vectors = np.empty((len(texts), model.config.hidden_size), np.float32)
        for rows in np.array_split(np.argsort(list(map(len, texts))), len(texts) // 16):
            batch = tokenizer(
                [texts[row] for row in rows],
                padding=True,
                truncation=True,
                max_length=512,
                return_tensors="pt",
            )
            vectors[rows] = (model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    for name in ("xquad-en", "xquad-zh"):
        task, started = questions_of(name), time.process_time()
        passages = encode(task.passages)
        each = 1000 * (time.process_time() - started) / len(passages)
        score_questions(f"{name}, {each:.0f} ms a passage", "MiniLM", encode(task.questions), passages, task)


def speed(run):
    """model2vec gets BERT's tokenizer, as its published English models have. Values do not affect time."""
    from model2vec import StaticModel
    from tokenizers import Tokenizer as PeerTokenizer

    model = wikivec.load(run)
    pieces = PeerTokenizer.from_pretrained("google-bert/bert-base-uncased")
    peer = StaticModel(
        np.ones((pieces.get_vocab_size(), model.artifacts.encoder.dim), np.float32), pieces, normalize=True
    )
    texts = [
        text for part in ("dev", "test") for text in read_pairs(f"{given.data}/eval/sts/sts-{part}.csv")[0]
    ]
    contenders = {
        "wikivec": model.encode,
        "model2vec": peer.encode,
    }
    for batch, (name, encode) in product([texts * 20, texts, texts[:100], texts[:1]], contenders.items()):
        times = []
        for _ in range(min(2000, 4 + 200_000 // len(batch))):
            started = time.perf_counter()
            encode(batch)
            times.append(time.perf_counter() - started)
        show(f"µs a text, {len(batch):,} at once", {name: {"least": 1e6 * min(times) / len(batch)}})


if __name__ == "__main__":
    tables = {
        each.__name__: each for each in (corpus, retrieval, unseen, wiki, months, labels, transformer, speed)
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("table", choices=tables)
    parser.add_argument("path", type=Path, nargs="?")
    parser.add_argument("--methods", nargs="+", default=["joint", "whitened"])
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--data", type=Path, default=DATA)
    given = parser.parse_args()
    with single_threaded_blas():  # as in a stage
        tables[given.table](given.path)
