"""Python's handles on the two searches. Each owns the memory that its kernel reads."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...rules.bits import BOARDS
from ...rules.position import Position
from ...rules.terms import Color
from ...support.stop import Stop
from ..style import WIN_SCORE, Style
from ..table import Table
from . import judgement, proof, workspace
from .boards import MY_TILT, THEIR_TILT
from .move_order import FEATURES, SITUATIONS
from .teamwork import CLAIM_COUNT

WEIGHTS_FILE = Path(__file__).with_name("move_order.json")

_CACHE_LINE = 64
_claims = np.zeros(CLAIM_COUNT, np.int64)


@cache
def tuned_weights() -> NDArray[np.int64]:
    tuned = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    rows = [[tuned[situation].get(name, 0) for name in FEATURES] for situation in SITUATIONS]
    return np.array(rows, np.int64)


def encode(position: Position) -> tuple[int, int, int]:
    """`mine`, `occupied` and `tilts`."""
    mover, other = position.turn, position.turn.other
    mine, held = position.bitboard(mover), position.tilts
    tilts = MY_TILT * (mover in held) | THEIR_TILT * (other in held)
    return mine, mine | position.bitboard(other), tilts


class _Searcher:
    def __init__(self, size: int, table: int, weights: NDArray[np.int64]) -> None:
        memory = np.zeros(size + _CACHE_LINE, np.uint8)
        skip = -memory.ctypes.data % _CACHE_LINE
        self.address: int = memory.ctypes.data + skip
        self.words: Any = memory[skip : skip + size].data.cast("q")
        self._weights = weights
        self.words[workspace.TABLE] = table
        self.words[workspace.WEIGHTS] = weights.ctypes.data

    @property
    def nodes(self) -> int:
        """How many positions it has visited. Another thread may read this during a search."""
        return int(self.words[workspace.NODES])

    def _prepare(self, position: Position, stop: Stop, nodes: int) -> None:
        self.words[workspace.BOARD] = BOARDS[position.variant]
        self.words[workspace.STOP] = stop.address
        self.words[workspace.NODE_LIMIT] = self.nodes + nodes


class Prover(_Searcher):
    """One thread's exact search."""

    def __init__(self, table: Table) -> None:
        super().__init__(workspace.WORKSPACE_BYTES, table.address, tuned_weights())
        self._table = table

    def ask(
        self, position: Position, plies: int, stop: Stop, nodes: int, team: bool = False
    ) -> int | None:
        """A bound as `proof.search` gives it, or None if `stop` or the `nodes` ended the search.

        `team` says that other threads are asking the same of the same table.
        """
        self._prepare(position, stop, nodes)
        self.words[workspace.CLAIMS] = _claims.ctypes.data if team else 0
        return proof.ask(self.address, *encode(position), plies) or None


class Judge(_Searcher):
    """The search by feel, as `color` plays in this style."""

    def __init__(self, style: Style, color: Color) -> None:
        self._table = np.zeros((judgement.ENTRIES, 2), np.int64)
        tastes = np.array(style if color is Color.CORAL else style[::-1], np.int64)
        super().__init__(workspace.FIRST_FRAME, self._table.ctypes.data, tastes)

    def score(
        self, position: Position, plies: int, below: int, stop: Stop, nodes: int
    ) -> int | None:
        """The mover's score, exact if it is less than `below`; None if the search was ended."""
        self._prepare(position, stop, nodes)
        found = judgement.score(self.address, *encode(position), plies, -WIN_SCORE, below)
        return None if found == judgement.UNFINISHED else found
