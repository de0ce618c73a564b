"""What jieba's dictionary says of a Chinese word: its part of speech, and how familiar it is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

UNLISTED, PROPER, UNCLEAR, NOUN, OTHER = range(5)
_CLASSES = {
    **dict.fromkeys(["nr", "nrt", "nrfg", "ns", "nt"], PROPER),
    **dict.fromkeys(["nz", "j"], UNCLEAR),  # "other proper nouns" and abbreviations, of which half are names
    **dict.fromkeys(["n", "l"], NOUN),
}
_TAGGED = 30  # rarer words were added to the dictionary as common ones, whatever they are
_LONGEST = 16  # characters of a word in the dictionary


class WordClasses(NamedTuple):
    classes: NDArray[np.int8]
    counts: NDArray[np.int32]  # in the dictionary's corpus


def look_up(words: Sequence[str], is_chinese: bool) -> WordClasses:
    """Of words in simplified characters."""
    found = WordClasses(np.zeros(len(words), np.int8), np.zeros(len(words), np.int32))
    if is_chinese:
        import rjieba

        for place, word in enumerate(words):
            if len(word) <= _LONGEST and rjieba.has_word(word):
                tags, count = rjieba.tag(word, False), rjieba.suggest_freq(word)
                word_class = _CLASSES.get(tags[0][1], OTHER) if len(tags) == 1 else UNCLEAR
                found.classes[place] = word_class if word_class == PROPER or count >= _TAGGED else UNLISTED
                found.counts[place] = count
    return found
