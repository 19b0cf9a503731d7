"""The textbook searches, and random moves, as players."""

from collections.abc import Callable, Generator
from typing import TypeVar

from ...engine.engine import Engine
from ...notation.arguments import GameLike, VariantLike, as_position
from ...rules.errors import IllegalMoveError
from ...rules.position import Position
from ...rules.terms import Move
from ...support.arguments import whole_number
from ...support.steps import Steps, finish
from ..bots.bot import name_of
from ..player import Choice, Player
from .mcts import Node, mcts, most_visited
from .minimax import Evaluate, Order, Search, alphabeta, centre, minimax
from .settings import OrderLike, checked_evaluation, checked_order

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
    search: Callable[[Position, int, Evaluate, Order], Search] = staticmethod(minimax)

    def choose(self, position: Position, engine: Engine) -> Steps[Choice]:
        rng = self._rng(position)

        def evaluate(reached: Position) -> float:
            return centre(reached) + rng.uniform(-0.4, 0.4)  # which only breaks ties

        _, move = yield from _pausing(
            self.search(position, self.depth, evaluate, checked_order(None))
        )
        assert move
        return Choice(move)


class AlphaBetaPlayer(MinimaxPlayer):
    depth = 4
    search = staticmethod(alphabeta)


class Searcher:
    """Plays the move that `SearchTree` would choose.

    It is no `Player`, so that it is timed and its faults are caught, as for any user's bot.
    """

    def __init__(
        self,
        kind: type[MinimaxPlayer],
        evaluate: Evaluate | None,
        depth: int | None,
        order: OrderLike | None = None,
    ) -> None:
        self._order = checked_order(order)
        self._kind, self._evaluate = kind, checked_evaluation(evaluate)
        self._depth = kind.depth if depth is None else whole_number("depth", depth, 1)
        settings = [name_of(evaluate)] * (evaluate is not None) + [f"depth={self._depth}"]
        self.__name__ = f"{kind.search.__name__}({', '.join(settings)})"

    def __call__(self, position: GameLike, *, variant: VariantLike = None) -> Move:
        start = as_position(position, variant)
        _, move = finish(
            _pausing(self._kind.search(start, self._depth, self._evaluate, self._order))
        )
        if not move:
            raise IllegalMoveError(f"{self.__name__} has no move: the game is over")
        return move

    def __repr__(self) -> str:
        return f"<{self.__name__}>"


class MonteCarloPlayer(Player):
    simulations = 1000

    def choose(self, position: Position, engine: Engine) -> Steps[Choice]:
        root = Node(position)
        yield from _pausing(mcts(root, self.simulations, self._rng(position)))
        move = most_visited(root).move
        assert move
        return Choice(move, weights={each.move: each.visits for each in root.children if each.move})
