import re
from collections import Counter

import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from wikivec.vectors.joint.dictionary import FeatureRows
from wikivec.vectors.joint.features import PREFIXES, Spelling, TextFeatures

TOKENS = pa.list_(pa.string())
NONE = pa.array([], pa.string())


def plain_features(tokens):
    """Each feature, as a token whose own hash it has."""
    found, before = [], ""
    for token in tokens:
        units = re.findall("[a-z]+|[^a-z_]", token)
        found += units + ["_".join(units)] * (len(units) > 1)
        found += [unit[:size] for unit in units for size in PREFIXES if unit.isascii()]
        found += [
            a + b for a, b in zip([before, *units], units, strict=False) if not (a.isascii() or b.isascii())
        ]
        before = units[-1] if units else ""
    return found


def hashes(names):
    return Spelling.of(pa.array(names, pa.string())).wholes.tolist()


@given(st.lists(st.lists(st.text("北京大学ab_", max_size=9), max_size=5), max_size=4))
def test_features_are_units_pairs_prefixes_and_tokens(texts):
    features = TextFeatures.of(pa.array(texts, TOKENS), NONE)
    offsets, items, positions = features.items(np.arange(len(features.hashes), dtype=np.int32))
    assert np.bincount(items, minlength=len(features.hashes)).tolist() == features.counts.tolist()
    for text, start, end in zip(texts, offsets[:-1], offsets[1:], strict=True):
        assert Counter(features.hashes[items[start:end]].tolist()) == Counter(hashes(plain_features(text)))
        assert set(positions[start:end]) == {at for at, token in enumerate(text) if token.strip("_")}


def test_hashes_tell_order_and_never_change():
    found = hashes(["北京", "京北", "ab", "ba", "a_b", "b_a", "a"])
    assert len(set(found)) == len(found)
    assert found[0] == 609348173013451225  # stored tables depend on it


def test_the_commonest_features_have_their_own_rows_and_the_others_share():
    texts = pa.array([[chr(ord("一") + n)] for n in [*range(9000), 7, 8000]])
    features = FeatureRows.count([texts], NONE, 8192, np.empty(0, np.uint64))
    rows = features.read(texts)[1].rows
    assert len(features) == 8192 > rows.max()
    assert np.bincount(rows)[rows[-2:]].tolist() == [2, 2]


def test_what_is_known():
    features = FeatureRows.count(
        [pa.array([["北京", "the", "running"]])], pa.array(["the"]), 8192, np.array(hashes(["x"]), np.uint64)
    )
    texts = pa.array([["京北"], ["北海", "x"], ["runnin'"], ["the"], ["zzz"], [], None], TOKENS)
    assert features.known(features.read(texts)[0]).tolist() == [1, 0.75, 0.5, 0, 0, 0, 0]
