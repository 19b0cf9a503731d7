"""Checks on the `options` that both environments take in `reset`."""

from collections.abc import Mapping, Sequence

from ..notation.arguments import GameLike, as_position, blamed_on
from ..rules.position import Position
from ..rules.terms import Variant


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
