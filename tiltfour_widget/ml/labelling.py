"""Random positions in which the solver has proved the value of every move.

Effort is counted in nodes, on one thread and a fresh table, so a seed always gives the same ones.
"""

import random
from typing import NamedTuple

from ..contests.exam import careful_game
from ..engine.engine import Engine, default_engine
from ..engine.evaluation import ended
from ..engine.limits import Limits
from ..engine.search.bounds import WIN
from ..rules.position import Position
from ..rules.terms import Move, Variant
from ..support.steps import finish

BATCH = 20

_PLIES = range(1, 41)
_MEGABYTES = 4
_LIMITS = Limits(threads=1, nodes=40_000)


class MoveLabel(NamedTuple):
    """For the mover, `result` is 1 for a win, 0 for a draw and -1 for a loss."""

    result: int
    plies: int  # to the end, this move included; 0 for a draw


class Labelled(NamedTuple):
    position: Position
    values: dict[Move, MoveLabel]

    def mirror(self) -> "Labelled":
        values = {move.mirror(): value for move, value in self.values.items()}
        return Labelled(self.position.mirror(), values)


def labelled_batch(variant: Variant, seed: int) -> list[Labelled]:
    """`BATCH` positions, each from a game of its own. They may repeat."""
    rng, engine = random.Random(seed), default_engine().separate(table_megabytes=_MEGABYTES)
    found: list[Labelled] = []
    while len(found) < BATCH:
        position = candidate(variant, rng)
        if values := values_of_moves(engine, position):
            found.append(Labelled(position, values))
    return found


def candidate(variant: Variant, rng: random.Random) -> Position:
    """Never its own mirror image, so that mirror images double the count exactly."""
    while True:
        history = careful_game(variant, rng.choice(_PLIES), rng)
        if history and history.position != history.position.mirror():
            return history.position


def values_of_moves(engine: Engine, position: Position) -> dict[Move, MoveLabel] | None:
    """None if any is too hard to prove."""
    values = {}
    for move in position.legal_moves:
        after = position.play(move)
        if after.outcome:
            end = ended(position, move)
            values[move] = MoveLabel(int(end.estimate), end.plies or 0)
            continue
        bounds = finish(engine.bounds(after, _LIMITS))
        if not bounds.is_exact:
            return None
        plies = bounds.seen_from(position).distance
        values[move] = MoveLabel(0 if not plies else 1 if plies % 2 == WIN else -1, plies)
    return values
