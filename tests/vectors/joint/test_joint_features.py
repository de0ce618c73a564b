import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from joint_fits import count
from kernel_modes import compiled_kernels, plain_kernels

from wikivec.text.lexicon import HashSet
from wikivec.vectors.joint import counting
from wikivec.vectors.joint.dictionary import FeatureRows
from wikivec.vectors.joint.rules import RULES, Rules

TOKENS = pa.list_(pa.string())
BLANK = FeatureRows(RULES, pa.array([], pa.string()))
TEXTS = st.lists(st.lists(st.text("北京𠀀서울aBéكتب_", max_size=9), max_size=5), max_size=4)


def mix(value, position):
    value = (value + (position + 1) * 0x9E3779B97F4A7C15) % 2**64
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        value = (value ^ value >> shift) * factor % 2**64
    return value ^ value >> 31


def plain_hash(*units):
    def joined(values):
        return sum(mix(value, at) for at, value in values) % 2**64

    hashes = [(at, joined(enumerate(map(ord, unit)))) for at, unit in enumerate(units) if unit]
    return joined(hashes) if len(units) > 1 else hashes[0][1]


def plain_features(tokens, rules):
    """Each feature, as its units."""
    found, before, syllables = [], "", "서울" if rules.syllables else ""
    characters = {*"北京𠀀", *syllables}
    for token in map(str.lower, tokens):
        units = re.findall(f"[北京𠀀{syllables}]|[^北京𠀀{syllables}_]+", token)
        found += [[unit] for unit in units]
        for word in (unit for unit in units if unit not in characters):
            is_abjad = rules.abjads and word[0] in "كتب"
            trigrams = [word[at : at + 3] for at in range(max(1, len(word) - 2))]
            found += [[each] for each in (trigrams if is_abjad else (word[:3], word[:4]))]
        paired = units if units[:1] and units[0] in {*syllables} else [before, *units]
        found += [pair for pair in pairwise(paired) if characters.issuperset(pair)]
        if len(units) > 1:
            found.append(["" if at > 2 and unit in {*syllables} else unit for at, unit in enumerate(units)])
            found += [units[:2]] * (
                units[1] in {*syllables} and not re.fullmatch("_*" + "_*".join(units[:2]), token)
            )
        before = units[-1] if units else ""
    return found


@pytest.mark.parametrize("way", [compiled_kernels, plain_kernels])
@pytest.mark.parametrize("rules", [RULES, RULES._replace(syllables="", abjads="")])
@given(TEXTS)
def test_features_are_units_pairs_prefixes_and_tokens(way, rules, texts):
    expected = [Counter(plain_hash(*units) for units in plain_features(text, rules)) for text in texts]
    own = HashSet.build(np.array([each for counts in expected for each in counts], np.uint64))
    with way():
        offsets, rows, positions, *_ = replace(BLANK, rules=rules, own=own).read(pa.array(texts, TOKENS))
    for text, counts, start, end in zip(texts, expected, offsets[:-1], offsets[1:], strict=True):
        assert Counter(own.hashes[rows[start:end]].tolist()) == counts
        assert set(positions[start:end]) == {at for at, token in enumerate(text) if token.strip("_")}


def test_hashes_and_the_rules_of_format_2_never_change(tmp_path):
    assert plain_hash("北", "京") == 609348173013451225  # stored tables depend on it
    assert Rules.open(tmp_path) == ("", "", True, (0.2, 100, 1, 0, 1500, 30, 0, 0, 1))
    RULES.save(tmp_path)
    assert Rules.open(tmp_path) == RULES


@given(TEXTS.filter(lambda texts: any(token.strip("_") for text in texts for token in text)))
def test_counts_do_not_depend_on_when_a_task_hands_them_on(texts):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "FULLEST", 3)
        features, counts = count(BLANK, [pa.array([text], TOKENS) for text in texts])
    expected = Counter(plain_hash(*units) for text in texts for units in plain_features(text, RULES))
    assert dict(zip(features.own.hashes.tolist(), counts, strict=False)) == expected


def test_the_commonest_features_have_their_own_rows_and_the_others_are_known_too():
    texts = pa.array([[chr(ord("一") + n)] for n in [*range(9000), 7, 8000]])
    features = count(BLANK, [texts]).features
    _, rows, *_, known = features.read(texts)
    assert len(features) == 8192 > rows.max()
    assert np.bincount(rows)[rows[-2:]].tolist() == [2, 2]
    assert known.all()


def test_the_table_grows_with_the_corpus_within_its_bounds():
    own = np.column_stack([np.arange(1, 1 << 20), np.full((1 << 20) - 1, 2)]).astype(np.uint64)

    def rows(features, least=0):
        totals = pa.table([[features], [own.tobytes()], [b""]], schema=counting.TOTALS)
        return len(counting.choose_rows(BLANK, totals, least, 500_000).features)

    assert 50_000 < rows(9_000_000) < 60e6 / 772  # as 11 MB of Chinese has
    assert (rows(9_000_000, least=100_000), rows(10**9)) == (100_000, 500_000)


def test_what_is_known_and_what_adds_nothing():
    blank = replace(BLANK, stop_words=pa.array(["the"]))
    features = count(blank, [pa.array([["北京", "the", "running", "x"]])]).features
    found = features.read(
        pa.array([["京北"], ["北海", "x"], ["runnin'"], ["the"], ["zzz"], [], None], TOKENS)
    )
    assert found.known.tolist() == [1, 0.75, 0.5, 0, 0, 0, 0]
    assert np.diff(found.offsets).tolist() == [4, 4, 2, 0, 0, 0, 0]
