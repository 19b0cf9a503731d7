"""The one machine behind every character: exact as far as it sees, and heuristic beyond."""

import random
from dataclasses import dataclass

from ..engine.engine import Engine
from ..engine.kernels.features import Style
from ..engine.limits import Limits
from ..engine.search.exact import in_tie_order
from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import Steps
from .oversights import Attention, moves_that_look_safe
from .player import Choice, Player

_SIGHT = Limits(threads=1, book=False)


@dataclass(frozen=True)
class Temperament:
    sight: int  # finds every win within these plies (odd), and avoids every loss within one fewer
    limits: Limits  # of the heuristic search that chooses among the moves that are left
    whim: int  # the most that chance adds to a move's score
    style: Style = Style()  # noqa: RUF009 - immutable
    attention: Attention | None = None  # for one whose sight does not reach the next reply


class Character(Player):
    def __init__(self, id: str, name: str, seed: int, temperament: Temperament) -> None:
        super().__init__(id, name, seed)
        self._temperament = temperament

    def choose(self, position: Position, engine: Engine) -> Steps[Choice]:
        temperament, rng = self._temperament, self._rng(position)
        # A table holds only proofs, so what it remembers never changes a move.
        moves = yield from self._candidates(position, engine.with_small_table, rng)
        if len(moves) == 1:
            return Choice(moves[0])
        scores, _ = yield from engine.rank(
            position, moves, temperament.limits, temperament.style, temperament.whim
        )
        return Choice(max(moves, key=lambda move: scores[move] + temperament.whim * rng.random()))

    def _candidates(
        self, position: Position, engine: Engine, rng: random.Random
    ) -> Steps[list[Move]]:
        """The quickest wins in sight; else the moves that are safe, or that hold out longest."""
        moves, sight = in_tie_order(position), self._temperament.sight
        for plies in range(1, sight + 1, 2):
            if (yield from engine.wins_within(position, plies, _SIGHT)):
                return (yield from engine.good_moves(position, moves, plies, _SIGHT))
        for plies in range(0, sight, 2):
            moves = (yield from engine.good_moves(position, moves, plies, _SIGHT)) or moves
        if attention := self._temperament.attention:
            return moves_that_look_safe(position, moves, attention, rng) or moves
        return moves
