"""How Chinese names are read, as a table that is stored with them, so that searching needs no pypinyin."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from wikivec.text.alphabet import Codes
from wikivec.vectors.numeric.arrays import Rows, offsets_of, owners, select_runs

FIRST, LAST = 0x4E00, 0x9FFF  # the characters that the table has
LONGEST_SYLLABLE = 6  # zhuang
VARIED = 3  # characters of a name that are read in both of their ways

Readings = NDArray[np.uint8]  # (characters, 2, LONGEST_SYLLABLE): letters, then zeros. With ü as u


def read_characters() -> Readings:
    """Each character's usual reading, and the next that most words give it: 长 is zhang and chang."""
    from pypinyin.constants import PHRASES_DICT, PINYIN_DICT
    from pypinyin.contrib.tone_convert import to_normal

    plain = cache(lambda reading: to_normal(reading).replace("v", "u").replace("ê", "e"))
    readings = {chr(code): [PINYIN_DICT.get(code, "").partition(",")[0]] for code in range(FIRST, LAST + 1)}
    in_words = Counter(
        (letter, read[0])
        for word, own in PHRASES_DICT.items()
        for letter, read in zip(word, own, strict=True)
    )
    for (letter, reading), _ in in_words.most_common():
        readings.get(letter, []).append(reading)
    table = [[*dict.fromkeys(map(plain, own)), ""][:2] for own in readings.values()]
    return np.array(table, f"S{LONGEST_SYLLABLE}").view(np.uint8).reshape(-1, 2, LONGEST_SYLLABLE)


def spell_out(readings: Readings, codes: Codes, offsets: Rows) -> Iterator[tuple[Codes, Rows, Rows]]:
    """The names that are all Han, in each way that they may be read: letters, offsets, and which names."""
    if not len(readings):
        return
    places = np.minimum(codes - np.uint32(FIRST), LAST - FIRST)  # a lower code wraps around
    is_read, has_two = (readings[places, :, 0] > 0).T & (places == codes - np.uint32(FIRST))
    before = offsets_of(has_two)
    choices = np.minimum(np.diff(before[offsets]), VARIED)
    ordinals = np.minimum(before[:-1] - before[offsets[:-1]][owners(offsets)], VARIED)
    is_chinese = (np.diff(offsets_of(is_read)[offsets]) == np.diff(offsets)) & (np.diff(offsets) > 0)
    for way in range(1 << choices[is_chinese].max(initial=0)):
        names = np.flatnonzero(is_chinese & (way < 1 << choices))
        items, bounds = select_runs(offsets, names)
        letters = readings[places[items], way >> ordinals[items] & has_two[items]]
        yield (
            letters[letters > 0].astype(np.uint32),
            offsets_of(np.count_nonzero(letters, axis=1))[bounds],
            names,
        )
