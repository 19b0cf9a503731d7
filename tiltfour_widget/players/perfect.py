"""The opponent that plays the solver's moves."""

import time
from contextlib import suppress

from ..engine.evaluation import Evaluation
from ..engine.solver import Solver, goal_for
from ..engine.solving import solve_with
from ..engine.team import OutOfTimeError
from ..rules.position import Position
from ..rules.terms import Move
from ..support.stop import Stop
from .player import Choice, Player

_SOLVE_SECONDS = 4.6
_VARIETY_SECONDS = 0.3  # the two together stay within 5


class Perfect(Player):
    def choose(self, position: Position, stop: Stop) -> Choice:
        solver = Solver.for_analysis(position.variant, stop)
        evaluation = solve_with(solver, position, _SOLVE_SECONDS)
        assert evaluation.best_move
        if evaluation.plies is not None:
            return Choice(self._vary(solver, position, evaluation.plies, evaluation.best_move))
        return Choice(evaluation.best_move, self._admission(evaluation))

    def _vary(self, solver: Solver, position: Position, plies: int, best: Move) -> Move:
        """A random one of the equally good moves, as far as a short look can prove them."""
        moves = list(position.legal_moves)
        self._dice(position).shuffle(moves)
        solver.team.deadline = time.monotonic() + _VARIETY_SECONDS
        with suppress(OutOfTimeError):
            others = moves[: moves.index(best)]
            return solver.first_meeting(position, others, goal_for(position, plies)) or best
        return best

    def _admission(self, evaluation: Evaluation) -> str:
        if evaluation.wins_within:
            return f"{self.name} has proved a win, though perhaps not the quickest."
        return f"{self.name} could not solve this in time, and played its best estimate."
