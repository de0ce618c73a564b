import json
import re

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

import wikivec
from wikivec.cli.link import linking
from wikivec.cli.run import SAMPLE
from wikivec.evaluate.held_out import folds
from wikivec.evaluate.linking import score_linking
from wikivec.evaluate.merged_titles import MergedTitles


def articles_of(run):
    return pq.read_table(run / "articles", columns=["page_id", "text", "links"]).sort_by("page_id")


def plain_scores(model, articles):
    index = model.artifacts.titles
    ignored, found, gold = {None, *index.page_ids[index.is_disambiguation].tolist()}, set(), set()
    for row in articles:
        found |= {(row["page_id"], mention.page_id) for mention in model.link(row["text"], as_editor=True)}
        gold |= {(row["page_id"], link["page_id"]) for link in row["links"] if link["page_id"] not in ignored}
    found, gold = ({pair for pair in pairs if pair[0] != pair[1]} for pairs in (found, gold))
    return [100 * len(found & gold) / len(found), 100 * len(found & gold) / len(gold)]


def test_the_command_scores_articles_that_training_never_saw(spark, tmp_path):
    arguments = [SAMPLE, "--out", str(tmp_path), "--json", "--set", "train.dim=32"]
    scores = json.loads(CliRunner().invoke(linking, arguments, catch_exceptions=False).stdout)
    whole, trained = articles_of(tmp_path / "extracted"), articles_of(tmp_path / "test")
    withheld = folds(whole["page_id"].to_numpy()) == 0
    assert scores["articles"] == withheld.sum() == pytest.approx(len(whole) / 5, abs=5)
    assert trained.filter(~withheld).to_pylist() == whole.filter(~withheld).to_pylist()
    assert {(row["text"], len(row["links"])) for row in trained.filter(withheld).to_pylist()} == {("", 0)}
    ours = scores["methods"][0]
    expected = plain_scores(wikivec.load(tmp_path / "test"), whole.filter(withheld).to_pylist())
    assert [ours["precision"], ours["recall"]] == pytest.approx(expected)


def test_the_baseline_takes_the_commonest_target(demo_run):
    model = wikivec.load(demo_run)
    company = model.pages("苹果公司")[0].page_id
    articles = pa.RecordBatch.from_pylist(
        [{"page_id": 1, "text": "苹果发布了新手机", "links": [{"start": 0, "end": 2, "page_id": company}]}]
    )
    scores = score_linking(model.artifacts.linker, model.artifacts.titles, [articles])
    assert (scores.links, scores.ambiguous_links) == (1, 1)
    assert [(row.recall, row.ambiguous_errors) for row in scores.methods] == [(100, 0), (0, 1)]


def test_merged_titles_share_a_name_and_keep_their_links(demo_run):
    index = wikivec.load(demo_run).artifacts.titles
    merged, before = MergedTitles.choose(index), articles_of(demo_run).combine_chunks().to_batches()[0]
    old, new = (
        dict(zip(each.page_ids.tolist(), each.titles.to_pylist(), strict=True))
        for each in (index, merged.index)
    )
    names = [title.partition(" (")[0] for title in new.values() if title.startswith("Merged")]
    assert len(names) > 50
    assert set(np.unique(names, return_counts=True)[1]) == {2}

    renamed = 0
    for was, now in zip(before.to_pylist(), merged.rewrite(before).to_pylist(), strict=True):
        anchors = {(now["text"][link["start"] : link["end"]], link["page_id"]) for link in now["links"]}
        for link in was["links"]:
            anchor, page = was["text"][link["start"] : link["end"]], link["page_id"]
            if anchor == old.get(page):
                renamed += (re.sub(r"(Merged\d+) .*", r"\1", new[page]), page) in anchors and new[
                    page
                ] != anchor
                assert new[page] == anchor or (anchor, page) not in anchors
    assert renamed > 100
