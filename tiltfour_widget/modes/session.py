"""One widget's lock and snapshot. Every change passes through here, and is then published."""

import operator
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache, reduce
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ..rules.history import History
from .context import Context
from .jobs import JobRunner
from .mode import Mode
from .navigation import CannotLeaveError, Navigation, commands_of
from .notices import REFUSALS, CommandError, log, reading_input
from .protocol import (
    Attach,
    Catalog,
    Command,
    Detach,
    Envelope,
    MakeMove,
    Notice,
    OpenLink,
    Opponent,
    Refresh,
    Report,
    Snapshot,
)
from .registry import loaded_modes, modes_for


class Update(NamedTuple):
    snapshot: Snapshot
    history: History
    is_asked: bool  # by a view's message or by Python, rather than by work in the background


@cache
def _commands(modes: tuple[type[Mode], ...]) -> tuple[list[object], Any]:
    """Their names, and the union of their types."""
    kinds = commands_of(modes)
    return [each.__struct_config__.tag for each in kinds], reduce(operator.or_, kinds)


def _as_command(message: Any) -> Command:
    names, union = _commands(loaded_modes())
    if message.get("type") not in names:
        names, union = _commands(modes_for())
    command: Command = msgspec.convert(message, union)
    return command


class Session:
    """Clicks, Python assignments and search results all pass through here, under one lock."""

    def __init__(self, context: Context, first: Mode | Callable[[], Mode]) -> None:
        """Give a function for a first mode whose opening depends on the saved progress."""
        mode = first if isinstance(first, Mode) else first()
        self._reopen = None if isinstance(first, Mode) else first
        self.lock = threading.RLock()
        self._context = context
        self._navigation = Navigation(context, mode)
        self._jobs = JobRunner(context.scheduler, self.lock, self._settle)
        self._review = JobRunner(context.scheduler, self.lock, self._follow_review)
        self._publish: Callable[[Update], None] | None = None
        self._shown = mode, mode.history
        self._revision = self._mode_since = 0
        self._last_asked = 0  # the latest revision that a person caused, rather than a search
        self._ack: str | None = None
        self._error: Notice | None = None
        self._could_not_leave: Notice | None = None  # an error that goes with its cause
        self._last_snapshot: Snapshot | None = None
        self._fault: str | None = None  # why the screen is out of date
        self._views: set[str] = set()
        self._paused = False

    @property
    def mode(self) -> Mode:
        return self._navigation.mode

    @property
    def has_view(self) -> bool:
        return bool(self._views)

    def catalog(self) -> Catalog:
        opponents = [
            Opponent(
                each.id, each.name, each.level, each.description, [*each.variants], each.has_star
            )
            for each in self._context.opponents.profiles
        ]
        has_visitors, site = self._context.store.has_visitors, self._context.site
        return Catalog(
            self._navigation.tabs, opponents, has_visitors, "site" if site else "notebook"
        )

    def snapshot(self) -> Snapshot:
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
            return replace(
                self._last_snapshot,
                revision=self._revision,
                ack=self._ack,
                pending=self._jobs.busy,
                notices=[Notice("error", fault)],
            )

    def _describe(self) -> Snapshot:
        mode, *behind = open_modes = self._navigation.open_modes
        notices = mode.notices() + [notice for each in behind for notice in each.news()]
        notices += [replace(each, is_reply=True) for each in self._context.replies]
        if self._error:
            notices.append(self._error)
        return Snapshot(
            revision=self._revision,
            mode_since=self._mode_since,
            ack=self._ack,
            pending=self._jobs.busy or (mode.shows_reviews and self._review.busy),
            tab=mode.tab,
            back=self._navigation.back_label,
            notices=notices,
            screen=mode.screen(),
            wiring=next(filter(None, (each.wiring() for each in open_modes)), None),
            address=mode.address if self._context.site else None,
        )

    def open(self, publish: Callable[[Update], None]) -> None:
        """Start work, and call `publish` under the lock after every change."""
        with self.lock:
            self._publish = publish
            self._context.store.watch(self._catch_up_soon)
            self._settle(asked=True)

    def close(self) -> None:
        with self.lock:
            self._run(self._navigation.close)
            self._publish = None
            self._jobs.want([])
            self._review.want([])

    def receive(self, message: object) -> None:
        """Handle a message from a view. Whatever it is, a snapshot answers it."""
        with self.lock:
            command = None
            try:
                with reading_input():
                    envelope = msgspec.convert(message, Envelope)
                    self._ack = envelope.id
                    command = _as_command(message)
                self._carry_out(command, envelope.revision)
            except REFUSALS as error:
                is_link = isinstance(command, OpenLink)
                lead = "The link cannot be opened" if is_link else "That was refused"
                self._error = Notice("error", f"{lead}: {error}.", is_reply=True)
                if isinstance(error, CannotLeaveError):
                    self._could_not_leave = self._error
            except Exception as error:
                log.exception("A command failed")
                self._error = Notice("error", f"That failed: {error!r}", is_reply=True)
            self._settle(asked=True)

    def edit(self, change: Callable[[History], History]) -> None:
        """Replace the game from Python. If `change` raises, nothing has changed."""
        with self.lock:
            history = change(self.mode.history)
            if history != self.mode.history:
                self.mode.load(history)
                self.changed(self.mode)

    def changed(self, mode: Mode) -> None:
        """Show a mode that Python has changed. Hold `lock` over both."""
        if mode is not self.mode:
            self._navigation.go_to(mode)
        self._forget_replies()
        self._paused = False
        self._settle(asked=True)

    def _carry_out(self, command: Command, seen: int) -> None:
        match command:
            case Attach(view, visitor):
                self._views.add(view)
                self._follow_views()
                if visitor is not None and self._context.store.admit(visitor):
                    self._open_again()
                self._context.reviewer.look_again()
                self._navigation.refresh()
            case Detach(view):
                self._views.discard(view)
                self._follow_views()
            case Refresh():
                self._paused = False
                self._context.reviewer.look_again()
                self._navigation.refresh()
            case Report():
                self._navigation.handle(command)
            case MakeMove() if self._fault:
                raise CommandError("the board on show is out of date")
            case _:
                self._paused = False
                self._pause_review()  # before the command, which would share the processor with it
                if not command.is_stale(seen, self._revision, self._last_asked):
                    self._forget_replies()
                    self._navigation.handle(command)

    def _forget_replies(self) -> None:
        """What is said to a command lasts until the next, from a person or from Python."""
        self._error = None
        self._context.replies.clear()

    def _open_again(self) -> None:
        """The person's data has come late. What they have done meanwhile stays on show."""
        if self._reopen and not self._revision:
            self._navigation.mode = self._reopen()

    def _follow_views(self) -> None:
        self._paused = not self.has_view
        for mode in self._navigation.open_modes:
            mode.attend(self.has_view)

    def _run(self, action: Callable[[], None]) -> None:
        """Act from any thread, and publish only if that has changed what is on show."""
        with self.lock:
            if self._publish:
                before = self.snapshot()
                action()
                self._navigation.settle(self._run)
                if self.snapshot() != before:
                    self._settle()

    def _catch_up_soon(self) -> None:
        if not self._publish:  # the engine and the store watch a closed session until it is freed
            return
        # Not on this thread: it may hold something that the holder of our lock is waiting for.
        with suppress(RuntimeError):  # with no thread to spare, the view's next message does it
            self._context.scheduler.after(0, self._catch_up)

    def _catch_up(self) -> None:
        with self.lock:
            if self._publish:
                if self._context.store.take_up_loaded():
                    self._open_again()
                    self._context.reviewer.look_again()
                self._navigation.refresh()
                self._settle()

    def _pause_review(self) -> None:
        self._review.want([])
        self._context.reviewer.pause()

    def _steer_review(self) -> None:
        """It has only the time that the mode leaves."""
        mode = self.mode
        if self._publish is not None and self.has_view and not self._jobs.busy:
            occasion = self._mode_since, mode.is_over
            self._review.want(self._context.reviewer.jobs(occasion, mode.shows_reviews))
        else:
            self._pause_review()

    def _follow_review(self) -> None:
        if self.mode.shows_reviews:
            self.mode.refresh()
            self._settle()
        else:
            self._steer_review()

    def _settle(self, asked: bool = False) -> None:
        """Bring the revision, the jobs and the views into line with the mode."""
        if not self._publish:
            return
        self._navigation.settle(self._run)
        if self._error is self._could_not_leave and not self._navigation.is_held:
            self._error = None
        mode, history = self._shown
        if self.mode is not mode or self.mode.history is not history:
            self._shown = self.mode, self.mode.history
            self._revision += 1
            if self.mode is not mode:
                self._mode_since = self._revision
            if asked:
                self._last_asked = self._revision
        try:
            self._jobs.want([] if self._paused else self.mode.wanted_jobs())
            if self.mode.shows_reviews:  # the snapshot says whether it is under way
                self._steer_review()
        except Exception as error:
            log.exception("Work could not be started")
            self._jobs.want([])
            self._error = Notice("error", f"Tilt Four failed to start its work: {error!r}")
        snapshot = self.snapshot()
        try:
            self._publish(Update(snapshot, self.mode.history, asked))
        except Exception as error:
            # A user's observer raised, perhaps on a thread whose errors show nowhere.
            log.exception("An observer failed")
            self._error = Notice("error", f"An observer of this widget raised {error!r}")
            if self._publish is not None:  # unless it closed the widget
                with suppress(Exception):  # an observer of the snapshot raises again
                    self._publish(Update(self.snapshot(), self.mode.history, asked))
        if not self.mode.shows_reviews:  # only now, as starting a thread would delay the snapshot
            self._steer_review()
