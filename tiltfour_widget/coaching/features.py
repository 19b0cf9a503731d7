"""Ideas that the board alone shows. Each function gives its claim if that is true of the move."""

from collections.abc import Iterable, Iterator

from ..engine.search.exact import in_tie_order
from ..rules.position import Position
from ..rules.terms import Color, Move, Space
from . import claims
from .claims import Claim, NewThreat
from .fours import (
    fours_of,
    is_trapped,
    lasting_threats,
    open_fours,
    safe_moves,
    threat_spaces,
    trap_at,
)
from .pairing import giving_way

_FAR_LESS_ROOM = 2 / 3


def outlasts(position: Position, move: Move) -> Claim | None:
    return giving_way(position.play(move), move)


def runs_out(position: Position, move: Move) -> Claim | None:
    after = position.play(move)
    found = (giving_way(after.play(reply), move + reply) for reply in moves_of(after))
    return next(filter(None, found), None)


def breaks_threat(position: Position, move: Move, owner: Color) -> Claim | None:
    threats, after = lasting_threats(position, owner), position.play(move)
    if move.is_tilt and threats and not (after.outcome or threat_spaces(after, owner)):
        return claims.BrokenThreat(move, threats[0])
    return None


def makes_threat(position: Position, move: Move, owner: Color, path: str = "") -> Claim | None:
    """A lasting one. `path` leads to `position`."""
    return next(_new_lasting_threats(position, move, owner, path), None)


def threats_allowed(position: Position, move: Move) -> list[NewThreat]:
    """Those that a drop in reply to this drop would make, the lasting ones first."""
    after = position.play(move)
    rival, replies = after.turn, [] if move.is_tilt else drops(moves_of(after))
    found = [each for reply in replies for each in _new_lasting_threats(after, reply, rival, move)]
    known = [*threat_spaces(after, rival), *(four.space for four in fours_of(after, rival))]
    return found + [
        NewThreat(move + reply, four, is_lasting=False, threats=threats)
        for reply in replies
        for threats in [fours_of(after.play(reply), rival)]
        for four in threats
        if four.space not in known and not after.play(reply).outcome
    ]


def prevents(position: Position, move: Move, space: Space | None) -> Claim | None:
    """A threat on that space, or else one by a tilt."""
    after, rival = position.play(move), position.turn.other
    for then in map(after.play, drops(after.legal_moves)):
        by_tilt = any(four.move.is_tilt for four in fours_of(then, rival))
        if move.is_tilt or (space in threat_spaces(then, rival) if space else by_tilt):
            return None
    return claims.Prevention(move, rival, space)


def prepares(position: Position, move: Move) -> Claim | None:
    after = position.play(move)
    if after.outcome or fours_of(after, position.turn):
        return None
    thens = {reply: after.play(reply) for reply in drops(moves_of(after))}
    for setter in moves_of(position):
        works = [reply for reply, then in thens.items() if _sets_trap(then, setter)]
        if 2 * len(works) > len(thens):
            trap = trap_at(thens[works[0]].play(setter), move + works[0] + setter)
            return claims.Preparation(move, trap)
    return None


def forces(position: Position, move: Move) -> Claim | None:
    after = position.play(move)
    safe, threats = safe_moves(after), fours_of(after, position.turn)
    if len(safe) != 1 or not threats or after.play(safe[0]).outcome:
        return None
    return claims.Exchange(move + safe[0], position.turn, threats, safe)


def has_most_room(position: Position, move: Move, worse: Move) -> Claim | None:
    if worse.is_tilt or not (fours := room_if_most(position, move)):
        return None
    if (fewer := open_fours(position, worse)) > _FAR_LESS_ROOM * fours:
        return None
    return claims.Room(move, position.turn, fours, worse, fewer)


def room_if_most(position: Position, move: Move) -> int:
    """The open fours that it lands in, or 0 if another drop lands in more."""
    room = {drop: open_fours(position, drop) for drop in drops(position.legal_moves)}
    return room[move] if move in room and room[move] == max(room.values()) else 0


def moves_of(position: Position) -> list[Move]:
    return [] if position.outcome else in_tie_order(position)


def drops(moves: Iterable[Move]) -> list[Move]:
    return [move for move in moves if not move.is_tilt]


def _new_lasting_threats(
    position: Position, move: Move, owner: Color, path: str
) -> Iterator[NewThreat]:
    """A tilt moves every threat, so then the owner must have had none."""
    after, before = position.play(move), threat_spaces(position, owner)
    if not (after.outcome or (move.is_tilt and before)):
        for four in lasting_threats(after, owner):
            if four.space not in before:
                yield NewThreat(path + move, four, is_lasting=True)


def _sets_trap(position: Position, move: Move) -> bool:
    if move not in position.legal_moves:
        return False
    after, mover = position.play(move), position.turn
    return bool(fours_of(after, mover)) and not fours_of(position, mover) and is_trapped(after)
