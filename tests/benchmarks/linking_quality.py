"""The tagging figures of docs/benchmarks.md.

python tests/benchmarks/linking_quality.py names runs/yue peoples-daily.jsonl [--dev]
wikivec evaluate linking ganwiki.xml.bz2 --out work/gan      # and so for each wiki
python tests/benchmarks/linking_quality.py links work/gan work/hak [--dev]
"""

import json
import re
import sys
from pathlib import Path

import numpy as np
import rjieba

import wikivec
from wikivec.evaluate.held_out import HeldOut
from wikivec.evaluate.linking import commonest_targets
from wikivec.linking.matching import find_names, leftmost_longest, read_unsegmented

TEST, DEV = slice(1500), slice(-800, None)  # of People's Daily


def sentences(path, part):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()][part]


def score_names(model, marked, found):
    """Precision, recall and F of (start, end) pairs. Recall is of the marked spans that name a page."""
    right = [
        any(first <= start and end <= last for first, last, _ in sentence["names"])
        for sentence, spans in zip(marked, found, strict=True)
        for start, end in spans
    ]
    recalled = [
        (start, end) in spans
        for sentence, spans in zip(marked, found, strict=True)
        for start, end, _ in sentence["names"]
        if end - start > 1 and model.artifacts.titles.find(sentence["text"][start:end])
    ]
    precision, recall = 100 * np.mean(right), 100 * np.mean(recalled)
    harmonic = 2 * precision * recall / (precision + recall)
    return f"precision {precision:.1f}, recall {recall:.1f}, F {harmonic:.1f}"


def names(run, path, dev):
    model, marked = wikivec.load(run), sentences(path, DEV if dev else TEST)
    texts = [sentence["text"] for sentence in marked]

    def spans(**options):
        return [[mention[:2] for mention in mentions] for mentions in model.link(texts, **options)]

    def is_proper(name):
        tags = [tag for _, tag in rjieba.tag(name)]
        return len(tags) == 1 and tags[0].startswith(("nr", "ns", "nt", "nz"))

    by_jieba = [
        [
            (start, end)
            for word, start, end in rjieba.tokenize(text)
            if len(word) > 1 and is_proper(word) and model.pages(word)
        ]
        for text in texts
    ]
    for label, found in (
        ("only names", spans(only="names")),
        ("default", spans()),
        ("jieba's proper nouns", by_jieba),
    ):
        print(f"{label}: {score_names(model, marked, found)}")


def is_set_aside(anchor):
    """A date or an everyday noun, by rules that do not ask the linker."""
    if re.match(r"前?\d", anchor) or (len(anchor) == 1 and not anchor.isupper()):
        return True
    if anchor.islower():
        return " " not in anchor
    tags = rjieba.tag(anchor, False)
    is_common = rjieba.has_word(anchor) and not tags[0][1].startswith(("nr", "ns", "nt", "nz", "j"))
    return is_common and rjieba.suggest_freq(anchor) >= 100


def editors_links(work, split):
    """Each link's anchor and page, wikivec's page, whether longest match has it, and the commonest."""
    model = wikivec.load(work / split)
    index, linker = model.artifacts.titles, model.artifacts.linker
    commonest = np.append(index.page_ids, -1)[commonest_targets(linker.anchors)[0]].tolist()
    articles = {*index.page_ids[~index.is_disambiguation].tolist()}
    for batch in HeldOut(work / "extracted", split, False).articles():
        for article in batch.to_pylist():
            text = article["text"]
            ours = {mention[:2]: mention.page_id for mention in model.link(text)}
            found = find_names(linker.anchors.matcher, read_unsegmented([text], linker.tokenizer.alphabet))
            prior = {(start, end): commonest[name] for start, end, name in found.tolist()}
            has_page = np.array([commonest[name] >= 0 for name in found[:, 2]], np.float32)
            longest = {
                (start, end) for start, end, _ in found[leftmost_longest(found, has_page, 1.0)].tolist()
            }
            for link in article["links"]:
                if link["page_id"] in articles:
                    span = link["start"], link["end"]
                    yield (
                        text[slice(*span)],
                        link["page_id"],
                        ours.get(span),
                        span in longest,
                        prior.get(span),
                    )


def links(work, dev):
    rows = [row for row in editors_links(Path(work), "dev" if dev else "test") if not is_set_aside(row[0])]
    ours, longest = [row for row in rows if row[2]], [row for row in rows if row[3]]
    print(
        f"{work}: of {len(rows):,} links, wikivec finds {len(ours):,} and longest match {len(longest):,} "
        f"({len(ours) / len(longest):.1%}). Wrong pages: {sum(row[2] != row[1] for row in ours)}; "
        f"the commonest target on the same links {sum(row[4] != row[1] for row in ours)}, "
        f"and on those of longest match {sum(row[4] != row[1] for row in longest)}"
    )


if __name__ == "__main__":
    kind, *paths = (argument for argument in sys.argv[1:] if argument != "--dev")
    if kind == "names":
        names(*paths, "--dev" in sys.argv)
    else:
        for path in paths:
            links(path, "--dev" in sys.argv)
