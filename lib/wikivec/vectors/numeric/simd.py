"""The inner loops of training and encoding, written as LLVM vector code for numba to inline.

numba's own vectoriser handles one row at a time, and reloads it for every product.
Every matrix here is C-contiguous. Those for arithmetic are float32 with rows of whole cache lines, but
in `add_rows`.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic as _intrinsic

intrinsic: Any = _intrinsic  # its annotations count the typing context among a call's arguments

LINE = 16  # floats in a cache line
GROUP = 8  # rows to give `add_rows` at once

_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)


class Emitter:
    """Arithmetic on the widest vectors of the CPU being compiled for."""

    def __init__(self, context: Any, builder: ir.IRBuilder) -> None:
        features = context.codegen().magic_tuple()[2].split(",")
        self.context, self.builder = context, builder
        self.set_lanes(16 if "+avx512f" in features else 8 if "+avx" in features else 4)

    def set_lanes(self, lanes: int) -> None:
        self.lanes, self.vector = lanes, ir.VectorType(_FLOAT, lanes)

    def array(self, kind: Any, value: ir.Value) -> Any:
        return self.context.make_array(kind)(self.context, self.builder, value)

    def width(self, matrix: Any) -> ir.Value:
        return self.builder.extract_value(matrix.shape, 1)

    def row(self, matrix: Any, index: ir.Value) -> ir.Value:
        index = self.builder.sext(index, cgutils.intp_t)
        return self.builder.gep(matrix.data, [self.builder.mul(index, self.width(matrix))])

    @contextmanager
    def lines(self, matrix: Any, line: int = LINE) -> Iterator[list[ir.Value]]:
        """Loop over a row's cache lines, giving the columns at which the vectors of each start."""
        step = cgutils.intp_t
        with cgutils.for_range_slice(self.builder, step(0), self.width(matrix), step(line)) as (column, _):
            yield [self.builder.add(column, step(lane)) for lane in range(0, LINE, self.lanes)]

    def _address(self, row: ir.Value, column: ir.Value) -> ir.Value:
        return self.builder.bitcast(self.builder.gep(row, [column]), self.vector.as_pointer())

    def load(self, row: ir.Value, column: ir.Value) -> ir.Value:
        return self.builder.load(self._address(row, column), align=4)

    def load_as_floats(self, row: ir.Value, column: ir.Value, mask: ir.Value) -> ir.Value:
        """From floats, signed integers, or some bits of bytes."""
        builder, item = self.builder, row.type.pointee
        address = builder.bitcast(builder.gep(row, [column]), ir.VectorType(item, self.lanes).as_pointer())
        values, wide = builder.load(address, align=1), ir.VectorType(_INDEX, self.lanes)
        if item == _FLOAT:
            return values
        if item.width > 8:
            return builder.sitofp(builder.sext(values, wide), self.vector)
        masks = builder.bitcast(self.broadcast(builder.bitcast(mask, _FLOAT)), wide)
        return builder.sitofp(builder.and_(builder.zext(values, wide), masks), self.vector)

    def store(self, value: ir.Value, row: ir.Value, column: ir.Value) -> None:
        self.builder.store(value, self._address(row, column), align=4)

    def prefetch(self, row: ir.Value, column: ir.Value) -> None:
        address = self.builder.bitcast(self.builder.gep(row, [column]), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INDEX, _INDEX, _INDEX])
        function = cgutils.get_or_insert_function(self.builder.module, kind, "llvm.prefetch.p0")
        self.builder.call(function, [address, _INDEX(0), _INDEX(3), _INDEX(1)])  # to read, into L1, data

    def constant(self, value: float) -> ir.Value:
        return self.vector([value] * self.lanes)

    def shuffle(self, a: ir.Value, b: ir.Value, lanes: Sequence[int]) -> ir.Value:
        return self.builder.shuffle_vector(a, b, ir.VectorType(_INDEX, self.lanes)(list(lanes)))

    def pack(self, scalars: Sequence[ir.Value]) -> ir.Value:
        vector = self.constant(0)
        for lane, scalar in enumerate(scalars):
            vector = self.builder.insert_element(vector, scalar, _INDEX(lane))
        return vector

    def spread(self, vector: ir.Value, lane: int) -> ir.Value:
        return self.shuffle(vector, vector, [lane] * self.lanes)

    def broadcast(self, scalar: ir.Value) -> ir.Value:
        return self.spread(self.pack([scalar]), 0)

    def multiply_add(self, a: ir.Value, b: ir.Value, c: ir.Value) -> ir.Value:
        """a·b + c, in one instruction where the CPU has one."""
        return self.builder.fadd(self.builder.fmul(a, b, flags=["contract"]), c, flags=["contract"])

    def totals(self, vectors: list[ir.Value]) -> list[ir.Value]:
        """The sum of each vector's lanes, packed in order into as few vectors as hold them."""
        even, odd = range(0, 2 * self.lanes, 2), range(1, 2 * self.lanes, 2)
        for _ in range(self.lanes.bit_length() - 1):
            pairs = zip(vectors[::2], [*vectors[1::2], self.constant(0)], strict=False)
            vectors = [self.builder.fadd(self.shuffle(a, b, even), self.shuffle(a, b, odd)) for a, b in pairs]
        return vectors

    def sigmoid(self, x: ir.Value) -> ir.Value:
        """(1 + tanh(x/2))/2 to within 5e-5, by the [7/6] Padé approximant of tanh."""
        builder = self.builder
        for beyond, bound in ((">", self.constant(9.94)), ("<", self.constant(-9.94))):  # where it reaches ±1
            x = builder.select(builder.fcmp_ordered(beyond, x, bound), bound, x)
        square = builder.fmul(x, x)

        def polynomial(*coefficients: float) -> ir.Value:
            value = self.constant(coefficients[0])
            for coefficient in coefficients[1:]:
                value = self.multiply_add(value, square, self.constant(coefficient))
            return value

        above = builder.fmul(x, polynomial(1 / 256, 378 / 64, 17325 / 16, 135135 / 4))
        below = polynomial(28 / 64, 3150 / 16, 62370 / 4, 135135)
        return builder.fadd(builder.fdiv(above, below), self.constant(0.5))


def _row_operation(target: Any, source: Any, adds: bool) -> Any:
    def generate(context: Any, builder: ir.IRBuilder, _: Any, values: Any) -> None:
        emit = Emitter(context, builder)
        matrix = emit.array(target, values[0])
        y, x = emit.row(matrix, values[1]), emit.row(emit.array(source, values[2]), values[3])
        factor = emit.broadcast(values[4])
        with emit.lines(matrix) as columns:
            for at in columns:
                before = emit.load(y, at) if adds else emit.constant(-0.0)
                emit.store(emit.multiply_add(factor, emit.load(x, at), before), y, at)

    return types.none(target, types.intp, source, types.intp, types.float32), generate


@intrinsic
def set_row(_: Any, target: Any, to: Any, source: Any, row: Any, scale: Any) -> Any:
    """target[to] = scale · source[row]"""
    return _row_operation(target, source, adds=False)


@intrinsic
def add_row(_: Any, target: Any, to: Any, source: Any, row: Any, scale: Any) -> Any:
    """target[to] += scale · source[row]"""
    return _row_operation(target, source, adds=True)


@intrinsic
def prefetch_row(_: Any, source: Any, row: Any) -> Any:
    """Start fetching source[row] into the cache."""

    def generate(context: Any, builder: ir.IRBuilder, _: Any, values: Any) -> None:
        emit = Emitter(context, builder)
        matrix = emit.array(source, values[0])
        with emit.lines(matrix, LINE * 32 // source.dtype.bitwidth) as columns:
            emit.prefetch(emit.row(matrix, values[1]), columns[0])

    return types.none(source, types.intp), generate


@intrinsic
def add_rows(
    _: Any,
    total: Any,
    source: Any,
    skip: Any,
    rows: Any,
    weights: Any,
    start: Any,
    end: Any,
    mask: Any,
    less: Any,
) -> Any:
    """total += Σ weights[i] · source[rows[i], skip:] − less, for i from `start` to `end`.

    `total` has any length, and `source` holds floats or integers. Of bytes, only the bits in `mask` count.
    A stretch of the total stays in registers for all the rows, while as many later rows are fetched.
    """

    def generate(context: Any, builder: ir.IRBuilder, _: Any, values: Any) -> None:
        emit, index = Emitter(context, builder), cgutils.intp_t
        sums, matrix, chosen, factors = (
            emit.array(kind, values[at]) for at, kind in enumerate(kinds) if at in (0, 1, 3, 4)
        )
        first, last, column = values[5], values[6], index(0)
        final = builder.sub(chosen.nitems, index(1))

        def row(at: ir.Value, column: ir.Value) -> ir.Value:
            found = emit.row(matrix, builder.load(builder.gep(chosen.data, [at])))
            return builder.gep(found, [builder.add(values[2], column)])

        def add(column: ir.Value, count: int) -> None:
            places = [index(emit.lanes * each) for each in range(count)]
            target, less = builder.gep(sums.data, [column]), emit.broadcast(values[8])
            held = [
                cgutils.alloca_once_value(builder, builder.fsub(emit.load(target, at), less)) for at in places
            ]
            with cgutils.for_range_slice(builder, first, last, index(1)) as (at, _):
                later = builder.add(at, builder.sub(last, first))
                later = row(builder.select(builder.icmp_signed("<", later, final), later, final), column)
                for line in range(0, count * emit.lanes, LINE * 32 // source.dtype.bitwidth):
                    emit.prefetch(later, index(line))
                own, factor = row(at, column), emit.broadcast(builder.load(builder.gep(factors.data, [at])))
                for place, register in zip(places, held, strict=True):
                    numbers = emit.load_as_floats(own, place, values[7])
                    builder.store(emit.multiply_add(factor, numbers, builder.load(register)), register)
            for place, register in zip(places, held, strict=True):
                emit.store(builder.load(register), target, place)

        for lanes, count in ((emit.lanes, 8), (emit.lanes, 1), (1, 1)):
            emit.set_lanes(lanes)
            stretch = index(lanes * count)
            stop = builder.sub(sums.nitems, builder.srem(sums.nitems, stretch))
            with cgutils.for_range_slice(builder, column, stop, stretch) as (at, _):
                add(at, count)
            column = stop

    kinds = total, source, types.intp, rows, weights, types.intp, types.intp, types.int32, types.float32
    return types.none(*kinds), generate
