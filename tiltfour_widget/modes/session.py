"""One widget's state: its tabs, the current mode, and the snapshot that shows them."""

import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from ..engine import loader
from ..rules.history import History
from .connected import ConnectedMode, Keeper
from .household import Household
from .mode import REFUSALS, Command, CommandError, Json, Mode, field, notice
from .worker import Worker

log = logging.getLogger("tiltfour_widget")

# These mean the same on any board.
_ALWAYS_FRESH = {"newGame", "setTab", "setVariant", "setOpponent", "setTiltPreview"}
_ALWAYS_FRESH |= {"setPane", "setThreats", "comment", "paste", "openFile", "pickGame"}
_ALWAYS_FRESH |= {"setPuzzle", "setDate", "setMonth", "practise", "setLesson", "today"}
_ALWAYS_FRESH |= {"join", "leave", "setRoute", "setAddress", "setServices", "showLink"}
_ALWAYS_FRESH |= {"setPaused", "advance", "setPace", "setStep"}
_STILL_PLAYING = "finish or leave the online game first"
_COMPILING = "Preparing the engine. This happens once, and you can play meanwhile."


def _refusal(cause: object) -> Json:
    return notice("error", f"That was refused: {cause}.", is_reply=True)


@dataclass(frozen=True)
class Tab:
    id: str
    label: str
    open: Callable[[Mode], Mode]  # given the mode being left


Route = Callable[[Mode, Command], Mode]  # from the mode being left to the next


class Session:
    """Clicks, Python assignments and search results all pass through here, under one lock."""

    def __init__(
        self,
        mode: Mode,
        routes: Mapping[str, Route],
        tabs: Sequence[Tab],
        household: Household,
        reopen: Callable[[], Mode] | None = None,
    ) -> None:
        """`reopen` makes the first mode anew, if how it opens depends on the progress."""
        self.lock = threading.RLock()
        self.mode = mode
        self._tabs = {each.id: each for each in tabs}
        self._routes = routes
        self._household = household
        self._reopen = reopen
        self._way_back: list[Mode] = []
        self._worker = Worker(self.lock, self._settle)
        self._publish: Callable[[Json, History], None] | None = None
        self._shown = mode, mode.history
        self._revision = 0
        self._last_asked = 0  # the latest revision that a person caused, rather than a search
        self._ack: str | None = None
        self._error: Json | None = None
        self._last_snapshot: Json = {}
        self._fault: str | None = None  # why the screen is out of date
        self._views: set[str] = set()
        self._paused = False
        self._online = Keeper(self._enter, self._leave)

    @property
    def has_view(self) -> bool:
        return bool(self._views)

    def catalog(self) -> Json:
        return {
            "hasVisitors": self._household.has_visitors,
            "tabs": [{"id": tab.id, "label": tab.label} for tab in self._tabs.values()],
            "opponents": [
                {
                    "id": profile.id,
                    "name": profile.name,
                    "level": profile.level,
                    "description": profile.description,
                    "variants": [str(variant) for variant in profile.variants],
                    "hasStar": profile.has_star,
                }
                for profile in self._household.opponents
            ],
        }

    def snapshot(self) -> Json:
        """If the mode cannot describe itself, the last screen stays, and a notice says why."""
        try:
            self._last_snapshot, self._fault = self._describe(), None
            return self._last_snapshot
        except Exception as error:
            if not self._last_snapshot:
                raise
            fault = f"Tilt Four failed to draw this screen, so it is out of date: {error!r}"
            if fault != self._fault:
                log.exception("A screen failed")
            self._fault = fault
            return self._last_snapshot | self._state() | {"notices": [notice("error", fault)]}

    def _state(self) -> Json:
        return {"revision": self._revision, "ack": self._ack, "pending": self._worker.busy}

    def _describe(self) -> Json:
        notices = self.mode.notices()
        if self._online.mode and self._online.mode is not self.mode:
            notices += self._online.mode.news()
        if self._error:
            notices.append(self._error)
        compiling = loader.is_compiling() and (self.mode.uses_engine or self._worker.busy)
        if compiling:
            notices.append(notice("busy", _COMPILING))
        return {
            **self._state(),
            "pending": self._worker.busy or compiling,
            "tab": self.mode.tab,
            "back": self._name_way_back(),
            "notices": notices,
            "screen": self.mode.screen(),
            "wiring": self._online.mode and self._online.mode.wiring(),
        }

    def _name_way_back(self) -> str | None:
        if not self._way_back:
            return None
        name = self._way_back[-1].name
        return f"Back to {name.replace('the ', 'the earlier ') if name == self.mode.name else name}"

    def open(self, publish: Callable[[Json, History], None]) -> None:
        """Start work, and call `publish` under the lock after every change."""
        with self.lock:
            self._publish = publish
            loader.watch(self._refresh)
            self._household.progress.watch(self._hear_of_progress)
            self._settle()

    def close(self) -> None:
        with self.lock:
            if self._online.mode:
                self._leave()
                self._settle()  # so that the browser tells the friend
            self._publish = None
            self._worker.want([])

    def receive(self, envelope: object) -> None:
        """Handle a message from a view. Whatever it is, a snapshot answers it."""
        with self.lock:
            try:
                if not isinstance(envelope, dict):
                    raise CommandError("a command must be an object")
                self._ack = field(envelope, "id", str)[:64]
                self._dispatch(envelope)
            except REFUSALS as error:
                self._error = _refusal(error)
            except Exception as error:
                log.exception("A command failed")
                self._error = notice("error", f"That failed: {error!r}", is_reply=True)
            self._settle(asked=True)

    def edit(self, change: Callable[[History], History]) -> None:
        """Replace the game from Python. If `change` raises, nothing has changed."""
        with self.lock:
            history = change(self.mode.history)
            if history != self.mode.history:
                self.mode.load(history)
                self.changed(self.mode)

    def _dispatch(self, command: Command) -> None:
        kind = field(command, "type", str)
        if kind == "poll":
            return
        if kind == "report":
            self._online.hear(command)
            return
        if kind == "detach":
            self._views.discard(field(command, "view", str))
            self._paused = not self._views
            self._online.attend(bool(self._views))
            return
        self._paused = False
        if kind == "refresh":
            self._read_progress()
        elif kind == "attach":
            self._views.add(field(command, "view", str))
            self._online.attend(True)
            if "visitor" in command:
                self._admit(field(command, "visitor", str))
            self._read_progress()
        elif kind == "move" and self._fault:
            raise CommandError("the board on show is out of date")
        elif self._is_fresh(kind, field(command, "revision", int)):
            self._error = None
            if kind == "setTab":
                self._switch_to(field(command, "tab", str))
            elif kind == "leave":
                self._leave()
            elif kind == "back":
                self.mode = self._way_back.pop() if self._way_back else self.mode
                self._read_progress()
            elif kind in self._routes and not self._online.playing:
                self._go_to(self._routes[kind](self.mode, command))
            else:
                self.mode.handle(command)

    def _admit(self, visitor: str) -> None:
        if self._household.admit(visitor) and self._reopen and not self._revision:
            self.mode = self._reopen()

    def _read_progress(self) -> None:
        self._household.progress.refresh()
        self.mode.refresh()

    def _is_fresh(self, kind: str, seen: int) -> bool:
        if kind in ("undo", "redo"):  # it means the same whether or not the reply has just landed
            return self._last_asked <= seen <= self._revision
        return seen == self._revision or kind in _ALWAYS_FRESH

    def _switch_to(self, tab: str) -> None:
        if tab not in self._tabs:
            raise CommandError(f"there is no tab {tab!r:.40}")
        if tab != self.mode.tab:
            if self._online.playing:
                raise CommandError(_STILL_PLAYING)
            if self._online.mode and self._online.mode.tab == tab:
                self._go_to(self._online.mode)
            else:
                self.mode, self._way_back = self._tabs[tab].open(self.mode), []

    def _go_to(self, mode: Mode) -> None:
        """A mode is on the way back once at most, so Back always leads to the one just left."""
        if isinstance(mode, ConnectedMode):
            self._way_back = []
        else:
            self._way_back = [each for each in self._way_back if each is not mode]
            if self.mode.can_be_returned_to and self.mode is not mode:
                self._way_back.append(self.mode)
        self.mode = mode

    def _leave(self) -> None:
        """End the online game. Its moves stay on the board."""
        if self.mode is self._online.mode:
            self.mode = self._routes["leave"](self.mode, {})
        self._way_back = [mode for mode in self._way_back if mode is not self._online.mode]

    def _follow_connection(self) -> None:
        self._online.follow([self.mode, *self._way_back])
        if not self._online.playing and self._error == _refusal(_STILL_PLAYING):
            self._error = None
        if (playing := self._online.playing) and playing is not self.mode:
            self._go_to(playing)  # a rematch has begun during the review

    def _enter(self, action: Callable[[], None]) -> None:
        """Let a thread of the network act. Most of what it hears changes nothing on show."""
        with self.lock:
            if self._publish:
                before = self.snapshot()
                action()
                self._follow_connection()
                if self.snapshot() != before:
                    self._settle()

    def changed(self, mode: Mode) -> None:
        """Show a mode that Python has changed. Hold `lock` over both."""
        if mode is not self.mode:
            self._go_to(mode)
        self._error, self._paused = None, False
        self._settle(asked=True)

    def _refresh(self) -> None:
        with self.lock:
            self._settle()

    def _hear_of_progress(self) -> None:
        # Not on this thread: it holds another widget's lock, which this one may be waiting for.
        with suppress(RuntimeError):  # with no thread to spare, it catches up on getting the focus
            threading.Thread(target=self._catch_up, name="tiltfour-watcher", daemon=True).start()

    def _catch_up(self) -> None:
        with self.lock:
            if self._publish:
                self._read_progress()
                self._settle()

    def _settle(self, asked: bool = False) -> None:
        """Bring the revision, the worker and the views into line with the mode."""
        if not self._publish:
            return
        self._follow_connection()
        mode, history = self._shown
        if self.mode is not mode or self.mode.history is not history:
            self._shown = self.mode, self.mode.history
            self._revision += 1
            if asked:
                self._last_asked = self._revision
        try:
            self._worker.want([] if self._paused else self.mode.wanted_jobs())
            if self._views and self.mode.uses_engine:  # not before, so that the board shows first
                loader.warm_up()
        except Exception as error:
            log.exception("Work could not be started")
            self._worker.want([])
            self._error = notice("error", f"Tilt Four failed to start its work: {error!r}")
        snapshot = self.snapshot()
        try:
            self._publish(snapshot, self.mode.history)
        except Exception as error:
            # A user's observer raised, perhaps on a thread whose errors show nowhere.
            log.exception("An observer failed")
            self._error = notice("error", f"An observer of this widget raised {error!r}")
            if self._publish is not None:  # unless it closed the widget
                with suppress(Exception):  # an observer of the snapshot raises again
                    self._publish(self.snapshot(), self.mode.history)
