"""The public widgets."""

import datetime
import os
from collections.abc import Iterable
from functools import partial
from types import EllipsisType
from typing import Any

from ..coaching.review import MoveReview, judge
from ..coaching.values import MoveValue, value_records
from ..lessons.lesson import Lesson, find_lesson
from ..modes.analysis.mode import AnalysisMode
from ..modes.context import Context
from ..modes.lessons.mode import TutorialMode
from ..modes.play.mode import PlayMode
from ..modes.play.watch import WatchMode
from ..modes.puzzles.mode import PuzzleMode
from ..modes.session import Session
from ..notation.arguments import as_game, check_variant, start_of, text_of
from ..notation.common.source import Options
from ..notation.moves import read_line, variant_for
from ..notation.reader import read_text
from ..players.bots.bot import BOT_SECONDS
from ..players.roster import Opponent, characters
from ..puzzles.puzzle import Puzzle, as_date, positions_to_set
from ..rules.errors import warn
from ..rules.game import Game
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Color, Variant
from ..support.rows import Records
from . import platforms
from .base import GameWidget


def _opening(variant: Variant | str | None, moves: str, start: Position | None) -> History:
    if not isinstance(start, Position | None):
        raise TypeError(f"start must be a Position, not {type(start).__name__}")
    return read_line(start_of(moves, variant, start), moves)


class TiltFour(GameWidget):
    """The whole game, with a tab for each mode. A `seed` makes the computer repeat itself."""

    def __init__(self, *, seed: int | None = None, **kwargs: Any) -> None:
        context = Context(platforms.new_platform(), seed, has_tabs=True)
        first = partial(PlayMode.against_first_unbeaten, context, Variant.TILT)
        super().__init__(Session(context, first), **kwargs)


class Play(GameWidget):
    """One game.

    `opponent` is a name, a function from a `Position` to a move, or None for two people.
    By default it is the variant's strongest character. The game opens after `moves` from
    `start`, by default the empty board of `variant`. `color` is your side in the first game.
    A `seed` makes the computer repeat itself. A function may take `seconds` for a move.
    """

    def __init__(
        self,
        opponent: Opponent | EllipsisType | None = ...,
        *,
        variant: Variant | str | None = None,
        moves: str = "",
        start: Position | None = None,
        color: Color | str = Color.CORAL,
        seed: int | None = None,
        seconds: float | None = BOT_SECONDS,
        **kwargs: Any,
    ) -> None:
        history = _opening(variant, moves, start)
        if isinstance(opponent, EllipsisType):
            opponent = characters(history.start.variant)[-1]
        context = Context(platforms.new_platform(), seed, seconds, opponent=opponent)
        mode = PlayMode(context, opponent, history, Color(color))
        super().__init__(Session(context, mode), **kwargs)


class Watch(GameWidget):
    """Two players, each a name or a function, with pause and step. The rest is as for `Play`."""

    def __init__(
        self,
        coral: Opponent,
        gold: Opponent,
        *,
        variant: Variant | str | None = None,
        moves: str = "",
        start: Position | None = None,
        paused: bool = False,
        seed: int | None = None,
        seconds: float | None = BOT_SECONDS,
        **kwargs: Any,
    ) -> None:
        context = Context(platforms.new_platform(), seed, seconds)
        mode = WatchMode(context, (coral, gold), _opening(variant, moves, start), bool(paused))
        super().__init__(Session(context, mode), **kwargs)


class Puzzles(GameWidget):
    """The five puzzles of a `date` (by default today, in UTC), practice and your own mistakes.

    With `positions` it sets those instead, each with the goal that the solver proves for it.
    A text or a `Game` stands for the position at its end.
    """

    def __init__(
        self,
        date: datetime.date | str | None = None,
        *,
        positions: Iterable[Position | str | Game | Puzzle] | None = None,
        **kwargs: Any,
    ) -> None:
        if date is not None and positions is not None:
            raise TypeError("Puzzles() takes a date or positions, not both")
        day = None if date is None else as_date(date)
        given = [] if positions is None else positions_to_set(positions)
        context = Context(platforms.new_platform())
        super().__init__(Session(context, partial(PuzzleMode, context, day, given)), **kwargs)


class Tutorial(GameWidget):
    """The lessons, open at `lesson`: a number, an id, a `Lesson` or the path of a lesson file.

    By default it opens at the first lesson that is not finished.
    """

    def __init__(
        self, lesson: Lesson | int | str | os.PathLike[str] | None = None, **kwargs: Any
    ) -> None:
        context = Context(platforms.new_platform())
        found = None if lesson is None else find_lesson(lesson)
        super().__init__(Session(context, partial(TutorialMode, context, found)), **kwargs)


class Analysis(GameWidget):
    """The analysis board, on some text (moves, a diagram or a game), a `Position` or a `Game`.

    `moves` leads to the place on show. Assigning a new line to it adds a variation. If you have
    annotated the same game before, it offers your notes.
    """

    def __init__(
        self,
        moves: str | Position | Game = "",
        *,
        variant: Variant | str | None = None,
        **kwargs: Any,
    ) -> None:
        context = Context(platforms.new_platform())
        self._board = context.single(AnalysisMode)
        if (text := text_of(moves)) is None:
            self._board.set_game(as_game(moves, variant))
        else:  # so that the board says what it had to assume
            readings = read_text(text, Options(variant_for(text, variant)))
            guesses = self._board.open_readings(readings)
            check_variant(self._board.study.game, variant)
            warn(guesses)
        super().__init__(Session(context, self._board), **kwargs)

    @property
    def game(self) -> Game:
        """A copy, with the line on the board as its main line. Assign to open another game."""
        return self._copy_of_game()

    @game.setter
    def game(self, game: str | Position | Game) -> None:
        with self._session.lock:
            self._board.set_game(as_game(game))
            self._session.changed(self._board)

    @property
    def values(self) -> Records[MoveValue]:
        """The values on show now, as `analyse` gives them."""
        with self._session.lock:
            found = self._board.searches.findings.get(self._board.history.position)
            return value_records(found.values if found else {})

    @property
    def verdicts(self) -> Records[MoveReview]:
        """What the Review pane has found so far, as `review` gives it."""
        with self._session.lock:
            return judge(self._board.study.reviewed_line, self._board.searches.reviewed)
