"""The textbook searches, and random moves, as players."""

from collections.abc import Callable, Generator
from typing import TypeVar

from ...engine.engine import Engine
from ...rules.position import Position
from ...support.steps import Steps
from ..player import Choice, Player
from .mcts import Node, mcts, most_visited
from .minimax import Evaluate, Search, alphabeta, centre, minimax

T = TypeVar("T")


def _pausing(search: Generator[object, None, T]) -> Steps[T]:
    """It can be stopped at each report."""
    while True:
        try:
            next(search)
        except StopIteration as end:
            result: T = end.value
            return result
        yield None


class RandomPlayer(Player):
    def choose(self, position: Position, engine: Engine) -> Steps[Choice]:
        yield None
        return Choice(self._rng(position).choice(position.legal_moves))


class MinimaxPlayer(Player):
    depth = 3
    search: Callable[[Position, int, Evaluate], Search] = staticmethod(minimax)

    def choose(self, position: Position, engine: Engine) -> Steps[Choice]:
        rng = self._rng(position)

        def evaluate(reached: Position) -> float:
            return centre(reached) + rng.uniform(-0.4, 0.4)  # which only breaks ties

        _, move = yield from _pausing(self.search(position, self.depth, evaluate))
        assert move
        return Choice(move)


class AlphaBetaPlayer(MinimaxPlayer):
    depth = 4
    search = staticmethod(alphabeta)


class MonteCarloPlayer(Player):
    simulations = 1000

    def choose(self, position: Position, engine: Engine) -> Steps[Choice]:
        root = Node(position)
        yield from _pausing(mcts(root, self.simulations, self._rng(position)))
        move = most_visited(root).move
        assert move
        return Choice(move, weights={each.move: each.visits for each in root.children if each.move})
