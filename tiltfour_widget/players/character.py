"""The one machine behind every character: exact as far as it sees, and by feel beyond."""

import random
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..engine.ranking import Budget, rank_moves
from ..engine.solver import Solver, in_tie_order
from ..engine.style import Style
from ..engine.table import SMALLEST_MEGABYTES, Table
from ..engine.team import Team
from ..rules.position import Position
from ..rules.terms import Move
from ..support.stop import Stop
from .oversights import Attention, moves_that_look_safe
from .player import Choice, Player


@dataclass(frozen=True)
class Temperament:
    sight: int  # finds every win within these plies (odd), and avoids every loss within one fewer
    budget: Budget  # for choosing by feel among the moves that are left
    whim: int  # the most that chance adds to a move's score
    style: Style = Style()  # noqa: RUF009 - immutable
    attention: Attention | None = None  # for one whose sight does not reach the next reply


class Character(Player):
    def __init__(self, id: str, name: str, seed: int, temperament: Temperament) -> None:
        super().__init__(id, name, seed)
        self._temperament = temperament

    def choose(self, position: Position, stop: Stop) -> Choice:
        temperament, dice = self._temperament, self._dice(position)
        moves = self._candidates(position, stop, dice)
        if len(moves) == 1:
            return Choice(moves[0])
        scores = rank_moves(
            position, moves, stop, temperament.budget, temperament.style, temperament.whim
        ).scores
        return Choice(max(moves, key=lambda move: scores[move] + temperament.whim * dice.random()))

    def _candidates(self, position: Position, stop: Stop, dice: random.Random) -> list[Move]:
        """The quickest wins in sight; else the moves that are safe, or that hold out longest."""
        solver, sight = Solver(Team(stop, 1, self._table)), self._temperament.sight
        moves = in_tie_order(position)
        for goal in range(1, sight + 1, 2):
            if (solver.ask(position, goal) or goal + 1) <= goal:
                return [move for move in moves if solver.meets(position, move, goal)]
        for goal in range(0, sight, 2):
            moves = [move for move in moves if solver.meets(position, move, goal)] or moves
        if attention := self._temperament.attention:
            return moves_that_look_safe(position, moves, attention, dice) or moves
        return moves

    @cached_property
    def _table(self) -> Table:
        """It holds only proofs, so what it remembers never changes a move."""
        return Table(SMALLEST_MEGABYTES)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_table"}
