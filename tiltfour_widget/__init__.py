"""Tilt Four: four in a row in which each player may, once, rotate the board."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from .game.gallery import gallery
from .game.game import Game
from .rules.errors import IllegalMoveError, ImpossiblePositionError, NotationError, NotationWarning
from .rules.pictures.marks import Arrow, Label, Ring
from .rules.position import Position
from .rules.terms import Color, Move, Outcome, Reason, Space, Variant
from .support.host import IN_BROWSER as _IN_BROWSER

if TYPE_CHECKING:
    from .analysis.review import review
    from .analysis.values import analyse
    from .arena.adapters import from_kaggle, from_policy
    from .arena.contests import match, tournament
    from .arena.dataset import dataset
    from .arena.grading import Grade, grade
    from .arena.learning import pettingzoo_env
    from .arena.observation import observe
    from .arena.results import Match, Tournament
    from .arena.vector_env import VectorEnv
    from .coaching.explanation import explain
    from .engine.evaluation import Evaluation
    from .engine.shared_table import set_table_size
    from .engine.solving import evaluate_moves, solve, solve_many
    from .lessons.lesson import Lesson, LessonError
    from .players.bot_files import load_bots
    from .players.roster import opponent
    from .puzzles.puzzle import Puzzle, daily_puzzles
    from .storage.my_games import my_games
    from .widgets.bare_board import Board
    from .widgets.boards import Analysis, Play, Puzzles, TiltFour, Tutorial, Watch
    from .widgets.replay import Replay
    from .widgets.search_tree import SearchTree
    from .workshop.book_builder import build_book

__all__ = [
    "Analysis",
    "Arrow",
    "Board",
    "Color",
    "Evaluation",
    "Game",
    "Grade",
    "IllegalMoveError",
    "ImpossiblePositionError",
    "Label",
    "Lesson",
    "LessonError",
    "Match",
    "Move",
    "NotationError",
    "NotationWarning",
    "Outcome",
    "Play",
    "Position",
    "Puzzle",
    "Puzzles",
    "Reason",
    "Replay",
    "Ring",
    "SearchTree",
    "Space",
    "TiltFour",
    "Tournament",
    "Tutorial",
    "Variant",
    "VectorEnv",
    "Watch",
    "analyse",
    "build_book",
    "daily_puzzles",
    "dataset",
    "evaluate_moves",
    "explain",
    "from_kaggle",
    "from_policy",
    "gallery",
    "grade",
    "load_bots",
    "match",
    "my_games",
    "observe",
    "opponent",
    "pettingzoo_env",
    "review",
    "set_table_size",
    "solve",
    "solve_many",
    "tournament",
]

sys.modules[f"{__name__}.rules.game"] = sys.modules[Game.__module__]  # as released pickles name it

if _IN_BROWSER:
    from .storage.location import start_loading as _start_loading

    _start_loading()

# Loaded on first use, so that the rules need neither the engine nor a widget library.
_LAZY_MODULES = {
    "Analysis": ".widgets.boards",
    "Board": ".widgets.bare_board",
    "Evaluation": ".engine.evaluation",
    "Grade": ".arena.grading",
    "Lesson": ".lessons.lesson",
    "LessonError": ".lessons.lesson",
    "Match": ".arena.results",
    "Play": ".widgets.boards",
    "Puzzle": ".puzzles.puzzle",
    "Puzzles": ".widgets.boards",
    "Replay": ".widgets.replay",
    "SearchTree": ".widgets.search_tree",
    "TiltFour": ".widgets.boards",
    "Tournament": ".arena.results",
    "Tutorial": ".widgets.boards",
    "VectorEnv": ".arena.vector_env",
    "Watch": ".widgets.boards",
    "analyse": ".analysis.values",
    "build_book": ".workshop.book_builder",
    "daily_puzzles": ".puzzles.puzzle",
    "dataset": ".arena.dataset",
    "evaluate_moves": ".engine.solving",
    "explain": ".coaching.explanation",
    "from_kaggle": ".arena.adapters",
    "from_policy": ".arena.adapters",
    "grade": ".arena.grading",
    "load_bots": ".players.bot_files",
    "match": ".arena.contests",
    "my_games": ".storage.my_games",
    "observe": ".arena.observation",
    "opponent": ".players.roster",
    "pettingzoo_env": ".arena.learning",
    "review": ".analysis.review",
    "set_table_size": ".engine.shared_table",
    "solve": ".engine.solving",
    "solve_many": ".engine.solving",
    "tournament": ".arena.contests",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # type checkers would otherwise accept every misspelt name

    def __getattr__(name: str) -> object:
        if name not in _LAZY_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LAZY_MODULES[name], __name__), name)
