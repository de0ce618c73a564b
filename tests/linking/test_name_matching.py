import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wikivec.linking.matching import NameMatcher, NameSpans, find_names, leftmost_longest, read_unsegmented
from wikivec.text.alphabet import Alphabet

PIECES = st.lists(st.sampled_from(["苹", "蘋", "果", "us ", "US ", "a ", "\n"]), max_size=12).map("".join)
NAMES = PIECES.map(lambda text: text.partition("\n")[0][:6].strip()).filter(bool)


@pytest.fixture(scope="module")
def alphabet():
    return Alphabet.build("zh", "\u4e00-\u9fff")


def matcher_of(names, alphabet):
    spans = NameSpans.of(names, alphabet)
    matcher = NameMatcher.build(spans.hashes(), [spans])
    return matcher, matcher.places(spans.hashes()).tolist()


def key(name):
    if name != name.strip() or name.count("\n\n"):
        return None
    closed = re.sub(r"\s+(?=[苹蘋果])|(?<=[苹蘋果])\s+", "", name)
    return " ".join(closed.lower().replace("蘋", "苹").split()), name != name.lower()


def plain_spans(text, names):
    edges = [
        at for at in range(len(text) + 1) if not re.fullmatch("[a-zA-Z]{2}", text[max(at - 1, 0) : at + 1])
    ]
    return [(a, b, names[key(text[a:b])]) for a in edges for b in edges if a < b and key(text[a:b]) in names]


@settings(max_examples=150)
@given(names=st.lists(NAMES, max_size=6), texts=st.lists(PIECES, min_size=1, max_size=3))
def test_every_name_is_found_and_counted_once_in_a_text(alphabet, names, texts):
    matcher, places = matcher_of(names, alphabet)
    known, passage = dict(zip(map(key, names), places, strict=True)), read_unsegmented(texts, alphabet)
    expected = [plain_spans(text, known) for text in texts]
    assert find_names(matcher, passage).tolist() == [
        [base + start, base + end, name]
        for base, spans in zip(passage.offsets, expected, strict=False)
        for start, end, name in spans
    ]
    counts = np.zeros(len(known), np.int32)
    matcher.count_texts(passage, counts)
    assert counts.tolist() == [
        sum(any(span[2] == name for span in spans) for spans in expected) for name in range(len(known))
    ]


def test_a_text_may_hold_more_names_than_characters(alphabet):
    matcher, _ = matcher_of(["果" * size for size in range(1, 6)], alphabet)
    assert len(find_names(matcher, read_unsegmented(["果" * 10], alphabet))) == 10 + 9 + 8 + 7 + 6


def test_of_overlapping_spans_the_leftmost_and_longest_is_kept():
    spans = np.array([[0, 2], [0, 4], [1, 9], [4, 5], [6, 7], [6, 8]])
    assert spans[leftmost_longest(spans, np.float32([1, 1, 1, 1, 1, 0]), 0.5)].tolist() == [
        [0, 4],
        [4, 5],
        [6, 7],
    ]
