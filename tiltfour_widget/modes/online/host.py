"""The side that invites. Its kernel owns the game."""

from collections.abc import Callable

from ...network.door import Door
from ...network.invitation import new_token
from ...network.relay import Channel, Relay
from ...network.sockets import Room
from ...rules.history import History
from ...rules.terms import Color
from ...storage.shelf import Unfinished
from ..connected import ConnectedMode, Enter
from ..household import Household
from ..mode import REFUSALS, Command, CommandError, Json, field, log, notice, troubles
from . import table_view
from .lobby import Lobby
from .table import Table

_LOBBY_COMMANDS = ("setRoute", "setAddress", "setServices", "showLink")


class HostMode(ConnectedMode):
    def __init__(
        self, household: Household, history: History, color: Color, is_https: bool
    ) -> None:
        self._household = household
        self._table = Table(history, color)
        self._has_view = True
        self._session_enter: Enter = lambda _: None
        secret = new_token()
        self._door = Door(secret, self._obey_guest, self._describe_to_guest)
        self._relay = Relay(self._door)
        self._room = Room(secret, new_token(), self._door, self._enter)
        self._lobby = Lobby(self._room, household.progress, is_https)

    @property
    def history(self) -> History:
        return self._table.history

    @property
    def in_play(self) -> bool:
        return self._door.is_taken and not self._table.is_over

    @property
    def is_over(self) -> bool:
        return self._table.is_over

    @property
    def is_listening(self) -> bool:
        return self._lobby.invitation is not None

    @property
    def color(self) -> Color:
        return self._table.host

    def news(self) -> list[Json]:
        if self._table.offer != ("rematch", self.color.other):
            return []
        return [notice("warning", "Your friend offers a rematch. Go back to answer.")]

    def open(self, enter: Enter) -> None:
        self._session_enter = enter

    def attend(self, has_view: bool) -> None:
        self._has_view = has_view
        self._door.tell_all()

    def close(self) -> None:
        self._door.shut()
        self._lobby.close()

    def handle(self, command: Command) -> None:
        if command["type"] in _LOBBY_COMMANDS:
            if self._door.is_taken:
                raise CommandError("your friend has already come by this link")
            self._lobby.handle(command)
        elif self._door.is_taken or command["type"] == "move":
            self._carry_out(self._table.host, command)
            self._door.tell_all()
        else:
            raise CommandError("your friend has not come yet")

    def load(self, history: History) -> None:
        if not history.is_one_move_after(self.history):
            raise CommandError("in an online game, Python can only add your own next move")
        self.handle({"type": "move", "move": history.moves[-1]})

    def hear(self, report: Command) -> None:
        match report.get("event"):
            case "message":
                self._relay.hear(field(report, "channel", str), field(report, "text", str))
            case "channels":
                self._relay.take_stock(field(report, "page", str), field(report, "open", list))
            case "tried":
                trouble = field(report, "trouble", str) if report.get("trouble") else None
                self._lobby.report(field(report, "link", str), trouble)
        self._door.tell_all()

    def _enter(self, action: Callable[[], None]) -> None:
        def act_and_tell() -> None:
            action()
            self._door.tell_all()

        self._session_enter(act_and_tell)

    def _obey_guest(self, command: Command) -> None:
        if field(command, "revision", int) != self._table.revision:
            raise CommandError("the board had already changed")
        try:
            self._carry_out(self._table.host.other, command)
        except REFUSALS:
            raise
        except ValueError as error:
            log.exception("A guest's command failed")
            raise CommandError("your friend's notebook failed to carry it out") from error

    def _carry_out(self, color: Color, command: Command) -> None:
        """Should the kernel die, the game can be resumed as one for two people, and sent anew."""
        before = self.history
        self._table.handle(color, command)
        if self._table.is_over or not self.history.moves:
            self._household.shelf.drop(before)
        else:
            self._household.shelf.keep(
                before, Unfinished(self.history, "", self.color, False, False)
            )

    def _describe_to_guest(self) -> Json:
        return {
            "revision": self._table.revision,
            "start": str(self.history.start),
            "moves": self.history.text,
            "hostIsAway": not self._has_view,
            "game": self._game(self._table.host.other),
        }

    def _game(self, color: Color) -> Json:
        return table_view.game(self._table, color, self._household.previews_tilts)

    def wiring(self) -> Json | None:
        invitation = self._lobby.invitation
        if not invitation:
            return None
        return {
            "role": "host",
            "link": invitation.link,
            "attempt": self._lobby.attempt,
            "token": self._room.host_token,
            "channels": self._relay.outbox(),
        }

    def notices(self) -> list[Json]:
        return troubles(None, self._household.problem)

    def screen(self) -> Json:
        return {
            "kind": "online",
            "game": self._game(self._table.host),
            "connection": self._connection(),
            "invite": self._lobby.view(with_qr_code=not self._door.is_taken),
        }

    def _connection(self) -> Json:
        lines = self._door.lines(seated=True)
        if not self._door.is_taken:
            text = "Waiting for your friend…" if self._lobby.has_link else "Invite a friend"
            return {"state": "inviting", "text": text}
        if not lines:
            where = "has left" if self._door.has_left else "is away"
            return {
                "state": "lost",
                "text": f"Your friend {where}. The same link brings them back.",
            }
        how = "browser to browser" if isinstance(lines[-1], Channel) else "through the kernel"
        return {"state": "connected", "text": f"Connected, {how}."}
