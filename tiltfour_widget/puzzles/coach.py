"""What the defender plays, and what is said about a try."""

from typing import NamedTuple

from ..analysis.values import span
from ..engine.solving import solve_until
from ..rules.position import Position
from ..rules.terms import Move
from ..support.stop import Stop
from .tactics import can_win_now, has_won, most_testing_reply, winning_moves

_JUDGING_SECONDS = 0.7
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
        draws = after.outcome.winner is None
        return Response(
            None, "That fills the board: a draw." if draws else f"That tilt makes four for {rival}."
        )
    if move in winning_moves(before, moves_left, stop):
        return Response(most_testing_reply(after, moves_left - 1, stop))
    if can_win_now(after):
        reply = winning_moves(after, 1)[0]
        return Response(reply, f"That lets {rival} win at once, with {reply.label}.")
    return _refute(before, after, moves_left, stop)


def _refute(before: Position, after: Position, moves_left: int, stop: Stop) -> Response:
    rival = after.turn.label

    def escapes(reply: Move) -> bool:
        answered = after.play(reply)
        return not has_won(answered, before) and not winning_moves(answered, moves_left - 1, stop)

    ways_out = list(filter(escapes, after.legal_moves))
    found = solve_until(after, _JUDGING_SECONDS, stop)
    reply = found.best_move if found.best_move in ways_out else ways_out[0]
    if moves_left == 1:
        what = "That is not four"
    elif all(way.is_tilt for way in ways_out):
        what = f"No drop would save {rival}, but {reply.label} does"
    else:
        what = f"{rival} answers with {reply.label}"
    if found.loses_within:
        return Response(
            reply,
            f"{what}. It is a slower win: {span(found, found.loses_within)} from there.",
        )
    if found.wins_within:
        return Response(reply, f"{what}, and now {rival} can force a win.")
    if found.result:
        return Response(reply, f"{what}, and now {rival} can hold a draw.")
    return Response(reply, f"{what}, and there is no win in time.")


def hint(solution: Move, step: int) -> str:
    """Each step, from 1 to `HINT_STEPS`, gives more away."""
    if step >= HINT_STEPS:
        return f"The solution: {solution.label}."
    if solution.is_tilt:
        return ("Picture the board after each tilt.", "Now is the time to tilt.")[step - 1]
    first = min(max(int(solution) - 1, 1), 5)
    return ("The next move is a drop.", f"Look at columns {first} to {first + 2}.")[step - 1]
