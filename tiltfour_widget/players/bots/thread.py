"""One call of a user's function on a thread of its own, and what happens if it will not stop."""

import ctypes
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import Context
from types import FrameType, MethodType
from typing import Any

from ...rules.position import Position
from ...support import printing
from ...support.steps import LONGEST_WAIT_SECONDS, Steps, finish
from ..player import Choice
from .answer import BOT_SECONDS, Bot, BotError, ask, is_library, is_ours, late, raised

UNSTOPPABLE = "It could not be stopped, so it is called no more. Does it have a bare `except:`?"

_LEFT_A_THREAD = (
    "It left a thread running, which would take its rival's time. Join it before returning."
)

_GRACE_SECONDS = 0.02  # for a bot's thread to get its turn
_INTERRUPTS = 10  # a bare `except:` in a bot swallows one
_PATIENCE_SECONDS = 2.0  # for C code to return, as it hears no interrupt
_WAITING = threading.__file__, "wait"  # where a thread is while it waits for an event or a queue

_runaways: list["BotThread"] = []  # the calls that could not be stopped


def is_unstoppable(bot: Bot) -> bool:
    """`player.move` is a new object each time that it is read."""
    return any(
        each.bot is bot or (isinstance(bot, MethodType) and bot == each.bot) for each in _runaways
    )


class _Interrupt(KeyboardInterrupt):
    """Python makes it on the thread that it is thrown at, which lets our code run there."""

    def __init__(self, *arguments: object) -> None:
        super().__init__(*arguments)
        if isinstance(thread := threading.current_thread(), BotThread):
            thread.hear_interrupt(sys._getframe())


class BotThread(threading.Thread):
    """Python cannot end a thread. One that ignores interrupts is put to sleep for good."""

    def __init__(self, bot: Bot, position: Position, variables: Context) -> None:
        super().__init__(name="tiltfour-bot", daemon=True)
        self.bot = bot
        self._position = position
        self._variables = variables
        self._is_thinking = True
        # Not `join` or `is_alive`: an interrupt inside those marks a live thread as ended.
        self._ended = threading.Event()
        self._answer: Choice | BotError = BotError("It was interrupted.")
        self._stopper: threading.Thread | None = None
        self._interrupts_heard = 0
        self._sleeps_from = 0.0

    @property
    def is_stray(self) -> bool:
        return self._stopper is not None and not self._ended.is_set()

    def run(self) -> None:
        with suppress(KeyboardInterrupt):  # one that arrives just as the bot ends
            try:
                self._answer = self._variables.run(ask, self.bot, self._position)
                self._is_thinking = False
            except KeyboardInterrupt as error:
                self._is_thinking = False
                self._answer = raised(error)
            finally:
                self._ended.set()
                if self._stopper and self._stopper.ident:
                    self._stopper.join()  # or it could interrupt the next thread with this id

    def answer(self, seconds: float) -> Steps[Choice]:
        strays, deadline = _Strays(), time.monotonic() + seconds
        try:
            self.start()
            while not self._ended.wait(LONGEST_WAIT_SECONDS):
                yield None
                printing.stand_in()  # marimo swaps the streams around each cell and message
                if self._is_thinking and time.monotonic() >= deadline + strays.credit(seconds):
                    raise (yield from self._stop_as_late(seconds))
        finally:
            # A call that Undo cut short may still end within its time.
            self._sleeps_from = min(deadline, time.monotonic() + BOT_SECONDS)
            finish(self._call_off(_INTERRUPTS * _GRACE_SECONDS))
        if isinstance(self._answer, BotError):
            raise self._answer
        return self._answer

    def _stop_as_late(self, seconds: float) -> Steps[BotError]:
        frame = sys._current_frames().get(self.ident or 0)
        fault = late(seconds, traceback.extract_stack(frame) if frame else [])
        yield from self._call_off(_PATIENCE_SECONDS)
        if self._is_thinking and self.is_stray and self not in _runaways:
            _runaways.append(self)
        if self in _runaways:
            return BotError(f"{fault.reason} {UNSTOPPABLE}", fault.trace)
        return fault

    def _call_off(self, seconds: float) -> Steps[None]:
        """The first call waits for that long. The interrupts go on after it."""
        if self._stopper or not (self._is_thinking and self.ident):
            return
        self._stopper = threading.Thread(None, self._interrupt, "tiltfour-stopper", daemon=True)
        self._stopper.start()
        deadline = time.monotonic() + seconds
        while not self._ended.wait(LONGEST_WAIT_SECONDS) and time.monotonic() < deadline:
            yield None

    def _interrupt(self) -> None:
        """As Ctrl+C would. A thread that is inside C code hears it only once that returns."""
        while self._is_thinking and not self._ended.is_set():
            _throw(_Interrupt, self)
            self._ended.wait(_GRACE_SECONDS)

    def hear_interrupt(self, frame: FrameType) -> None:
        """After too many, the thread sleeps at the next line of the bot's own code.

        Not at once: a library that it is in may hold a lock, which the interrupt first releases.
        """
        self._interrupts_heard += 1
        if self._interrupts_heard <= _INTERRUPTS or time.monotonic() < self._sleeps_from:
            return
        frames = [each for each, _ in traceback.walk_stack(frame)]
        files = [each.f_code.co_filename for each in frames]
        own = [file for file in files if not is_ours(file) and file != threading.__file__]
        for each, file in zip(frames, files, strict=True):
            if file in own and (file == own[-1] or not is_library(file)):
                each.f_trace = self._sleep_for_good
        sys.settrace(lambda *_: None)

    def _sleep_for_good(self, _frame: FrameType, event: str, _argument: object) -> Any:
        if event == "line":
            self.name = "tiltfour-bot-asleep"
            if self not in _runaways:
                _runaways.append(self)
            self._ended.set()
            while True:
                with suppress(KeyboardInterrupt):  # the last one, which was on its way
                    threading.Event().wait()
        return self._sleep_for_good


def _throw(kind: type[BaseException], thread: threading.Thread) -> None:
    target = ctypes.c_ulong(thread.ident or 0)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(target, ctypes.py_object(kind))


@contextmanager
def leaving_no_threads() -> Iterator[None]:
    """Threads cannot be paused, so those that a call leaves at work are ended, as its fault."""
    before = set(threading.enumerate())
    try:
        yield
    finally:
        new = [t for t in threading.enumerate() if t not in before and not isinstance(t, BotThread)]
        was_at_work = False
        for tries in range(2 * _INTERRUPTS if new else 0):
            time.sleep(_GRACE_SECONDS)
            if not (new := [each for each in new if _is_at_work(each)]):
                break
            for each in new if tries >= _INTERRUPTS else ():  # until then it may end by itself
                was_at_work = True
                _throw(SystemExit, each)
    if was_at_work:
        raise BotError(_LEFT_A_THREAD)


def _is_at_work(thread: threading.Thread) -> bool:
    """In the user's code. Not so a thread that waits, a library's own, or one that plays games."""
    frame = sys._current_frames().get(thread.ident or 0)
    if not frame or (frame.f_code.co_filename, frame.f_code.co_name) == _WAITING:
        return False
    files = [each.f_code.co_filename for each, _ in traceback.walk_stack(frame)]
    outermost = next((f for f in reversed(files) if is_ours(f) or not is_library(f)), __file__)
    return not is_ours(outermost)


class _Strays:
    """The unwanted calls that are still running. Other bots get back the time that they take."""

    def __init__(self) -> None:
        threads = [each for each in threading.enumerate() if isinstance(each, BotThread)]
        self._ids = {each.native_id for each in threads if each.is_stray}
        self._before = self._processor_seconds()

    def credit(self, seconds: float) -> float:
        """With a fair share, none takes more than a bot's own `seconds` from it."""
        taken = (now - self._before.get(id, now) for id, now in self._processor_seconds().items())
        return sum(min(each, seconds) for each in taken)

    def _processor_seconds(self) -> dict[int, float]:
        if not self._ids:
            return {}
        import psutil

        threads = [each for each in psutil.Process().threads() if each.id in self._ids]
        return {each.id: each.user_time + each.system_time for each in threads}
