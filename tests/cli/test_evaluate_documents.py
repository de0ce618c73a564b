import json

import numpy as np
import pytest
from click.testing import CliRunner

from wikivec.cli.evaluate_documents import classify, sts
from wikivec.errors import InputError, WikivecError
from wikivec.vectors.words.space import WordSpace

SMALL = ["--set=train.dim=16", "--set=train.epochs=20", "--set=partition.k=3", "--set=language=en"]


def call(command, *arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False).stdout


@pytest.fixture
def files(tmp_path):
    """Each class has words of its own, and only the test file has `leak`."""
    rng = np.random.default_rng(0)
    for name, size, extra in (("train", 90, ""), ("test", 30, "leak")):
        rows = (
            f"{n % 3},{extra} {' '.join('abc'[n % 3] + w for w in rng.choice([*'klmnopqrst'], 8))}"
            for n in range(size)
        )
        (tmp_path / f"{name}.csv").write_text("\n".join(["label,正文", *rows]))
    return "--train", tmp_path / "train.csv", "--test", tmp_path / "test.csv", "--text-column", "正文"


def test_classify_shows_both_baselines_and_only_the_paper_protocol_reads_test_text(spark, files, tmp_path):
    result = json.loads(
        call(classify, *files, *SMALL, "--config=classify", "--out", tmp_path / "run", "--json")
    )
    assert (result["protocol"], result["train"], result["test"]) == ("strict", 90, 30)
    accuracies = {name: scores["accuracy"] for name, scores in result["scores"].items()}
    assert accuracies == {"fine": 100, "tf-idf": 100, "mean vector": 100}
    assert WordSpace.open(tmp_path / "run/model/words").keys.row("leak") is None

    shown = call(classify, *files, *SMALL, "--protocol=paper", "--overwrite", "--out", tmp_path / "run")
    assert "Protocol: paper" in shown
    assert "macro F1" in shown
    assert WordSpace.open(tmp_path / "run/model/words").keys.row("leak") is not None


def test_classify_does_not_replace_a_wikis_run(files, demo_run):
    with pytest.raises(WikivecError, match="--overwrite"):
        call(classify, *files, "--out", demo_run)


def test_sts(demo_run, tmp_path):
    pairs = tmp_path / "pairs.csv"
    pairs.write_text(
        "sentence1,sentence2,score\n數學,数学,5\n数学和物理,数学,3\n数学,zzzz,0\n", encoding="utf-8"
    )
    (result,) = json.loads(call(sts, demo_run, pairs, "--json"))
    assert [scores["Spearman"] for scores in result["scores"].values()] == pytest.approx([100] * 3)
    assert result["scores"]["mean vector"]["coverage"] == pytest.approx(200 / 3)

    pairs.write_text("sentence1,sentence2,score\nzzzz,yyyy,5\nxxxx,zzzz,0\n")
    with pytest.raises(InputError, match="no pair has words that this run knows"):
        call(sts, demo_run, pairs)
