"""A bot in a process of its own, which can always be stopped. loky runs the process."""

import codecs
import os
import re
import shutil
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
from ..player import Choice
from . import worker as bot_worker
from .answer import Bot, BotError, late
from .process_group import ProcessGroup, lead_group
from .worker import Reply, Signs

_ENVIRONMENT = {
    "PYTHONSAFEPATH": "1",  # a random.py in the current folder must not stop Python from starting
    "PYTHONHASHSEED": "0",  # or a set of moves has another order in each process
    "PYTHONIOENCODING": "utf-8",  # for what the bot's own processes print
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e18",  # or loky replaces a process whose bot fills a table
}
_OPEN_FILES = 4096
_START_SECONDS = 120.0
_SLACK_SECONDS = 2.0  # the process keeps the time, and this is for when its clock fails
_MOST_OUTPUT = 100_000  # bytes that are read at a time; what came before them is dropped
_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)$', re.M)
_processes: "weakref.WeakSet[BotProcess]" = weakref.WeakSet()


class BotProcess:
    """It is paused between calls. What the bot prints is printed by the thread that waits."""

    def __init__(self) -> None:
        from loky import ProcessPoolExecutor

        _allow_open_files()
        self._signs = Signs(Path(tempfile.mkdtemp(prefix="tiltfour-bot-")))
        self._signs.output.touch()
        self._signs.overrun.touch()
        self._pool = ProcessPoolExecutor(1, env=_ENVIRONMENT)
        self._pool.submit(lead_group)
        (worker,) = self._pool._processes
        self._group = ProcessGroup(worker, self._signs.folder)
        parts = self._pool, self._group, self._signs.folder, os.getpid()
        self._finalizer = weakref.finalize(self, _end, *parts)
        _processes.add(self)
        # Each pool adds a hook that would wait for ever for a paused process. The last runs first.
        threading._register_atexit(_close_all)  # type: ignore[attr-defined]
        self._bytes_read = 0
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._left: Position | None = None  # by its last move
        self.is_used = False
        self.used_engine = False  # in the last call
        self.seconds_taken = 0.0  # by the last call

    @property
    def is_open(self) -> bool:
        return self._finalizer.alive

    def close(self) -> None:
        self._finalizer()

    def load(self, make_bot: Callable[[], Bot], seconds: float, seed: int) -> Steps[None]:
        """Makes the bot anew. If that fails, the process is closed."""
        try:
            if not self.is_used:
                yield from self._call(_START_SECONDS, bot_worker.prepare, self._signs)
            self._left, self.is_used = None, True
            yield from self._call(seconds, bot_worker.load, make_bot, seconds, seed)
        except BaseException:
            self.close()
            raise

    def expects(self, position: Position) -> bool:
        """Whether one move leads there from the bot's last answer."""
        left = self._left
        return left is not None and any(left.play(move) == position for move in left.legal_moves)

    def move(self, position: Position, seconds: float, seed: int | None) -> Steps[Choice]:
        self._left = None
        reply = yield from self._call(seconds, bot_worker.move, position, seconds, seed)
        assert reply.choice
        self._left = position.play(reply.choice.move)
        return reply.choice

    def _call(self, seconds: float, function: Callable[..., Any], *arguments: Any) -> Steps[Reply]:
        """Unless the process replies in time, it is killed."""
        reply, started = None, time.monotonic()
        try:
            self._group.resume()
            future = self._pool.submit(function, *arguments)
            deadline = started + seconds + _SLACK_SECONDS
            while not wait([future], LONGEST_WAIT_SECONDS).done:
                yield None
                self._print_output()
                if self._has_overrun() or time.monotonic() > deadline:
                    raise self._late(seconds)
            if self._has_overrun():
                raise self._late(seconds)
            reply = future.result() or Reply(None, None, 0)
            self._group.pause()
        except BrokenExecutor as error:
            how = re.search(r"exit codes of the workers are \{(.+)\}", str(error))
            raise BotError(f"Its process ended{f': {how[1]}' if how else ''}.") from None
        finally:
            self.seconds_taken = (
                reply.seconds if reply else min(time.monotonic() - started, seconds)
            )
            self.used_engine = self._signs.used_engine.exists()
            self._print_output()
            if reply is None:
                self.close()
        if reply.seconds > seconds:  # by less than the timer needs to go off
            raise late(seconds)
        if reply.fault:
            raise BotError(*reply.fault)
        return reply

    def _has_overrun(self) -> bool:
        return self._signs.overrun.stat().st_size > 0

    def _late(self, seconds: float) -> BotError:
        time.sleep(2 * LONGEST_WAIT_SECONDS)  # for the rest of the report
        report = self._signs.overrun.read_text("utf-8", "replace")
        main_thread = _FRAME.findall(report.rpartition("most recent call first")[2])
        frames = [FrameSummary(file, int(line), name) for file, line, name in main_thread]
        return late(seconds, reversed(frames))

    def _print_output(self) -> None:
        size = self._signs.output.stat().st_size
        if size == self._bytes_read:
            return
        with self._signs.output.open("r+b") as file:
            file.seek(max(self._bytes_read, size - _MOST_OUTPUT))
            text = self._decoder.decode(file.read(_MOST_OUTPUT))
            self._bytes_read = file.tell()
            if size > 10 * _MOST_OUTPUT:  # a bot that prints without end must not fill the disk
                self._bytes_read = file.truncate(0)
        sys.stdout.write(text)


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
