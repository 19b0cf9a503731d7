"""The one way in: a game or a position, from whatever a caller gives for it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from numbers import Integral
from typing import Any

from ..rules.game import Game
from ..rules.history import History
from ..rules.position import MoveLike, Position
from ..rules.terms import Move, Variant
from ..rules.tree import line_through
from .moves import RecordedMoves, variant_for
from .text import advise_quotes

# The tuple is one of our rows, such as a puzzle or a row of `my_games`.
GameLike = str | bytes | Position | Game | Iterable[MoveLike] | tuple[Any, ...]
VariantLike = Variant | str | None

# What a row stands for. Moves count only if they know their variant, as those of a match do.
_IN_A_ROW = ("game", Game), ("moves", RecordedMoves), ("position", Position | str)


def as_game(
    given: GameLike,
    variant: VariantLike = None,
    start: GameLike | None = None,
    *,
    usual: Variant = Variant.TILT,
) -> Game:
    """A game of the caller's own. With a `start`, `given` is the moves from there.

    Moves that show no variant are of `variant`, or else of the `usual` one. What shows another
    than `variant` is refused.
    """
    source = held_by(given)
    assumed = variant_for(source, None) or variant
    if assumed is None and usual is Variant.CLASSIC:  # the readers need not be told of Tilt Four
        assumed = usual
    if start is not None:
        game = Game(source, start, variant=assumed)
    elif isinstance(source, str | bytes):
        game = Game.parse(source, assumed)
    elif isinstance(source, Game):
        game = source.copy()
    elif isinstance(source, Position):
        game = Game(start=source)
    elif is_move_list(source):
        game = Game(source, variant=assumed)
    else:
        raise TypeError(
            "expected moves, a Position or a Game, "
            f"not {type(source).__name__}{advise_quotes(source)}"
        )
    check_variant(game.start, variant)
    return game


def as_position(given: GameLike, variant: VariantLike = None) -> Position:
    """At the end of the game."""
    source = held_by(given)
    if not isinstance(source, Position):  # else there is no tree to build or copy
        source = (source if isinstance(source, Game) else as_game(source, variant)).position
    check_variant(source, variant)
    return source


def as_history(
    given: GameLike, variant: VariantLike = None, start: GameLike | None = None
) -> History:
    """The game's main line."""
    return line_through(as_game(given, variant, start).root)


def as_positions(given: Iterable[GameLike], variant: VariantLike = None) -> list[Position]:
    if not _is_list(given):
        raise TypeError(f"expected a list of positions, not one {type(given).__name__}")
    positions = []
    for index, each in enumerate(given):
        with blamed_on(f"positions[{index}]"):
            positions.append(as_position(each, variant))
    return positions


def is_several(given: object) -> bool:
    """Where one position or several may be given. `[4, 4]` is one, and `["4", "4"]` is two."""
    first = next(iter(given), None) if isinstance(given, Collection) else None
    is_move = isinstance(first, Move) or (isinstance(first, Integral) and int(first) < 10)
    return _is_list(given) and not is_move


def is_move_list(given: object) -> bool:
    return _is_list(given) and not isinstance(given, Mapping | Set)


def held_by(given: Any) -> Any:
    """The game, text or position that a row holds. Anything else stands for itself."""
    if isinstance(given, Position | Game | str | bytes):
        return given
    held = (each for name, kind in _IN_A_ROW if isinstance(each := getattr(given, name, 0), kind))
    return next(held, given)


def _is_list(given: object) -> bool:
    is_row = hasattr(given, "_fields") or held_by(given) is not given
    return isinstance(given, Iterable) and not (isinstance(given, str | bytes) or is_row)


def check_variant(position: Position, variant: VariantLike) -> None:
    if variant is not None and Variant(variant) is not position.variant:
        raise ValueError(f"the game is {position.variant}, but variant is {str(variant)!r}")


@contextmanager
def blamed_on(argument: str) -> Iterator[None]:
    try:
        yield
    except (TypeError, ValueError) as error:
        raise type(error)(f"{argument}: {error}") from None
