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


def best_passages(
    lists: Lists, firsts: Rows, allowed: Mask, wanted: Rows, count: int
) -> tuple[NDArray[np.int64], bool]:
    """About `count` passages of allowed pages, with those of the `wanted` ones; and whether that is all.

    `wanted` is ascending, and `firsts` has the number of each page's first passage. A row of the result is
    a passage, its page, its score, that of the page's first passage, and the bits of the page's terms.
    """
    found, level = _tally(lists, firsts, allowed, wanted, count)
    found = found[(found[:, 2] >= _WANTED) | (found[:, 2] >> _LEVEL_SHIFT >= level)]
    found[:, 2:4] = found[:, 2:4] % _WANTED >> TERM_BITS
    found[:, 4] %= 1 << TERM_BITS
    return found, level == 0


@compiled
def _tally(
    lists: Lists, firsts: Rows, allowed: Mask, wanted: Rows, count: int
) -> tuple[NDArray[np.int64], int]:
    """Whole pages at a time. The least level that is worth reporting rises as better passages are met."""
    places, numbers = lists.spans[:, 0].copy(), np.zeros(len(lists.spans), np.int64)
    tallies, found = np.zeros(2 * _BLOCK, np.int64), np.empty((4 * _BLOCK, 5), np.int64)
    levels = np.zeros(1 << _LEVEL_BITS, np.int64)  # how many passages each has
    page = size = level = above = upcoming = 0
    while firsts[page] < firsts[-1]:
        base = firsts[page]
        last = min(np.searchsorted(firsts, base + _BLOCK), len(firsts) - 1)
        length = firsts[last] - base
        if length + _STRIDE > len(tallies):
            tallies = np.zeros(length + _STRIDE, np.int64)
        if size + length > len(found):
            found = np.concatenate((found, np.empty((size + length, 5), np.int64)))
        _add_postings(lists, places, numbers, base, length, tallies)
        while upcoming < len(wanted) and wanted[upcoming] < last:
            tallies[firsts[wanted[upcoming]] - base : firsts[wanted[upcoming] + 1] - base] += _WANTED
            upcoming += 1
        least = max(level << _LEVEL_SHIFT, 1)
        for start in range(0, length, _STRIDE):
            if _highest(tallies, start) < least:
                continue
            for at in range(start, start + _STRIDE):
                if tallies[at] < least:
                    continue
                if firsts[page + 1] <= base + at:
                    page += np.searchsorted(firsts[page:last], base + at, "right") - 1
                if not allowed[page]:
                    continue
                first, held = firsts[page] - base, 0
                if size and found[size - 1, 1] == page:
                    held = found[size - 1, 4]
                else:
                    for other in range(first, firsts[page + 1] - base):
                        held |= tallies[other]
                found[size, 0], found[size, 1], found[size, 2] = base + at, page, tallies[at]
                found[size, 3], found[size, 4], size = tallies[first], held, size + 1
                if tallies[at] < _WANTED:
                    levels[tallies[at] >> _LEVEL_SHIFT] += 1
                    above += 1
                    while above - levels[level] >= count:
                        above, level = above - levels[level], level + 1
                    least = max(level << _LEVEL_SHIFT, 1)
        tallies[:length] = 0
        page = last
    return found[:size], level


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


@compiled_no_alloc
def _highest(tallies: Rows, start: int) -> int:
    highest = 0
    for at in range(_STRIDE):
        highest = max(highest, tallies[np.uint64(start + at)])
    return highest


@_tally.when_interpreted
def _tally_at_once(
    lists: Lists, firsts: Rows, allowed: Mask, wanted: Rows, count: int
) -> tuple[NDArray[np.int64], int]:
    tallies = np.zeros(firsts[-1], np.int64)
    for (start, end), adds in zip(lists.spans, lists.tallies, strict=True):
        gaps, impacts = np.divmod(lists.data[start:end].astype(np.int64), 1 << IMPACT_BITS)
        np.add.at(tallies, np.where(impacts, gaps, gaps << GAP_BITS).cumsum(), adds[impacts])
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
