"""A few common words' vectors, kept beside whatever is fitted in their space.

Next month they tell whether the new word space is aligned with the old, and so whether the fit still applies.
"""

from pathlib import Path

import numpy as np

from wikivec.store.keys import open_array, open_strings, save_strings
from wikivec.vectors.numeric.arrays import unit
from wikivec.vectors.words.space import WordSpace

REFERENCE_WORDS = 1000
LEAST_COSINE = 0.5  # aligned spaces reach about 0.9, and unrelated ones 0


def save_reference_words(folder: Path, words: WordSpace) -> None:
    save_strings(folder / "anchors.arrow", words.keys.strings[:REFERENCE_WORDS])
    np.save(folder / "anchors.npy", words.vectors[:REFERENCE_WORDS])


def same_space(folder: Path, words: WordSpace) -> bool:
    """Whether the words in `folder` still point the same way in `words`."""
    rows = words.keys.rows(open_strings(folder / "anchors.arrow"))
    old, new = open_array(folder / "anchors.npy")[rows >= 0], words.vectors[rows[rows >= 0]]
    if old.shape != new.shape or not len(old):
        return False
    return bool(np.einsum("ij,ij->i", unit(old), unit(new)).mean() > LEAST_COSINE)
