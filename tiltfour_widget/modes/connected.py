"""Modes that play over the network, and how long they stay connected."""

import threading
import time
from abc import abstractmethod
from collections.abc import Callable, Sequence

from ..rules.terms import Color
from .mode import Command, Job, Json, Mode

Enter = Callable[[Callable[[], None]], None]
_ABANDONED_SECONDS = 15 * 60
_SILENT_SECONDS = 90  # a hidden tab may report only once a minute


class ConnectedMode(Mode):
    name = "the game"
    tab = "friend"
    uses_engine = False

    def wanted_jobs(self) -> list[Job]:
        return []

    @property
    @abstractmethod
    def in_play(self) -> bool:
        """Whether a game with the friend is under way, which keeps every other mode shut."""

    @property
    @abstractmethod
    def is_over(self) -> bool:
        """Whether there is a finished game to review."""

    @abstractmethod
    def wiring(self) -> Json | None:
        """The `Wiring` of `js/src/protocol.ts`: what the browser should connect."""

    @abstractmethod
    def hear(self, report: Command) -> None:
        """Take a report from the browser's connection."""

    @property
    def is_listening(self) -> bool:
        """Then the browser reports every few seconds, and silence means that it has gone."""
        return False

    @property
    def color(self) -> Color:
        """The side to keep after leaving, should the user invite again."""
        return Color.CORAL

    def news(self) -> list[Json]:
        """Notices for while another mode is on show."""
        return []

    def open(self, enter: Enter) -> None:
        """`enter` lets another thread run a function under the session's lock."""

    def attend(self, has_view: bool) -> None:
        """Learn whether the widget is on show anywhere."""

    def close(self) -> None:
        """End every connection."""


class Keeper:
    """Keeps a session's connected mode open while it is on show or on the way back.

    A page may be reloading, so the mode also outlasts its last view, until `abandon` is called.
    """

    def __init__(self, enter: Enter, abandon: Callable[[], None]) -> None:
        self.mode: ConnectedMode | None = None
        self._enter = enter
        self._abandon = abandon
        self._has_view, self._heard_at = True, 0.0
        self._timer: threading.Timer | None = None

    @property
    def playing(self) -> ConnectedMode | None:
        return self.mode if self.mode and self.mode.in_play else None

    def follow(self, modes: Sequence[Mode]) -> None:
        found = next((mode for mode in modes if isinstance(mode, ConnectedMode)), None)
        if found is not self.mode:
            if self.mode:
                self.mode.close()
            self.mode = found
            if found:
                found.open(self._enter)
            self.attend(True)

    def attend(self, has_view: bool) -> None:
        """A view came or went. A page that is closed or crashes may go without a word."""
        self._heard_at = time.monotonic()
        self._set_timer(_SILENT_SECONDS if has_view else _ABANDONED_SECONDS)
        self._has_view = has_view
        if self.mode:
            self.mode.attend(has_view)

    def hear(self, report: Command) -> None:
        if self.mode:
            self._heard_at = time.monotonic()
            if not self._has_view:
                self.attend(True)
            self.mode.hear(report)

    def _set_timer(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self.mode:
            self._timer = threading.Timer(seconds, self._enter, [self._check_silence])
            self._timer.daemon = True
            self._timer.start()

    def _check_silence(self) -> None:
        is_silent = time.monotonic() - self._heard_at >= _SILENT_SECONDS
        if not self._has_view:
            self._abandon()
        elif is_silent and self.mode and self.mode.is_listening:
            self.attend(False)
        else:
            self._set_timer(_SILENT_SECONDS)
