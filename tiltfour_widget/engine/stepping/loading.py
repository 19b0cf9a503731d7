"""Compiles the loops over many games, where and when that takes only a moment."""

from importlib import import_module

from ...support.host import IN_BROWSER
from .. import loader

_is_compiled = False


def is_compiled_after_trying() -> bool:
    """numba compiles one thing at a time, so while the solver loads this does not try."""
    global _is_compiled
    if not (_is_compiled or IN_BROWSER or loader.is_loading()):
        import numba

        if not numba.config.DISABLE_JIT:  # the rules use intrinsics, which plain Python cannot run
            import_module(".compiled", __package__)
            _is_compiled = True
    return _is_compiled
