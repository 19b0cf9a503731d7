"""Checks on the `options` that both environments take in `reset`."""

from collections.abc import Mapping, Sequence

from ..rules.position import Position, checked_position
from ..rules.terms import Variant


def complaint_about_keys(options: object, known: Sequence[str]) -> str | None:
    if not isinstance(options, Mapping | None):
        raise TypeError(
            f"options must be a dict such as {{'position': '44'}}, not {type(options).__name__}"
        )
    if not (unknown := [key for key in options or () if key not in known]):
        return None
    return f"reset has no option {unknown[0]!r:.40}, only {' and '.join(map(repr, known))}"


def checked_start(given: object, variant: Variant, name: str = "options['position']") -> Position:
    """From a position or its text. None stands for the empty board."""
    if given is None:
        return Position(variant)
    try:
        start = checked_position(
            Position.parse(given, variant) if isinstance(given, str) else given
        )
    except (TypeError, ValueError) as error:
        raise type(error)(f"{name}: {error}") from None
    if start.variant is not variant:
        raise ValueError(
            f"{name} is of the variant {start.variant!r}, and the environment of {variant!r}"
        )
    if start.outcome:
        raise ValueError(f"{name} is a game that is over ({start.caption()})")
    return start
