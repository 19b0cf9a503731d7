"""The opponent that plays the solver's moves."""

from ..engine.engine import Engine
from ..engine.evaluation import Evaluation
from ..engine.limits import Limits
from ..engine.search.bounds import goal_for
from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import Steps
from .player import Choice, Player

_SOLVING = Limits(seconds=4.6)
_VARYING = Limits(seconds=0.3)  # the two together stay within 5


class Perfect(Player):
    def choose(self, position: Position, engine: Engine) -> Steps[Choice]:
        found = yield from engine.solve(position, _SOLVING)
        assert found.best_move
        if found.plies is None:
            return Choice(found.best_move, self._admission(found))
        return Choice((yield from self._vary(engine, position, found.plies, found.best_move)))

    def _vary(self, engine: Engine, position: Position, plies: int, best: Move) -> Steps[Move]:
        """A random one of the equally good moves, as far as a short look can prove them."""
        moves = list(position.legal_moves)
        self._rng(position).shuffle(moves)
        others, goal = moves[: moves.index(best)], goal_for(position, plies)
        as_good = yield from engine.good_moves(position, others, goal, _VARYING, most=1)
        return as_good[0] if as_good else best

    def _admission(self, evaluation: Evaluation) -> str:
        if evaluation.result == "win":
            return f"{self.name} has proved a win, though perhaps not the quickest."
        return f"{self.name} could not solve this in time, and played its best estimate."
