"""A position and its players, as the front end draws them.

The limits on these types are also what an online guest accepts from a host.
"""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, field

from ..rules import bits
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Color, Move
from ..support.data import Data
from .pictures.marks import Arrow, Mark, Ring, RingStyle
from .pictures.overlay import Overlay

_Coordinate = Annotated[int, Meta(ge=1, le=7)]
_Id = Annotated[str, Meta(max_length=40)]
_Sentence = Annotated[str, Meta(max_length=200)]
Space = Annotated[tuple[_Coordinate, _Coordinate], Meta(title="Space")]  # column and row
Line = Annotated[tuple[Space, Space], Meta(title="Line")]  # four or more in a row, by its ends
Rows = Annotated[
    list[Annotated[str, Meta(pattern=r"^[CG.]{7}$")]], Meta(min_length=6, max_length=7)
]  # from the top down


class Picture(Data):
    rows: Rows
    lines: Annotated[list[Line], Meta(max_length=48)]  # that decide the game


class LastMove(Data):
    """The move that led to a board."""

    before: _Id = field(name="from")  # animate only from this board, and else jump
    move: Move
    by: Color
    # Digits: the column and row where a drop lands, or of every disc before and after a tilt.
    paths: Annotated[str, Meta(pattern=r"^([1-7]{2}){1,98}$")]
    said: Annotated[str, Meta(max_length=80)]  # for screen readers


class BoardState(Picture):
    id: _Id
    turn: Color | None  # None once the game is over
    legal: Annotated[list[Move], Meta(max_length=9)]  # what the person may play now
    # For each column, the row where a disc would land; 0 if it is full.
    landing: Annotated[list[Annotated[int, Meta(ge=0, le=7)]], Meta(min_length=7, max_length=7)]
    show_tilts: bool  # the buttons, which are enabled only if `legal` has them
    previews: dict[Move, Picture]  # of each legal tilt; empty where previews are off
    last: LastMove | None


class Seat(Data):
    name: Annotated[str, Meta(max_length=80)]
    opponent: _Id | None  # None for a person
    holds_tilt: bool | None  # None in the classic game


class Seats(Data):
    coral: Seat
    gold: Seat


class Scene(Data):
    """What every screen with a game between two players has."""

    board: BoardState
    seats: Seats
    status: _Sentence  # whose turn it is, or who won and why
    remark: _Sentence  # a second line, such as the hint in words; often empty
    winner: Color | None
    can_undo: bool


class Exercise(Data):
    """What a puzzle and a lesson share."""

    board: BoardState
    seats: Seats
    status: str
    hint: Move | None
    overlay: Overlay
    can_hint: bool
    can_retry: bool


def board(history: History, playable: bool, previews: bool, tilter: Color | None) -> BoardState:
    """`tilter` is the player whose tilt buttons are on show."""
    position = history.position
    legal = position.legal_moves if playable else ()
    height, now = position.variant.height, picture(position)
    return BoardState(
        rows=now.rows,
        lines=now.lines,
        id=_id(position),
        turn=None if position.outcome else position.turn,
        legal=[*legal],
        landing=[(filled + 1) % (height + 1) for filled in bits.heights(position.occupied)],
        show_tilts=tilter in position.tilts,
        previews={
            move: picture(position.play(move)) for move in legal if previews and move.is_tilt
        },
        last=_last_step(history) if history.moves else None,
    )


def seats(position: Position, sitter: Callable[[Color], tuple[str, str | None]]) -> Seats:
    """`sitter` gives each side's name, and its id if the computer plays it."""
    holds = {each: each in position.tilts for each in position.first_tilts}
    return Seats(*(Seat(*sitter(each), holds.get(each)) for each in Color))


def exercise_seats(position: Position, person: Color) -> Seats:
    return seats(position, lambda color: ("You" if color is person else color.label, None))


def hint_marks(position: Position, hint: Move | None) -> list[Mark]:
    """A tilt has no space to mark."""
    if hint is None or hint.is_tilt or hint not in position.legal_moves:
        return []
    return [move_mark(position, hint, "green", "filled", "Hint")]


def played_marks(position: Position, move: Move) -> list[Mark]:
    """The move that was made here in a game."""
    return [move_mark(position, move, position.turn, "disc", f"Played: {move.label}")]


def move_mark(position: Position, move: Move, color: str, style: RingStyle, said: str) -> Mark:
    """A ring where a drop lands, or an arrow the way that a tilt takes the top of the board."""
    if move.is_tilt:
        top, (start, end) = position.variant.height, (3, 1) if move is Move.LEFT else (5, 7)
        return Arrow((start, top), (end, top), color, description=said)
    (landing,) = bits.spaces(position.play(move).occupied ^ position.occupied)
    return Ring(landing, color, style, description=said)


def picture(position: Position) -> Picture:
    return picture_of(
        position.bitboard(Color.CORAL), position.bitboard(Color.GOLD), position.variant.height
    )


def picture_of(coral: int, gold: int, height: int) -> Picture:
    ends: list[Line] = [(line[0], line[-1]) for line in bits.lines(coral) + bits.lines(gold)]
    return Picture(bits.rows(coral, gold, height), ends)


def _last_step(history: History) -> LastMove:
    (before, after), move = history.positions[-2:], history.moves[-1]
    if move.is_tilt:
        route = [index for fall in bits.tilt_falls(before.occupied, move) for index in fall]
        deed = f"tilted {move.name.lower()}"
    else:
        route = list(bits.indices(before.occupied ^ after.occupied))
        deed = f"dropped in column {move}"
    return LastMove(
        before=_id(before),
        move=move,
        by=before.turn,
        paths="".join(f"{index // 8 + 1}{index % 8 + 1}" for index in route),
        said=f"{before.turn.label} {deed}.",
    )


def _id(position: Position) -> str:
    discs = position.occupied + position.bitboard(Color.CORAL)
    return f"{position.variant[0]}{position.ply}-{discs:x}"
