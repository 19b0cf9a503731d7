"""Words at raw addresses. Whoever passes an address to a kernel keeps its memory alive.

Single words are read and written atomically, so threads may share them without a lock.
"""

from llvmlite import ir

from ...rules.terms import WIDTH
from .jit import inline
from .primitive import INTEGER, LANES, SMALL, VECTOR, WORD, Builder, Value, call, primitive, spread
from .workspace import NODE_LIMIT, NODES, STOP

_BYTE = ir.IntType(8)


def _pointer(builder: Builder, address: Value, index: Value, kind: ir.Type = WORD) -> Value:
    word = builder.gep(builder.inttoptr(address, WORD.as_pointer()), [index])
    return builder.bitcast(word, kind.as_pointer())


@primitive(INTEGER)
def load(builder: Builder, address: Value, index: Value) -> Value:
    return builder.load_atomic(_pointer(builder, address, index), "unordered", 8)


@primitive(INTEGER)
def store(builder: Builder, address: Value, index: Value, word: Value) -> None:
    builder.store_atomic(word, _pointer(builder, address, index), "unordered", 8)


@primitive(INTEGER)
def load_fresh(builder: Builder, address: Value) -> Value:
    """A word that another thread may have changed since the last look."""
    return builder.load_atomic(_pointer(builder, address, WORD(0)), "monotonic", 8)


@primitive(INTEGER)
def load_small(builder: Builder, address: Value, index: Value) -> Value:
    """From an array of signed 32-bit integers."""
    number = builder.gep(builder.inttoptr(address, SMALL.as_pointer()), [index])
    return builder.sext(builder.load(number), WORD)


@primitive(LANES)
def load_lanes(builder: Builder, address: Value, index: Value) -> Value:
    return builder.load(_pointer(builder, address, index, VECTOR), align=8)


@primitive(INTEGER)
def store_lanes(builder: Builder, address: Value, index: Value, lanes: Value) -> None:
    builder.store(spread(builder, lanes), _pointer(builder, address, index, VECTOR), align=8)


@primitive(INTEGER)
def store_byte(builder: Builder, address: Value, index: Value, number: Value) -> None:
    byte = builder.gep(builder.inttoptr(address, _BYTE.as_pointer()), [index])
    builder.store(builder.trunc(number, _BYTE), byte)


@primitive(INTEGER)
def store_interleaved(
    builder: Builder, address: Value, first: Value, second: Value, third: Value, fourth: Value
) -> None:
    """For each of a board's columns in turn, its byte of each of the four words."""
    words = ir.VectorType(WORD, 4)(None)
    for index, word in enumerate([first, second, third, fourth]):
        words = builder.insert_element(words, word, SMALL(index))
    given = builder.bitcast(words, ir.VectorType(_BYTE, 32))
    order = [8 * word + column for column in range(WIDTH) for word in range(4)]
    mixed = builder.shuffle_vector(given, given, ir.VectorType(SMALL, len(order))(order))
    builder.store(mixed, builder.inttoptr(address, mixed.type.as_pointer()), align=1)


@primitive(INTEGER)
def store_float(builder: Builder, address: Value, index: Value, number: Value) -> None:
    double = ir.DoubleType()
    builder.store(builder.sitofp(number, double), _pointer(builder, address, index, double))


@primitive(INTEGER)
def prefetch(builder: Builder, address: Value) -> None:
    pointer = _pointer(builder, address, WORD(0), _BYTE)
    for_reading, into_every_cache, as_data = SMALL(0), SMALL(3), SMALL(1)
    call(
        builder, "llvm.prefetch.p0", ir.VoidType(), pointer, for_reading, into_every_cache, as_data
    )


@inline
def count_node(space: int) -> int:
    nodes = load(space, NODES) + 1
    store(space, NODES, nodes)
    return nodes


@inline
def must_stop(space: int) -> bool:
    """For either search: its nodes have run out, or another thread has stopped it."""
    return load(space, NODES) > load(space, NODE_LIMIT) or load_fresh(space + 8 * STOP) != 0
