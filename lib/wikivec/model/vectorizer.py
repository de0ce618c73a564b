"""A run's document vectors as a step of a scikit-learn pipeline."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from wikivec.errors import InputError
from wikivec.model.loading.pin import Pin
from wikivec.model.model import Model, load
from wikivec.model.texts import as_texts
from wikivec.store.tables import TOKENS
from wikivec.vectors.encoders import as_stored

PROBE_WORDS = 2000
PROBES = 8
# A refresh keeps an unchanged text's vector near a cosine of 0.9 or above; a new training gives about 0.
LEAST_PROBE_COSINE = 0.6


class Vectorizer(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Texts to document vectors, sparse if the run stores them so. It learns nothing from the texts.

    A saved pipeline holds the run's place and checksums, and works with that training alone. With
    `follow_refresh` it takes the folder's current month, as long as that is in the same vector space.
    """

    def __init__(self, folder: str | os.PathLike[str], follow_refresh: bool = False) -> None:
        self.folder = folder
        self.follow_refresh = follow_refresh

    def fit(self, X: Iterable[str | None], y: object = None) -> Self:
        model = load(self.folder)
        self.pin_ = Pin.of(model.artifacts, model.artifacts.text_folders)
        self.dimensions_ = model.artifacts.encoder.dim
        if self.follow_refresh:
            words = model.artifacts.words.keys.strings[:PROBE_WORDS].to_pylist()
            self.followed_ = Path(self.folder).expanduser().absolute()
            self.probe_texts_ = [words[start::PROBES] for start in range(PROBES)]
            self.probe_vectors_ = self._probe(model)
        self._model: Model | None = model
        return self

    def transform(self, X: Iterable[str | None]) -> Any:
        check_is_fitted(self)
        if self._model is None:
            self._model = self._current_month() if self.follow_refresh else self._reopen()
        artifacts = self._model.artifacts
        if artifacts.encoder.sparse:
            return as_stored(artifacts.encoder, artifacts.tokenizer.tokenize(as_texts(X)))
        return self._model.encode(as_texts(X))

    def get_feature_names_out(self, input_features: object = None) -> np.ndarray:
        check_is_fitted(self)
        return np.array([f"wikivec{column}" for column in range(self.dimensions_)], object)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"_model": None}

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _reopen(self) -> Model:
        """The run where it was fitted, or else at `folder`, as on another machine."""
        try:
            return Model(self.pin_.open())
        except InputError:
            if not Path(self.folder).expanduser().exists():
                raise
        return Model(self.pin_.open(self.folder))

    def _current_month(self) -> Model:
        model = load(self.followed_ if self.followed_.exists() else self.folder)
        then, now = self.probe_vectors_, self._probe(model)
        if now.shape != then.shape or np.vdot(now, then) < LEAST_PROBE_COSINE * np.vdot(then, then):
            raise InputError(self.folder, "is in another vector space than this was fitted on: fit again")
        return model

    def _probe(self, model: Model) -> np.ndarray:
        return model.artifacts.encoder.encode(pa.array(self.probe_texts_, TOKENS.field("tokens").type))
