"""The side that joins from a notebook or a site.

Its browser plays just as the guest page does, and reports the game here for the traits and for
a review.
"""

import hashlib

from ...network.invitation import Invitation
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color
from ..context import Context
from ..library.recording import Recording
from ..mode import Mode, handles, opened_by
from ..notices import CommandError, reading_input, troubles
from ..protocol import Notice
from .connected import ConnectedMode, check_two_people
from .protocol import ConnectionStatus, GameCommand, GuestGame, GuestWiring, Join, OnlineScreen


class GuestMode(ConnectedMode):
    def __init__(self, context: Context, invitation: Invitation, history: History) -> None:
        super().__init__(context, Recording(context))
        self._invitation = invitation
        self._color = Color.GOLD
        self._history = history
        self._phase = "out"
        self._has_reported = False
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

    @property
    def color(self) -> Color:
        return self._color

    @handles
    def _play(self, _: GameCommand) -> None:
        raise CommandError("the connection to your friend is not ready")

    def load(self, history: History) -> None:
        raise CommandError("your friend hosts this game, so play on the board")

    @handles
    def _follow(self, report: GuestGame) -> None:
        try:
            history = History.of(Position.parse(report.start), report.moves)
        except ValueError as error:
            self._problem = f"Your friend has sent a game that breaks the rules: {error}"
            return
        before, was_over, is_first = self._history, self.is_over, not self._has_reported
        self._problem, self._phase, self._color = None, report.phase, report.color
        self._has_reported = True
        if history != before:
            self._history = history
        if history == before and was_over == self.is_over and not is_first:
            return
        if is_first or was_over or not (before.leads_to(history) or history.leads_to(before)):
            self._recording, before = self._recording_of(history), history
        has_resigned = self.is_over and report.winner and not history.position.outcome
        self._record(before, report.winner.other if report.winner and has_resigned else None)

    def _recording_of(self, history: History) -> Recording:
        """After a restart, the same link leads on with the same record."""
        origin = hashlib.sha256(self._invitation.link.encode()).hexdigest()[:32]
        last = self._context.store.library.latest("origin = ? AND kind = 'online'", [origin])
        goes_on = last and last.history().leads_to(history) and (self.is_over or not last.ending)
        return Recording(self._context, last if goes_on else None, origin=origin)

    def wiring(self) -> GuestWiring:
        return GuestWiring(self._invitation.link)

    def notices(self) -> list[Notice]:
        errors = [Notice("error", self._problem)] if self._problem else []
        return errors + troubles(None, self._context.store.problem)

    def screen(self) -> OnlineScreen:
        return OnlineScreen(None, ConnectionStatus("lost", "Connecting to your friend…"), None)
