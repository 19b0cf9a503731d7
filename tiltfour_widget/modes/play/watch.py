"""Two programs play each other on the board."""

import itertools
from collections.abc import Callable
from functools import partial
from typing import Literal

from ...players.player import Choice, Player
from ...players.roster import Opponent
from ...render import board_view
from ...render.pictures.overlay import Overlay, overlay
from ...rules.game import Game
from ...rules.history import History
from ...rules.terms import Color
from ...support.host import Clock
from ...support.steps import Delay, Steps
from ..context import Context
from ..jobs import Job
from ..mode import Mode, handles
from ..notices import JobFault, troubles
from ..opponents import Players
from ..protocol import AnyBoardCommand, NewGame, Notice, Screen, Undo
from .lineup import Lineup, game_seeds

Pace = Literal["slow", "normal", "fast"]

# Seconds for which a drop stays the latest move. A tilt takes longer to show.
_PACES: dict[Pace, float] = {"slow": 2.0, "normal": 0.9, "fast": 0.45}
_TILT_SECONDS = 1.0


class WatchScreen(board_view.Scene, Screen, tag="watch"):
    thinking: bool
    overlay: Overlay
    printed: str | None
    paused: bool
    pace: Pace


class SetPaused(AnyBoardCommand):
    on: bool


class Advance(AnyBoardCommand):
    pass


class SetPace(AnyBoardCommand):
    pace: Pace


def _paced(choose: Callable[[], Steps[Choice]], seconds: float, clock: Clock) -> Steps[Choice]:
    not_before = clock.monotonic() + seconds
    choice = yield from choose()
    yield Delay(max(0, not_before - clock.monotonic()))
    return choice


class WatchMode(Mode):
    is_game = True
    tab = "computer"

    def __init__(
        self,
        context: Context,
        players: tuple[Opponent, Opponent],
        history: History,
        paused: bool,
    ) -> None:
        self._context = context
        self._orders = itertools.cycle([players, players[::-1]])  # they swap sides for each game
        self._seeds = game_seeds(context)
        self._paused = paused
        self._pace: Pace = "normal"
        self._opening = history
        self._begin()

    def _begin(self) -> None:
        sides = dict(zip(Color, next(self._orders), strict=True))
        self._lineup = Lineup(self._context, sides, next(self._seeds))
        self._show(self._opening)

    def _show(self, history: History, remark: str = "") -> None:
        self._history, self._remark = history, remark
        self._fault: JobFault | None = None
        self._stepping = False

    @property
    def history(self) -> History:
        return self._history

    @property
    def is_over(self) -> bool:
        return bool(self.history.position.outcome)

    def game(self) -> Game:
        names = {color.label: each.name for color, each in self._lineup.programs.items()}
        return Game(self.history.moves, self.history.start, names)

    def players(self) -> Players:
        return {**self._lineup.sides}

    @handles
    def _set_paused(self, command: SetPaused) -> None:
        self._paused, self._stepping, self._fault = command.on, False, None

    @handles
    def _advance(self, _: Advance) -> None:
        self._paused, self._stepping, self._fault = True, True, None

    @handles
    def _undo(self, _: Undo) -> None:
        self._paused = True
        self._show(self.history.first(max(0, len(self.history.moves) - 1)))

    @handles
    def _start_again(self, _: NewGame) -> None:
        self._begin()

    @handles
    def _set_pace(self, command: SetPace) -> None:
        self._pace = command.pace

    def load(self, history: History) -> None:
        if history.start != self._opening.start:
            self._opening = history.first(0)
        self._show(history)

    @property
    def _is_running(self) -> bool:
        return not self.history.position.outcome and (self._stepping or not self._paused)

    def wanted_jobs(self) -> list[Job]:
        if not self._is_running:
            return []
        history = self.history
        player = self._lineup.programs[history.position.turn]
        after_a_tilt = bool(history.moves) and history.moves[-1].is_tilt
        wait = 0 if self._stepping else _PACES[self._pace] + _TILT_SECONDS * after_a_tilt
        choose = partial(self._lineup.choose, history.position)
        work = partial(_paced, choose, wait, self._context.clock)
        return [Job((self._lineup, history), work, self._play, partial(self._fail, player))]

    def _play(self, choice: Choice) -> None:
        self._show(self._lineup.play(self.history, choice), choice.remark)

    def _fail(self, player: Player, error: BaseException) -> None:
        self._paused, self._stepping = True, False
        self._fault = JobFault.of(f"{player.name} could not move", self.history, error)

    def notices(self) -> list[Notice]:
        return troubles(self._fault)

    def screen(self) -> WatchScreen:
        position, lineup = self.history.position, self._lineup
        return WatchScreen(
            board=board_view.board(self.history, False, False, None),
            seats=board_view.seats(position, lineup.sitter),
            status=self._status(),
            remark=self._remark or lineup.about_weights(self.history),
            overlay=overlay(position.variant, weights=lineup.weights(self.history)),
            winner=position.outcome.winner if position.outcome else None,
            thinking=self._is_running,
            paused=self._paused,
            printed=lineup.printed(),
            pace=self._pace,
            can_undo=bool(self.history.moves),
        )

    def _status(self) -> str:
        position = self.history.position
        if outcome := position.outcome:
            return self._lineup.result(self.history, outcome.winner)
        mover = f"{self._lineup.programs[position.turn].name} ({position.turn.label})"
        if self._fault:
            return f"{mover} could not move."
        return f"{mover} is thinking…" if self._is_running else f"Paused. {mover} is to move."
