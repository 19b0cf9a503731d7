"""The marks that show an explanation's claims, on each board of its line."""

from collections.abc import Iterator, Sequence

from ..render.board_view import move_mark
from ..render.pictures.marks import Label, Mark, Ring
from ..rules import bits
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Color, Move, Space
from . import claims
from .claims import Account, Claim, Four, Line
from .fours import landing


def marks_at(account: Account, line: Line, start: Position, step: int) -> list[Mark]:
    """For the board after `step` moves of the line."""
    position = History.of(start, [*line.moves[:step]]).position
    ahead = [
        (line.moves[step:count], marks)
        for claim in line.claims
        for count, marks in _shown(claim, position)
        # The threats on the way to a trap would crowd the board before they are made.
        if count == step or (count > step and not isinstance(claim, claims.Exchange))
    ]
    if step and any(not path and marks for path, marks in ahead):
        ahead = [each for each in ahead if not each[0]]  # what is on the board now comes first
    moves = max((path for path, _ in ahead), key=len, default="") or line.moves[step : step + 1]
    counts = [] if step else [mark for claim in line.claims for mark in _counts(claim, position)]
    marks = counts or [*_moves(position, moves)]
    for path, shown in ahead:
        if not any(Move(move).is_tilt for move in path):  # which would move every space
            marks += shown
    for other in () if step else account.lines:
        if other.role == "better" or (other is not line and other.role == "asked"):
            color, name = (
                ("green", "The better move") if other.role == "better" else ("white", "The move")
            )
            marks += _move(position, other.worth.move, color, name)
    return [*dict.fromkeys(marks)]


def _shown(claim: Claim, position: Position) -> Iterator[tuple[int, list[Mark]]]:
    """Each board that the claim is about, by its count of moves, with what to mark on it."""

    def of(*fours: Four) -> list[Mark]:
        return [
            mark
            for four in fours
            for mark in _four(position, four.color, [four.space] if four.space else [], four.discs)
        ]

    count = len(claim.path)
    match claim:
        case claims.GameOver(four=Four() as four) | claims.BrokenThreat(four=four):
            yield 0, of(four)
        case claims.OpenFour(four=four) | claims.WastedThreat(four=four):
            yield 1, of(four)
        case claims.Parry():
            yield 0, of(*claim.threats)
        case claims.Exchange():
            yield count - 1, of(*claim.threats)
        case claims.Trap():
            # Which discs a tilt lines up depends on the drop before it.
            yield count, of(*claim.threats, *(four for four in claim.follow_ups if four.space))
        case claims.NewThreat(four=four):
            yield count, of(*claim.threats or [four])
        case claims.GivingWay():
            yield count, [*_four(position, claim.winner, claim.spaces, claim.discs)]
        case claims.FewReplies():
            yield count, []


def _counts(claim: Claim, position: Position) -> Iterator[Mark]:
    if isinstance(claim, claims.Room):
        for move, fours in (Move(claim.path), claim.fours), (claim.worse, claim.worse_fours):
            description = f"Part of {fours} possible fours"
            yield Label(landing(position, move), str(fours), claim.mover, description=description)


def _moves(position: Position, moves: str) -> Iterator[Mark]:
    """The discs to come, numbered if there are several, as far as the first tilt."""
    for number, move in enumerate(map(Move, moves), 1):
        color = position.turn
        if move.is_tilt:
            yield from _move(position, move, color, f"{color.label}'s move")
            return
        space, description = landing(position, move), f"{color.label}'s move"
        if len(moves) == 1:
            yield Ring(space, color, "disc", description=description)
        else:
            yield Label(space, _ordinal(number), color, description=description)
        position = position.play(move)


def _move(position: Position, move: Move, color: str, description: str) -> list[Mark]:
    said = f"{description}: {move.label}" if move.is_tilt else description
    return [move_mark(position, move, color, "solid", said)]


def _four(
    position: Position, color: Color, spaces: Sequence[Space], discs: Sequence[Space]
) -> Iterator[Mark]:
    for space in spaces:
        yield Ring(space, color, "filled", description=f"{color.label} would make four")
    for disc in discs:
        if position.occupied & bits.bit(disc):
            yield Ring(disc, "white", "dashed", description=f"Part of {color.label}'s four")


def _ordinal(number: int) -> str:
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"
