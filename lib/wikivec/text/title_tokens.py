"""A token for each title. Pages whose titles would be spelt alike, such as 後 and 后, get different ones."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wikivec.text.alphabet import CAPITAL, Alphabet, lines
from wikivec.text.spans import hash_spans, spell_tokens, sum_spans
from wikivec.text.tokenizer import convert_in_place

_NO_TITLES = pa.array([], pa.large_string())


def spell_titles(
    titles: pa.Array, page_ids: NDArray[np.int64], alphabet: Alphabet, script: str
) -> tuple[pa.Array, NDArray[np.bool_], NDArray[np.bool_]]:
    """Each title's token; which titles had to yield their plain spelling; and which of those have capitals.

    The plain spelling goes to the title that it changes least, then to the oldest page. The others keep the
    wiki's own spelling, with their page id if that is taken too. Equal titles in a corpus share a token.
    """
    written = titles.fill_null("").to_pylist()
    codes, offsets = lines(written)
    starts, ends = offsets[:-1], offsets[1:] - 1
    converted = (
        codes if script == "none" else lines([convert_in_place(title, script) for title in written])[0]
    )
    spelt = alphabet.spelling.take(converted)
    tokens = spell_tokens(spelt, np.column_stack([starts, ends, np.full(len(starts), -1)]), _NO_TITLES)
    is_blank = pc.equal(tokens, "").to_numpy(zero_copy_only=False)

    plain, exact = hash_spans(spelt, starts, ends), hash_spans(codes, starts, ends)
    order = np.lexsort((sum_spans(spelt != codes, starts, ends), plain))
    in_order = plain[order]
    owners = np.empty_like(order)
    owners[order] = order[in_order.searchsorted(in_order)]
    yields = (exact != exact[owners]) & ~is_blank

    rows = np.flatnonzero(yields)
    own_spellings = pa.array(["_".join(written[row].split()) for row in rows.tolist()], pa.large_string())
    is_taken = pc.is_in(own_spellings, tokens.filter(pc.is_in(tokens, own_spellings))).to_pylist()
    others = [
        f"{spelling}#{page_id}" if taken else spelling
        for spelling, taken, page_id in zip(own_spellings.to_pylist(), is_taken, page_ids[rows], strict=True)
    ]
    tokens = pc.replace_with_mask(tokens, pa.array(yields), pa.array(others, pa.large_string()))
    capitalised = sum_spans(alphabet.kinds.take(codes) & CAPITAL != 0, starts + 1, ends) > 0
    return pc.if_else(is_blank, None, tokens), yields, yields & capitalised
