"""Stopping a user's code on a thread. Python cannot kill a thread: it can only raise in it."""

import ctypes
import math
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import Context
from types import MethodType

from ...rules.position import Position
from ...support import printing
from ...support.steps import LONGEST_WAIT_SECONDS, Delay, Steps
from ..player import Choice
from .answer import ask
from .bot import BOT_SECONDS, Bot, BotError, is_ours, is_users, late, raised

UNSTOPPABLE = "It could not be stopped, so it is called no more. Does it have a bare `except:`?"

_LEFT_A_THREAD = (
    "It left a thread running, which would take its rival's time. Join it before returning."
)

_PATIENCE_SECONDS = 2.0  # past its limit, before a call counts as a runaway
_INTERRUPT_SECONDS = 0.2  # between two; like Ctrl+C, each could leave a library's lock held
_LOOK_SECONDS, _LOOKS = 0.02, 10  # at the threads that a call leaves
_WAITING = threading.__file__, "wait"  # where a thread is while it waits for an event or a queue


class Call(threading.Thread):
    """One call of a function. Once it is late or unwanted, it is interrupted until it ends.

    If it is still going well past its limit, it is a runaway, and is paused for good.
    """

    def __init__(self, bot: Bot, position: Position, variables: Context) -> None:
        super().__init__(name="tiltfour-bot", daemon=True)
        self.bot = bot
        self._position = position
        self._variables = variables
        self._is_thinking = False
        self._is_paused = False
        # Not `join` or `is_alive`: an interrupt inside those marks a live thread as ended.
        self._ended = threading.Event()
        self._answer: Choice | BotError = BotError("It was interrupted.")
        self._give_up_at = math.inf  # while it is wanted
        self._stopper = threading.Thread(None, self._interrupt, "tiltfour-stopper", daemon=True)

    @property
    def is_runaway(self) -> bool:
        return self._is_thinking and time.monotonic() > self._give_up_at

    def answer(self, seconds: float) -> Steps[Choice]:
        deadline, fault = time.monotonic() + seconds, None
        try:
            self.start()
            while not (fault or self._ended.wait(LONGEST_WAIT_SECONDS)):
                yield None
                printing.stand_in()  # marimo swaps the streams around each cell and message
                if self._is_thinking and time.monotonic() >= deadline:
                    frame = sys._current_frames().get(self.ident or 0)
                    fault = late(seconds, traceback.extract_stack(frame) if frame else [])
        finally:
            self._call_off(deadline - time.monotonic())
        while self._is_thinking and not self.is_runaway:
            yield Delay(LONGEST_WAIT_SECONDS)
        if fault and self.is_runaway:
            raise BotError(f"{fault.reason} {UNSTOPPABLE}", fault.trace)
        if isinstance(answer := fault or self._answer, BotError):
            raise answer
        return answer

    def run(self) -> None:
        with suppress(KeyboardInterrupt):  # one that arrives just as the bot ends
            try:
                self._is_thinking = True
                if self._give_up_at == math.inf:  # or it was stopped before it began
                    self._answer = self._variables.run(ask, self.bot, self._position)
            except KeyboardInterrupt as error:
                self._is_thinking = False
                self._answer = raised(error)
            finally:
                self._is_thinking = False
                self._ended.set()
                if self._stopper.ident:
                    self._stopper.join()  # or it could interrupt the next thread with this id

    def pause_for_good(self) -> None:
        """Called on this thread."""
        self.name = "tiltfour-bot-asleep"
        while True:
            with suppress(KeyboardInterrupt):  # the last one, which was on its way
                self._is_paused = True
                threading.Event().wait()

    def _call_off(self, seconds_left: float) -> None:
        """A call that Undo cuts short may take the rest of its time to end."""
        grace = min(max(0, seconds_left), BOT_SECONDS) + _PATIENCE_SECONDS
        self._give_up_at = time.monotonic() + grace
        if self._is_thinking:
            self._stopper.start()

    def _interrupt(self) -> None:
        """Again and again, as a bare `except:` swallows one. C code hears it once it returns."""
        while self._is_thinking and not self._is_paused:
            _throw(_Interrupt, self)
            self._ended.wait(_INTERRUPT_SECONDS)


class _Interrupt(KeyboardInterrupt):
    """Python makes it on the thread that it is thrown at, which lets us pause a runaway there."""

    def __init__(self, *arguments: object) -> None:
        super().__init__(*arguments)
        call, place = threading.current_thread(), sys._getframe(1).f_code.co_filename
        # Not inside a library, which may hold a lock that others need.
        if isinstance(call, Call) and call.is_runaway and is_users(place):
            call.pause_for_good()


def _throw(kind: type[BaseException], thread: threading.Thread) -> None:
    target = ctypes.c_ulong(thread.ident or 0)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(target, ctypes.py_object(kind))


def has_runaway(bot: Bot) -> bool:
    calls = [each for each in threading.enumerate() if isinstance(each, Call) and each.is_runaway]
    # `player.move` is a new object each time that it is read.
    return any(a.bot is bot or (isinstance(bot, MethodType) and bot == a.bot) for a in calls)


@contextmanager
def leaving_no_threads() -> Iterator[None]:
    """Threads that a call leaves at work get a moment to end. Then they are ended, as its fault."""
    before = set(threading.enumerate())
    try:
        yield
    finally:
        left = [a for a in threading.enumerate() if a not in before and not isinstance(a, Call)]
        was_at_work = False
        for looks in range(2 * _LOOKS if left else 0):
            time.sleep(_LOOK_SECONDS)
            if not (left := [each for each in left if _is_at_work(each)]):
                break
            if looks >= _LOOKS:
                was_at_work = True
                for each in left:
                    _throw(SystemExit, each)
    if was_at_work:
        raise BotError(_LEFT_A_THREAD)


def _is_at_work(thread: threading.Thread) -> bool:
    """In the user's code. Not so a thread that waits, a library's own, or one that plays games."""
    frame = sys._current_frames().get(thread.ident or 0)
    if not frame or (frame.f_code.co_filename, frame.f_code.co_name) == _WAITING:
        return False
    files = [each.f_code.co_filename for each, _ in traceback.walk_stack(frame)]
    outermost = next((f for f in reversed(files) if is_ours(f) or is_users(f)), __file__)
    return is_users(outermost)
