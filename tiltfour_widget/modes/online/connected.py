"""What the host and the guest share, and how long they stay connected."""

from abc import abstractmethod

from ...rules.game import Game
from ...rules.history import History
from ...rules.terms import Color
from ...support.scheduler import Cancel
from ..context import Context
from ..library.recording import Recording, Setting
from ..mode import Mode, Run, handles
from ..notices import CommandError
from ..play.mode import PlayMode
from ..protocol import Command, Report
from .protocol import Leave

_ABANDONED_SECONDS = 15 * 60
_SILENT_SECONDS = 90  # a hidden tab may report only once a minute


def check_two_people(left: Mode) -> None:
    if left.players() != dict.fromkeys(Color):
        raise CommandError("online games begin from vs Friend")


class ConnectedMode(Mode):
    """A page may be reloading, so it outlasts its last view for a while."""

    is_game = True
    runs_behind = True
    tab = "friend"
    address = "friend&view=online"

    def __init__(self, context: Context, recording: Recording) -> None:
        self._context = context
        self._recording = recording
        self._run: Run = lambda _: None
        self._is_closed = False
        self._last_remark = ""  # for the board that is left
        self._has_view, self._heard_at = True, 0.0
        self._cancel_timer: Cancel = lambda: None

    @property
    @abstractmethod
    def in_play(self) -> bool:
        """Whether a game with the friend is under way."""

    @property
    def is_listening(self) -> bool:
        """Then the browser reports every few seconds, and silence means that it has gone."""
        return False

    @property
    def why_it_cannot_be_left(self) -> str | None:
        return "finish or leave the online game first" if self.in_play else None

    @property
    def recording(self) -> Recording:
        return self._recording

    @property
    def _setting(self) -> Setting:
        return Setting("online", self.color)

    def game(self) -> Game:
        return self._recording.game(self.history, self._setting)

    def _record(self, before: History, resigned: Color | None) -> None:
        """After the board or the result has changed. The friend is a person too."""
        history, is_undo = self.history, not before.leads_to(self.history)
        if is_undo:
            self._recording.take_back(history, self._setting, bool(history.moves))
        if history.moves and (resigned or not is_undo):
            self._recording.save(history, self._setting, True, resigned)

    def open(self, run: Run) -> None:
        self._run = run
        self.attend(True)

    def close(self) -> None:
        self._is_closed = True
        self._cancel_timer()

    def successor(self) -> Mode | None:
        """The moves stay on the board."""
        if not self._is_closed:
            return None
        return PlayMode(
            self._context, None, self.history, self.color, self._last_remark, self._recording
        )

    def handle(self, command: Command) -> Mode | None:
        if isinstance(command, Report):
            self._heard_at = self._context.clock.monotonic()
            if not self._has_view:
                self.attend(True)
        return super().handle(command)

    @handles
    def _leave(self, _: Leave) -> None:
        self.close()

    def attend(self, has_view: bool) -> None:
        """A page that is closed or crashes may go without a word."""
        self._has_view, self._heard_at = has_view, self._context.clock.monotonic()
        self._set_timer(_SILENT_SECONDS if has_view else _ABANDONED_SECONDS)

    def _set_timer(self, seconds: float) -> None:
        if self._context.site:  # the page is there for as long as this runs, even if frozen
            return
        self._cancel_timer()
        scheduler = self._context.scheduler
        self._cancel_timer = scheduler.after(seconds, lambda: self._run(self._check_silence))

    def _check_silence(self) -> None:
        is_silent = self._context.clock.monotonic() - self._heard_at >= _SILENT_SECONDS
        if self._is_closed or not self._has_view:
            self.close()
        elif is_silent and self.is_listening:
            self.attend(False)
        else:
            self._set_timer(_SILENT_SECONDS)
