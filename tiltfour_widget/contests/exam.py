"""Positions in which the solver has proved which moves keep the result.

Effort is counted in nodes, on one thread and a fresh table, so a seed always sets the same exam.
"""

import random
from typing import NamedTuple

from ..engine.engine import Engine, default_engine
from ..engine.limits import Limits
from ..engine.search.bounds import LOSS, NEVER, WIN
from ..puzzles.tactics import can_win_now
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Move, Variant
from ..support.steps import finish

KINDS = ("win in 1", "win in 2 or 3", "longer win", "draw")

_PLIES = range(8, 33)
_TILT_CHANCE = 0.2  # tilts would otherwise be spent in the first few moves
_MOST_RIGHT = 2
_WINS_IN_1, _CENTRE_ALLOWED = 0.15, 0.55  # shares of the questions
_RANDOM_MEGABYTES, _GIVEN_MEGABYTES = 4, 32
# A random position that is hard can make way for another.
_RANDOM_LIMITS = Limits(threads=1, nodes=100_000)
_GIVEN_LIMITS = Limits(threads=1, nodes=20_000_000)


class Question(NamedTuple):
    position: Position
    text: str  # `Position.parse` reads it
    kind: str
    keeping: tuple[Move, ...]


def random_question(variant: Variant, seed: int) -> Question:
    """Few moves are right, so that neither luck nor a taste for the centre gets far."""
    rng, engine = random.Random(seed), default_engine().separate(table_megabytes=_RANDOM_MEGABYTES)
    is_win_in_1, allows_centre = rng.random() < _WINS_IN_1, rng.random() < _CENTRE_ALLOWED
    while True:
        history = careful_game(variant, rng.choice(_PLIES), rng)
        if history and can_win_now(position := history.position) == is_win_in_1:
            text = history.text if variant is Variant.TILT else str(position)
            most = min(_MOST_RIGHT, len(position.legal_moves) // 3)
            found = _examine(engine, position, text, _RANDOM_LIMITS, most)
            if found and (allows_centre or Move.DROP_4 not in found.keeping):
                return found


def given_question(position: Position) -> Question | None:
    """None if the game is over or lost, or too hard to prove."""
    if position.outcome:
        return None
    engine = default_engine().separate(table_megabytes=_GIVEN_MEGABYTES)
    return _examine(engine, position, str(position), _GIVEN_LIMITS)


def careful_game(variant: Variant, plies: int, rng: random.Random) -> History | None:
    """Random moves that neither end the game nor lose at once. None if those run out.

    The last may lose, so that some positions hold a win in one.
    """
    history = History.of(Position(variant))
    for left in reversed(range(plies)):
        moves = [
            move
            for move in history.position.legal_moves
            if not (left and move.is_tilt) or rng.random() < _TILT_CHANCE
        ]
        rng.shuffle(moves)
        for after in map(history.play, moves):
            if not (after.position.outcome or (left and can_win_now(after.position))):
                history = after
                break
        else:
            return None
    return history


def _examine(
    engine: Engine, position: Position, text: str, limits: Limits, most: int = len(Move)
) -> Question | None:
    """None also if more than `most` moves keep the result."""
    bounds = finish(engine.bounds(position, limits))
    if not bounds.is_exact or bounds.upper[LOSS] < NEVER:
        return None
    plies, keeping = bounds.distance, list[Move]()
    for move in position.legal_moves:
        result = _result_of(engine, position, move, limits)
        keeping += [move] * (result == (1 if plies else 0))
        if result is None or len(keeping) > most:
            return None
    kind = KINDS[3 if not plies else 0 if plies == 1 else 1 if plies <= 5 else 2]
    return Question(position, text, kind, tuple(keeping))


def _result_of(engine: Engine, position: Position, move: Move, limits: Limits) -> int | None:
    """For the mover: 1 is a win, 0 a draw and -1 a loss."""
    after = position.play(move)
    if after.outcome:
        return {position.turn: 1, None: 0}.get(after.outcome.winner, -1)
    reply = finish(engine.bounds(after, limits, with_distance=False))
    if reply.upper[LOSS] < NEVER:
        return 1
    return -1 if reply.upper[WIN] < NEVER else 0 if reply.is_exact else None
