"""The side that invites. Its kernel owns the game."""

from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from ...network.invitation import new_token
from ...network.room import Received, Room
from ...rules.history import History
from ...rules.terms import Color
from ...storage.record import Record
from ...support.host import IN_BROWSER
from ..context import Context
from ..library.recording import Recording
from ..mode import Mode, handles, opened_by
from ..notices import REFUSALS, CommandError, log, reading_input, troubles
from ..protocol import Command, Envelope, MakeMove, Notice, OpenLink
from . import protocol
from .connected import ConnectedMode, check_two_people
from .lobby import Lobby
from .protocol import ConnectionStatus, GameCommand, LobbyCommand
from .shared_game import SharedGame

_LINGER_SECONDS = 15  # longer than a guest's pause before it dials again
_FORGET_SECONDS = 8  # a page reports its channels every two seconds, unless it has gone


@dataclass(eq=False)
class _Channel:
    """A data channel that ends in the host's browser.

    Only its latest message matters, so that travels in the snapshot.
    """

    seen_at: float
    text: str = ""
    is_closing: bool = False

    def send(self, text: str) -> None:
        self.text = text

    def disconnect(self) -> None:
        self.is_closing = True


class HostMode(ConnectedMode):
    """A game is live in one place only: this one ends when another board takes up its record."""

    def __init__(
        self,
        context: Context,
        history: History,
        color: Color,
        is_https: bool,
        record: Record | None,
    ) -> None:
        super().__init__(context, self._new_recording(context, record))
        self._is_resumed = False
        self._store = context.store
        self._game = SharedGame(history, color)
        self._room = Room(
            self._run_and_tell, self._welcome_guest, self._obey_guest, self._describe_to_guest
        )
        self._channels: dict[str, _Channel] = {}  # each is named for its page, a slash and a number
        self._lobby = Lobby(self._room, context, is_https)

    @classmethod
    @opened_by
    def _invite(cls, context: Context, left: Mode, command: protocol.SendInvite) -> Mode:
        check_two_people(left)
        history = left.history.anew() if left.is_over else left.history
        record = left.recording and left.recording.stored(history)
        unfinished = record if record and not record.ending else None
        return cls(context, history, left.color, command.https, unfinished)

    def _new_recording(self, context: Context, record: Record | None = None) -> Recording:
        recording = Recording(context, record, origin=(record and record.origin) or new_token())
        recording.when_resumed(self._hear_of_resuming)
        return recording

    def _hear_of_resuming(self) -> None:
        """Under another widget's lock."""
        self._is_resumed = True
        self._context.scheduler.after(0, lambda: self._run(self.refresh))

    def refresh(self) -> None:
        """Of a board in another kernel, only a change to the record tells."""
        if self._is_closed or self.is_over:
            return
        self._recording.refresh()
        stored = self._recording.latest
        if self._is_resumed or (stored and not stored.is_deleted and self._recording.is_stale):
            self._last_remark = "This game was resumed elsewhere."
            self.close()

    @property
    def history(self) -> History:
        return self._game.history

    @property
    def in_play(self) -> bool:
        return self._room.is_taken and not self._game.is_over

    @property
    def is_over(self) -> bool:
        return self._game.is_over

    @property
    def is_listening(self) -> bool:
        return self._lobby.invitation is not None

    @property
    def color(self) -> Color:
        return self._game.host

    def news(self) -> list[Notice]:
        if self._game.offer != ("rematch", self.color.other):
            return []
        return [Notice("warning", "Your friend offers a rematch. Go back to answer.")]

    def attend(self, has_view: bool) -> None:
        super().attend(has_view)
        self._room.tell_all()

    def close(self) -> None:
        if self._is_closed:
            return
        super().close()
        self._room.close()
        if self._last_remark:  # running the cell again has cut the guest off, who should learn why
            self._context.scheduler.after(_LINGER_SECONDS, self._lobby.close)
        else:
            self._lobby.close()

    def handle(self, command: Command) -> Mode | None:
        following = super().handle(command)
        self._room.tell_all()
        return following

    def load(self, history: History) -> None:
        if not history.is_one_move_after(self.history):
            raise CommandError("in an online game, Python can only add your own next move")
        self.handle(MakeMove(history.moves[-1]))

    @handles
    def _refuse_own_link(self, _: OpenLink) -> None:
        raise CommandError("this is your own invite link, so send it to your friend")

    @handles
    def _change_link(self, command: LobbyCommand) -> None:
        if self._room.is_taken:
            raise CommandError("your friend has already come by this link")
        self._lobby.handle(command)

    @handles
    def _play(self, command: GameCommand) -> None:
        if not (self._room.is_taken or isinstance(command, MakeMove)):
            raise CommandError("your friend has not come yet")
        self._carry_out(self.color, command)

    @handles
    def _hear_channel(self, report: protocol.ChannelMessage) -> None:
        if report.channel not in self._channels:
            self._channels[report.channel] = _Channel(self._context.clock.monotonic())
            self._room.admit(self._channels[report.channel])
        self._room.hear(self._channels[report.channel], report.text)

    @handles
    def _count_channels(self, report: protocol.OpenChannels) -> None:
        now = self._context.clock.monotonic()
        for name, channel in list(self._channels.items()):
            if name in report.open:
                channel.seen_at = now
            elif name.startswith(f"{report.page}/") or now - channel.seen_at > _FORGET_SECONDS:
                self._room.forget(self._channels.pop(name))

    @handles
    def _hear_of_link(self, report: protocol.TriedLink) -> None:
        self._lobby.report(report)

    def _run_and_tell(self, action: Callable[[], None]) -> None:
        def act_and_tell() -> None:
            action()
            self._room.tell_all()

        self._run(act_and_tell)

    def _welcome_guest(self) -> None:
        """The guest now stores the game, so it must have its identity here too."""
        self.refresh()
        if not self._is_closed:
            self._record(self.history, self._game.resigned)

    def _obey_guest(self, message: Received) -> None:
        with reading_input():
            envelope = msgspec.convert(message, Envelope)
            command = msgspec.convert(message, GameCommand)
        if envelope.revision != self._game.revision:
            raise CommandError("the board had already changed")
        try:
            self._carry_out(self.color.other, command)
        except REFUSALS:
            raise
        except ValueError as error:
            log.exception("A guest's command failed")
            raise CommandError("it failed on your friend's side") from error

    def _carry_out(self, color: Color, command: GameCommand) -> None:
        """Should the kernel die, the game can be resumed as one for two people, and sent anew."""
        self.refresh()
        if self._is_closed:
            return
        before, was_over, revision = self.history, self.is_over, self._game.revision
        self._game.handle(color, command)
        if was_over and not self.is_over:  # a rematch
            self._recording, self._is_resumed = self._new_recording(self._context), False
        elif revision != self._game.revision:
            self._record(before, self._game.resigned)

    def _describe_to_guest(self, ack: str | None, refusal: str | None) -> protocol.State:
        return protocol.State(
            revision=self._game.revision,
            ack=ack,
            refusal=refusal,
            start=str(self.history.start),
            moves=self.history.text,
            host_is_away=not self._has_view,
            game=self._game.seen_by(self.color.other, self._store.previews_tilts),
            identity=self._recording.origin,
        )

    def wiring(self) -> protocol.HostWiring | None:
        invitation = self._lobby.invitation
        if not invitation:
            return None
        return protocol.HostWiring(
            link=invitation.link,
            attempt=self._lobby.attempt,
            token=self._room.host_token,
            ends_with_page=IN_BROWSER,
            channels={
                name: protocol.Outgoing(channel.text, channel.is_closing)
                for name, channel in self._channels.items()
            },
        )

    def notices(self) -> list[Notice]:
        return troubles(None, self._store.problem)

    def screen(self) -> protocol.OnlineScreen:
        return protocol.OnlineScreen(
            game=self._game.seen_by(self.color, self._store.previews_tilts),
            connection=self._connection(),
            invite=self._lobby.view(with_qr_code=not self._room.is_taken),
        )

    def _connection(self) -> ConnectionStatus:
        seated = self._room.connections(seated=True)
        if not self._room.is_taken:
            text = "Waiting for your friend…" if self._lobby.has_link else "Invite a friend"
            return ConnectionStatus("inviting", text)
        if not seated:
            where = "has left" if self._room.has_left else "is away"
            return ConnectionStatus("lost", f"Your friend {where}. The same link brings them back.")
        how = "browser to browser" if isinstance(seated[-1], _Channel) else "through the kernel"
        return ConnectionStatus("connected", f"Connected, {how}.")
