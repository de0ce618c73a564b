"""Skip-gram and Doc2VecC with negative sampling, compiled. Threads share the weights without locks.

Chance is kept apart from arithmetic: `draw` makes every random choice for a batch of text, and the
kernels are plain functions of its result. Drawing in bulk also lets the sampling tables' cache misses
overlap, and tells the kernels which rows to prefetch.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wikivec.compiling import compiled, inlined
from wikivec.vectors.numeric.arrays import Matrix
from wikivec.vectors.numeric.simd import add_row, prefetch_row, set_row
from wikivec.vectors.training.descent import GROUP, TILE, descend

Ids = NDArray[np.int32]

PICKS = 4  # words of its document that Doc2VecC samples for each target
STRETCHES = 10 * PICKS  # a document's targets pool their picks in so many stretches, so each sees a tenth
# Fetching noise words' rows is most of the traffic to memory. So in skip-gram a draw serves several words,
# near enough for the rows to be in the cache still, and too far apart to share a neighbour.
NOISE_USES = 4
LEAST_GAP = 32  # between those words
SCRATCH_ROWS = 5  # of zeros, for a kernel to work in
LEAD = 1  # words by which prefetching runs ahead


class Batch(NamedTuple):
    """Some text, with all the random choices for training on it."""

    words: Ids  # (n,) those that survived thinning
    offsets: NDArray[np.int64]  # (passages + 1,) into words
    reaches: Ids  # (n,) neighbours on each side
    targets: Ids  # (n + LEAD, slots) the word, then its noise words; −1 in a slot that is not used
    picks: Ids  # (PICKS · n,) Doc2VecC's random words from the rest of the passage; empty for skip-gram
    window: int  # the longest reach


@compiled
def alias_table(shares: NDArray[np.float64], table: NDArray[np.uint32], stack: Ids) -> None:
    """Fill Walker's table: row i stands for i with chance table[i, 0]/2³², and otherwise for table[i, 1].

    `shares` have a mean of 1. They and `stack`, of the same length, are used up.
    """
    light, heavy = 0, len(shares)  # two stacks, from either end
    for word in range(len(shares)):
        table[word, 0], table[word, 1] = 0, word
        if shares[word] < 1:
            stack[light] = word
            light += 1
        else:
            heavy -= 1
            stack[heavy] = word
    while light > 0 and heavy < len(shares):
        word, donor = stack[light - 1], stack[heavy]
        table[word, 0], table[word, 1] = np.uint32(shares[word] * 2.0**32), donor
        shares[donor] -= 1 - shares[word]
        if shares[donor] < 1:
            stack[light - 1] = donor
            heavy += 1
        else:
            light -= 1


@inlined
def _random(state: Any) -> tuple[Any, Any, Any]:
    """SplitMix64: the next state, and two 32-bit numbers."""
    state += np.uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    return state, np.int64(bits >> np.uint64(32)), np.int64(np.uint32(bits))


@inlined
def _stretch(first: int, end: int, number: int) -> tuple[int, int]:
    """The bounds of one of a passage's STRETCHES. In a short passage, some are empty."""
    return first + (end - first) * number // STRETCHES, first + (end - first) * (number + 1) // STRETCHES


@compiled
def draw(
    ids: Ids, spans: NDArray[np.int64], keep: NDArray[np.uint32], noise: NDArray[np.uint32], negative: int,
    state: Any, batch: Batch,
) -> None:  # fmt: skip
    """Fill `batch` from ids[start:end] for each of `spans`. Word i survives with chance keep[i]/2³²."""
    words, offsets, reaches, targets, picks, window = batch
    count = 0
    for passage in range(len(spans)):
        offsets[passage] = first = count
        for place in range(spans[passage, 0], spans[passage, 1]):
            state, chance, reach = _random(state)
            word = ids[place]
            words[count], reaches[count] = word, 1 + (reach * window >> 32)
            count += word >= len(keep) or chance < keep[word]
        for stretch in range(STRETCHES if len(picks) and count - first > 1 else 0):
            begin, stop = _stretch(first, count, stretch)
            for pick in range(PICKS * begin, PICKS * stop):
                state, chance, _ = _random(state)
                place = first + (chance * (count - first - stop + begin) >> 32)
                picks[pick] = words[place + (stop - begin) * (place >= begin)]  # never a target itself
    offsets[len(spans)] = count
    gap, uses = max(LEAST_GAP, 2 * window + 1), 1 if len(picks) else NOISE_USES
    later = state  # the same numbers, early enough to fetch the table's rows from memory
    for _ in range(64):
        later = _random(later)[0]
    for place in range(count):
        targets[place, 0] = words[place]
        if place // gap % uses:
            for slot in range(1, negative + 1):
                targets[place, slot] = targets[place - gap, slot]
            continue
        for slot in range(1, negative + 1):
            later, _, row = _random(later)
            prefetch_row(noise, row * len(noise) >> 32)
            state, chance, row = _random(state)
            row = row * len(noise) >> 32
            other = np.int64(noise[row, 1])
            other += (row - other) * (chance < noise[row, 0])  # a branch here would be mispredicted
            targets[place, slot] = other
    for place in range(count):
        for slot in range(1, negative + 1):
            if targets[place, slot] == words[place]:
                targets[place, slot] = -1


@inlined
def _group(words: Ids, low: int, high: int, place: int, near: Ids) -> int:
    """Fill `near` with the next neighbours, two at a time, and say how many.

    It stops before a pair that repeats a word, as many copies in one step would overshoot and diverge.
    """
    count = 0
    for i in range(low, min(low + GROUP, high)):
        near[count] = word = words[i + (i >= place)]  # a neighbour past the word stands one further
        repeats = 0
        for earlier in range(count & -2):
            repeats += near[earlier] == word
        if repeats:
            return count & -2
        count += 1
    return count


@compiled
def skipgram(inputs: Matrix, outputs: Matrix, batch: Batch, rate: float, scratch: Matrix) -> None:
    """Each neighbour predicts the word against noise words that the whole window shares (Ji et al. 2016)."""
    words, offsets, reaches, targets, _, _ = batch
    slots, last = targets.shape[1], offsets[-1] - 1
    near = np.empty(GROUP, np.int32)
    for passage in range(len(offsets) - 1):
        first, end = offsets[passage], offsets[passage + 1]
        for place in range(first, end):
            prefetch_row(inputs, words[min(place + 8, last)])
            low, high = max(first, place - reaches[place]), min(end - 1, place + reaches[place])
            while low < high:
                count = _group(words, low, high, place, near)
                low += count
                for start in range(place * slots, (place + 1) * slots, TILE):
                    label, ahead = start == place * slots, start + LEAD * slots
                    descend(inputs, near, count, outputs, targets, start, label, rate, scratch, ahead)


@compiled
def doc2vecc(inputs: Matrix, outputs: Matrix, batch: Batch, rate: float, scratch: Matrix) -> None:
    """A word is predicted from the mean of its neighbours and one vector for its document (Chen 2017).

    That vector is the mean of a random tenth of the document. Chen's program draws a tenth for every word.
    Here one serves a stretch of words, so a word costs the same in a document of any length.
    """
    words, offsets, reaches, targets, picks, window = batch
    slots, last = targets.shape[1], offsets[-1] - 1
    hidden, error, document, document_error = 1, 2, 3, 4  # rows of scratch, after one that stays zero
    alone = np.full(1, hidden, np.int32)
    for passage in range(len(offsets) - 1):
        first, end = offsets[passage], offsets[passage + 1]
        for stretch in range(STRETCHES if end - first > 1 else 0):
            begin, stop = _stretch(first, end, stretch)
            if begin == stop:
                continue
            tenth = picks[PICKS * begin : PICKS * stop]
            set_row(scratch, document, scratch, 0, 1)
            set_row(scratch, document_error, scratch, 0, 1)
            for word in tenth:
                add_row(scratch, document, inputs, word, 1 / len(tenth))
            for place in range(begin, stop):
                prefetch_row(inputs, words[min(place + 2, last)])
                # As in Chen's program, the window lies on the left alone, and shrinks from both its ends.
                low = max(first, place - reaches[place])
                high = max(low, place + 1 - max(window - reaches[place], 1))
                share = 1 / (high - low + 1)
                set_row(scratch, hidden, scratch, document, share)
                for near in range(low, high):
                    add_row(scratch, hidden, inputs, words[near], share)
                set_row(scratch, error, scratch, hidden, -1)  # the error is how far the tiles move it
                for start in range(place * slots, (place + 1) * slots, TILE):
                    label, ahead = start == place * slots, start + LEAD * slots
                    descend(scratch, alone, 1, outputs, targets, start, label, rate, scratch, ahead)
                add_row(scratch, error, scratch, hidden, 1)
                add_row(scratch, document_error, scratch, error, share)
                for near in range(low, high):
                    add_row(inputs, words[near], scratch, error, share)
            for word in tenth:
                add_row(inputs, word, scratch, document_error, 1 / len(tenth))


KERNELS = {"skipgram": skipgram, "doc2vecc": doc2vecc}
