"""`pettingzoo_env`, which says what to install if PettingZoo is missing."""

from typing import Any

from ..rules.terms import Variant


def pettingzoo_env(variant: Variant | str = Variant.TILT, render_mode: str | None = None) -> Any:
    """An AEC environment. Actions 0 to 6 drop, 7 tilts left and 8 tilts right."""
    try:
        from .environment import wrapped
    except ModuleNotFoundError as error:
        advice = "pip install pettingzoo, or install this package with its 'rl' extra"
        raise ModuleNotFoundError(f"the environment needs {error.name}: {advice}") from error
    return wrapped(Variant(variant), render_mode)
