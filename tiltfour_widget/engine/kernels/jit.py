"""The ways in which a function is compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels pass addresses, not arrays, so they need neither reference counts nor exceptions.
_LEAN = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def inline(function: Function) -> Function:
    """A helper that becomes part of each kernel that calls it."""
    compile_helper = numba.njit(forceinline=True, no_cpython_wrapper=True, **_LEAN)
    return cast(Function, compile_helper(function))


def kernel(function: Function) -> Function:
    """A function of integers that Python may call, and that may recurse."""
    dispatcher = numba.njit(**_LEAN)(function)
    signature = numba.int64(*[numba.int64] * function.__code__.co_argcount)
    with numba.core.typeinfer.register_dispatcher(dispatcher):  # lets it find itself
        dispatcher.compile(signature)
    dispatcher.disable_compile()
    return cast(Function, dispatcher)


def on_arrays(function: Function) -> Function:
    """A loop of the network's training, which may use numpy and rounds as it likes."""
    return cast(Function, numba.njit(fastmath=True, error_model="numpy")(function))
