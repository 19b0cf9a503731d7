"""The public widgets."""

import datetime
import os
from collections.abc import Iterable
from functools import partial
from types import EllipsisType
from typing import Any

from ..coaching.review import MoveReview
from ..coaching.values import MoveValue, value_records
from ..lessons.lesson import Lesson, find_lesson
from ..modes.analysis.mode import AnalysisMode
from ..modes.context import Context
from ..modes.lessons.mode import TutorialMode
from ..modes.openings.mode import OpeningsMode
from ..modes.play.mode import PlayMode
from ..modes.play.watch import WatchMode
from ..modes.puzzles.mode import PuzzleMode
from ..modes.session import Session
from ..notation.arguments import (
    GameLike,
    VariantLike,
    as_game,
    as_history,
    as_positions,
    check_variant,
    held_by,
)
from ..notation.common.source import Options
from ..notation.moves import variant_for
from ..notation.reader import read_text
from ..players.bots.bot import BOT_SECONDS
from ..players.roster import Opponent, characters
from ..puzzles.puzzle import as_date
from ..rules.errors import warn
from ..rules.game import Game
from ..rules.position import Position
from ..rules.terms import Color, Variant
from ..support.rows import Records
from . import platforms
from .base import GameWidget
from .homework import HomeworkWidget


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
    For a handicap, `tilts` says who starts with one, as for `Position`.
    A `seed` makes the computer repeat itself. A function may take `seconds` for a move.
    """

    def __init__(
        self,
        opponent: Opponent | EllipsisType | None = ...,
        *,
        variant: VariantLike = None,
        moves: GameLike = "",
        start: GameLike | None = None,
        color: Color | str = Color.CORAL,
        tilts: Iterable[Color | str] | None = None,
        seed: int | None = None,
        seconds: float | None = BOT_SECONDS,
        **kwargs: Any,
    ) -> None:
        if tilts is not None:
            if start is not None:
                raise TypeError("Play() takes tilts or a start, not both: a start has its own")
            start = Position(variant or Variant.TILT, tilts=tilts)
        history = as_history(moves, variant, start)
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
        variant: VariantLike = None,
        moves: GameLike = "",
        start: GameLike | None = None,
        paused: bool = False,
        seed: int | None = None,
        seconds: float | None = BOT_SECONDS,
        **kwargs: Any,
    ) -> None:
        context = Context(platforms.new_platform(), seed, seconds)
        mode = WatchMode(context, (coral, gold), as_history(moves, variant, start), bool(paused))
        super().__init__(Session(context, mode), **kwargs)


class Puzzles(HomeworkWidget):
    """The five puzzles of a `date` (by default today, in UTC), practice and your own mistakes.

    With `positions` it sets those instead, each with the goal that the solver proves for it.
    """

    def __init__(
        self,
        date: datetime.date | str | None = None,
        *,
        positions: Iterable[GameLike] | None = None,
        variant: VariantLike = None,
        **kwargs: Any,
    ) -> None:
        if date is not None and positions is not None:
            raise TypeError("Puzzles() takes a date or positions, not both")
        if variant is not None and positions is None:
            raise TypeError("variant is for positions: the daily puzzles are all Tilt Four")
        day = None if date is None else as_date(date)
        given = [] if positions is None else as_positions(positions, variant)
        if positions is not None and not given:
            raise ValueError("positions is empty: give at least one")
        context = Context(platforms.new_platform())
        super().__init__(
            context, Session(context, partial(PuzzleMode, context, day, given)), **kwargs
        )


class Tutorial(HomeworkWidget):
    """The lessons, open at `lesson`: a number, an id, a `Lesson` or the path of a lesson file.

    By default it opens at the first lesson that is not finished.
    """

    def __init__(
        self, lesson: Lesson | int | str | os.PathLike[str] | None = None, **kwargs: Any
    ) -> None:
        context = Context(platforms.new_platform())
        found = None if lesson is None else find_lesson(lesson)
        super().__init__(context, Session(context, partial(TutorialMode, context, found)), **kwargs)


class Openings(GameWidget):
    """How Coral wins from the start: a map to explore, and a trainer for each colour.

    With `variant="classic"` it opens on the classic game's book, which has no trainer.
    """

    def __init__(self, variant: Variant | str = "tilt", **kwargs: Any) -> None:
        context = Context(platforms.new_platform())
        mode = context.single(OpeningsMode)
        mode.start_at(Variant(variant))
        super().__init__(Session(context, mode), **kwargs)


class Analysis(GameWidget):
    """The analysis board, on any position or game.

    `moves` leads to the place on show. Assigning a new line to it adds a variation. If you have
    annotated the same game before, it offers your notes.
    """

    def __init__(
        self,
        moves: GameLike = "",
        *,
        variant: VariantLike = None,
        **kwargs: Any,
    ) -> None:
        context = Context(platforms.new_platform())
        self._board = context.single(AnalysisMode)
        if not isinstance(text := held_by(moves), str | bytes):
            self._board.set_game(as_game(moves, variant))
        else:  # so that the board offers each game of the text, and says what it had to assume
            readings = read_text(text, Options.checked(variant_for(text, None) or variant, 1))
            guesses = self._board.open_readings(readings)
            check_variant(self._board.study.game.start, variant)
            warn(guesses)
        super().__init__(Session(context, self._board), **kwargs)

    @property
    def game(self) -> Game:
        """A copy, with the line on the board as its main line. Assign to open another game."""
        return self._copy_of_game()

    @game.setter
    def game(self, game: GameLike) -> None:
        with self._session.lock:
            self._board.set_game(as_game(game, usual=self.start.variant))
            self._session.changed(self._board)

    @property
    def values(self) -> Records[MoveValue]:
        """The values on show now, as `analyse` gives them."""
        with self._session.lock:
            found = self._board.searches.findings.get(self._board.history.position)
            return value_records(found.values if found else {})

    @property
    def verdicts(self) -> Records[MoveReview]:
        """The verdicts that have been found so far, as `review` gives them."""
        with self._session.lock:
            return self._board.searches.verdicts(self._board.study.reviewed_line)
