"""How often articles hold their categories' headwords, which `wsc`, `top-n` and `first-sentence` need."""

import pyarrow as pa

from wikivec.text.tokenizer import Tokenizer
from wikivec.vectors.numeric.arrays import Rows, owners, select_runs
from wikivec.vectors.titles.categories import Categories
from wikivec.vectors.titles.headwords import count_mentions, first_sentences


def count_headwords(articles: pa.Array, rows: Rows, categories: Categories, tokenizer: Tokenizer) -> Rows:
    """Per category link of the titles at `rows`: in their tokens, or in the first sentence of their texts."""
    tokens = articles if pa.types.is_list(articles.type) else tokenizer.tokenize(first_sentences(articles))
    links, offsets = select_runs(categories.link_offsets, rows)
    headwords = categories.headwords.take(categories.links[links]).to_pylist()
    return count_mentions(tokens, owners(offsets), headwords, tokenizer.language)
