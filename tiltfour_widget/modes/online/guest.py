"""The side that joins from a notebook or a site.

Its browser plays just as the guest page does, and reports the game here for the traits and for
a review.
"""

import hashlib

from ...network.invitation import Invitation
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color
from ...storage.record import Record
from ..context import Context
from ..library.recording import Recording
from ..mode import Mode, handles, opened_by, opened_by_link
from ..notices import CommandError, reading_input, troubles
from ..protocol import Notice, OpenLink
from .connected import ConnectedMode, check_two_people
from .protocol import ConnectionStatus, GameCommand, GuestGame, GuestWiring, Join, OnlineScreen

_LONGEST_UNDO = 2  # a move and the reply to it


class GuestMode(ConnectedMode):
    def __init__(self, context: Context, invitation: Invitation, left: Mode | None = None) -> None:
        """Until the host answers, it keeps the game that was `left`, to give it back."""
        super().__init__(context, (left and left.recording) or Recording(context))
        self._invitation = invitation
        self._color = left.color if left else Color.CORAL
        self._history = left.history if left else History.of(Position())
        self._phase = "out"
        self._problem: str | None = None

    @classmethod
    @opened_by
    def _join(cls, context: Context, left: Mode, command: Join) -> Mode:
        check_two_people(left)
        with reading_input():
            invitation = Invitation.find_in(command.link)
        return cls(context, invitation, left)

    @classmethod
    @opened_by_link("broker", "secret")
    def _join_at_a_site(cls, context: Context, _: Mode, link: str) -> Mode:
        with reading_input():
            invitation = Invitation.at_a_site(link)
        return cls(context, invitation)

    @handles
    def _stay_joined(self, _: OpenLink) -> None:
        """Its own link has been opened again."""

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
        self._problem, self._phase, self._color = None, report.phase, report.color
        if history != self._history:
            self._history = history
        link = self._invitation.link
        identity = report.identity or hashlib.sha256(link.encode()).hexdigest()[:32]
        record = self._find_record(identity)
        if not record or record != self._recording.record:
            self._recording = Recording(self._context, record, origin=identity)
        has_resigned = self.is_over and not history.position.outcome
        resigned = report.winner.other if report.winner and has_resigned else None
        self._record(record.history() if record else history, resigned)

    def _find_record(self, identity: str) -> Record | None:
        """The identity is only the host's word, so the record must fit the game too."""
        moves, wanted = self.history.text, (identity, "online", self.color, str(self.history.start))

        def fits(record: Record) -> bool:
            if (record.origin, record.kind, record.side, record.start) != wanted:
                return False
            if record.ending:
                return self.is_over and record.moves == moves
            return moves.startswith(record.moves[:-_LONGEST_UNDO])

        self._recording.refresh()
        if (own := self._recording.latest) and not own.is_deleted and fits(own):
            return own
        named = "origin = ? AND origin != '' AND NOT is_deleted"
        return next(filter(fits, self._context.store.library.find(named, [identity], "play")), None)

    def wiring(self) -> GuestWiring:
        return GuestWiring(self._invitation.link)

    def notices(self) -> list[Notice]:
        errors = [Notice("error", self._problem)] if self._problem else []
        return errors + troubles(None, self._context.store.problem)

    def screen(self) -> OnlineScreen:
        return OnlineScreen(None, ConnectionStatus("lost", "Connecting to your friend…"), None)
