"""A bot in a process of its own, which can always be stopped. `worker.py` is its inside."""

import codecs
import os
import re
import shutil
import signal
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, wait
from contextlib import suppress
from pathlib import Path
from traceback import FrameSummary
from typing import Any

from ...rules.position import Position
from ...support.steps import LONGEST_WAIT_SECONDS, Steps
from . import worker
from .bot import Bot, BotError, late
from .process_group import ProcessGroup
from .worker import Reply

_ENVIRONMENT = {
    "PYTHONSAFEPATH": "1",  # a random.py in the current folder must not stop Python from starting
    "PYTHONHASHSEED": "0",  # or a set of moves has another order in each process
    "PYTHONIOENCODING": "utf-8",  # for what the bot's own processes print
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e18",  # or loky replaces a process whose bot fills a table
}
_OPEN_FILES = 4096
# The worker keeps the time. In case its clock fails, we wait only this much longer.
_LOAD_SLACK_SECONDS, _MOVE_SLACK_SECONDS = 120.0, 2.0  # a load may include Python's start
_MOST_OUTPUT = 100_000  # bytes that are read at a time; what came before them is dropped
_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)$', re.M)
_processes: "weakref.WeakSet[BotProcess]" = weakref.WeakSet()


class BotProcess:
    """It is paused between calls. What the bot prints is printed by the thread that waits."""

    def __init__(self) -> None:
        from loky import ProcessPoolExecutor

        _allow_open_files()
        # Files, as a process that dies sends no reply.
        folder = Path(tempfile.mkdtemp(prefix="tiltfour-bot-"))
        self._output, self._overrun = folder / "output", folder / "overrun"
        self._output.touch()
        self._overrun.touch()
        self._pool = ProcessPoolExecutor(1, env=_ENVIRONMENT)
        self._pool.submit(worker.prepare, self._output, self._overrun)
        (self._worker,) = self._pool._processes.values()
        self._group = ProcessGroup(self._worker.pid, folder)
        self.close = weakref.finalize(self, _end, self._pool, self._group, folder, os.getpid())
        _processes.add(self)
        # Each pool adds a hook that would wait for ever for a paused process. The last runs first.
        threading._register_atexit(_close_all)  # type: ignore[attr-defined]
        self._bytes_read = 0
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._left: Position | None = None  # by its last move

    @property
    def is_open(self) -> bool:
        return self.close.alive

    def load(self, make_bot: Callable[[], Bot], seconds: float, seed: int) -> Steps[Reply]:
        """Makes the bot anew. After a fault, the process is closed."""
        self._left = None
        reply = yield from self._call(worker.load, make_bot, seconds, seed, _LOAD_SLACK_SECONDS)
        if reply.answer:
            self.close()
        return reply

    def move(self, position: Position, seconds: float, seed: int | None) -> Steps[Reply]:
        self._left = None
        reply = yield from self._call(worker.move, position, seconds, seed, _MOVE_SLACK_SECONDS)
        if reply.answer and not isinstance(reply.answer, BotError):
            self._left = position.play(reply.answer.move)
        return reply

    def expects(self, position: Position) -> bool:
        """Whether one move leads there from the bot's last answer."""
        left = self._left
        return left is not None and any(left.play(move) == position for move in left.legal_moves)

    def _call(
        self, task: Callable[..., Reply], given: object, seconds: float, seed: object, slack: float
    ) -> Steps[Reply]:
        """Unless the process replies, it is closed."""
        started = time.monotonic()
        reply: Reply | None = None
        try:
            with suppress(BrokenExecutor, TimeoutError):
                self._group.resume()
                future = self._pool.submit(task, given, seconds, seed)
                while not wait([future], LONGEST_WAIT_SECONDS).done:
                    yield None
                    self._print_output()
                    # loky misses a death while a fork of the worker lives.
                    has_died = self._worker.exitcode is not None
                    if has_died or time.monotonic() > started + seconds + slack:
                        break
                reply = future.result(0)
                self._group.pause()
            taken = time.monotonic() - started
            report = "" if reply else self._overrun.read_text("utf-8", "replace")
        finally:
            self._print_output()
            if not reply:
                self.close()
        if reply:
            return reply
        if report or taken > seconds + slack:
            return Reply(late(seconds, _frames_in(report)), seconds)
        return Reply(_death(self._worker.exitcode), min(taken, seconds))

    def _print_output(self) -> None:
        size = self._output.stat().st_size
        if size == self._bytes_read:
            return
        with self._output.open("r+b") as file:
            file.seek(max(self._bytes_read, size - _MOST_OUTPUT))
            text = self._decoder.decode(file.read(_MOST_OUTPUT))
            self._bytes_read = file.tell()
            if size > 10 * _MOST_OUTPUT:  # a bot that prints without end must not fill the disk
                self._bytes_read = file.truncate(0)
        sys.stdout.write(text)


def _frames_in(report: str) -> list[FrameSummary]:
    """The main thread's, which faulthandler lists last."""
    found = _FRAME.findall(report.rpartition("most recent call first")[2])
    return [FrameSummary(file, int(line), name) for file, line, name in reversed(found)]


def _death(code: int | None) -> BotError:
    how = signal.strsignal(-code) if code and code < 0 else f"exit code {code}"
    return BotError(f"Its process ended: {how}.")


def _allow_open_files() -> None:
    """Each process takes eight, and a terminal on macOS starts with 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _close_all() -> None:
    for process in [*_processes]:
        process.close()


def _end(pool: Any, group: ProcessGroup, folder: Path, owner: int) -> None:
    if os.getpid() != owner:  # a fork of this program is ending
        return
    with suppress(RuntimeError):  # if the collector calls this on the pool's own thread
        pool.shutdown(kill_workers=True)
    group.end()
    shutil.rmtree(folder, ignore_errors=True)
