"""What the solver proves of the positions on show."""

from collections.abc import Iterator
from typing import Literal

from ..engine.engine import Engine
from ..engine.limits import Limits
from ..render.wording import counted, own_moves
from ..rules.position import Position
from ..support.data import Data
from ..support.steps import Steps
from .script import TreeScript

_FOR_THE_RESULT = Limits(seconds=1.0, threads=1)
_FOR_THE_DISTANCE = Limits(seconds=0.05, threads=1)


class Truth(Data):
    result: Literal["coral", "gold", "draw", "unproved"]  # the winner, with best play
    said: str


def prove(engine: Engine, position: Position) -> Steps[Truth]:
    if outcome := position.outcome:
        winner = outcome.winner
        return Truth(winner.value, f"{winner.label} has won") if winner else Truth("draw", "A draw")
    bounds = yield from engine.bounds(position, _FOR_THE_RESULT, with_distance=False)
    if not bounds.has_result:
        return Truth("unproved", f"Not proved in {_FOR_THE_RESULT.seconds:g} s")
    if not bounds.distance:
        return Truth("draw", "A draw")
    winner = position.turn if bounds.distance % 2 else position.turn.other
    if not bounds.is_exact:
        bounds = yield from engine.bounds(position, _FOR_THE_DISTANCE)
    when = f" in {counted(own_moves(bounds.distance), 'move')}" if bounds.is_exact else ""
    return Truth(winner.value, f"{winner.label} wins{when}")


class Truths:
    """For one search. The nodes on show are those on one path, and their children."""

    def __init__(self, root: Position, script: TreeScript) -> None:
        self._root = root
        self._paths = {node.path for node in script.nodes}
        self._known: dict[Position, Truth] = {}
        self.look_at("")

    def look_at(self, path: str) -> None:
        """A path that the tree lacks was meant for an earlier search."""
        if path in self._paths:
            line = [*self._along(path)]
            children = [
                (each + move, position.play(move))
                for each, position in line
                for move in position.legal_moves
                if each + move in self._paths
            ]
            self._on_show = dict([line[0], line[-1], *children])  # the most wanted first

    def _along(self, path: str) -> Iterator[tuple[str, Position]]:
        position = self._root
        yield "", position
        for count, move in enumerate(path, 1):
            position = position.play(move)
            yield path[:count], position

    def next_to_prove(self) -> Position | None:
        return next((each for each in self._on_show.values() if each not in self._known), None)

    def learn(self, position: Position, truth: Truth) -> None:
        self._known[position] = truth

    def on_show(self) -> dict[str, Truth]:
        known = self._known
        return {path: known[each] for path, each in self._on_show.items() if each in known}
