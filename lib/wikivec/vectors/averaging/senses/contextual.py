"""Contexts and word vectors from a Hugging Face encoder. Needs the `contextual` extra."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self

import numpy as np
import pyarrow as pa

from wikivec.errors import InputError, WikivecError
from wikivec.store.keys import Keys
from wikivec.vectors.averaging.senses.contexts import Contexts, Places
from wikivec.vectors.averaging.senses.induction import OCCURRENCES, choose_places
from wikivec.vectors.averaging.senses.inventory import Senses
from wikivec.vectors.numeric.arrays import Matrix, token_offsets, unit
from wikivec.vectors.words.space import WordSpace

PIECE = 64  # words that the encoder sees together
MOST_SUBWORDS = 256
PIECES_AT_ONCE = 16
SORTED_PIECES = 256  # are put in order of length, so that those read at once need little padding
VOCABULARY = 200_000  # the commonest words get a vector
COMMON_AXES = 6


def check_installed() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise WikivecError("Contextual senses need PyTorch and transformers: install wikivec[contextual]")


@dataclass(frozen=True)
class Transformer:
    tokenizer: Any
    network: Any

    @classmethod
    def open(cls, name: str | Path) -> Self:
        """By a model's name on the hub, or from a folder."""
        check_installed()
        import transformers

        transformers.logging.disable_progress_bar()
        try:
            tokenizer = transformers.AutoTokenizer.from_pretrained(
                name, add_prefix_space=True, trust_remote_code=False
            )
            network = transformers.AutoModel.from_pretrained(name, trust_remote_code=False)
        except (OSError, ValueError) as error:
            cause = str(error).partition("\n")[0]
            raise InputError(name, f"is no Hugging Face encoder that can be loaded: {cause}") from error
        return cls(tokenizer, network.float().eval())

    def save(self, folder: Path) -> None:
        self.tokenizer.save_pretrained(folder)
        self.network.save_pretrained(folder)

    def contexts(self, tokens: pa.Array, places: Places) -> Iterator[Matrix]:
        """The mean of each occurrence's sub-word vectors in the last layer."""
        flat, offsets = tokens.flatten(), token_offsets(tokens)
        documents = offsets.searchsorted(places, "right") - 1
        within = (places - offsets[documents]) % PIECE
        firsts, leaders, pieces = np.unique(places - within, return_index=True, return_inverse=True)
        ends = np.minimum(firsts + PIECE, offsets[documents[leaders] + 1])
        for start in range(0, len(firsts), SORTED_PIECES):
            stop = start + SORTED_PIECES
            spans = zip(firsts[start:stop], ends[start:stop], strict=True)
            vectors = self._read_sorted([flat[first:end].to_pylist() for first, end in spans])
            own = slice(*pieces.searchsorted([start, stop]))
            yield vectors[pieces[own] - start, within[own]]

    def _read_sorted(self, pieces: list[list[str]]) -> Matrix:
        subwords = self.tokenizer([" ".join(piece) for piece in pieces], verbose=False)["input_ids"]
        order = np.argsort(list(map(len, subwords)), kind="stable")
        batches = (order[start : start + PIECES_AT_ONCE] for start in range(0, len(order), PIECES_AT_ONCE))
        return np.concatenate([self._read([pieces[i] for i in batch]) for batch in batches])[order.argsort()]

    def _read(self, pieces: list[list[str]]) -> Matrix:
        """(pieces, PIECE, dim), with zeros for a word that the encoder's length limit cuts off."""
        import torch

        encoded = self.tokenizer(
            [[word.replace("_", " ") for word in piece] for piece in pieces],
            is_split_into_words=True,
            padding=True,
            truncation=True,
            max_length=min(MOST_SUBWORDS, self.tokenizer.model_max_length),
            return_tensors="pt",
        )
        with torch.inference_mode():
            states = self.network(**encoded).last_hidden_state.numpy()
        owners = np.array([encoded.word_ids(piece) for piece in range(len(pieces))], float)  # NaN: no word
        belongs = (owners[:, None, :] == np.arange(PIECE)[:, None]).astype(np.float32)
        return belongs @ states / np.maximum(belongs.sum(axis=2, keepdims=True), 1)


def sense_vectors(
    sample: pa.Array, words: WordSpace, senses: Senses, contexts: Contexts, rng: np.random.Generator
) -> tuple[Keys, Matrix]:
    """Each sense, and each word that has only one, as the mean of its occurrences in the sample."""
    plain = words.keys.strings[:VOCABULARY].cast(pa.string())
    plain = plain.filter(senses.words.rows(plain) < 0)
    keys = Keys.build(pa.concat_arrays([senses.tokens, plain]))
    flat = sample.flatten()
    rows, ambiguous = keys.rows(flat), senses.words.rows(flat)
    rows[ambiguous >= 0] = senses.starts[ambiguous[ambiguous >= 0]]
    places = choose_places(rows, np.arange(len(keys)), OCCURRENCES, rng)

    sums, done = np.zeros((len(keys), 0), np.float32), 0
    for chunk in contexts(sample, places):
        some = places[done : (done := done + len(chunk))]
        targets, split = rows[some], ambiguous[some] >= 0
        if split.any():
            targets[split] = senses.choose(ambiguous[some][split], chunk[split])
        sums = sums if sums.size else np.zeros((len(keys), chunk.shape[1]), np.float32)
        np.add.at(sums, targets, unit(chunk))

    # What the sample lacks: a sense stands at its centre, and a word is read alone.
    missing = np.flatnonzero(~sums.any(axis=1))
    lost_senses, lost_words = missing[missing < len(senses.centres)], missing[missing >= len(senses.centres)]
    if len(lost_senses):
        sums[lost_senses] = senses.centres[lost_senses] + senses.mean
    if len(lost_words):
        alone = pa.ListArray.from_arrays(np.arange(len(lost_words) + 1), keys.strings.take(lost_words))
        sums[lost_words] = np.concatenate(list(contexts(alone, np.arange(len(lost_words)))))
    return keys, all_but_the_top(unit(sums))


def all_but_the_top(vectors: Matrix) -> Matrix:
    """Correct for anisotropy: remove the mean and the first principal axes."""
    centred = vectors - vectors.mean(axis=0)
    count = min(COMMON_AXES, min(vectors.shape) // 10)
    axes = np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1][:, :count]
    return centred - centred @ axes @ axes.T
