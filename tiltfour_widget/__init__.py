"""Tilt Four: four in a row in which each player may, once, rotate the board."""

from importlib import import_module
from typing import TYPE_CHECKING

from .rules.errors import IllegalMoveError, ImpossiblePositionError, NotationError
from .rules.position import Position
from .rules.terms import Color, Move, Outcome, Reason, Space, Variant

if TYPE_CHECKING:
    from .engine.evaluation import Evaluation
    from .engine.solving import evaluate_moves, solve
    from .engine.table import set_table_size
    from .players.roster import opponent
    from .widgets.boards import Play, TiltFour

__all__ = [
    "Color",
    "Evaluation",
    "IllegalMoveError",
    "ImpossiblePositionError",
    "Move",
    "NotationError",
    "Outcome",
    "Play",
    "Position",
    "Reason",
    "Space",
    "TiltFour",
    "Variant",
    "evaluate_moves",
    "opponent",
    "set_table_size",
    "solve",
]

# Loaded on first use, so that the rules need neither numba nor a widget library.
_LAZY_MODULES = {
    "Evaluation": ".engine.evaluation",
    "Play": ".widgets.boards",
    "TiltFour": ".widgets.boards",
    "evaluate_moves": ".engine.solving",
    "opponent": ".players.roster",
    "set_table_size": ".engine.table",
    "solve": ".engine.solving",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # type checkers would otherwise accept every misspelt name

    def __getattr__(name: str) -> object:
        if name not in _LAZY_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LAZY_MODULES[name], __name__), name)
