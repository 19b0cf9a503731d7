"""The ways in which a function is compiled."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

cache_folder: Path | None = None  # set by `compile_cache` while the kernels are imported

# Kernels pass addresses, not arrays, so they need neither reference counts nor exceptions.
_LEAN = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def inline(function: Function) -> Function:
    """A helper that becomes part of each kernel that calls it."""
    compile_helper = numba.njit(forceinline=True, no_cpython_wrapper=True, **_LEAN)
    return cast(Function, compile_helper(function))


def kernel(function: Function) -> Function:
    """A function of integers that Python may call and that may recurse. It releases the GIL.

    A recursive call must not pass a literal: numba's cache would crash the next process.
    """
    dispatcher = numba.njit(nogil=True, **_LEAN)(function)
    if cache_folder:
        _cache_in(cache_folder, dispatcher)
    signature = numba.int64(*[numba.int64] * function.__code__.co_argcount)
    with numba.core.typeinfer.register_dispatcher(dispatcher):  # lets it find itself
        try:
            dispatcher.compile(signature)
        except OSError:  # such as a full disk: it was compiled, and only saving failed
            if not dispatcher.signatures:
                raise
    dispatcher.disable_compile()
    return cast(Function, dispatcher)


def on_arrays(function: Function) -> Function:
    """A loop of the network's training, which may use numpy and rounds as it likes."""
    return cast(Function, numba.njit(fastmath=True, error_model="numpy")(function))


def _cache_in(folder: Path, dispatcher: Any) -> None:
    # The setting is numba's own, so the user's functions get it back at once.
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        with suppress(RuntimeError):  # numba found nowhere to write
            dispatcher.enable_caching()
    finally:
        numba.config.CACHE_DIR = usual
