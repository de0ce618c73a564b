"""Terms, postings and their loops, against plain versions."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wikivec.config.segment import SegmentSettings
from wikivec.search import postings
from wikivec.search.keywords import KeywordIndex
from wikivec.search.postings import Lists, pack_entries
from wikivec.search.query import Keywords
from wikivec.search.terms import terms_of
from wikivec.text.build import build_tokenizer
from wikivec.text.questions import question_words

NO_PAGES = np.empty(0, np.int64)


@pytest.fixture(scope="module")
def tokenizer():
    return build_tokenizer("zh", "simplified", SegmentSettings())


def terms(tokenizer, text):
    return set(terms_of(tokenizer, [text]).hashes.tolist())


@pytest.mark.parametrize(
    ("part", "whole"),
    [
        ("北京大學", "他在北京大学读书"),
        ("서울", "수도는 서울이다"),
        ("합성생물학", "합성 생물학은"),
        ("river", "The RIVERS flow"),
        ("newton", "Newton's laws"),
        ("1000年", "1,000年前"),
        ("ｃ＋＋", "C++语言"),
        ("인구", "인\u00ad구"),
    ],
)
def test_a_text_has_the_terms_of_its_parts(tokenizer, part, whole):
    assert set() < terms(tokenizer, part) <= terms(tokenizer, whole)


@pytest.mark.parametrize(
    ("query", "text"),
    [("北京", "北，京"), ("北京", "北\n京"), ("3.14", "314"), ("C#", "C"), ("art", "sparta")],
)
def test_other_texts_lack_one(tokenizer, query, text):
    assert terms(tokenizer, query) - terms(tokenizer, text)


def test_question_words_and_lone_function_words_are_not_searched_for(tokenizer):
    def searched(query):
        return set(Keywords.read(query, tokenizer, question_words(tokenizer)).hashes.tolist())

    assert searched("日本的货币是什么？") == terms(tokenizer, "日本的货币是") - terms(tokenizer, "的，是")
    assert searched("to be or not") == terms(tokenizer, "to be or not")
    assert searched("是谁的") == terms(tokenizer, "是谁的")
    assert searched("什么") == terms(tokenizer, "什么")


def test_scores_are_bm25s_but_for_rounding(tokenizer):
    rng = np.random.default_rng(0)
    texts = [" ".join(f"w{word}" for word in rng.zipf(1.5, rng.integers(5, 30))) for _ in range(200)]
    index = KeywordIndex.build(tokenizer, [None] * 200, texts, [[(0, len(text))] for text in texts])
    words = ["w1", "w3", "w9"]
    hashes = terms_of(tokenizer, words).hashes
    matches, is_all = index.match(hashes, np.ones(3), np.ones(200, bool), NO_PAGES, 1000)

    counts = np.array([[Counter(text.split())[word] for word in words] for text in texts])
    held, lengths = np.count_nonzero(counts, axis=0), np.array([*map(len, texts)])
    idf, norms = np.log1p((200 - held + 0.5) / (held + 0.5)), 0.9 * (0.6 + 0.4 * lengths / lengths.mean())
    expected = counts / (counts + norms[:, None]) @ idf / idf.sum()
    assert is_all and matches.rows.tolist() == np.flatnonzero(expected).tolist()
    assert matches.scores == pytest.approx(expected[matches.rows], abs=0.025)
    assert matches.coverage == pytest.approx((counts[matches.rows] > 0) @ idf / idf.sum())
    assert index.frequencies(hashes).tolist() == held.tolist()


def read_only(array):
    array.flags.writeable = False
    return array


@settings(max_examples=30)
@given(st.integers(0, 2**32), st.sampled_from([1, 3, 9000]), st.sampled_from([1, 40, 50_000]))
def test_the_loop_finds_what_numpy_does(seed, longest, count):
    rng = np.random.default_rng(seed)
    firsts = np.append(0, rng.integers(longest + 1, size=40_000 // longest).cumsum() + 1)
    pages, sizes = len(firsts) - 1, [2, 300, firsts[-1] // 2]
    held = [np.unique(rng.integers(firsts[-1], size=size + 1)) for size in sizes]
    entries = np.concatenate(
        [at << 32 | own << 4 | rng.integers(1, 16, len(own)) for at, own in enumerate(held)]
    )
    packed = pack_entries(entries.astype(np.uint64))
    ends = packed.sizes.cumsum() // 2
    tallies = (np.arange(16) * rng.integers(1, 90_000, (3, 1)) << 40) + (np.arange(16) > 0) * [[1], [2], [4]]
    lists = Lists(
        read_only(packed.data.view(np.uint16)), np.column_stack([ends - packed.sizes // 2, ends]), tallies
    )
    given = lists, read_only(firsts), rng.random(pages) < 0.9, np.unique(rng.integers(pages, size=3)), count

    found = postings.best_passages(*given)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(postings, "_tally", postings._tally_at_once)
        assert all(map(np.array_equal, found, postings.best_passages(*given)))
    for bit, own in enumerate(held):
        assert np.array_equal(found.terms[:, 0] >> bit & 1, np.isin(found.numbers, own))


def test_a_gap_may_be_as_long_as_an_index():
    numbers = np.array([0, 4095, 8191, 20_000_000, postings.MOST_PASSAGES - 1], np.uint64)
    found, impacts = postings.unpack(pack_entries(numbers << 4 | 7).data.view(np.uint16))
    assert found[impacts == 7].tolist() == numbers.tolist()
