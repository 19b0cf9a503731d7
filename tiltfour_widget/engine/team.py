"""Puts one question at a time to the exact search, on as many threads as it deserves."""

import math
import os
import threading
import time
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from ..rules.position import Position
from ..support.stop import Stop
from . import loader
from .table import Table, shared_table

if TYPE_CHECKING:
    from .kernels.searchers import Prover

UNLIMITED = 1 << 60

# Most questions end within the first of these, before a thread could start. After the second the
# calling thread stops searching, to watch the clock and hear an interrupt.
_ALONE_NODES, _CALLER_NODES = 3_000, 40_000
_WATCH_SECONDS = 0.005
_START_SECONDS = 0.04


class OutOfTimeError(Exception):
    pass


def all_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class _SearchThread(threading.Thread):
    def __init__(self, search: Callable[[], None]) -> None:
        super().__init__(target=search, name="tiltfour-search", daemon=True)
        self.has_begun = threading.Event()

    def run(self) -> None:
        self.has_begun.set()
        super().run()


def _end(over: Stop, threads: list[_SearchThread]) -> None:
    over.set()
    for thread in threads:
        # One whose start was interrupted is not alive yet, and may never be.
        if thread.is_alive() or thread.has_begun.wait(_START_SECONDS):
            thread.join()


class Team:
    """`ask` raises `StoppedError` once `stop` is set, and `OutOfTimeError` after `deadline`."""

    def __init__(self, stop: Stop, threads: int | None = None, table: Table | None = None) -> None:
        loader.load(stop)
        self.stop = stop
        self.deadline = math.inf  # on the clock of `time.monotonic`
        self.on_wait: Callable[[], None] = lambda: None
        self._threads = threads or all_cores()
        self._table = table or shared_table()
        self._provers = [self._new_prover()]
        self.started = time.monotonic()

    @property
    def nodes(self) -> int:
        return sum(prover.nodes for prover in self._provers)

    def ask(self, position: Position, plies: int, nodes: int = UNLIMITED) -> int | None:
        """The answer as `knowledge` defines it, or None if a thread ran out of `nodes`."""
        alone = _ALONE_NODES if self._threads > 1 else _CALLER_NODES
        while True:
            self._check()
            answer = self._provers[0].ask(position, plies, self.stop, min(nodes, alone))
            if answer or nodes <= alone:
                return answer
            nodes, alone = nodes - alone, _CALLER_NODES
            if self._table.is_ready:  # until then, starting a thread waits for the system's paging
                self._check()
                return self._ask_together(position, plies, nodes)

    def _ask_together(self, position: Position, plies: int, nodes: int) -> int | None:
        self._provers += [self._new_prover() for _ in range(self._threads - len(self._provers))]
        own, *others = self._provers
        over, ended = Stop(), threading.Event()
        answers: list[int | None] = []
        running: list[_SearchThread] = []

        def search(prover: "Prover") -> None:
            try:
                answers.append(prover.ask(position, plies, over, nodes, team=bool(others)))
            finally:
                over.set()
                ended.set()

        def start(prover: "Prover") -> None:
            running.append(_SearchThread(partial(search, prover)))
            running[-1].start()  # once it is listed, as an interrupt may cut this short

        try:
            for prover in others:
                start(prover)
            if others and (answer := own.ask(position, plies, over, _CALLER_NODES, team=True)):
                return answer
            if not over.is_set:
                start(own)
            while not ended.wait(_WATCH_SECONDS):
                self._check()
                self.on_wait()
        finally:
            try:
                _end(over, running)
            except KeyboardInterrupt:
                _end(over, running)
                raise
        return next(filter(None, answers), None)

    def _check(self) -> None:
        self.stop.check()
        if time.monotonic() >= self.deadline:
            raise OutOfTimeError

    def _new_prover(self) -> "Prover":
        from .kernels.searchers import Prover

        return Prover(self._table)
