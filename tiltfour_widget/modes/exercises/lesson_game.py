"""A step that is played out: the opponent's replies, and how the learner is doing."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ...analysis.values import own_moves, span
from ...engine.solving import solve_until
from ...players.player import Player
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Move
from ...support.stop import Stop

_JUDGING_SECONDS = 1.0

WinsWithin = Mapping[Position, int | None]  # the plies of the quickest win found, if any


class Reply(NamedTuple):
    move: Move
    feedback: str
    is_lost: bool
    wins_within: WinsWithin


def best_move(position: Position, stop: Stop) -> Iterator[Move | None]:
    yield solve_until(position, _JUDGING_SECONDS, stop).best_move


def defend(rival: Player, history: History, known: WinsWithin, stop: Stop) -> Iterator[Reply]:
    """Answer the learner's move, which is the last of `history`."""
    before, move = history.positions[-2], rival.choose(history.position, stop).move
    after = history.position.play(move)
    could = (
        known[before]
        if before in known
        else solve_until(before, _JUDGING_SECONDS, stop).wins_within
    )
    if after.outcome:
        yield Reply(move, "", False, {before: could})
        return
    found = solve_until(after, _JUDGING_SECONDS, stop)
    feedback, is_lost = "", False
    if found.wins_within:
        is_slower = could and found.result and found.wins_within + 2 > could
        verdict = (
            "There was a quicker way, but you can still" if is_slower else "On course: you can"
        )
        feedback = f"{verdict} win {span(found, found.wins_within)}."
    elif rival.id == "perfect":  # any other may yet go wrong
        is_lost = bool(found.result or found.loses_within)
        feedback = (
            "Against the best defence, there is no win from here. Retry that move."
            if is_lost
            else "The solver cannot tell yet whether you can still win. Play on."
        )
    yield Reply(move, feedback, is_lost, {before: could, after: found.wins_within})


def pace(plies: int, quickest: int | None) -> str:
    """To add to the praise, if the win took longer than it had to."""
    if quickest is None or own_moves(plies) <= own_moves(quickest):
        return ""
    return f" That took {own_moves(plies)} moves, and it can be done in {own_moves(quickest)}."
