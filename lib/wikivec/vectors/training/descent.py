"""One step of negative sampling as three small matrix products, in LLVM vector code.

For input rows X and output rows Y: G = rate · (labels − sigmoid(X Yᵀ)), then X += G Y and Y += Gᵀ X.
Each product keeps twelve vectors in registers, so that it waits on arithmetic and not on memory,
even on a CPU with only sixteen.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from wikivec.vectors.numeric.simd import Emitter, intrinsic

TILE = 6  # output rows in a step
GROUP = 10  # the most input rows in a step

_FLOAT, _SIZE = ir.FloatType(), cgutils.intp_t


def _scores(emit: Emitter, matrix: Any, xs: list[ir.Value], ys: list[ir.Value]) -> list[ir.Value]:
    """Every x·y, packed with y varying fastest."""
    builder = emit.builder
    sums = [[cgutils.alloca_once_value(builder, emit.constant(0)) for _ in ys] for _ in xs]
    with emit.lines(matrix) as columns:
        for column in columns:
            x_parts = [emit.load(x, column) for x in xs]
            for j, y in enumerate(ys):
                y_part = emit.load(y, column)
                for x_part, totals in zip(x_parts, sums, strict=True):
                    builder.store(emit.multiply_add(x_part, y_part, builder.load(totals[j])), totals[j])
    return emit.totals([builder.load(total) for totals in sums for total in totals])


def _steps(
    emit: Emitter, scores: list[ir.Value], labels: list[ir.Value], rates: list[ir.Value]
) -> list[ir.Value]:
    """rate · (label − sigmoid(score)), packed as the scores are."""
    parts = (slice(start, start + emit.lanes) for start in range(0, len(labels), emit.lanes))
    return [
        emit.builder.fmul(
            emit.builder.fsub(emit.pack(labels[part]), emit.sigmoid(score)), emit.pack(rates[part])
        )
        for part, score in zip(parts, scores, strict=True)
    ]


def _update(
    emit: Emitter, xs: ir.Value, count: ir.Value, ys: list[ir.Value], steps: ir.Value, at: ir.Value
) -> None:
    """Move one vector of each row. Each is read just before it is written, as a row may occur twice."""
    builder = emit.builder
    y_parts = [emit.load(y, at) for y in ys]
    moves = [cgutils.alloca_once_value(builder, emit.constant(0)) for _ in ys]
    with cgutils.for_range(builder, count) as loop:
        x = builder.load(builder.gep(xs, [loop.index]))
        own = builder.gep(steps, [builder.mul(loop.index, _SIZE(TILE))])
        moved = x_part = emit.load(x, at)
        for j, (y_part, move) in enumerate(zip(y_parts, moves, strict=True)):
            step = emit.broadcast(builder.load(builder.gep(own, [_SIZE(j)])))
            moved = emit.multiply_add(step, y_part, moved)
            builder.store(emit.multiply_add(step, x_part, builder.load(move)), move)
        emit.store(moved, x, at)
    for y, move in zip(ys, moves, strict=True):
        emit.store(builder.fadd(emit.load(y, at), builder.load(move)), y, at)


@intrinsic
def descend(
    _: Any, inputs: Any, rows: Any, count: Any, outputs: Any, targets: Any, start: Any, label: Any,
    rate: Any, spare: Any, ahead: Any,
) -> Any:  # fmt: skip
    """A step of logistic regression from inputs[rows[:count]] to outputs[targets[start : start + TILE]].

    `count` is at most GROUP. The first target has `label` and the rest have 0. A target of −1 is absent,
    and the zero row `spare` stands in for it. Meanwhile outputs[targets[ahead : ahead + TILE]] are fetched
    into the cache.
    """
    size, real = types.intp, types.float32
    kinds = (inputs, rows, size, outputs, targets, size, real, real, spare, size)

    def generate(context: Any, builder: ir.IRBuilder, _: Any, values: Any) -> None:
        emit = Emitter(context, builder)
        left, near, right, words, zeros = (emit.array(kinds[i], values[i]) for i in (0, 1, 3, 4, 8))
        count, start, label, rate, ahead = (values[i] for i in (2, 5, 6, 7, 9))

        def read(array: Any, first: ir.Value, length: int) -> list[ir.Value]:
            return [
                builder.load(builder.gep(array.data, [builder.add(first, _SIZE(i))])) for i in range(length)
            ]

        ys, rates, labels = [], [], [label] + [_FLOAT(0)] * (TILE - 1)
        for word in read(words, start, TILE):
            absent = builder.icmp_signed("<", word, word.type(0))
            ys.append(builder.select(absent, zeros.data, emit.row(right, word)))
            rates.append(builder.select(absent, _FLOAT(0), rate))
        xs = cgutils.alloca_once(builder, left.data.type, GROUP)
        steps = cgutils.alloca_once(builder, _FLOAT, GROUP * TILE + emit.lanes)  # a last vector overhangs

        def score(first: ir.Value, length: int) -> None:
            own = [emit.row(left, row) for row in read(near, first, length)]
            for i, x in enumerate(own):
                builder.store(x, builder.gep(xs, [builder.add(first, _SIZE(i))]))
            target = builder.gep(steps, [builder.mul(first, _SIZE(TILE))])
            for i, step in enumerate(
                _steps(emit, _scores(emit, left, own, ys), labels * length, rates * length)
            ):
                emit.store(step, target, _SIZE(i * emit.lanes))

        paired = builder.and_(count, _SIZE(-2))
        with cgutils.for_range_slice(builder, _SIZE(0), paired, _SIZE(2)) as (first, _):
            score(first, 2)
        with builder.if_then(builder.icmp_signed("<", paired, count)):
            score(paired, 1)
        coming = [emit.row(right, word) for word in read(words, ahead, TILE)]  # row −1 cannot fault
        with emit.lines(left) as columns:
            for part, column in enumerate(columns):
                for row in coming[part :: len(columns)]:
                    emit.prefetch(row, columns[0])
                _update(emit, xs, count, ys, steps, column)

    return types.none(*kinds), generate
