from dataclasses import replace

import numpy as np

from wikivec.store.keys import Keys
from wikivec.vectors.words.reference import same_space, save_reference_words
from wikivec.vectors.words.space import WordSpace


def test_only_a_space_with_the_same_words_and_axes_matches(tmp_path):
    rng, names = np.random.default_rng(0), [f"w{n}" for n in range(50)]
    vectors, noise = rng.standard_normal((2, 50, 20), np.float32)
    words = WordSpace(Keys.build(names), vectors, np.ones(50, int), np.ones(50, int), 1)
    save_reference_words(tmp_path, words)
    assert same_space(
        tmp_path, replace(words, keys=Keys.build(names[:5:-1]), vectors=(vectors + noise / 3)[:5:-1])
    )
    assert not same_space(tmp_path, replace(words, vectors=np.roll(vectors, 1, axis=1)))
    assert not same_space(tmp_path, replace(words, vectors=vectors[:, :10]))
    assert not same_space(tmp_path, replace(words, keys=Keys.build([name.upper() for name in names])))
