"""`wikivec evaluate classify` and `sts`."""

import json
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from wikivec.cli import options
from wikivec.errors import InputError, UsageError
from wikivec.terminal import echo

if TYPE_CHECKING:
    from wikivec.config.choices import Choices
    from wikivec.config.settings import Settings
    from wikivec.evaluate.labelled import Labelled
    from wikivec.runner.stage import Stage
    from wikivec.wiki.source import Source

PROTOCOLS = {
    "strict": "vectors and idf fitted on the training text alone",
    "paper": "vectors and idf fitted on training and test text, without the labels",
}
_FORMATS = {"C": "g", "non-zeros": ",.0f"}


@click.command()
@click.option(
    "--train", required=True, metavar="FILE", help="Documents with `text`, and `label` or `labels`."
)
@click.option("--test", metavar="FILE", help="The same, to score on. By default a random 30% of --train.")
@click.option(
    "--protocol",
    type=click.Choice(list(PROTOCOLS)),
    default="strict",
    show_default=True,
    help="; ".join(f"{name}: {meaning}" for name, meaning in PROTOCOLS.items()) + ".",
)
@click.option("--out", metavar="DIR", help="Keep the run here, so that the next call reuses its stages.")
@click.option("--overwrite", is_flag=True, help="Replace the run in --out if it is of other texts.")
@options.config
@options.overrides
@options.master
@options.reading
@options.as_json
def classify(
    train: str,
    test: str | None,
    protocol: str,
    out: str | None,
    overwrite: bool,
    configs: tuple[str, ...],
    overrides: tuple[str, ...],
    master: str | None,
    reading: dict[str, str],
    as_json: bool,
) -> None:
    """Run the pipeline on labelled files, and score a linear SVM on the document vectors.

    Files are JSON Lines, CSV or parquet. The SVM is tuned on the training documents alone. Sublinear
    tf-idf and the plain mean vector get the same tokens and the same tuning.

    \b
    Example:
      wikivec evaluate classify --train train.jsonl --test test.jsonl --config classify
    """
    from wikivec.config.choices import Choices
    from wikivec.config.extract import Reading
    from wikivec.store.files import LocalFiles, is_uri
    from wikivec.store.manifest import read_manifest

    if out is not None and (is_uri(out) or not out.strip()):
        raise UsageError(f"--out must be a local folder here, not {out!r}")
    choices = Choices.read(configs, options.with_reading(overrides, reading))
    settings = choices.apply(read_manifest(LocalFiles(), out).settings if out else {})
    from wikivec.evaluate import classify as scoring
    from wikivec.evaluate.labelled import Labelled
    from wikivec.model.loading.artifacts import RunArtifacts

    data = Labelled.read(train, test, settings.seed, settings.extract)
    fitted = len(data.texts) if protocol == "paper" else data.train
    with tempfile.TemporaryDirectory(prefix="wikivec-") as temporary:
        folder = out or f"{temporary}/run"
        # The run reads a copy of the texts, not the user's file.
        choices = Choices([*choices.layers, ("the copy", {"extract": Reading().model_dump()})])
        fit_encoder(data.texts[:fitted], folder, choices, master, overwrite)
        run = RunArtifacts.open(folder)
        contenders = scoring.contenders(run.encoder, run.tokenizer.tokenize(data.texts), fitted)
        scores = {name: scoring.classify(make(), data, settings.seed) for name, make in contenders.items()}
        _print_classified(data, protocol, run.encoder.dim, scores, as_json)


def fit_encoder(
    texts: Sequence[str],
    folder: str,
    choices: "Choices | Settings",
    master: str | None = None,
    overwrite: bool = False,
) -> None:
    """Run the stages that a document encoder needs on some texts."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    from wikivec.runner.stage import with_ancestors
    from wikivec.stages import documents, pipeline

    def plan(settings: "Settings", source: "Source | None") -> "list[Stage]":
        others = [stage for stage in pipeline.plan(settings, source) if stage.name != "documents"]
        return with_ancestors([*others, documents.encoder_stage(settings)])

    with tempfile.TemporaryDirectory(prefix="wikivec-") as temporary:
        corpus = Path(temporary, "labelled-texts.parquet")
        pq.write_table(pa.table({"text": pa.array(texts, pa.large_string())}), corpus)
        pipeline.run([str(corpus)], folder, choices, master=master, overwrite=overwrite, plan=plan)


def _print_classified(
    data: "Labelled", protocol: str, dim: int, scores: Mapping[str, Mapping[str, float]], as_json: bool
) -> None:
    facts: dict[str, Any] = {
        "task": "multi-label" if data.multi_label else "multi-class",
        "protocol": protocol,
        "train": data.train,
        "test": len(data.texts) - data.train,
        "labels": data.truth.shape[1],
        "dimensions": dim,
    }
    if as_json:
        echo(json.dumps({**facts, "scores": scores}))
        return
    echo("{train:,} training and {test:,} test documents, {labels:,} labels, {task}".format(**facts))
    echo(f"Protocol: {protocol} ({PROTOCOLS[protocol]}). Vectors of {dim:,} dimensions.")
    echo(score_table(scores))


@click.command()
@click.argument("folder", metavar="DIR")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@options.encoding
@options.as_json
def sts(folder: str, files: Sequence[str], encoding: str | None, as_json: bool) -> None:
    """Score a run's document vectors on pairs of sentences.

    FILE is in the STS Benchmark's format, or is JSON Lines, CSV or parquet with `sentence1`, `sentence2`
    and `score`. The tf-idf baseline takes its idf from the file's own sentences.

    \b
    Example:
      wikivec evaluate sts runs/enwiki sts-test.csv
    """
    from wikivec.evaluate.sts import read_pairs, score_pairs
    from wikivec.model.loading.artifacts import RunArtifacts

    run, results = RunArtifacts.open(folder), []
    for file in files:
        sentences, gold = read_pairs(file, encoding or "utf-8")
        scores = score_pairs(run.encoder, run.tokenizer.tokenize(sentences), gold)
        if not scores[run.encoder.settings.method]["coverage"]:
            cause = f"no pair has words that this run knows; its language is {run.tokenizer.language}"
            raise InputError(file, cause)
        results.append({"file": file, "pairs": len(gold), "scores": scores})
        if not as_json:
            echo(f"{file}: {len(gold):,} pairs, × 100\n{score_table(scores)}")
    if as_json:
        echo(json.dumps(results, ensure_ascii=False))


def score_table(scores: Mapping[str, Mapping[str, float]]) -> str:
    names = list(next(iter(scores.values())))
    rows = [["", *names]]
    rows += [[row, *(format(own[n], _FORMATS.get(n, ".2f")) for n in names)] for row, own in scores.items()]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join("  ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in rows)


COMMANDS = [classify, sts]
