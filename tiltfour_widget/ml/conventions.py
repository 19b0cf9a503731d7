"""What both environments share: Gymnasium's spaces, and the `options` of `reset`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ..notation.arguments import GameLike, as_position, blamed_on
from ..rules.position import Position
from ..rules.terms import WIDTH, Variant
from .observation import ACTIONS, PLANES


def _gymnasium() -> Any:
    """`VectorEnv` steps without it."""
    try:
        import gymnasium
    except ModuleNotFoundError as error:
        advice = "pip install gymnasium, or install this package with its 'rl' extra"
        raise ModuleNotFoundError(f"the spaces need {error.name}: {advice}") from error
    return gymnasium


def observation_space(variant: Variant) -> Any:
    spaces = _gymnasium().spaces
    return spaces.Dict(
        observation=spaces.Box(0, 1, (variant.height, WIDTH, PLANES), np.int8),
        action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
    )


def action_space() -> Any:
    return _gymnasium().spaces.Discrete(len(ACTIONS))


def batch_space(space: Any, count: int) -> Any:
    return _gymnasium().vector.utils.batch_space(space, count)


def complaint_about_keys(options: object, known: Sequence[str]) -> str | None:
    if not isinstance(options, Mapping | None):
        raise TypeError(
            f"options must be a dict such as {{'position': '44'}}, not {type(options).__name__}"
        )
    if not (unknown := [key for key in options or () if key not in known]):
        return None
    return f"reset has no option {unknown[0]!r:.40}, only {' and '.join(map(repr, known))}"


def checked_start(
    given: GameLike | None, variant: Variant, name: str = "options['position']"
) -> Position:
    """None stands for the empty board."""
    if given is None:
        return Position(variant)
    with blamed_on(name):
        start = as_position(given, variant)
    if start.outcome:
        raise ValueError(f"{name} is a game that is over ({start.caption()})")
    return start
