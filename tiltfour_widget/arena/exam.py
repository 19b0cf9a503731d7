"""Positions in which the solver has proved which moves keep the result.

Effort is counted in nodes, on one thread and a fresh table, so a seed always sets the same exam.
"""

import random
from typing import NamedTuple

from ..engine.book import shipped_book
from ..engine.knowledge import LOSS, NEVER, WIN, Knowledge
from ..engine.solver import Solver
from ..engine.table import Table
from ..engine.team import Team
from ..puzzles.tactics import can_win_now
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Move, Variant
from ..support.stop import Stop

KINDS = ("win in 1", "win in 2 or 3", "longer win", "draw")

_PLIES = range(8, 33)
# (Table in MiB, nodes a question.) A random position that is hard can make way for another.
_RANDOM_EFFORT, _GIVEN_EFFORT = (4, 100_000), (32, 20_000_000)


class Question(NamedTuple):
    position: Position
    text: str  # `Position.parse` reads it
    kind: str
    keeping: tuple[Move, ...]


def random_question(variant: Variant, seed: int) -> Question:
    """From a game of random moves that do not lose at once. At least one move is a mistake."""
    dice, solver = random.Random(seed), _solver(variant, _RANDOM_EFFORT[0])
    while True:
        history = _careful_game(variant, dice)
        if history:
            text = history.text if variant is Variant.TILT else str(history.position)
            found = _examine(solver, history.position, text, _RANDOM_EFFORT[1])
            if found and len(found.keeping) < len(history.position.legal_moves):
                return found


def given_question(position: Position) -> Question | None:
    """None if the game is over or lost, or too hard to prove."""
    if position.outcome:
        return None
    solver = _solver(position.variant, _GIVEN_EFFORT[0])
    return _examine(solver, position, str(position), _GIVEN_EFFORT[1])


def _solver(variant: Variant, megabytes: int) -> Solver:
    table = Table(megabytes)
    table.wait_until_ready()  # until then searches use a part of it, and count other nodes
    return Solver(Team(Stop(), 1, table), shipped_book(variant))


def _careful_game(variant: Variant, dice: random.Random) -> History | None:
    """The last move is any move, so that some positions hold a win in one."""
    history = History.of(Position(variant))
    for left in reversed(range(dice.choice(_PLIES))):
        position = history.position
        moves = [move for move in position.legal_moves if not position.play(move).outcome]
        if left:
            # Tilts would otherwise be spent in the first few moves.
            moves = [move for move in moves if not move.is_tilt or dice.random() < 0.2]
            moves = [move for move in moves if not can_win_now(position.play(move))]
        if not moves:
            return None
        history = history.play(dice.choice(moves))
    return history


def _examine(solver: Solver, position: Position, text: str, nodes: int) -> Question | None:
    knowledge = Knowledge(position)
    if not solver.study(knowledge, nodes) or knowledge.upper[LOSS] < NEVER:
        return None
    results = {move: _result_of(solver, position, move, nodes) for move in position.legal_moves}
    if None in results.values():
        return None
    plies = knowledge.distance
    kind = KINDS[3 if not plies else 0 if plies == 1 else 1 if plies <= 5 else 2]
    keeping = tuple(move for move, result in results.items() if result == (1 if plies else 0))
    return Question(position, text, kind, keeping)


def _result_of(solver: Solver, position: Position, move: Move, nodes: int) -> int | None:
    """For the mover: 1 is a win, 0 a draw and -1 a loss."""
    after = position.play(move)
    if after.outcome:
        return {position.turn: 1, None: 0}.get(after.outcome.winner, -1)
    reply = Knowledge(after)
    is_exact = solver.study(reply, nodes)
    if reply.upper[LOSS] < NEVER:
        return 1
    return -1 if reply.upper[WIN] < NEVER else 0 if is_exact else None
