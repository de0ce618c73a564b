"""A token for each title. Pages whose titles would be spelt alike, such as 後 and 后, get different ones."""

from dataclasses import dataclass
from operator import ne
from zlib import crc32

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wikivec.script.characters import Normaliser
from wikivec.script.chinese import convert, is_chinese
from wikivec.text.alphabet import CAPITAL, IDEOGRAPH, KIND, Alphabet, lines
from wikivec.text.lexicon import Hashes
from wikivec.text.spans import hash_spans, sum_spans
from wikivec.text.tokens import spell_spans
from wikivec.wiki.titles import TitleIndex


@dataclass(frozen=True)
class TitleTokens:
    tokens: pa.Array  # by title row; null for a blank title
    yields: NDArray[np.bool_]  # another page has this title's plain spelling
    # Titles whose token is not what their words would be spelt as, by the hash of what the segmenter sees:
    exact_hashes: Hashes  # ascending
    exact_rows: NDArray[np.int32]


def spell_titles(index: TitleIndex, alphabet: Alphabet, script: str, normaliser: Normaliser) -> TitleTokens:
    """The plain spelling goes to the title that it changes least, then to the oldest page.

    The others keep the wiki's own spelling. Equal titles, which only a corpus has, share a token.
    """
    exact = index.titles.fill_null("").to_pylist()
    written = list(map(normaliser.apply, exact))
    codes, offsets = lines(written)
    starts, ends = offsets[:-1], offsets[1:] - 1
    converted = codes if script == "none" else lines([convert(title, script) for title in written])[0]
    spelt = alphabet.spelling.take(converted)
    tokens = spell_spans(alphabet, converted, starts, ends)
    is_blank = pc.equal(tokens, "").to_numpy(zero_copy_only=False)

    plain, own = hash_spans(spelt, starts, ends), hash_spans(codes, starts, ends)
    is_changed = np.fromiter(map(ne, written, exact), bool, len(exact))  # CO₂ beside CO2
    own[is_changed] += np.array([crc32(exact[row].encode()) for row in np.flatnonzero(is_changed)], np.uint64)
    order = np.lexsort((sum_spans(spelt != codes, starts, ends), is_changed, plain))
    owners = np.empty_like(order)
    owners[order] = order[plain[order].searchsorted(plain[order])]
    yields = (own != own[owners]) & ~is_blank
    others = _own_spellings(index, np.flatnonzero(yields), tokens)
    tokens = pc.if_else(is_blank, None, pc.replace_with_mask(tokens, pa.array(yields), others))

    # Text tells AIDS from Aids. And where it is not all simplified, either script should find a title.
    kinds = alphabet.kinds.take(codes)
    is_exact = yields & (sum_spans(kinds & CAPITAL != 0, starts + 1, ends) > 0)
    if script != "simplified" and is_chinese(index.site.language):
        converted = lines([convert(title, "simplified") for title in written])[0]
        is_exact |= ~yields & (sum_spans(kinds & KIND == IDEOGRAPH, starts, ends) > 1)
    hashes, rows, counts = np.unique(
        hash_spans(converted, starts, ends), return_index=True, return_counts=True
    )
    kept = is_exact[rows] & (counts == 1)
    return TitleTokens(tokens, yields, hashes[kept], rows[kept].astype(np.int32))


def _own_spellings(index: TitleIndex, rows: NDArray[np.int64], tokens: pa.Array) -> pa.Array:
    """Titles as the wiki spells them, with the page id where even that is some title's token."""
    spellings = ["_".join(title.split()) for title in index.titles.take(rows).to_pylist()]
    taken = set(tokens.filter(pc.is_in(tokens, pa.array(spellings, pa.large_string()))).to_pylist())
    own = []
    for spelling, page_id in zip(spellings, index.page_ids[rows].tolist(), strict=True):
        own.append(f"{spelling}#{page_id}" if spelling in taken else spelling)
        taken.add(spelling)
    return pa.array(own, pa.large_string())
