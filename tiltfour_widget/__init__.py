"""Tilt Four: four in a row in which each player may, once, rotate the board."""

from importlib import import_module
from typing import TYPE_CHECKING

from .rules.errors import IllegalMoveError, ImpossiblePositionError, NotationError
from .rules.game import Game
from .rules.position import Position
from .rules.terms import Color, Move, Outcome, Reason, Space, Variant

if TYPE_CHECKING:
    from .analysis.review import review
    from .analysis.values import analyse
    from .engine.evaluation import Evaluation
    from .engine.solving import evaluate_moves, solve
    from .engine.table import set_table_size
    from .lessons.lesson import Lesson, LessonError
    from .players.roster import opponent
    from .puzzles.puzzle import Puzzle, daily_puzzles
    from .widgets.boards import Analysis, Play, Puzzles, TiltFour, Tutorial

__all__ = [
    "Analysis",
    "Color",
    "Evaluation",
    "Game",
    "IllegalMoveError",
    "ImpossiblePositionError",
    "Lesson",
    "LessonError",
    "Move",
    "NotationError",
    "Outcome",
    "Play",
    "Position",
    "Puzzle",
    "Puzzles",
    "Reason",
    "Space",
    "TiltFour",
    "Tutorial",
    "Variant",
    "analyse",
    "daily_puzzles",
    "evaluate_moves",
    "opponent",
    "review",
    "set_table_size",
    "solve",
]

# Loaded on first use, so that the rules need neither numba nor a widget library.
_LAZY_MODULES = {
    "Analysis": ".widgets.boards",
    "Evaluation": ".engine.evaluation",
    "Lesson": ".lessons.lesson",
    "LessonError": ".lessons.lesson",
    "Play": ".widgets.boards",
    "Puzzle": ".puzzles.puzzle",
    "Puzzles": ".widgets.boards",
    "TiltFour": ".widgets.boards",
    "Tutorial": ".widgets.boards",
    "analyse": ".analysis.values",
    "daily_puzzles": ".puzzles.puzzle",
    "evaluate_moves": ".engine.solving",
    "opponent": ".players.roster",
    "review": ".analysis.review",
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
