"""A position or a game, from whatever a caller gives for one."""

from collections.abc import Iterable

from ..rules.game import Game
from ..rules.position import Position, checked_position
from ..rules.terms import Variant
from .moves import RecordedMoves, variant_for
from .text import advise_quotes


def start_of(moves: object, variant: Variant | str | None, start: Position | None) -> Position:
    """Where a `moves` argument is played from."""
    if start is None:
        return Position(variant_for(moves, variant) or Variant.TILT)
    if variant is not None and Variant(variant) is not checked_position(start).variant:
        raise ValueError(f"start is a {start.variant} position, but variant is {variant!r}")
    return checked_position(start)


def text_of(source: object) -> str | bytes | None:
    """The text to read, if `source` is one or is a row of a match's records."""
    if isinstance(source, str | bytes):
        return source
    moves = getattr(source, "moves", None)
    return moves if isinstance(moves, RecordedMoves) else None


def as_game(source: object, variant: Variant | str | None = None) -> Game:
    """A game of the caller's own, from any of the forms that the API takes."""
    if isinstance(source, tuple) and isinstance(held := getattr(source, "game", None), Game):
        source = held  # a row of `my_games`
    if (text := text_of(source)) is not None:
        game = Game.parse(text, variant or None)
    elif isinstance(source, Game | Position):
        game = source.copy() if isinstance(source, Game) else Game(start=source)
    else:
        kind = type(source).__name__
        raise TypeError(f"expected moves, a Position or a Game, not {kind}{advise_quotes(source)}")
    check_variant(game, variant)
    return game


def check_variant(game: Game, variant: Variant | str | None) -> None:
    if variant and Variant(variant) is not game.start.variant:
        raise ValueError(f"the game is {game.start.variant}, but variant is {variant!r}")


def as_positions(given: Iterable[Position | str], variant: Variant | str | None) -> list[Position]:
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise TypeError(f"expected a list of positions, not one {type(given).__name__}")
    positions = []
    for index, each in enumerate(given):
        try:
            read = Position.parse(each, variant) if isinstance(each, str) else each
            positions.append(checked_position(read))
        except (TypeError, ValueError) as error:
            raise type(error)(f"positions[{index}]: {error}") from None
    return positions
