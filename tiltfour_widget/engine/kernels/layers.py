"""The layers of a small neural network, in integers, so that every processor gives the same sums.

Each reads and writes memory at raw addresses. `network_layout` gives the formats.
"""

from llvmlite import ir
from numba.core import cgutils

from .network_layout import DENSE_BITS, HIDDEN, OUTPUTS, WIDTH
from .primitive import INTEGER, SMALL, WORD, Builder, Value, primitive

_BYTE, _SHORT = ir.IntType(8), ir.IntType(16)


def _at(builder: Builder, address: Value, offset: int, kind: ir.Type) -> Value:
    first = builder.inttoptr(address, _BYTE.as_pointer())
    return builder.bitcast(builder.gep(first, [WORD(offset)]), kind.as_pointer())


def _load(builder: Builder, address: Value, offset: int, kind: ir.Type) -> Value:
    return builder.load(_at(builder, address, offset, kind), align=4)


def _pick(builder: Builder, vector: Value, places: list[int]) -> Value:
    return builder.shuffle_vector(vector, vector, ir.VectorType(SMALL, len(places))(places))


def _clamp(builder: Builder, vector: Value, relation: str, limit: int) -> Value:
    edge = vector.type(limit)
    return builder.select(builder.icmp_signed(relation, vector, edge), vector, edge)


@primitive(INTEGER)
def input_layer(builder: Builder, rows: Value, inputs: Value, count: Value, out: Value) -> None:
    """Adds up the rows whose numbers are the `count` words at `inputs`. Negative sums become 0."""
    sums = ir.VectorType(_SHORT, WIDTH)
    total = cgutils.alloca_once_value(builder, sums(None))
    with cgutils.for_range(builder, count) as loop:
        number = builder.load(builder.gep(_at(builder, inputs, 0, WORD), [loop.index]))
        address = builder.add(rows, builder.mul(number, WORD(WIDTH)))
        row = _load(builder, address, 0, ir.VectorType(_BYTE, WIDTH))
        builder.store(builder.add(builder.load(total), builder.sext(row, sums)), total)
    builder.store(_clamp(builder, builder.load(total), ">", 0), _at(builder, out, 0, sums), align=4)


def _dense(builder: Builder, layer: Value, values: Value, size: int, outputs: int) -> Value:
    """Pairs of products are added at once, as AVX2 and WebAssembly have an instruction for that."""
    shorts, products = (ir.VectorType(kind, 2 * outputs) for kind in (_SHORT, SMALL))
    places = list(range(2 * outputs))
    biases = _load(builder, layer, 0, ir.VectorType(SMALL, outputs))
    total = cgutils.alloca_once_value(builder, biases)
    with cgutils.for_range(builder, WORD(size // 2)) as loop:
        offset = builder.mul(loop.index, WORD(4))
        pair = _load(builder, builder.add(values, offset), 0, ir.VectorType(SMALL, 1))
        pairs = builder.bitcast(_pick(builder, pair, [0] * outputs), shorts)
        row = builder.add(layer, builder.mul(offset, WORD(outputs)))
        weights = _load(builder, row, 4 * outputs, shorts)
        both = builder.mul(builder.sext(pairs, products), builder.sext(weights, products))
        added = builder.add(_pick(builder, both, places[::2]), _pick(builder, both, places[1::2]))
        builder.store(builder.add(builder.load(total), added), total)
    return builder.ashr(builder.load(total), biases.type(DENSE_BITS))


@primitive(INTEGER)
def hidden_layer(builder: Builder, layer: Value, values: Value, out: Value) -> None:
    sums = _dense(builder, layer, values, WIDTH, HIDDEN)
    clamped = _clamp(builder, _clamp(builder, sums, ">", -0x8000), "<", 0x7FFF)
    shorts = ir.VectorType(_SHORT, HIDDEN)
    positive = _clamp(builder, builder.trunc(clamped, shorts), ">", 0)
    builder.store(positive, _at(builder, out, 0, shorts), align=4)


@primitive(INTEGER)
def output_layer(builder: Builder, layer: Value, values: Value, out: Value) -> None:
    sums = _dense(builder, layer, values, HIDDEN, OUTPUTS)
    builder.store(sums, _at(builder, out, 0, sums.type), align=4)
