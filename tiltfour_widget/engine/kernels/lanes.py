"""Eight 64-bit integers that are worked on at once, usually one for each column.

`Lanes` has the integer operators, and an `int` beside it counts for every lane, so one function
serves a single board or all its successors. These are LLVM's portable vectors: it chooses
AVX-512, AVX2, NEON or plain instructions to suit the processor.
"""

import operator as op
from typing import TypeAlias

from llvmlite import ir

from .primitive import (
    ALIKE,
    INTEGER,
    LANES,
    SMALL,
    VECTOR,
    WORD,
    Builder,
    Value,
    call,
    lanes_operator,
    primitive,
)

Lanes: TypeAlias = int  # to a type checker, which sees the same operators

_HALVES = ir.VectorType(SMALL, 16)

lanes_operator([op.and_, op.iand], ir.IRBuilder.and_)
lanes_operator([op.or_, op.ior], ir.IRBuilder.or_)
lanes_operator([op.xor, op.ixor], ir.IRBuilder.xor)
lanes_operator([op.add, op.iadd], ir.IRBuilder.add)
lanes_operator([op.sub, op.isub], ir.IRBuilder.sub)
lanes_operator([op.mul], ir.IRBuilder.mul)
lanes_operator([op.lshift], ir.IRBuilder.shl)
lanes_operator([op.rshift], ir.IRBuilder.lshr)
lanes_operator([op.invert], lambda builder, bits: builder.xor(bits, VECTOR(-1)), arity=1)


def _suffix(value: Value) -> str:
    return "v8i64" if value.type == VECTOR else "i64"


def _is_set(builder: Builder, value: Value) -> Value:
    return builder.icmp_unsigned("!=", value, value.type(None))


@primitive(LANES)
def lane_numbers(builder: Builder) -> Value:
    return VECTOR(list(range(8)))


@primitive(ALIKE)
def where(builder: Builder, condition: Value, if_set: Value, if_zero: Value) -> Value:
    return builder.select(_is_set(builder, condition), if_set, if_zero)


@primitive(ALIKE)
def lesser(builder: Builder, first: Value, second: Value) -> Value:
    return builder.select(builder.icmp_signed("<", first, second), first, second)


@primitive(ALIKE)
def count(builder: Builder, bits: Value) -> Value:
    return call(builder, f"llvm.ctpop.{_suffix(bits)}", bits.type, bits)


@primitive(ALIKE)
def swap_bytes(builder: Builder, bits: Value) -> Value:
    return call(builder, f"llvm.bswap.{_suffix(bits)}", bits.type, bits)


@primitive(ALIKE)
def times_small(builder: Builder, first: Value, second: Value) -> Value:
    """The product of numbers that fit 32 bits, which is far cheaper than `*` on lanes."""
    narrow = ir.VectorType(SMALL, 8) if first.type == VECTOR else SMALL
    factors = [builder.sext(builder.trunc(each, narrow), first.type) for each in (first, second)]
    return builder.mul(*factors)


@primitive(INTEGER)
def set_lanes(builder: Builder, lanes: Value) -> Value:
    """Bit n is set if lane n is not zero."""
    return builder.zext(builder.bitcast(_is_set(builder, lanes), ir.IntType(8)), WORD)


@primitive(INTEGER)
def greatest_half(builder: Builder, lanes: Value) -> Value:
    """Of the sixteen 32-bit halves. AVX2 has no such instruction for whole lanes."""
    halves = builder.bitcast(lanes, _HALVES)
    return builder.zext(call(builder, "llvm.vector.reduce.umax.v16i32", SMALL, halves), WORD)


@primitive(ALIKE)
def without_half(builder: Builder, lanes: Value, unwanted: Value) -> Value:
    """Clears the halves that are equal to `unwanted`, which fits 32 bits."""
    halves, others = builder.bitcast(lanes, _HALVES), builder.bitcast(unwanted, _HALVES)
    lows = builder.shuffle_vector(others, others, _HALVES(None))
    kept = builder.select(builder.icmp_unsigned("==", halves, lows), _HALVES(None), halves)
    return builder.bitcast(kept, VECTOR)


@primitive(INTEGER)
def least_small(builder: Builder, lanes: Value) -> Value:
    """Of lanes that fit 32 bits, and are not negative."""
    narrow = builder.trunc(lanes, ir.VectorType(SMALL, 8))
    return builder.zext(call(builder, "llvm.vector.reduce.umin.v8i32", SMALL, narrow), WORD)


@primitive(INTEGER)
def lowest_bit(builder: Builder, bits: Value) -> Value:
    """The index of the lowest set bit, or 64."""
    return builder.cttz(bits, ir.IntType(1)(0))


@primitive(INTEGER)
def bit_length(builder: Builder, bits: Value) -> Value:
    return builder.sub(WORD(64), builder.ctlz(bits, ir.IntType(1)(0)))
