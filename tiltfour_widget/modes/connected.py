"""Modes that play over the network, and how long they stay connected."""

import threading
from abc import abstractmethod
from collections.abc import Callable, Sequence

from .mode import Command, Job, Json, Mode

Enter = Callable[[Callable[[], None]], None]
_ABANDONED_SECONDS = 15 * 60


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
        if self._timer:
            self._timer.cancel()
            self._timer = None
        if self.mode:
            self.mode.attend(has_view)
            if not has_view:
                self._timer = threading.Timer(_ABANDONED_SECONDS, self._enter, [self._abandon])
                self._timer.daemon = True
                self._timer.start()
