"""The side that joins from a notebook.

Its browser plays just as the guest page does, and reports the game here for the traits and for
a review.
"""

from ...network.invitation import Invitation
from ...rules.history import History
from ...rules.position import Position
from ..connected import ConnectedMode
from ..mode import Command, CommandError, Json, field, troubles


class GuestMode(ConnectedMode):
    def __init__(self, pasted: str, history: History) -> None:
        self._invitation = Invitation.find_in(pasted)
        self._history = history
        self._phase = "out"
        self._problem: str | None = None

    @property
    def history(self) -> History:
        return self._history

    @property
    def in_play(self) -> bool:
        return self._phase == "playing"

    @property
    def is_over(self) -> bool:
        return self._phase == "over"

    def handle(self, command: Command) -> None:
        raise CommandError("the connection to your friend is not ready")

    def load(self, history: History) -> None:
        raise CommandError("your friend's notebook owns this game, so play on the board")

    def hear(self, report: Command) -> None:
        if report.get("event") != "game":
            return
        try:
            start = Position.parse(field(report, "start", str))
            history = History.of(start, field(report, "moves", str))
        except ValueError as error:
            self._problem = f"Your friend's notebook sent a game that breaks the rules: {error}"
            return
        self._problem, self._phase = None, field(report, "phase", str)
        if history != self._history:
            self._history = history

    def wiring(self) -> Json:
        return {"role": "guest", "link": self._invitation.link}

    def notices(self) -> list[Json]:
        return troubles(self._problem, None)

    def screen(self) -> Json:
        connection = {"state": "lost", "text": "Connecting to your friend…"}
        return {"kind": "online", "game": None, "connection": connection, "invite": None}
