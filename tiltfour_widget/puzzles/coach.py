"""What the defender plays, and what is said about a try."""

from typing import NamedTuple

from ..analysis.values import span
from ..engine.solver import in_tie_order
from ..engine.solving import solve_until
from ..rules.position import Position
from ..rules.terms import Move
from ..support.stop import Stop
from .tactics import (
    can_win_now,
    has_won,
    most_testing_reply,
    quickest_wins,
    winning_moves,
    wins_in_time,
)

_JUDGING_SECONDS = 0.7
_SHORT_MOVES = 5  # beyond this, comparing every move at every length takes too long
HINT_STEPS = 3  # the last is the solution


class Response(NamedTuple):
    reply: Move | None
    fault: str = ""  # why the move fails; empty if it keeps the win in time


def respond(before: Position, move: Move, moves_left: int, stop: Stop) -> Response:
    """To `move`, made with `moves_left` moves to win in, that one included."""
    after, rival = before.play(move), before.turn.other.label
    if has_won(after, before):
        return Response(None)
    if after.outcome:
        if after.outcome.winner is None:
            return Response(None, "That fills the board: a draw.")
        return Response(None, f"That tilt makes four for {rival}, so {rival} wins.")
    if wins_in_time(before, move, moves_left, stop):
        if moves_left <= _SHORT_MOVES:
            return Response(most_testing_reply(after, moves_left - 1, stop))
        return Response(solve_until(after, _JUDGING_SECONDS, stop).best_move)
    if can_win_now(after):
        reply = winning_moves(after, 1)[0]
        return Response(reply, f"That lets {rival} win at once, with {reply.label}.")
    return _refute(before, after, moves_left, stop)


def _refute(before: Position, after: Position, moves_left: int, stop: Stop) -> Response:
    solver, rival = before.turn.label, after.turn.label

    def escapes(reply: Move) -> bool:
        answered = after.play(reply)
        return not has_won(answered, before) and not any(
            wins_in_time(answered, move, moves_left - 1, stop) for move in in_tie_order(answered)
        )

    found = solve_until(after, _JUDGING_SECONDS, stop)
    replies = sorted(after.legal_moves, key=lambda reply: reply != found.best_move)
    reply = next(filter(escapes, replies))
    what = f"{rival} answers with {reply.label}"
    if moves_left == 1:
        what = f"That is not four. {what}"
    elif reply.is_tilt and not any(escapes(each) for each in replies if not each.is_tilt):
        what = f"No drop would hold, so {what}"
    if after.play(reply).outcome:
        verdict = "That fills the board: a draw."
    elif found.loses_within:
        verdict = f"{solver} has only a slower win: {span(found, found.loses_within)} from here."
    elif found.wins_within:
        verdict = f"Now {rival} can force a win."
    elif found.result:
        verdict = f"Now {rival} can hold a draw."
    else:
        verdict = f"Now {solver} cannot win in time."
    return Response(reply, f"{what}. {verdict}")


def solution(position: Position, moves_left: int, stop: Stop) -> Move:
    """A move that wins in time, where there is one."""
    if moves_left <= _SHORT_MOVES:
        return quickest_wins(position, moves_left, stop)[1][0]
    best = solve_until(position, _JUDGING_SECONDS, stop).best_move
    moves = sorted(in_tie_order(position), key=lambda move: move != best)
    return next(move for move in moves if wins_in_time(position, move, moves_left, stop))


def hint(solution: Move, step: int) -> str:
    """Each step, from 1 to `HINT_STEPS`, gives more away."""
    if step >= HINT_STEPS:
        return f"The solution: {solution.label}."
    if solution.is_tilt:
        return ("Picture the board after each tilt.", "Now is the time to tilt.")[step - 1]
    first = min(max(int(solution) - 1, 1), 5)
    return ("The next move is a drop.", f"Look at columns {first} to {first + 2}.")[step - 1]
