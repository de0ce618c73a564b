import json
import os
import shutil
import subprocess
from collections import Counter

import lxml.html
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from resealing import reseal

import wikivec
from wikivec.errors import InputError
from wikivec.report import write_report
from wikivec.store.changes import Changes, write_changes
from wikivec.store.files import LocalFiles
from wikivec.store.keys import open_strings, save_strings
from wikivec.store.manifest import read_manifest, write_manifest

MARKUP = "</script><b>bold</b><!-- &amp; <a href='x'>%{x}</a>"
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1300,900 --virtual-time-budget=5000 --dump-dom"
)
# Types, clicks and zooms as a reader would, and leaves what it saw in the page.
READER = """<script>
const seen = { errors: [] };
addEventListener("error", (event) => seen.errors.push(event.message));
const texts = (selector) => [...document.querySelectorAll(selector)].map((element) => element.textContent);
const pause = () => new Promise((done) => setTimeout(done, 200));
const find = (text) => {
  const box = document.getElementById("search");
  box.value = text;
  box.dispatchEvent(new Event("input"));
  box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  return pause();
};
pause().then(async () => {
  seen.points = document.querySelectorAll("#map .trace:nth-of-type(2) .point").length;
  await find("黃河");
  seen.found = [...texts("#chosen"), ...texts("#neighbours span:first-child")];
  await find("/SCRIPT><");
  seen.markup = texts("#chosen");
  seen.labels = texts("#map text");
  const last = document.querySelector("#map .trace:nth-of-type(2) .point:last-child");
  const { x, y, width } = last.getBoundingClientRect();
  const at = { clientX: x + width / 2, clientY: y + width / 2, bubbles: true };
  const area = document.querySelector("#map .nsewdrag");
  const mouse = (...kinds) => kinds.forEach((kind) => area.dispatchEvent(new MouseEvent(kind, at)));
  mouse("mousemove", "mousedown", "mouseup");
  await pause().then(pause);
  seen.clicked = texts("#chosen");
  seen.whole = texts("#map .scatterlayer text");
  for (let turn = 0; turn < 15; turn++) area.dispatchEvent(new WheelEvent("wheel", { ...at, deltaY: -100 }));
  await pause();
  seen.zoomed = texts("#map .scatterlayer text");
  const corner = area.getBoundingClientRect(); // no title is there for the first click to choose
  Object.assign(at, { clientX: corner.right - 2, clientY: corner.bottom - 2 });
  mouse("mousemove");
  await pause();
  mouse("mousedown", "mouseup", "mousedown", "mouseup");
  await pause();
  seen.back = texts("#map .scatterlayer text");
  document.body.dataset.seen = JSON.stringify(seen);
});
</script>"""


def copy(run, folder):
    return shutil.copytree(run, folder / "run", ignore=shutil.ignore_patterns(".wikivec", "report.html"))


def retitle(run, change):
    path = run / "model" / "titles" / "titles.arrow"
    titles = [change(title) for title in open_strings(path).to_pylist()]
    path.unlink()
    save_strings(path, pa.array(titles, pa.string()))
    reseal(run)


def parse(path):
    return lxml.html.fromstring(path.read_text(encoding="utf-8"))


def text(page, section):
    return " ".join(" ".join(page.get_element_by_id(section).itertext()).split())


@pytest.fixture(scope="module")
def report(demo_run, tmp_path_factory):
    run = copy(demo_run, tmp_path_factory.mktemp("report"))
    retitle(run, lambda title: MARKUP if title == "数学" else title)
    added = [{"page_id": number, "title": f"{MARKUP}{number}"} for number in range(1000)]
    changes = Changes(
        previous="2026-01-01",
        added=added,
        removed=[],
        renamed=[],
        edited=added[:2],
        moved=[],
        median_cosine=0.97,
    )
    write_changes(LocalFiles(), str(run), changes)
    (run / "pairs.txt").write_text(
        "长江 黄河 9\n长江 香蕉 1\n香蕉 葡萄 8\n葡萄 代数 2\nqq zz 5\n", encoding="utf-8"
    )
    return write_report(run, scores=[run / "pairs.txt"])


def test_the_page_holds_the_runs_figures(report, demo_run):
    page, tokens = parse(report), pq.read_table(demo_run / "tokens")["tokens"]
    assert f"articles {len(tokens)} " in text(page, "totals")
    assert f"tokens {len(tokens.combine_chunks().flatten()):,} " in text(page, "totals")
    assert f"100.0% {len(tokens)} of {len(tokens)} Articles with a document vector" in text(page, "coverage")
    for name, record in read_manifest(LocalFiles(), str(demo_run)).stages.items():
        assert f"{name} {record.seconds:.1f} s" in text(page, "stages") or record.seconds >= 100
    assert " · ".join(wikivec.load(demo_run).artifacts.encoder.top_words(0)) in text(page, "topics")
    shared = wikivec.load(demo_run).artifacts.encoder.memberships.shape[1] - 1
    assert f"Partition {shared} " not in text(page, "topics") and "Partition 0 " in text(page, "topics")
    assert "4 of 5" in text(page, "scores")
    assert f"Added 1,000 {MARKUP}0" in text(page, "changes") and f"{MARKUP}999" not in text(page, "changes")
    assert f"Edited 2 {MARKUP}0" in text(page, "changes")
    assert not page.xpath("//*[@src or @href]") and report.stat().st_size < 6_000_000


def test_the_map_counts_links_and_keeps_neighbours_together(report, demo_run):
    atlas = json.loads(parse(report).get_element_by_id("data").text)
    articles = pq.read_table(demo_run / "articles").to_pylist()
    links = Counter(link["page_id"] for article in articles for link in article["links"])
    assert atlas["links"] == sorted(links[a["page_id"]] for a in articles if not a["is_disambiguation"])[::-1]
    places = np.column_stack([atlas["x"], atlas["y"]])
    distances = np.linalg.norm(places[:, None] - places, axis=2)
    assert np.take_along_axis(distances, np.array(atlas["neighbours"]), 1).mean() < distances.mean() / 2


def test_a_browser_draws_searches_and_shows_titles_as_text(report, demo_run, tmp_path):
    chromium = shutil.which("chromium") or pytest.skip("chromium is not on PATH")
    driven = tmp_path / "driven.html"
    driven.write_text(report.read_text(encoding="utf-8") + READER, encoding="utf-8")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [chromium, *FLAGS.split(), *as_root, f"--user-data-dir={tmp_path / 'profile'}", driven.as_uri()]
    shown = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=120).stdout
    seen = json.loads(lxml.html.fromstring(shown).body.get("data-seen"))

    model = wikivec.load(demo_run)
    assert seen["errors"] == []
    assert seen["points"] == np.count_nonzero(~model.artifacts.titles.is_disambiguation)
    assert seen["found"][:4] == ["黄河", *(found.name for found in model.similar("黄河", 3))]
    assert seen["markup"] == [MARKUP] and MARKUP in seen["labels"]
    assert seen["clicked"] == json.loads(parse(report).get_element_by_id("data").text)["names"][-1:]
    assert 0 < len(seen["zoomed"]) < len(seen["whole"]) and seen["back"] == seen["whole"]


def test_a_partial_run_gets_a_report_which_replaces_only_a_report(demo_run, tmp_path):
    run = copy(demo_run, tmp_path)
    manifest = read_manifest(LocalFiles(), str(run))
    while len(manifest.stages) > 1:
        for output in manifest.stages.popitem()[1].outputs:
            shutil.rmtree(run / output)
    write_manifest(LocalFiles(), str(run), manifest)
    assert write_report(run) == write_report(run) == run / "report.html"
    assert text(parse(run / "report.html"), "partial").endswith("It has run: extract.")

    (run / "report.html").write_text("mine")
    with pytest.raises(InputError, match="was not written by wikivec"):
        write_report(run)
    assert write_report(run, tmp_path / "other.html").exists()
    assert (run / "report.html").read_text() == "mine"


@pytest.mark.parametrize("kept", [[], ["数学", "长江", "香蕉"]])
def test_the_map_needs_three_titles(demo_run, tmp_path, kept):
    run = copy(demo_run, tmp_path)
    retitle(run, lambda title: title if title in kept else None)
    assert len(parse(write_report(run)).xpath("//*[@id='map']")) == bool(kept)
