"""A run's document vectors as a step of a scikit-learn pipeline."""

import os
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
import pyarrow as pa
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from wikivec.errors import InputError
from wikivec.model.model import Model, as_texts, load
from wikivec.store.tables import TOKENS

PROBE_WORDS = 2000
PROBES = 8
# A refresh keeps an unchanged text's vector near 0.9 or above; with new axes it falls to about 0.
LEAST_PROBE_COSINE = 0.6


class Vectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Texts to document vectors, sparse if the run stores them so. It learns nothing from the texts.

    A saved pipeline holds `folder` and not the model. When it is next used, it opens the folder again, and
    refuses a run whose axes are not those that the later steps were fitted on.
    """

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = folder

    def fit(self, X: Iterable[str | None], y: object = None) -> Self:
        model = load(self.folder)
        words = model.parts.words.keys.strings[:PROBE_WORDS].to_pylist()
        self.probe_texts_ = [words[start::PROBES] for start in range(PROBES)]
        self.probe_vectors_ = self._probe(model)
        self._model: Model | None = model
        return self

    def transform(self, X: Iterable[str | None]) -> Any:
        check_is_fitted(self)
        if self._model is None:
            self._model = self._reopen()
        encoder = self._model.parts.encoder
        tokens = self._model.parts.tokenizer.tokenize(as_texts(X))
        return encoder.encode_sparse(tokens) if encoder.sparse else encoder.encode(tokens)

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        check_is_fitted(self)
        return np.array([f"wikivec{column}" for column in range(self.probe_vectors_.shape[1])], object)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_model": None}

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _probe(self, model: Model) -> np.ndarray:
        return model.parts.encoder.encode(pa.array(self.probe_texts_, TOKENS.field("tokens").type))

    def _reopen(self) -> Model:
        model = load(self.folder)
        then, now = self.probe_vectors_, self._probe(model)
        if now.shape != then.shape or np.vdot(now, then) < LEAST_PROBE_COSINE * np.vdot(then, then):
            raise InputError(
                self.folder, "now gives other vectors than this pipeline was fitted on: fit again"
            )
        return model
