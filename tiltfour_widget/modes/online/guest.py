"""The side that joins from a notebook.

Its browser plays just as the guest page does, and reports the game here for the traits and for
a review.
"""

from ...network.invitation import Invitation
from ...rules.history import History
from ...rules.position import Position
from ..context import Context
from ..mode import Mode, handles, opened_by
from ..notices import CommandError, reading_input
from ..protocol import Notice
from .connected import ConnectedMode, check_two_people
from .protocol import ConnectionStatus, GameCommand, GuestGame, GuestWiring, Join, OnlineScreen


class GuestMode(ConnectedMode):
    def __init__(self, context: Context, invitation: Invitation, history: History) -> None:
        super().__init__(context)
        self._invitation = invitation
        self._history = history
        self._phase = "out"
        self._problem: str | None = None

    @classmethod
    @opened_by
    def _join(cls, context: Context, left: Mode, command: Join) -> Mode:
        check_two_people(left)
        with reading_input():
            invitation = Invitation.find_in(command.link)
        return cls(context, invitation, left.history)

    @property
    def history(self) -> History:
        return self._history

    @property
    def in_play(self) -> bool:
        return self._phase == "playing"

    @property
    def is_over(self) -> bool:
        return self._phase == "over"

    @handles
    def _play(self, _: GameCommand) -> None:
        raise CommandError("the connection to your friend is not ready")

    def load(self, history: History) -> None:
        raise CommandError("your friend's notebook owns this game, so play on the board")

    @handles
    def _follow(self, report: GuestGame) -> None:
        try:
            history = History.of(Position.parse(report.start), report.moves)
        except ValueError as error:
            self._problem = f"Your friend's notebook sent a game that breaks the rules: {error}"
            return
        self._problem, self._phase = None, report.phase
        if history != self._history:
            self._history = history

    def wiring(self) -> GuestWiring:
        return GuestWiring(self._invitation.link)

    def notices(self) -> list[Notice]:
        return [Notice("error", self._problem)] if self._problem else []

    def screen(self) -> OnlineScreen:
        return OnlineScreen(None, ConnectionStatus("lost", "Connecting to your friend…"), None)
