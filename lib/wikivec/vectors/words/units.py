"""The smallest pieces of a token: each character of an unspaced script, and each word of a spaced one."""

import re
from functools import cache
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wikivec.text.languages import BURMESE, HAN, KANA, KHMER, LAO, THAI
from wikivec.vectors.numeric.arrays import Rows, offsets_of, owners

SEPARATOR, SPACED, UNSPACED, IDEOGRAPH, SYLLABLE, ABJAD = range(
    6
)  # only `joint` tells the last two from SPACED
# Stored vectors depend on these, so they do not follow the interpreter's Unicode tables.
# The marks in it's, 3.14, 1,000 and bank#2 are inside a word. A later entry overrides an earlier one.
_RANGES = {
    SEPARATOR: "\0-/:-@[-`{-\xa9\xab-\xb1\xb7\xbb\u2010-\u206f\u3000-\u303f\u30fb",
    SPACED: "'.,#",
    UNSPACED: KANA + THAI + LAO + BURMESE + KHMER,
    IDEOGRAPH: HAN,
}


@cache
def letter_kinds(more: tuple[tuple[int, str], ...] = ()) -> NDArray[np.uint8]:
    """By code point, with `more` kinds for some ranges."""
    kinds = np.full(0x110000, SPACED, np.uint8)
    for kind, ranges in (*_RANGES.items(), *more):
        for first, last in re.findall("(.)(?:-(.))?", ranges, re.DOTALL):
            kinds[ord(first) : ord(last or first) + 1] = kind
    return kinds


def ideographs() -> pa.Array:
    """Every Han character."""
    return pa.array(map(chr, np.flatnonzero(letter_kinds() == IDEOGRAPH).tolist()), pa.string())


class Units(NamedTuple):
    """Some tokens in lower case and end to end, with their units in order."""

    text: str
    codes: NDArray[np.uint32]  # of the text
    offsets: Rows  # (tokens + 1,) into the text
    starts: Rows  # (units,) into the text
    ends: Rows
    tokens: Rows  # (units,) the token that each is in
    kinds: NDArray[np.uint8]  # (units,)

    @classmethod
    def of(cls, tokens: pa.Array) -> Self:
        """From strings, none of them null."""
        lower = pc.utf8_lower(tokens)
        whole = pa.LargeListArray.from_arrays([0, len(lower)], lower)
        text = pc.binary_join(whole, pa.scalar("", lower.type))[0].as_py()
        codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
        offsets = offsets_of(pc.utf8_length(lower).to_numpy())
        kinds = letter_kinds()[codes]
        cuts = np.ones(len(codes) + 1, bool)
        cuts[1:-1] = (kinds[1:] != SPACED) | (kinds[:-1] != SPACED)
        cuts[offsets] = True
        edges = np.flatnonzero(cuts)
        kept = kinds[edges[:-1]] != SEPARATOR
        starts, ends = edges[:-1][kept], edges[1:][kept]
        return cls(text, codes, offsets, starts, ends, owners(offsets)[starts], kinds[starts])

    def strings(self, first: Rows, last: Rows) -> list[str]:
        """The text from each `first` unit to its `last` one."""
        spans = zip(self.starts[first].tolist(), self.ends[last].tolist(), strict=True)
        return [self.text[start:end] for start, end in spans]


def distinct_tokens(tokens: pa.Array) -> tuple[pa.Array, NDArray[np.int32]]:
    """The different tokens in a list<string> array, and the place of each token among them."""
    encoded = tokens.flatten().fill_null("").dictionary_encode()
    return encoded.dictionary, encoded.indices.to_numpy()


def places_in_runs(offsets: Rows) -> Rows:
    """Each item's place in its run, for runs that start at `offsets`."""
    return np.arange(offsets[-1]) - np.repeat(offsets[:-1], np.diff(offsets))
