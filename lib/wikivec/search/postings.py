"""The passages that hold a term, at two bytes each, and the loop that adds them up for a query.

As in bm25s, BM25's share for a term's count is worked out when indexing: that is its *impact*. A posting is
12 bits of gap from the passage before, and 4 of impact. With an impact of 0 it only skips 4,096 times as far.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wikivec.compiling import compiled, compiled_no_alloc
from wikivec.search.neighbours import Mask
from wikivec.vectors.numeric.arrays import Rows

K1, B = 0.9, 0.4  # of BM25
IMPACT_BITS, GAP_BITS = 4, 12
IMPACTS = np.append(0, np.linspace(0.3, 0.95, 15))  # what each stands for
MOST_PASSAGES = 1 << 28  # as many as an entry has bits for

# A passage's tally is its score, above a bit for each of the query's heaviest terms that it holds.
TERM_BITS, SCORE_BITS = 40, 22
MOST_SCORE = (1 << SCORE_BITS) - 1
_WANTED = 1 << TERM_BITS + SCORE_BITS  # set for a page that is reported whatever it scores
_LEVEL_BITS = 10  # of a score, by which the best passages are told from the rest
_LEVEL_SHIFT = TERM_BITS + SCORE_BITS - _LEVEL_BITS
_BLOCK, _STRIDE = 4096, 64  # passages that are tallied at once, in the nearest cache; and passed over at once
_IMPACT, _GAP = (1 << IMPACT_BITS) - 1, (1 << GAP_BITS) - 1

Entries = NDArray[np.uint64]  # postings that sort: a term's 32 bits, a passage's 28, and an impact


class PostingLists(NamedTuple):
    terms: NDArray[np.uint32]  # ascending
    counts: NDArray[np.int32]  # of the passages that hold each
    sizes: NDArray[np.int32]  # in bytes
    data: NDArray[np.uint8]


class Lists(NamedTuple):
    """Those of one query."""

    data: NDArray[np.uint16]
    spans: NDArray[np.int64]  # (terms, 2) in `data`
    tallies: NDArray[np.int64]  # (terms, impacts) what a posting adds


class Tallied(NamedTuple):
    numbers: NDArray[np.int64]  # of passages, ascending
    rows: NDArray[np.int64]  # of their pages
    scores: NDArray[np.float64]  # (passages, 2) its own, and that of its page's first passage
    terms: NDArray[np.int64]  # (passages, 2) the bits of its own, and of all of its page's
    is_all: bool  # whether no other passage holds a term


def entries_of(
    hashes: NDArray[np.uint32], sizes: Rows, numbers: Rows, lengths: NDArray[np.floating]
) -> Entries:
    """From some passages' terms, and each one's count of terms, its number, and its length over the mean."""
    order = np.argsort(numbers)
    entries = hashes.astype(np.uint64) << 32 | np.repeat(order.argsort().astype(np.uint64), sizes)
    entries.sort()
    return entries[
        : _count_repeats(entries, numbers[order].astype(np.int64), K1 * (1 - B + B * lengths[order]))
    ]


def pack_entries(entries: Entries) -> PostingLists:
    """From all the entries of some terms, ascending."""
    terms = (entries >> 32).astype(np.uint32)
    starts = np.flatnonzero(np.append(True, terms[1:] != terms[:-1])[: len(terms)])
    bounds = np.append(starts, len(entries))
    sizes = np.empty(len(starts), np.int32)
    data = np.empty(2 * len(entries) + len(starts) * (MOST_PASSAGES >> 2 * GAP_BITS), np.uint16)
    size = _write_gaps(entries.view(np.int64), bounds, data, sizes)
    return PostingLists(terms[starts], np.diff(bounds).astype(np.int32), sizes, data[:size].view(np.uint8))


def unpack(postings: NDArray[np.uint16]) -> tuple[Rows, Rows]:
    """The passages of one list, and their impacts. A skip gives a passage with no impact."""
    gaps, impacts = (postings >> IMPACT_BITS).astype(np.int64), postings & _IMPACT
    return np.where(impacts, gaps, gaps << GAP_BITS).cumsum(), impacts.astype(np.int64)


@compiled_no_alloc
def _count_repeats(entries: Entries, numbers: Rows, norms: NDArray[np.floating]) -> int:
    """Make one entry, in place, of each run of a term and a passage's place in the batch."""
    kept = count = 0
    for at in range(len(entries)):
        count += 1
        if at + 1 == len(entries) or entries[at + 1] != entries[at]:
            place = np.int64(entries[at] & np.uint64(0xFFFFFFFF))
            steps = (count / (count + norms[place]) - IMPACTS[1]) / (IMPACTS[2] - IMPACTS[1])
            impact = min(max(int(steps + 1.5), 1), _IMPACT)
            entries[kept] = entries[at] - np.uint64(place) + np.uint64(numbers[place] << IMPACT_BITS | impact)
            kept, count = kept + 1, 0
    return kept


@compiled_no_alloc
def _write_gaps(entries: Rows, bounds: Rows, data: NDArray[np.uint16], sizes: NDArray[np.int32]) -> int:
    size = 0
    for term in range(len(sizes)):
        start, before = size, 0
        for at in range(bounds[term], bounds[term + 1]):
            number = (entries[at] & 0xFFFFFFFF) >> IMPACT_BITS
            gap, before = number - before, number
            while gap > _GAP:
                skip = min(gap >> GAP_BITS, _GAP)
                data[size], size, gap = skip << IMPACT_BITS, size + 1, gap - (skip << GAP_BITS)
            data[size], size = gap << IMPACT_BITS | entries[at] & _IMPACT, size + 1
        sizes[term] = 2 * (size - start)
    return size


def best_passages(lists: Lists, firsts: Rows, allowed: Mask, wanted: Rows, count: int) -> Tallied:
    """About `count` passages of allowed pages, and those of the `wanted` pages, which are ascending.

    `firsts` has the number of each page's first passage.
    """
    found, level = _tally(lists, firsts, allowed, wanted, count)
    found = found[(found[:, 2] >= _WANTED) | (found[:, 2] >> _LEVEL_SHIFT >= level)]
    scores, terms = found[:, 2:4] % _WANTED >> TERM_BITS, found[:, 2::2] % (1 << TERM_BITS)
    return Tallied(found[:, 0], found[:, 1], scores / MOST_SCORE, terms, level == 0)


@compiled
def _tally(
    lists: Lists, firsts: Rows, allowed: Mask, wanted: Rows, count: int
) -> tuple[NDArray[np.int64], int]:
    """Whole pages at a time. The least level that is worth reporting rises as better passages are met.

    A row is a passage, its page, its tally, that of the page's first passage, and all of the page's bits.
    """
    places, numbers = lists.spans[:, 0].copy(), np.zeros(len(lists.spans), np.int64)
    tallies, found = np.zeros(2 * _BLOCK, np.int64), np.empty((2 * _BLOCK, 5), np.int64)
    levels = np.zeros(1 << _LEVEL_BITS, np.int64)  # how many passages each has
    page = size = level = above = upcoming = 0
    while page + 1 < len(firsts):
        base, ahead = firsts[page], firsts[page + 1 : page + _BLOCK]
        last = page + 1 + min(np.searchsorted(ahead, base + _BLOCK), len(ahead) - 1)
        length = firsts[last] - base
        if length + _STRIDE > len(tallies):
            tallies = np.zeros(length + _STRIDE, np.int64)
        if size + length > len(found):
            found = _enlarged(found, 2 * (size + length))
        _add_postings(lists, places, numbers, base, length, tallies)
        while upcoming < len(wanted) and wanted[upcoming] < last:
            for number in range(firsts[wanted[upcoming]], firsts[wanted[upcoming] + 1]):
                tallies[number - base] += _WANTED
            upcoming += 1
        before, size = size, _report(tallies, firsts[page : last + 1], page, allowed, level, found, size)
        for at in range(before, size):
            if found[at, 2] < _WANTED:
                levels[found[at, 2] >> _LEVEL_SHIFT] += 1
                above += 1
        while above - levels[level] >= count:
            above, level = above - levels[level], level + 1
        page = last
    return found[:size], level


@compiled
def _enlarged(found: NDArray[np.int64], rows: int) -> NDArray[np.int64]:
    larger = np.empty((rows, found.shape[1]), np.int64)
    for row in range(len(found)):
        for column in range(found.shape[1]):
            larger[row, column] = found[row, column]
    return larger


@compiled_no_alloc
def _report(tallies: Rows, firsts: Rows, base: int, allowed: Mask, level: int, found: Rows, size: int) -> int:
    """Add a block's passages that reach a level to `found`, and clear it. Its first page is `base`."""
    least, length, page, held = max(level << _LEVEL_SHIFT, 1), firsts[-1] - firsts[0], -1, 0
    for start in range(0, length, _STRIDE):
        stride, signs = tallies[start : start + _STRIDE], 0
        for at in range(len(stride)):  # with no branch, this looks at many at once
            signs |= least - 1 - stride[at]
        for at in range(start, start + _STRIDE if signs < 0 else start):
            if tallies[at] < least:
                continue
            number = firsts[0] + at
            if number >= firsts[page + 1]:
                page, held = np.searchsorted(firsts, number + 1) - 1, 0
                for other in range(firsts[page] - firsts[0], firsts[page + 1] - firsts[0]):
                    held |= tallies[other]
            if allowed[base + page]:
                found[size, 0], found[size, 1], found[size, 2] = number, base + page, tallies[at]
                found[size, 3], found[size, 4], size = tallies[firsts[page] - firsts[0]], held, size + 1
    for at in range(length):
        tallies[np.uint64(at)] = 0
    return size


@compiled_no_alloc
def _add_postings(lists: Lists, places: Rows, numbers: Rows, base: int, length: int, tallies: Rows) -> None:
    """Go on from each list's place, and the passage that it has reached, to the end of the block."""
    data = lists.data
    for term in range(len(places)):
        adds, place, end, at = lists.tallies[term], places[term], lists.spans[term, 1], numbers[term] - base
        while place < end:
            posting = np.int64(data[np.uint64(place)])  # unsigned, numba need not look for a negative index
            impact = posting & _IMPACT
            following = at + (posting >> IMPACT_BITS << (0 if impact else GAP_BITS))
            if following >= length:
                break
            tallies[np.uint64(following)] += adds[np.uint64(impact)]
            at, place = following, place + 1
        places[term], numbers[term] = place, at + base


@_tally.when_interpreted
def _tally_at_once(
    lists: Lists, firsts: Rows, allowed: Mask, wanted: Rows, count: int
) -> tuple[NDArray[np.int64], int]:
    tallies = np.zeros(firsts[-1], np.int64)
    for (start, end), adds in zip(lists.spans, lists.tallies, strict=True):
        numbers, impacts = unpack(lists.data[start:end])
        np.add.at(tallies, numbers, adds[impacts])
    for page in wanted:
        tallies[firsts[page] : firsts[page + 1]] += _WANTED
    pages = np.repeat(np.arange(len(allowed)), np.diff(firsts))
    numbers = np.flatnonzero((tallies > 0) & allowed[pages])
    levels = np.sort(tallies[numbers][tallies[numbers] < _WANTED]) >> _LEVEL_SHIFT
    level = int(levels[-count]) if len(levels) >= count else 0
    numbers = numbers[tallies[numbers] >> _LEVEL_SHIFT >= level]
    starts, ends = firsts[pages[numbers]], firsts[pages[numbers] + 1]
    held = np.bitwise_or.reduceat(np.append(tallies, 0), np.column_stack([starts, ends]).ravel())[::2]
    return np.column_stack([numbers, pages[numbers], tallies[numbers], tallies[starts], held]), level
