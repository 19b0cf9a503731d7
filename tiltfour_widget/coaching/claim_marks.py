"""The marks that show an explanation's claims, on each board of its line."""

from collections.abc import Iterator, Sequence

from ..render.pictures.marks import Arrow, Label, Mark, Ring
from ..rules import bits
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Move
from . import claims
from .claims import Claim, Four
from .fours import landing
from .sentences import ordinal

_FARTHEST_PLIES = 8  # a claim further off than this is marked only once the line comes near it


def marks_at(made: Sequence[Claim], line: History, step: int) -> list[Mark]:
    """For the board after `step` moves of the line."""
    position, played = line.positions[step], line.text[:step]
    ahead = [
        (path[step:], fours)
        for claim in made
        for path, fours in _fours_in(claim)
        # The threats on the way to a trap would crowd the board before they are made.
        if (path == played or not isinstance(claim, claims.LeadUp))
        and path.startswith(played)
        and len(path) - step <= _FARTHEST_PLIES
    ]
    if step and any(not path and fours for path, fours in ahead):
        ahead = [each for each in ahead if not each[0]]  # what is on the board now comes first
    moves = max((path for path, _ in ahead), key=len, default="")
    marks: list[Mark] = [*_moves(position, moves or line.text[step : step + 1], step)]
    if not step and moves and moves[0] != line.moves[0]:
        marks += _move(position, line.moves[0], "white", "The move")
    for path, fours in ahead:
        if not any(Move(move).is_tilt for move in path):  # which would move every space
            marks += [mark for four in fours for mark in _four(position, four)]
    for claim in made:
        if not step and isinstance(claim, claims.Verdict) and claim.other:
            marks += _move(position, claim.other.move, "green", "The move that it is compared with")
    return [*dict.fromkeys(marks)]


def key_step(made: Sequence[Claim], line: str) -> int:
    """How many moves of the line lead to the board that the last claim about it describes."""
    paths = [path for claim in made for path, _ in _fours_in(claim) if line.startswith(path)]
    return max(map(len, paths), default=0)


def _fours_in(claim: Claim) -> Iterator[tuple[str, Sequence[Four]]]:
    """Each board that the claim is about, by its path, with the fours to show on it."""
    match claim:
        case claims.GameOver(four=Four() as four) | claims.MissedFour(four):
            yield "", [four]
        case claims.OpenFour(path, four):
            yield path, [four]
        case claims.Parry():
            yield "", claim.threats
        case claims.LeadUp(path, _, exchanges):
            for exchange in exchanges:
                yield path + exchange.attack, exchange.threats
                path += exchange.attack + exchange.reply
        case claims.Trap():
            # Which discs a tilt lines up depends on the drop before it.
            drops = [four for four in claim.follow_ups if four.space]
            yield claim.path, [*claim.threats, *drops]
        case claims.OnlyDefence(path):
            yield path, []


def _moves(position: Position, moves: str, played: int) -> Iterator[Mark]:
    """The discs to come, numbered if there are several, as far as the first tilt."""
    for number, move in enumerate(map(Move, moves), played + 1):
        color = position.turn
        if move.is_tilt:
            yield from _move(position, move, color, f"{color.label}'s move")
            return
        space, description = landing(position, move), f"{color.label}'s move"
        if len(moves) == 1:
            yield Ring(space, color, "disc", description=description)
        else:
            yield Label(space, ordinal(number), color, description=description)
        position = position.play(move)


def _move(position: Position, move: Move, color: str, description: str) -> list[Mark]:
    if not move.is_tilt:
        return [Ring(landing(position, move), color, description=description)]
    # The top of the board goes the way of the tilt.
    top, (start, end) = position.variant.height, (3, 1) if move is Move.LEFT else (5, 7)
    return [Arrow((start, top), (end, top), color, description=f"{description}: {move.label}")]


def _four(position: Position, four: Four) -> Iterator[Mark]:
    name = four.color.label
    if four.space:
        yield Ring(four.space, four.color, "filled", description=f"{name} would make four")
    for disc in four.discs:
        if position.occupied & bits.bit(disc):
            yield Ring(disc, "white", "dashed", description=f"Part of {name}'s four")
