"""Tilt Four: four in a row in which each player may, once, rotate the board."""

from importlib import import_module
from typing import TYPE_CHECKING

from .render.pictures.marks import Arrow, Label, Ring
from .rules.errors import (
    IllegalMoveError,
    ImpossiblePositionError,
    LessonError,
    NotationError,
    NotationWarning,
)
from .rules.game import Game
from .rules.position import Position
from .rules.terms import Color, Move, Outcome, Reason, Space, Variant
from .support.host import IN_BROWSER as _IN_BROWSER
from .support.pickling import add_old_modules as _add_old_modules

if TYPE_CHECKING:
    from .coaching.explanation import explain
    from .coaching.rated_puzzles import rated_puzzles
    from .coaching.review import review
    from .coaching.values import analyse
    from .contests.contests import match, tournament
    from .contests.grading import Grade, grade
    from .contests.results import Match, Tournament
    from .engine.api import evaluate_moves, solve, solve_many
    from .engine.evaluation import Evaluation
    from .engine.search.table import set_table_size
    from .lessons.lesson import Lesson
    from .ml.adapters import from_policy, pettingzoo_env
    from .ml.dataset import dataset
    from .ml.observation import observe
    from .ml.vector_env import VectorEnv
    from .openings.repertoire import repertoire
    from .players.bots.files import load_bots
    from .players.bots.kaggle import from_kaggle
    from .players.roster import opponent
    from .puzzles.puzzle import Puzzle, daily_puzzles
    from .render.pictures.gallery import gallery
    from .storage.my_games import my_games
    from .widgets.bare_board import Board
    from .widgets.boards import Analysis, Openings, Play, Puzzles, TiltFour, Tutorial, Watch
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
    "Openings",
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
    "rated_puzzles",
    "repertoire",
    "review",
    "set_table_size",
    "solve",
    "solve_many",
    "tournament",
]

_add_old_modules()

if _IN_BROWSER:
    from .storage.location import start_loading as _start_loading

    _start_loading()

# Loaded on first use, so that the rules need neither the engine nor a widget library.
_LAZY_MODULES = {
    "Analysis": ".widgets.boards",
    "Board": ".widgets.bare_board",
    "Evaluation": ".engine.evaluation",
    "Grade": ".contests.grading",
    "Lesson": ".lessons.lesson",
    "Match": ".contests.results",
    "Play": ".widgets.boards",
    "Puzzle": ".puzzles.puzzle",
    "Puzzles": ".widgets.boards",
    "Replay": ".widgets.replay",
    "SearchTree": ".widgets.search_tree",
    "TiltFour": ".widgets.boards",
    "Tournament": ".contests.results",
    "Openings": ".widgets.boards",
    "Tutorial": ".widgets.boards",
    "VectorEnv": ".ml.vector_env",
    "Watch": ".widgets.boards",
    "analyse": ".coaching.values",
    "build_book": ".workshop.book_builder",
    "daily_puzzles": ".puzzles.puzzle",
    "dataset": ".ml.dataset",
    "evaluate_moves": ".engine.api",
    "explain": ".coaching.explanation",
    "from_kaggle": ".players.bots.kaggle",
    "from_policy": ".ml.adapters",
    "gallery": ".render.pictures.gallery",
    "grade": ".contests.grading",
    "load_bots": ".players.bots.files",
    "match": ".contests.contests",
    "my_games": ".storage.my_games",
    "observe": ".ml.observation",
    "opponent": ".players.roster",
    "pettingzoo_env": ".ml.adapters",
    "rated_puzzles": ".coaching.rated_puzzles",
    "repertoire": ".openings.repertoire",
    "review": ".coaching.review",
    "set_table_size": ".engine.search.table",
    "solve": ".engine.api",
    "solve_many": ".engine.api",
    "tournament": ".contests.contests",
}

# No part of the API, but a pickle may hold them: see `support.pickling`.
_LAZY_MODULES |= {
    "Answer": ".lessons.step",
    "Circumstances": ".contests.remarks",
    "Conduct": ".contests.games",
    "Crosstable": ".contests.ratings",
    "Explanation": ".coaching.explanation",
    "Fault": ".contests.games",
    "Flag": ".contests.remarks",
    "Gallery": ".render.pictures.gallery",
    "GameRecord": ".contests.games",
    "GameRow": ".storage.my_games",
    "GradeSummary": ".contests.grading",
    "GradedMove": ".contests.grading",
    "History": ".rules.history",
    "MatchSummary": ".contests.results",
    "MoveReview": ".coaching.review",
    "Repertoire": ".openings.repertoire",
    "MoveTimes": ".contests.results",
    "MoveValue": ".coaching.values",
    "Node": ".rules.tree",
    "OpeningRecord": ".contests.remarks",
    "Option": ".lessons.step",
    "Played": ".contests.games",
    "Png": ".render.pictures.raster",
    "RatedPuzzle": ".coaching.rated_puzzles",
    "Record": ".storage.record",
    "RecordedMoves": ".notation.moves",
    "Records": ".support.rows",
    "Standing": ".contests.ratings",
    "Step": ".lessons.step",
    "TaskResult": ".storage.task_results",
    "Threat": ".rules.threats",
    "_ClassicMoves": ".notation.moves",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:  # type checkers would otherwise accept every misspelt name

    def __getattr__(name: str) -> object:
        if name not in _LAZY_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_LAZY_MODULES[name], __name__), name)
