"""A user's function as a player, with a time limit and a clear account of its faults."""

import contextvars
import ctypes
import math
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial

from ..engine.interface import Engine
from ..rules.errors import IllegalMoveError, reason_for
from ..rules.position import MoveLike, Position, as_move
from ..support import printing
from ..support.host import IN_BROWSER
from ..support.printing import printable
from ..support.steps import LONGEST_WAIT_SECONDS, Steps, finish
from .global_random import seeded
from .player import Choice, Player

Bot = Callable[[Position], MoveLike]
BOT_ID = "custom"
BOT_SECONDS = 10.0

_UNSTOPPABLE = "(If your bot ever hangs, restart the kernel: a browser cannot stop it.)"
_GRACE_SECONDS = 0.02  # for a bot's thread to get its turn
_INTERRUPTS = 10  # a bare `except:` in a bot swallows one
_DEEPEST_TRACE = 20
_LONGEST_REASON = 1000


class BotError(Exception):
    """A bot gave no legal move in time. `trace` shows where it was, if it was anywhere."""

    def __init__(self, reason: str, trace: str = "") -> None:
        self.reason, self.trace = printable(reason)[:_LONGEST_REASON], printable(trace)
        super().__init__(self.reason)


def name_of(bot: object) -> str:
    if isinstance(bot, partial):
        settings = ", ".join(f"{name}={value!r}" for name, value in bot.keywords.items())
        name = name_of(bot.func)
        return f"{name}({settings})" if 0 < len(settings) <= 30 else name
    name = str(getattr(bot, "__name__", type(bot).__name__))
    return "Your bot" if name == "<lambda>" else printable(name)[:40]


class BotPlayer(Player):
    """With a `seed`, the global generators of `random` and numpy are seeded for each call."""

    def __init__(self, bot: Bot, seconds: float | None, seed: int | None = None) -> None:
        super().__init__(BOT_ID, name_of(bot), seed or 0)
        self._bot = bot
        self._seconds = math.inf if seconds is None else seconds
        self._is_seeded = seed is not None

    def choose(self, position: Position, engine: Engine) -> Steps[Choice]:
        think = partial(self._bot, position)
        with seeded(self._rng(position).getrandbits(32)) if self._is_seeded else nullcontext():
            if engine.has_threads:
                answer = yield from _BotThread(think).answer(self._seconds, engine)
            else:
                answer = _answer_in_place(think, self._seconds, engine)
        try:
            position.play(answer)
        except IllegalMoveError as error:
            advice = " Is a return missing?" if answer is None else ""
            raise BotError(f"It made an illegal move: {reason_for(error)}.{advice}") from None
        return Choice(as_move(answer))


def caution_about(*players: object) -> str:
    """It has to be said beforehand, as Python can say nothing while such a bot runs."""
    has_bot = any(
        isinstance(each, BotPlayer) or (callable(each) and not isinstance(each, Player))
        for each in players
    )
    return _UNSTOPPABLE if IN_BROWSER and has_bot else ""


def _answer_in_place(think: Callable[[], MoveLike], seconds: float, engine: Engine) -> MoveLike:
    """Nothing can stop the bot here, so it is judged once it returns."""
    deadline, was_loaded = time.monotonic() + seconds, engine.is_loaded
    try:
        answer = contextvars.copy_context().run(think)
    except KeyboardInterrupt:  # the user's, and no fault of the bot
        raise
    except BaseException as error:  # noqa: BLE001 - a bot may raise anything
        raise _raised(error) from None
    # A bot that asks the solver is not to blame for its loading.
    if time.monotonic() > deadline and engine.is_loaded == was_loaded:
        raise _late(seconds)
    return answer


class _BotThread(threading.Thread):
    """On a thread of its own, so that even a bot that never returns can be left behind."""

    def __init__(self, think: Callable[[], MoveLike]) -> None:
        super().__init__(name="tiltfour-bot", daemon=True)
        self._think = think
        self._variables = contextvars.copy_context()
        self._is_thinking = True
        # Not `join` or `is_alive`: an interrupt inside those marks a live thread as ended.
        self._ended = threading.Event()
        self._answer: MoveLike = ""
        self._error: BotError | None = None
        self._interrupts_left = _INTERRUPTS

    def run(self) -> None:
        with suppress(KeyboardInterrupt):  # one that arrives just as the bot ends
            try:
                self._answer = self._variables.run(self._think)
                self._is_thinking = False
            except BaseException as error:  # noqa: BLE001 - a bot may raise anything
                self._is_thinking = False
                self._error = _raised(error)
            finally:
                self._ended.set()

    def answer(self, seconds: float, engine: Engine) -> Steps[MoveLike]:
        deadline = time.monotonic() + seconds
        try:
            self.start()
            while not self._ended.wait(LONGEST_WAIT_SECONDS):
                yield None
                printing.stand_in()  # marimo swaps the streams around each cell and message
                if engine.is_loading:  # a bot that asks the solver is not to blame for that
                    deadline = time.monotonic() + max(seconds, _GRACE_SECONDS)
                elif self._is_thinking and time.monotonic() >= deadline:
                    late = _late(seconds, self._whereabouts())
                    yield from self._interrupt()
                    raise late
        finally:
            finish(self._interrupt())
        if self._error:
            raise self._error
        return self._answer

    def _whereabouts(self) -> str:
        frame = sys._current_frames().get(self.ident or 0)
        frames = traceback.extract_stack(frame) if frame else []
        ours = [index for index, each in enumerate(frames) if each.filename == __file__]
        theirs = frames[ours[0] + 1 :][-_DEEPEST_TRACE:] if ours else []
        return "".join(["It was here:\n", *traceback.format_list(theirs)]) if theirs else ""

    def _interrupt(self) -> Steps[None]:
        """As Ctrl+C would. A thread that is inside C code hears it only once that returns."""
        while self._interrupts_left and self._is_thinking and self.ident:
            self._interrupts_left -= 1
            interrupt = ctypes.py_object(KeyboardInterrupt)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self.ident), interrupt)
            next_try = time.monotonic() + _GRACE_SECONDS
            while not self._ended.wait(LONGEST_WAIT_SECONDS) and time.monotonic() < next_try:
                yield None


def _late(seconds: float, trace: str = "") -> BotError:
    return BotError(f"It took more than {seconds:g} s.", trace)


def _raised(error: BaseException) -> BotError:
    theirs = error.__traceback__ and error.__traceback__.tb_next
    report = traceback.TracebackException(type(error), error, theirs, limit=-_DEEPEST_TRACE)
    what = "".join(report.format_exception_only()).strip()
    return BotError(f"It raised {what}", "".join(report.format())[-20_000:])
