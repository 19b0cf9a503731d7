"""Finds puzzles in plausible games."""

import random

from ..engine.engine import Engine
from ..engine.limits import Limits
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import Steps
from .puzzle import Puzzle
from .tactics import winning_moves

_ODDS = dict(zip(Move, (2, 3, 4, 5, 4, 3, 2, 0.25, 0.25), strict=True))
_MOST_SOLUTIONS = 2
_SHORT_SEARCH = Limits(threads=1, book=False)


def play_plausibly(engine: Engine, history: History, rng: random.Random) -> Steps[History | None]:
    """One more move, by a player who likes the centre and never gives away a win in one.

    None if there is no such move, or if it ends the game.
    """
    position = history.position
    # A weighted shuffle, from `random()` alone: only that repeats across Python versions.
    moves = sorted(position.legal_moves, key=lambda move: -(rng.random() ** (1 / _ODDS[move])))
    safe = yield from engine.good_moves(position, moves, 2, _SHORT_SEARCH, most=1)
    if not safe or (history := history.play(safe[0])).position.outcome:
        return None
    return history


def wins_in_exactly(engine: Engine, position: Position, moves: int) -> Steps[bool]:
    if not (yield from engine.wins_within(position, 2 * moves - 1, _SHORT_SEARCH)):
        return False
    return not (yield from engine.wins_within(position, 2 * moves - 3, _SHORT_SEARCH))


def practice_puzzle(engine: Engine, moves: int, seed: int) -> Steps[Puzzle]:
    """A win in exactly `moves`, with few ways to start."""
    rng = random.Random(seed)
    while True:
        history = History.of(Position())
        while longer := (yield from play_plausibly(engine, history, rng)):
            history = longer
        positions = list(history.positions[1:])
        rng.shuffle(positions)
        for position in positions:
            if (yield from wins_in_exactly(engine, position, moves)):
                solutions = yield from winning_moves(engine, position, moves)
                if len(solutions) <= _MOST_SOLUTIONS:
                    return Puzzle(position, solutions)
