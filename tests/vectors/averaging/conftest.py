import numpy as np
import pyarrow as pa
import pytest

from wikivec.config.loading import load_settings
from wikivec.store.keys import Keys
from wikivec.vectors.averaging.encoder import AveragingEncoder
from wikivec.vectors.averaging.fitting import fit_transforms
from wikivec.vectors.averaging.partitions import Partitions
from wikivec.vectors.averaging.transforms import Transforms
from wikivec.vectors.averaging.weights import word_weights
from wikivec.vectors.words.space import WordSpace

WORDS, DIM, TOPICS = 200, 12, 5


@pytest.fixture(scope="session")
def words():
    """Word n belongs to topic n mod 5."""
    rng = np.random.default_rng(0)
    vectors = (0.5 + 3 * np.eye(DIM)[np.arange(WORDS) % TOPICS] + rng.normal(size=(WORDS, DIM))).astype("f4")
    counts = 1 + 3000 // np.arange(1, WORDS + 1)
    return WordSpace(Keys.build([f"w{n}" for n in range(WORDS)]), vectors, counts, 1 + counts // 10, 400)


@pytest.fixture(scope="session")
def documents():
    rng = np.random.default_rng(1)
    drawn = [[f"w{n - 1}" for n in rng.zipf(1.3, rng.integers(5, 60))] for _ in range(300)]
    return [*drawn, [], ["unknown"]]


@pytest.fixture(scope="session")
def unfitted(words):
    def build(*overrides, stop_words=()):
        settings = load_settings((), ["documents.method=whitened", f"partition.k={TOPICS}", *overrides])
        rng = np.random.default_rng(0)
        memberships = Partitions.fit(words.vectors, settings.partition, rng).memberships(words.vectors)
        weights = word_weights(words, settings.documents, stop_words)
        return AveragingEncoder(settings.documents, words, memberships, weights, Transforms())

    return build


@pytest.fixture(scope="session")
def encoder_for(unfitted, documents):
    def build(*overrides, stop_words=()):
        return fit_transforms(
            unfitted(*overrides, stop_words=stop_words), pa.array(documents), np.random.default_rng(0)
        )

    return build
