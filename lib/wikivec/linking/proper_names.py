"""Which pages are names (people, places, organisations, works, events), learnt from the wiki itself.

Capitals, parts of speech and punctuation give a noisy label, the *seed*, to some of the pages. Regressions on
the pages' first sentences, categories and vectors then carry those labels to all, and correct them.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wikivec.linking.word_classes import NOUN, OTHER, PROPER
from wikivec.store.keys import Keys
from wikivec.text.tokenizer import Tokenizer
from wikivec.vectors.numeric.arrays import Matrix, Rows, offsets_of, owners, ratio, token_offsets, unit
from wikivec.vectors.titles import TitleSpace
from wikivec.vectors.titles.headwords import first_sentences
from wikivec.wiki.titles import TitleIndex

MOST_SEEDS = 15_000  # of each kind, that a regression is fitted on
ROUNDS = 3  # each takes as its labels the pages that the last was sure of
SURE = 0.3
MOSTLY_NAMES = 0.25  # added for a page with no seed: few of those are concepts
PENALTY = 3.0  # of the ridge regressions
SEED_WEIGHT = 0.15  # of a page's own seed, beside what the regressions say
SPREAD = 0.65  # of a regression's output, which would otherwise shrink on a small wiki
ENDING_WEIGHT = 0.4  # of the title's last character, beside a first sentence of length 1
CAPITALISED, UNCAPITALISED = 0.6, -0.2  # a name's `capitals` beyond which they are a seed
GENERIC_TITLES = 10  # that end in a word, or have it in their bracket, which shows it to be a common noun
# The dictionary lists few organisations and events. In Han characters, their names end in their kind.
_KIND_OF_NAME = (
    "..(?:公司|集[团團]|[银銀]行|[大中小][学學]|[党黨]|"
    "[组組][织織]|[协協学學员員][会會]|[报報]|[战戰][役争爭]|事件)$"
)
_OPENING_WORDS = 40
_CHUNK = 1 << 14

# Of an article's first sentence: its rows in the vocabulary, whether it opens with the marks that Chinese,
# Japanese and Korean put around the name of a work, and whether it holds a year.
OPENINGS = pa.schema(
    {"page_id": pa.int64(), "words": pa.list_(pa.int32()), "is_work": pa.bool_(), "has_year": pa.bool_()}
)


def read_openings(articles: pa.RecordBatch, tokenizer: Tokenizer, vocabulary: Keys) -> pa.RecordBatch:
    """`OPENINGS` from articles' `page_id` and `text`."""
    sentences = pa.array(first_sentences(articles["text"]), pa.string())
    tokens = pc.list_slice(tokenizer.tokenize(sentences), 0, _OPENING_WORDS)
    rows = vocabulary.rows(tokens.flatten())
    sizes = np.bincount(owners(token_offsets(tokens))[rows >= 0], minlength=len(articles))
    words = pa.ListArray.from_arrays(offsets_of(sizes), rows[rows >= 0])
    marks = (_matches(sentences, pattern) for pattern in ("^[《〈『]", r"(?:^|\D)(?:1\d|20)\d\d(?:\D|$)"))
    return pa.record_batch([articles["page_id"], words, *marks], schema=OPENINGS)


def marked(openings: pa.Table, mark: str, index: TitleIndex) -> NDArray[np.bool_]:
    """For each page of the wiki, a column of `OPENINGS`."""
    return np.isin(index.page_ids, openings["page_id"].filter(openings[mark]))


def word_seeds(classes: NDArray[np.int8], capitals: Matrix) -> Rows:
    """1 for a proper noun, -1 for a common word, and 0 where neither the dictionary nor the capitals tell."""
    is_proper = (classes == PROPER) | (capitals > CAPITALISED)
    return is_proper.astype(np.int8) - (np.isin(classes, (NOUN, OTHER)) | (capitals < UNCAPITALISED))


def page_seeds(index: TitleIndex, as_words: Rows, openings: pa.Table) -> Rows:
    """From the `word_seeds` of the titles, and where those say nothing, from weaker and weaker signs."""
    titles = index.titles.fill_null("")
    endings = pc.replace_substring_regex(titles, r"^.*[ (（]([^ ()（）]+)[)）]?$", r"\1")
    counted = endings.filter(pc.not_equal(endings, titles)).value_counts()
    generic = counted.field("values").filter(pc.greater_equal(counted.field("counts"), GENERIC_TITLES))
    signs: list[tuple[NDArray[np.bool_], Rows | int]] = [
        (marked(openings, "is_work", index) | _matches(titles, r"\pL[·・]\pL"), 1),
        (as_words != 0, as_words),
        (_matches(titles, _KIND_OF_NAME), 1),
        (_matches(titles, r"^[^(]* \p{Lu}[^ (]*$"), 1),
        (_matches(titles, r"^\p{Lu}[\p{Ll}\p{M}-]+(?: [\p{Ll}\p{M}-]+)+$"), -1),
        (pc.is_in(titles, generic).to_numpy(zero_copy_only=False), -1),
        (marked(openings, "has_year", index), 1),
    ]
    return np.select([holds for holds, _ in signs], [seed for _, seed in signs])


def rate_pages(seeds: Rows, index: TitleIndex, space: TitleSpace, openings: pa.Table) -> Matrix:
    """From about -1 for a concept to about 1 for a name."""
    bags, labels = _bags(index, space, openings), seeds
    for _ in range(ROUNDS):
        rates = (
            _carry(labels, bags, lambda rows: rows) + rate_vectors(labels, space.vectors, np.float32(0))
        ) / 2
        rates += SEED_WEIGHT * seeds
        leaning = rates + np.where(seeds, SURE * seeds, MOSTLY_NAMES)
        labels = np.sign(leaning) * (np.abs(leaning) > SURE)
    return rates


def rate_vectors(seeds: Rows, vectors: Matrix, mean: Matrix | np.float32) -> Matrix:
    """How much each vector is like those of the names among the seeds."""
    return _carry(seeds, vectors, lambda rows: unit(rows - mean))


def _bags(index: TitleIndex, space: TitleSpace, openings: pa.Table) -> Any:
    """A row for each page: the words of its first sentence, its categories' headwords, its title's end."""
    from scipy.sparse import csr_array, hstack

    def bag(rows: Rows, columns: Rows, weight: float = 1) -> csr_array:
        pairs = np.unique(rows.astype(np.int64) << 32 | columns)
        rows, columns = pairs >> 32, pairs & 0xFFFFFFFF
        weights = (weight / np.sqrt(np.bincount(rows)[rows])).astype(np.float32)
        return csr_array((weights, (rows, columns)), shape=(len(index), columns.max(initial=0) + 1))

    lists, categories = openings["words"].combine_chunks(), space.categories
    pages = index.rows_of(openings["page_id"].to_numpy())[owners(token_offsets(lists))]
    words, titles = lists.flatten().to_numpy(), index.titles.fill_null("")
    is_other = words != space.features.word_rows[pages]  # its own token would only repeat its seed
    heads = categories.headwords.dictionary_encode().indices.to_numpy()[categories.links]
    last = pc.utf8_slice_codeunits(titles, -1).dictionary_encode().indices.to_numpy()
    return hstack(
        [
            bag(pages[is_other], words[is_other]),
            bag(owners(categories.link_offsets), heads),
            bag(np.arange(len(titles)), last, ENDING_WEIGHT),
        ],
        format="csr",
    )


def _carry(seeds: Rows, matrix: Any, prepare: Callable[[Any], Any]) -> Matrix:
    """Rate odd rows by a regression on the even ones, and the reverse: no wrong seed vouches for itself."""
    halves = np.arange(len(seeds)) % 2
    weights = np.column_stack([_fit(seeds * (halves != half), matrix, prepare) for half in (0, 1)])
    rates = np.zeros(len(seeds), np.float32)
    for at in range(0, len(seeds), _CHUNK):
        both = prepare(matrix[at : at + _CHUNK]) @ weights
        rates[at : at + _CHUNK] = np.where(halves[at : at + _CHUNK], both[:, 1], both[:, 0])
    return ratio(SPREAD * rates, np.sqrt((rates[seeds != 0] ** 2).sum() / (np.count_nonzero(seeds) + 1)))


def _fit(seeds: Rows, matrix: Any, prepare: Callable[[Any], Any]) -> Matrix:
    """A ridge regression, in which the names together weigh as much as the others."""
    from scipy.sparse.linalg import lsqr

    kinds = [np.flatnonzero(seeds == kind) for kind in (1, -1)]
    kinds = [rows[:: 1 + len(rows) // MOST_SEEDS] for rows in kinds]
    if not all(map(len, kinds)):
        return np.zeros(matrix.shape[1], np.float32)
    rows, sizes = np.concatenate(kinds), np.array(list(map(len, kinds)))
    roots = np.repeat(np.sqrt(sizes.mean() / sizes), sizes).astype(np.float32)
    fitted = prepare(matrix[rows]) * roots[:, None]
    return lsqr(fitted, seeds[rows] * roots, damp=PENALTY**0.5, atol=1e-4, btol=1e-4)[0].astype(np.float32)


def _matches(strings: pa.Array, pattern: str) -> NDArray[np.bool_]:
    return pc.match_substring_regex(strings, pattern).to_numpy(zero_copy_only=False)
