"""Runs one request's questions, in slices or on as many threads as each deserves."""

import time

from ...rules.position import Position
from ...support.steps import LONGEST_WAIT_SECONDS, Steps
from ..limits import Limits
from .bounds import LOSS, WIN, deepest_question
from .resources import Resources
from .search_threads import SearchThreads, default_threads
from .table import TranspositionTable

UNLIMITED = 1 << 60

# Most questions end within the first of these, before a thread could start. After the second the
# calling thread stops searching, if there are threads to leave that to.
_ALONE_NODES, _CALLER_NODES = 3_000, 40_000
_SLICE_NODES = 20_000


class LimitReachedError(Exception):
    pass


def _grown(table: TranspositionTable) -> Steps[None]:
    while table.is_growing:
        table.grow_a_part()
        yield None


class SearchRunner:
    """It keeps the request's clock, and every deadline is a reading of `elapsed`."""

    def __init__(self, resources: Resources, limits: Limits) -> None:
        self.resources = resources
        self.limits = limits
        self._threads = (limits.threads or default_threads()) if resources.has_threads else 1
        self._table: TranspositionTable | None = None
        self._started = time.monotonic()

    def elapsed(self) -> float:
        return time.monotonic() - self._started

    def load(self) -> None:
        """The clock stands still meanwhile."""
        began = time.monotonic()
        self.resources.backend.load()
        self._started += time.monotonic() - began

    def _off_the_clock(self, steps: Steps[None]) -> Steps[None]:
        elapsed = self.elapsed()
        yield from steps
        self._started = time.monotonic() - elapsed

    def ask(self, position: Position, plies: int, nodes: int, deadline: float) -> Steps[int | None]:
        """The answer as `bounds` defines it, or None if a thread ran out of `nodes`.

        Raises `LimitReachedError` at the deadline.
        """
        table = self._table or self._open_table()
        alone = _ALONE_NODES if self._threads > 1 else _CALLER_NODES
        while True:
            answer = yield from self._in_slices(table, position, plies, min(nodes, alone), deadline)
            if answer or nodes <= alone:
                return answer
            nodes, alone = nodes - alone, _CALLER_NODES
            if not self.resources.has_threads:
                yield from self._prepare(table, deadline)
                alone = nodes  # from the root, as a thread would, so that both count the same nodes
            elif table.is_ready:  # until then, starting a thread waits for the system's paging
                megabytes = table.megabytes
                answer = yield from self._on_threads(table, position, plies, nodes, deadline)
                if answer or table.megabytes == megabytes:
                    return answer

    def forecast(self, position: Position, choices: int) -> Steps[list[float]]:
        """Guesses at the mover's chances of a LOSS and of a WIN. Nobody may hold a tilt."""
        table = self._table or self._open_table()
        yield None
        searcher = self.resources.take_searcher()
        try:
            chances = []
            for about in LOSS, WIN:
                searcher.pose(table, position, deepest_question(position, about))
                chances.append(searcher.forecast(choices))
            return chances
        finally:
            self.resources.give_back(searcher)

    def _open_table(self) -> TranspositionTable:
        self.load()
        self._table = self.resources.table()
        return self._table

    def _prepare(self, table: TranspositionTable, deadline: float) -> Steps[None]:
        while not table.is_ready:
            yield None
            self._check(deadline)
            table.prepare_a_part()

    def _in_slices(
        self, table: TranspositionTable, position: Position, plies: int, nodes: int, deadline: float
    ) -> Steps[int | None]:
        searcher = self.resources.take_searcher()
        try:
            last_node, megabytes = searcher.nodes + nodes, 0
            while nodes >= 0:
                yield None
                self._check(deadline)
                if table.is_growing and not self.resources.has_threads:
                    # No deadline may fall here, when the proofs cannot be read.
                    yield from self._off_the_clock(_grown(table))
                if table.megabytes != megabytes:
                    megabytes = table.megabytes
                    searcher.pose(table, position, plies)
                if answer := searcher.run(min(nodes, _SLICE_NODES)):
                    return answer
                table.note_a_long_search(self.resources.has_threads)
                nodes = last_node - searcher.nodes
            return None
        finally:
            self.resources.give_back(searcher)

    def _on_threads(
        self, table: TranspositionTable, position: Position, plies: int, nodes: int, deadline: float
    ) -> Steps[int | None]:
        """It also ends with no answer once the table has grown."""
        megabytes = table.megabytes
        yield None
        self._check(deadline)
        own, *others = searchers = [self.resources.take_searcher() for _ in range(self._threads)]
        threads = SearchThreads(searchers)
        try:
            for searcher in searchers:
                searcher.pose(table, position, plies, is_shared=bool(others))
            for searcher in others:
                threads.start(searcher, nodes)
            if others and (answer := own.run(_CALLER_NODES)):
                return answer
            if not threads.has_ended.is_set():
                own.restart()
                threads.start(own, nodes)
                yield None  # this step has had its share of nodes
            while not threads.has_ended.wait(LONGEST_WAIT_SECONDS) and table.megabytes == megabytes:
                yield None
                self._check(deadline)
                table.note_a_long_search(has_threads=True)
        finally:
            if threads.end():
                for searcher in reversed(searchers):
                    self.resources.give_back(searcher)
        return threads.answer

    def _check(self, deadline: float) -> None:
        if time.monotonic() - self._started >= deadline:
            raise LimitReachedError
