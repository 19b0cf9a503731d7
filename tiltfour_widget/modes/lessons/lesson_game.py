"""A step that is played out: the opponent's replies, and how the learner is doing."""

from collections.abc import Mapping
from typing import NamedTuple

from ...engine.interface import Engine
from ...engine.limits import Limits
from ...players.player import Player
from ...render.wording import own_moves, span
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Move
from ...support.steps import Steps

_LIMITS = Limits(seconds=1.0)

WinsWithin = Mapping[Position, int | None]  # the plies of the quickest win found, if any


class Reply(NamedTuple):
    move: Move
    feedback: str
    is_lost: bool
    wins_within: WinsWithin


def best_move(engine: Engine, position: Position) -> Steps[Move | None]:
    return (yield from engine.solve(position, _LIMITS)).best_move


def defend(engine: Engine, rival: Player, history: History, known: WinsWithin) -> Steps[Reply]:
    """Answer the learner's move, which is the last of `history`."""
    move = (yield from rival.choose(history.position, engine)).move
    before, after = history.positions[-2], history.position.play(move)
    if before in known:
        could = known[before]
    else:
        could = (yield from engine.solve(before, _LIMITS)).wins_within
    if after.outcome:
        return Reply(move, "", False, {before: could})
    found = yield from engine.solve(after, _LIMITS)
    feedback, is_lost = "", False
    if found.wins_within:
        is_slower = could and found.plies and found.plies + 2 > could
        verdict = (
            "There was a quicker way, but you can still" if is_slower else "On course: you can"
        )
        feedback = f"{verdict} win {span(found)}."
    elif rival.id == "perfect":  # any other may yet go wrong
        is_lost = found.result is not None
        feedback = (
            "Against the best defence, there is no win from here. Retry that move."
            if is_lost
            else "The solver cannot tell yet whether you can still win. Play on."
        )
    return Reply(move, feedback, is_lost, {before: could, after: found.wins_within})


def pace(plies: int, quickest: int | None) -> str:
    """To add to the praise, if the win took longer than it had to."""
    if quickest is None or own_moves(plies) <= own_moves(quickest):
        return ""
    return f" That took {own_moves(plies)} moves, and it can be done in {own_moves(quickest)}."
