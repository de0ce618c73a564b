import numpy as np
import pyarrow as pa
import pytest

from wikivec.store.keys import Keys
from wikivec.vectors.titles.categories import Categories
from wikivec.vectors.titles.signals import ARTICLE, TitleFeatures
from wikivec.vectors.words.space import WordSpace

WORDS = ["a", "b", "c", "d", "e", "f"]


@pytest.fixture(scope="session")
def words():
    vectors = np.random.default_rng(0).normal(size=(len(WORDS), 8)).astype(np.float32)
    counts = np.array([600, 50, 40, 30, 20, 5])
    return WordSpace(Keys.build(WORDS), vectors, counts, np.array([9, 5, 4, 3, 2, 1]), 9)


@pytest.fixture(scope="session")
def features_of(words):
    """From titles, each a token and a list of (category, mentions). A headword is the last word.

    Gives the features, and a `CountHeadwords` by which the first sentence holds all mentions but one.
    """

    def build(titles):
        links = [(row, *link) for row, (_, categories) in enumerate(titles) for link in categories]
        table = pa.table(
            {
                "row": pa.array([link[0] for link in links], pa.int64()),
                "category": pa.array([link[1] for link in links], pa.string()),
                "position": pa.array(range(len(links)), pa.int32()),
            }
        )
        shuffled = table.take(np.random.default_rng(0).permutation(len(table)))

        def segment(names):
            return pa.array([name.split() for name in names], pa.list_(pa.string()))

        categories = Categories.build(shuffled, len(titles), words.keys, segment, "zh")

        def count(scope, rows):
            mentions = np.array([link[1] for row in rows for link in titles[row][1]], np.int32)
            return mentions if scope == ARTICLE else mentions - 1

        return TitleFeatures(categories, words.keys.rows([token for token, _ in titles])), count

    return build
