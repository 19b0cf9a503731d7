"""How a few LLVM instructions become a function that kernels can call."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, TypeAlias, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing import templates
from numba.extending import lower_builtin, models, register_model

Builder: TypeAlias = Any
Value: TypeAlias = Any
Arguments = ParamSpec("Arguments")

WORD = ir.IntType(64)
VECTOR = ir.VectorType(WORD, 8)
SMALL = ir.IntType(32)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, VECTOR))

# What a primitive returns. ALIKE is lanes if any argument is, and else an integer.
LANES, INTEGER, ALIKE = _LanesType("TiltFourLanes"), types.int64, None


def primitive(
    returns: Any,
) -> Callable[[Callable[Concatenate[Builder, Arguments], Value]], Callable[Arguments, int]]:
    """Decorates a function that emits the instructions, given a builder and the arguments."""

    def decorate(emit: Callable[..., Value]) -> Any:
        _teach(emit, emit, returns, needs_lanes=False)
        lower_builtin(emit, types.VarArg(types.Any))(_lowering(emit, returns))
        return emit

    return cast(Any, decorate)  # type: ignore[no-any-return]


def lanes_operator(operators: list[Any], emit: Callable[..., Value], arity: int = 2) -> None:
    """Give Python operators a meaning where at least one side is lanes."""
    mixed = [(LANES, LANES), (LANES, INTEGER), (INTEGER, LANES)] if arity == 2 else [(LANES,)]
    for operator in operators:
        _teach(operator, emit, ALIKE, needs_lanes=True)
        for kinds in mixed:
            lower_builtin(operator, *kinds)(_lowering(emit, ALIKE))


def spread(builder: Builder, value: Value) -> Value:
    if value.type == VECTOR:
        return value
    first = builder.insert_element(VECTOR(None), value, SMALL(0))
    return builder.shuffle_vector(first, first, ir.VectorType(SMALL, 8)(None))


def call(builder: Builder, name: str, returns: Any, *values: Value) -> Value:
    """Call one of LLVM's intrinsic functions."""
    kind = ir.FunctionType(returns, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), values)


def _teach(function: Any, emit: Any, returns: Any, needs_lanes: bool) -> None:
    class Typing(templates.AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, kinds: tuple[Any, ...], _keywords: object) -> Any:
            has_lanes = LANES in kinds
            kinds = tuple(INTEGER if isinstance(kind, types.Integer) else kind for kind in kinds)
            if set(kinds) - {LANES, INTEGER} or (needs_lanes and not has_lanes):
                return None
            return (returns or (LANES if has_lanes else INTEGER))(*kinds)

    templates.infer_global(function, types.Function(Typing))


def _lowering(emit: Callable[..., Value], returns: Any) -> Callable[..., Value]:
    def lower(_context: Any, builder: Builder, signature: Any, values: list[Value]) -> Value:
        if returns is ALIKE and signature.return_type == LANES:
            values = [spread(builder, value) for value in values]
        result = emit(builder, *values)
        return WORD(0) if result is None else result

    return lower
