"""Two programs play each other on the board."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from ...players.player import Choice, Player
from ...players.roster import PROFILES, Opponent, player_for, seed_or_random
from ...rules.game import Game
from ...rules.history import History
from ...rules.terms import Color
from ...support.stop import Stop
from .. import board_view, wording
from ..household import Household
from ..mode import Command, CommandError, Job, Json, Mode, Players, describe_fault, field, troubles
from .printout import Printout

# Seconds for which a drop stays the latest move. A tilt takes longer to show.
_PACES = {"slow": 2.0, "normal": 0.9, "fast": 0.45}
_TILT_SECONDS = 1.0
_WAKE_SECONDS = 0.05


def _paced(choose: Callable[[Stop], Choice], not_before: float, stop: Stop) -> Iterator[Choice]:
    choice = choose(stop)
    while (left := not_before - time.monotonic()) > 0:
        time.sleep(min(left, _WAKE_SECONDS))
        stop.check()
    yield choice


class WatchMode(Mode):
    name = "the game"
    tab = "computer"

    def __init__(
        self,
        household: Household,
        players: tuple[Opponent, Opponent],
        history: History,
        paused: bool,
    ) -> None:
        self._entrants = players
        self._seed, self._seconds = seed_or_random(household.seed), household.bot_seconds
        self._games_begun = 0
        self._paused, self._pace = paused, "normal"
        self._opening = history
        self._begin()

    def _begin(self) -> None:
        seed = self._seed + (self._games_begun << 32)
        in_order = self._entrants[:: -1 if self._games_begun % 2 else 1]
        self._sides = dict(zip(Color, in_order, strict=True))
        self._players = {
            color: player_for(each, seed, self._seconds) for color, each in self._sides.items()
        }
        self._printout = Printout()
        self._games_begun += 1
        self._show(self._opening)

    def _show(self, history: History, remark: str = "") -> None:
        self._history, self._remark = history, remark
        self._fault: str | None = None
        self._stepping = False

    @property
    def history(self) -> History:
        return self._history

    def as_game(self) -> Game:
        names = {color.label: player.name for color, player in self._players.items()}
        return Game(self.history.moves, self.history.start, names)

    def players(self) -> Players:
        return self._sides

    def handle(self, command: Command) -> None:
        match command["type"]:
            case "setPaused":
                self._paused, self._stepping, self._fault = field(command, "on", bool), False, None
            case "advance":
                self._paused, self._stepping, self._fault = True, True, None
            case "undo":
                self._paused = True
                self._show(self.history.first(max(0, len(self.history.moves) - 1)))
            case "newGame":
                self._begin()
            case "setPace":
                if (pace := field(command, "pace", str)) not in _PACES:
                    raise CommandError(f"there is no pace {pace!r:.40}")
                self._pace = pace
            case unknown:
                raise CommandError(f"there is no command {unknown!r:.40}")

    def load(self, history: History) -> None:
        if history.start != self._opening.start:
            self._opening = history.first(0)
        self._show(history)

    @property
    def uses_engine(self) -> bool:
        return any(player.id in PROFILES for player in self._players.values())

    @property
    def _is_running(self) -> bool:
        return not self.history.position.outcome and (self._stepping or not self._paused)

    def wanted_jobs(self) -> list[Job]:
        if not self._is_running:
            return []
        history = self.history
        player = self._players[history.position.turn]
        after_a_tilt = bool(history.moves) and history.moves[-1].is_tilt
        wait = 0 if self._stepping else _PACES[self._pace] + _TILT_SECONDS * after_a_tilt
        choose = partial(self._printout.choose, player, history.position)
        work = partial(_paced, choose, time.monotonic() + wait)
        return [
            Job((self, self._games_begun, history), work, self._play, partial(self._fail, player))
        ]

    def _play(self, choice: Choice) -> None:
        self._show(self.history.play(choice.move), choice.remark)

    def _fail(self, player: Player, error: BaseException) -> None:
        self._paused, self._stepping = True, False
        self._fault = describe_fault(f"{player.name} could not move", self.history, error)

    def notices(self) -> list[Json]:
        return troubles(self._fault, None)

    def screen(self) -> Json:
        position = self.history.position
        winner = position.outcome and position.outcome.winner
        board = board_view.board(self.history, False, False, position.turn)
        return {
            "kind": "watch",
            "board": board | {"showTilts": False},
            "seats": {
                str(color): board_view.seat(position, color, player.name, player.id)
                for color, player in self._players.items()
            },
            "status": self._status(),
            "remark": self._remark,
            "winner": winner and str(winner),
            "thinking": self._is_running,
            "paused": self._paused,
            "printed": self._printout.shown_for(*self._players.values()),
            "pace": self._pace,
            "canUndo": bool(self.history.moves),
        }

    def _status(self) -> str:
        position = self.history.position
        if outcome := position.outcome:
            names = {color: player.name for color, player in self._players.items()}
            return wording.result(outcome.winner, names, wording.why_it_ended(self.history))
        mover = f"{self._players[position.turn].name} ({position.turn.label})"
        if self._fault:
            return f"{mover} could not move."
        return f"{mover} is thinking…" if self._is_running else f"Paused. {mover} is to move."
