"""The public widgets."""

from types import EllipsisType
from typing import Any

from ..modes.home import home_session, play_session
from ..players.roster import Opponent, characters
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Color, Variant
from .base import GameWidget


class TiltFour(GameWidget):
    """The whole game, with a tab for each mode. A `seed` makes the computer repeat itself."""

    def __init__(self, *, seed: int | None = None, **kwargs: Any) -> None:
        super().__init__(home_session(seed), **kwargs)


class Play(GameWidget):
    """One game.

    `opponent` is a name, a function from a `Position` to a move, or None for two people.
    By default it is the variant's strongest character. The game opens after `moves` from
    `start`, by default the empty board of `variant`. `color` is your side in the first game.
    A `seed` makes the computer repeat itself.
    """

    def __init__(
        self,
        opponent: Opponent | EllipsisType | None = ...,
        *,
        variant: Variant | str | None = None,
        moves: str = "",
        start: Position | None = None,
        color: Color | str = Color.CORAL,
        seed: int | None = None,
        **kwargs: Any,
    ) -> None:
        if start is None:
            start = Position(Variant.TILT if variant is None else variant)
        elif not isinstance(start, Position):
            raise TypeError(f"start must be a Position, not {type(start).__name__}")
        elif variant is not None and Variant(variant) is not start.variant:
            raise ValueError(f"start is a {start.variant} position, but variant is {variant!r}")
        if isinstance(opponent, EllipsisType):
            opponent = characters(start.variant)[-1]
        history = History.of(start, moves)
        session = play_session(opponent, history, Color(color), seed)
        super().__init__(session, **kwargs)
