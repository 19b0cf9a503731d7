"""How the training's loops are compiled."""

from typing import cast

import numba

from ...engine.kernels.jit import Function


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(fastmath=True, error_model="numpy")(function))
