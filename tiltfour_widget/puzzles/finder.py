"""Finds puzzles in plausible games."""

import random
from collections.abc import Iterator

from ..engine.knowledge import NEVER
from ..engine.solver import Solver
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Move, Variant
from ..support.stop import Stop
from .puzzle import Puzzle
from .tactics import winning_moves

_ODDS = dict(zip(Move, (2, 3, 4, 5, 4, 3, 2, 0.25, 0.25), strict=True))
_MOST_SOLUTIONS = 2


def plausible_game(solver: Solver, dice: random.Random) -> Iterator[History]:
    """Each stage of a game whose players like the centre, and never give away a win in one."""
    history = History.of(Position())
    while True:
        position = history.position
        # A weighted shuffle, from `random()` alone: only that repeats across Python versions.
        moves = sorted(position.legal_moves, key=lambda move: -(dice.random() ** (1 / _ODDS[move])))
        move = solver.first_meeting(position, moves, 2)
        if not move or (history := history.play(move)).position.outcome:
            return
        yield history


def wins_in_exactly(solver: Solver, position: Position, moves: int) -> bool:
    def wins_within(plies: int) -> bool:
        return (solver.ask(position, plies) or NEVER) <= plies

    return wins_within(2 * moves - 1) and not wins_within(2 * moves - 3)


def practice_puzzle(moves: int, seed: int, stop: Stop) -> Puzzle:
    """A win in exactly `moves`, with few ways to start."""
    solver, dice = Solver.for_analysis(Variant.TILT, stop, 1, book=False), random.Random(seed)
    while True:
        positions = [history.position for history in plausible_game(solver, dice)]
        dice.shuffle(positions)
        for position in positions:
            if wins_in_exactly(solver, position, moves):
                solutions = winning_moves(position, moves, stop)
                if len(solutions) <= _MOST_SOLUTIONS:
                    return Puzzle(position, solutions)
