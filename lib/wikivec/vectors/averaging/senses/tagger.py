"""Tag tokens as the senses stage tagged the corpus."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa

from wikivec.store.mapped import lay_out
from wikivec.vectors.averaging.senses.contexts import Contexts, window_contexts
from wikivec.vectors.averaging.senses.contextual import Transformer
from wikivec.vectors.averaging.senses.inventory import Senses
from wikivec.vectors.words.space import WordSpace

ENCODER = "encoder"  # in model/senses: a copy of the Hugging Face model, so that readers need no network


def open_contexts(folder: Path, words: WordSpace) -> Contexts:
    if (folder / ENCODER).exists():
        with TemporaryDirectory() as spare:
            return Transformer.open(lay_out(folder / ENCODER, Path(spare))).contexts
    return window_contexts(words)


def open_tagger(folder: Path, words: WordSpace) -> Callable[[pa.Array], pa.Array]:
    """From model/senses and the main word space."""
    return partial(Senses.open(folder).tag, contexts=open_contexts(folder, words))
