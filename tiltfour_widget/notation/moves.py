"""A `moves` argument, which is played from a given position and takes no other form of text."""

import re
from collections.abc import Iterable
from typing import ClassVar, TypeVar

from ..rules.errors import IllegalMoveError, NotationError, warn
from ..rules.history import History
from ..rules.position import MoveLike, Position
from ..rules.terms import Move, Variant
from ..support.pickling import stored
from .common import titles
from .common.blocks import blocks_in, only
from .common.scanner import Columns, Scanner
from .common.statements import NOTHING
from .text import advise_quotes, error_at, lines_of, plain, refuse_a_lesson, tidy

T = TypeVar("T")

_BARE = re.compile(r"[1-7LR]*")


@stored
class RecordedMoves(str):
    """Moves that remember their variant, for a row of results that has no column for it."""

    __slots__ = ()
    variant: ClassVar[Variant] = Variant.TILT

    @staticmethod
    def of(moves: str, variant: Variant) -> str:
        return RecordedMoves(moves) if variant is Variant.TILT else _ClassicMoves(moves)


@stored
class _ClassicMoves(RecordedMoves):
    __slots__ = ()
    variant = Variant.CLASSIC


def variant_for(moves: object, given: Variant | str | None) -> Variant | None:
    if given is not None:
        return Variant(given)
    return moves.variant if isinstance(moves, RecordedMoves) else None


def read_line(start: Position, moves: str | Iterable[MoveLike]) -> History:
    """The line of play that a person's `moves` make from `start`."""
    return History.of(start, listed_moves(moves, start.ply))


def listed_moves(
    moves: str | bytes | Iterable[T], plies_before: int = 0, columns: Columns | None = None
) -> Iterable[Move | T]:
    """A `moves` argument, which is text or a list."""
    if isinstance(moves, str | bytes):
        return read_moves(moves, plies_before, columns)
    if not isinstance(moves, Iterable):
        kind = type(moves).__name__
        raise TypeError(f"moves must be text or a list, not {kind}{advise_quotes(moves)}")
    return (_counted(move, columns) for move in moves) if columns else moves


def _counted(move: T, columns: Columns) -> Move | T:
    is_number = not isinstance(move, Move) and re.fullmatch("[0-9]", str(move).strip())
    if not is_number or (columns.first and int(str(move))):
        return move
    try:
        return columns.move(int(str(move)))
    except NotationError as error:
        raise IllegalMoveError(str(error)) from None


def read_moves(
    source: str | bytes, plies_before: int = 0, columns: Columns | None = None
) -> list[Move]:
    """One game's moves, legal or not. Move numbers may count on from `plies_before`."""
    text, columns = plain(tidy(source)), columns or Columns()
    if columns.first and _BARE.fullmatch(text):
        return [*map(Move, text)]
    refuse_a_lesson(text)
    left_out = titles.Titles()
    blocks = blocks_in(lines_of(text), left_out)
    if blocks[1:]:
        raise NotationError(f"the text holds {len(blocks)} games, and several cannot be one")
    if left_out.variant:
        left_out.guesses.append("the line that names the variant was left out: Game.parse reads it")
    if left_out.said != NOTHING:
        left_out.guesses.append(
            "the words on the turn or the tilts were left out: the moves decide"
        )
    moves: list[Move] = []
    for block in blocks:
        index, end = block.span
        scanner = Scanner(only(blocks, text), end, columns, plies_before)
        while index < end:
            move, token = scanner.step(index, len(moves))
            if token.lastgroup == "square":
                raise error_at(text, index, f"{token[0]!r} is a square: Game.parse reads those")
            moves += [move] if move else []
            index = token.end()
        scanner.finish()
        left_out.guesses += block.guesses + scanner.guesses
    warn(left_out.guesses)
    return moves
