"""One widget's state: its tabs, the current mode, and the snapshot that shows them."""

import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ..engine import loader
from ..rules.history import History
from .connected import ConnectedMode, Keeper
from .household import Household
from .mode import Command, CommandError, Json, Mode, field, notice
from .worker import Worker

log = logging.getLogger("tiltfour_widget")

# These mean the same on any board.
_ALWAYS_FRESH = {"newGame", "setTab", "setVariant", "setOpponent", "setTiltPreview"}
_ALWAYS_FRESH |= {"setPane", "setThreats", "comment", "paste", "openFile"}
_ALWAYS_FRESH |= {"setPuzzle", "setDate", "setMonth", "practise", "setLesson", "today"}
_ALWAYS_FRESH |= {"join", "leave", "setRoute", "setAddress", "setServices", "showLink"}
_ALWAYS_FRESH |= {"setPaused", "advance", "setPace"}
_STILL_PLAYING = "finish or leave the online game first"
_COMPILING = "Preparing the engine. This happens once, and you can play meanwhile."


def _refusal(cause: object) -> str:
    return f"That was refused: {cause}."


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
    ) -> None:
        self.lock = threading.RLock()
        self.mode = mode
        self._tabs = {each.id: each for each in tabs}
        self._routes = routes
        self._household = household
        self._way_back: list[Mode] = []
        self._worker = Worker(self.lock, self._settle)
        self._publish: Callable[[Json, History], None] | None = None
        self._shown = mode, mode.history
        self._revision = 0
        self._last_asked = 0  # the latest revision that a person caused, rather than a search
        self._ack: str | None = None
        self._error: str | None = None
        self._views: set[str] = set()
        self._paused = False
        self._online = Keeper(self._enter, self._leave)

    def catalog(self) -> Json:
        return {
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
        notices = self.mode.notices()
        if self._online.mode and self._online.mode is not self.mode:
            notices += self._online.mode.news()
        if self._error:
            notices.append(notice("error", self._error))
        compiling = loader.is_compiling() and (self.mode.uses_engine or self._worker.busy)
        if compiling:
            notices.append(notice("busy", _COMPILING))
        return {
            "revision": self._revision,
            "ack": self._ack,
            "pending": self._worker.busy or compiling,
            "tab": self.mode.tab,
            "back": f"Back to {self._way_back[-1].name}" if self._way_back else None,
            "notices": notices,
            "screen": self.mode.screen(),
            "wiring": self._online.mode and self._online.mode.wiring(),
        }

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
            except ValueError as error:
                self._error = _refusal(error)
            except Exception as error:
                log.exception("A command failed")
                self._error = f"That failed: {error!r}"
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
            self._household.progress.refresh()
            self.mode.refresh()
        elif kind == "attach":
            self._views.add(field(command, "view", str))
            self._online.attend(True)
        elif self._is_fresh(kind, field(command, "revision", int)):
            self._error = None
            if kind == "setTab":
                self._switch_to(field(command, "tab", str))
            elif kind == "leave":
                self._leave()
            elif kind == "back":
                self.mode = self._way_back.pop() if self._way_back else self.mode
            elif kind in self._routes and not self._online.playing:
                self._go_to(self._routes[kind](self.mode, command))
            else:
                self.mode.handle(command)

    def _is_fresh(self, kind: str, seen: int) -> bool:
        if kind == "undo":  # it means the same whether or not the reply has just landed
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
        if mode in self._way_back:
            del self._way_back[self._way_back.index(mode) :]
        elif isinstance(mode, ConnectedMode):
            self._way_back = []
        else:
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
        threading.Thread(target=self._catch_up, name="tiltfour-watcher", daemon=True).start()

    def _catch_up(self) -> None:
        with self.lock:
            if self._publish:
                self._household.progress.refresh()
                self.mode.refresh()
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
        self._worker.want([] if self._paused else self.mode.wanted_jobs())
        if self._views and self.mode.uses_engine:  # not before, so that the board shows first
            loader.warm_up()
        try:
            self._publish(self.snapshot(), self.mode.history)
        except Exception as error:
            # A user's observer raised, perhaps on a thread whose errors show nowhere.
            log.exception("An observer failed")
            self._error = f"An observer of this widget raised {error!r}"
            if self._publish is not None:  # unless it closed the widget
                self._publish(self.snapshot(), self.mode.history)
