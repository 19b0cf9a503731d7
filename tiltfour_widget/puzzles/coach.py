"""What the defender plays, and what is said about a try."""

from typing import NamedTuple

from ..engine.engine import Engine
from ..engine.limits import Limits
from ..engine.search.exact import in_tie_order
from ..render.wording import result, span, why_it_ended
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import Steps
from .goal import Aim, Hold
from .tactics import (
    can_win_now,
    has_won,
    most_testing_reply,
    quickest_wins,
    short_wins,
    winning_moves,
)

_JUDGING = Limits(seconds=0.7)
_COMPARED_MOVES = 5  # beyond this, comparing every move at every length takes too long
HINT_STEPS = 3  # the last is the solution
FAILED = "Not this time."
_HELD: dict[Aim, str] = {
    "win": "That keeps the win.",
    "draw": "That holds the draw.",
    "no loss": "That avoids the loss.",
    "survival": "That avoids the quick loss.",
}


class Response(NamedTuple):
    reply: Move | None
    fault: str = ""  # why the move fails; empty if it keeps the win in time


def respond(engine: Engine, before: Position, move: Move, moves_left: int) -> Steps[Response]:
    """To `move`, made with `moves_left` moves to win in, that one included."""
    after = before.play(move)
    if has_won(after, before):
        return Response(None)
    if after.outcome:
        return (yield from punish(engine, before, move))
    if (yield from winning_moves(engine, before, moves_left, among=[move])):
        if moves_left <= _COMPARED_MOVES:
            return Response((yield from most_testing_reply(engine, after, moves_left - 1)))
        return Response((yield from engine.solve(after, _JUDGING)).best_move)
    if can_win_now(after):
        return (yield from punish(engine, before, move))
    return (yield from _refute(engine, before, after, moves_left))


def punish(engine: Engine, before: Position, move: Move, aim: Aim = "win") -> Steps[Response]:
    """The answer to a move that is proved to miss its aim."""
    after, rival = before.play(move), before.turn.other.label
    if after.outcome and not after.outcome.winner:
        return Response(None, "That fills the board: a draw.")
    if after.outcome:
        return Response(None, f"That tilt makes four for {rival}, so {rival} wins.")
    if can_win_now(after):
        reply = short_wins(after, 1)[0]
        return Response(reply, f"That lets {rival} win at once, with {reply.label}.")
    found = yield from engine.solve(after, _JUDGING)
    if found.result != "win" or not found.best_move:
        harm = "escape the loss" if aim == "win" else "force a win"
        return Response(None, f"Now {rival} can {harm}.")
    verdict = f"That lets {rival} win {span(found)}"
    return Response(found.best_move, f"{verdict}, starting with {found.best_move.label}.")


def _refute(engine: Engine, before: Position, after: Position, moves_left: int) -> Steps[Response]:
    solver, rival = before.turn.label, after.turn.label

    def first_escape(replies: list[Move]) -> Steps[Move | None]:
        for reply in replies:
            answered = after.play(reply)
            tries = in_tie_order(answered)
            if not has_won(answered, before) and not (
                yield from winning_moves(engine, answered, moves_left - 1, tries, most=1)
            ):
                return reply
        return None

    found = yield from engine.solve(after, _JUDGING)
    replies = sorted(after.legal_moves, key=lambda reply: reply != found.best_move)
    drops = [each for each in replies if not each.is_tilt]
    reply = yield from first_escape(replies)
    assert reply
    what = f"{rival} answers with {reply.label}"
    if moves_left == 1:
        what = f"That is not four. {what}"
    elif reply.is_tilt and not (yield from first_escape(drops)):
        what = f"No drop would hold, so {what}"
    if after.play(reply).outcome:
        verdict = "That fills the board: a draw."
    elif found.result == "loss":
        verdict = f"{solver} has only a slower win: {span(found).replace(' move', ' more move')}."
    elif found.result == "win":
        verdict = f"Now {rival} can force a win."
    elif found.result == "draw":
        verdict = f"Now {rival} can hold a draw."
    else:
        verdict = f"Now {solver} cannot win in time."
    return Response(reply, f"{what}. {verdict}")


def solution(engine: Engine, position: Position, moves_left: int) -> Steps[Move]:
    """A move that wins in time, where there is one."""
    if moves_left <= _COMPARED_MOVES:
        _, ways = yield from quickest_wins(engine, position, moves_left)
        return ways[0]
    best = (yield from engine.solve(position, _JUDGING)).best_move
    moves = sorted(in_tie_order(position), key=lambda move: move != best)
    return (yield from winning_moves(engine, position, moves_left, moves, most=1))[0]


def status(history: History, moves_left: int) -> str:
    """While the solver is on the right way, or has won."""
    solver = history.start.turn
    if history.position.outcome:
        return f"Solved. {result(solver, {}, why_it_ended(history))}"
    if not history.moves:
        return f"{solver.label} to move."
    return "Good. Now finish it." if moves_left == 1 else f"Good. {moves_left} moves left."


def held(hold: Hold, move: Move) -> str:
    """The status after a move that is not among the losing ones."""
    if move not in hold.holding:
        return "Solved. Nothing was found against that."
    return f"Solved. {_HELD[hold.aim]}"


def hint_label(steps_taken: int) -> str:
    return "Solution" if steps_taken >= HINT_STEPS - 1 else "Hint"


def hint(solution: Move, step: int) -> str:
    """Each step, from 1 to `HINT_STEPS`, gives more away."""
    if step >= HINT_STEPS:
        return f"The solution: {solution.label}."
    if solution.is_tilt:
        return ("Picture the board after each tilt.", "Now is the time to tilt.")[step - 1]
    first = min(max(int(solution) - 1, 1), 5)
    return ("The next move is a drop.", f"Look at columns {first} to {first + 2}.")[step - 1]
