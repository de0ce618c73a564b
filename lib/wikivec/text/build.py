"""From a wiki's titles and redirects to a tokenizer."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wikivec.config.segment import SegmentSettings
from wikivec.script.characters import JOINERS, ZERO_WIDTH_SPACE, Normaliser, plain_characters
from wikivec.script.chinese import is_chinese
from wikivec.script.converter import Converter
from wikivec.text.alphabet import CAPITAL, DIGIT, KIND, LETTER, UNSPACED, Alphabet, Codes, lines
from wikivec.text.languages import HAN, LANGUAGES, SEGMENTERS, check_segmenter, language_of, primary_code
from wikivec.text.lexicon import (
    AS_WRITTEN,
    CAPITALISED,
    LONGEST_ENTRY,
    NAME,
    Hashes,
    HashSet,
    Lexicon,
)
from wikivec.text.spans import Offsets, hash_spans, mark_prefixes, sum_spans
from wikivec.text.title_tokens import TitleTokens, spell_titles
from wikivec.text.tokenizer import Tokenizer
from wikivec.wiki.titles import TitleIndex

# 苹果 (电影) and 苹果（电影）, but not f(x)
_BRACKETED = rf"^(?:(.*[^ ]) +\(|(.*[^ ]) *（|(.*[{HAN}])\()[^()（）]+[)）]$"
_LONG_NAME = 8  # characters of an unspaced script; a longer phrase does not turn up by chance
_FILTER_BITS = 6  # for each character of an entry; prefixes are shared, so under a tenth of the bits get set


def build_tokenizer(
    language: str, script: str, settings: SegmentSettings, index: TitleIndex | None = None
) -> Tokenizer:
    """A tokenizer that knows the titles in `index`, and as yet nothing of how articles use them."""
    engine = check_segmenter(language, settings.engine)
    script = script if is_chinese(language) else "none"
    alphabet = Alphabet.build(language, SEGMENTERS[engine].letters, settings.letters_only)
    # English words stand in titles of every language.
    function_words = f"{language_of(language).function_words} {LANGUAGES['en'].function_words}".split()
    lexicon = _without_titles(
        word_set(function_words, alphabet), word_set(SEGMENTERS[engine].dictionary(), alphabet)
    )
    tokens, normaliser = pa.array([], pa.large_string()), _normaliser(language)
    if index is not None:
        titles = spell_titles(index, alphabet, script, normaliser)
        tokens = titles.tokens
        if settings.lexicon:
            lexicon = _with_titles(lexicon, index, Spellings.of(index, normaliser), alphabet, titles)
    return Tokenizer(
        language=language,
        script=script,
        engine=engine,
        drops_stop_words=settings.stop_words == "drop",
        normaliser=normaliser,
        converter=Converter.current(),
        alphabet=alphabet,
        lexicon=lexicon.read_only(),
        title_tokens=tokens,
    )


def _normaliser(language: str) -> Normaliser:
    table = dict(plain_characters())
    if primary_code(language) in ("zh", "ja"):
        table |= dict.fromkeys(JOINERS, "")
    elif "unicode" not in language_of(language).engines:
        del table[ZERO_WIDTH_SPACE]
    return Normaliser(table)


def word_set(words: list[str], alphabet: Alphabet) -> HashSet:
    codes, offsets = lines(words)
    return HashSet.build(hash_spans(alphabet.folding.take(codes), offsets[:-1], offsets[1:] - 1))


def _without_titles(function_words: HashSet, known_words: HashSet) -> Lexicon:
    nothing = HashSet.build(np.empty(0, np.uint64))
    return Lexicon(
        entries=nothing,
        aliases=nothing,
        function_words=function_words,
        exact=nothing,
        known_words=known_words,
        prefixes=np.zeros(1, np.uint8),
        entry_rows=np.empty(0, np.int32),
        entry_traits=np.empty(0, np.uint8),
        exact_rows=np.empty(0, np.int32),
        page_ids=np.empty(0, np.int64),
        own_entries=np.empty(0, np.uint64),
    )


@dataclass(frozen=True)
class Spellings:
    """Every way to name a page: titles, then redirects, then titles less their bracket."""

    codes: Codes
    starts: Offsets
    ends: Offsets
    rows: NDArray[np.int32]  # the page named
    titles: int  # how many come first
    bare: slice  # where the titles less their bracket are

    @classmethod
    def of(cls, index: TitleIndex, normaliser: Normaliser) -> Self:
        stored = (index.spellings.folded or index.spellings.exact).strings
        written = list(map(normaliser.apply, stored.to_pylist()))
        names = pa.array(written, pa.large_string())
        titles = len(index) - index.titles.null_count
        codes, offsets = lines(written)
        starts, ends = offsets[:-1], offsets[1:] - 1
        bracketed = pc.indices_nonzero(pc.match_substring_regex(names[:titles], "[)）]$")).to_numpy()
        lengths = pc.utf8_length(pc.replace_substring_regex(names.take(bracketed), _BRACKETED, r"\1\2\3"))
        return cls(
            codes,
            np.append(starts, starts[bracketed]),
            np.append(ends, starts[bracketed] + lengths.to_numpy()),
            np.append(index.name_rows, index.name_rows[bracketed]),
            titles,
            slice(len(names), None),
        )

    def count(self, per_character: NDArray[np.bool_], skip: int = 0) -> NDArray[np.int32]:
        return sum_spans(per_character, self.starts + skip, self.ends)


def _with_titles(
    lexicon: Lexicon, index: TitleIndex, names: Spellings, alphabet: Alphabet, titles: TitleTokens
) -> Lexicon:
    tokens = titles.tokens
    folded, kinds = alphabet.folding.take(names.codes), alphabet.kinds.take(names.codes)
    hashes = hash_spans(folded, names.starts, names.ends)
    has_token = tokens.is_valid().to_numpy(zero_copy_only=False)[names.rows]
    is_title = np.arange(len(hashes)) < names.titles
    is_entry = (
        has_token & (names.count(kinds & KIND >= LETTER) > 0) & (names.ends - names.starts <= LONGEST_ENTRY)
    )
    traits = _traits(names, folded, kinds)

    # Of the spellings of one entry, a title that has its plain token speaks for it, or else the plainest.
    leads = is_title & ~titles.yields[names.rows]
    order = np.flatnonzero(is_entry)
    order = order[
        np.lexsort(((~leads * 2 + (traits & CAPITALISED > 0))[order].astype(np.uint8), hashes[order]))
    ]
    entries = HashSet.build(hashes[order])
    places = entries.hashes.searchsorted(hashes[order])
    chosen = order[hashes[order].searchsorted(entries.hashes)]
    entry_rows = np.where(leads[chosen], names.rows[chosen], AS_WRITTEN)

    # Where titles that fold alike have different tokens (乾县, 干县), only the text can tell which is meant.
    later = np.flatnonzero(leads[order] & (order != chosen[places]))
    differ = pc.not_equal(tokens.take(names.rows[order[later]]), tokens.take(entry_rows[places[later]]))
    entry_rows[places[later[differ.to_numpy(zero_copy_only=False)]]] = AS_WRITTEN

    prefixes = np.zeros(int((names.ends - names.starts)[chosen].sum()) * _FILTER_BITS // 8 + 64, np.uint8)
    mark_prefixes(folded, names.starts[is_entry], names.ends[is_entry], prefixes)
    return lexicon._replace(
        entries=entries,
        aliases=HashSet.build((hashes + names.rows.astype(np.uint64))[has_token]),
        exact=HashSet.build(titles.exact_hashes),
        prefixes=prefixes,
        entry_rows=entry_rows.astype(np.int32),
        entry_traits=traits[chosen],
        exact_rows=titles.exact_rows,
        page_ids=index.page_ids.copy(),
        own_entries=_own_entries(index, names, np.where(is_entry, hashes, np.uint64(0))),
    )


def _traits(names: Spellings, folded: Codes, kinds: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """What each spelling's shape says about it."""
    traits = np.where(names.count(kinds & CAPITAL != 0, skip=1) > 0, CAPITALISED, 0).astype(np.uint8)
    unspaced = names.count(kinds & UNSPACED != 0)
    if unspaced.any():
        dotted = (unspaced > 1) & (names.count(folded == ord("·"), skip=1) > 0)  # 艾萨克·牛顿
        model = (names.count(kinds & KIND == DIGIT) > 0) & (
            names.count(kinds & CAPITAL != 0) > 0
        )  # Windows 10
        traits[dotted | model | (unspaced >= _LONG_NAME)] |= NAME
    return traits


def _own_entries(index: TitleIndex, names: Spellings, hashes: Hashes) -> Hashes:
    """An article calls its subject by its title less the bracket. A disambiguation page has no subject."""
    own = np.zeros(len(index), np.uint64)
    for part in (slice(names.titles), names.bare):
        own[names.rows[part]] = hashes[part]
    own[index.is_disambiguation] = 0
    return own
