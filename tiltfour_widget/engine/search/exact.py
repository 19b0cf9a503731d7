"""The exact search: from values and best moves down to single questions for the kernel."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress

from ...rules.position import Position
from ...rules.terms import Move
from ...support.host import IN_BROWSER
from ...support.steps import LONGEST_WAIT_SECONDS, Steps
from ..books.openings import Book, BookEntry, shipped_book
from ..books.proof_cache import ProofCache
from ..books.results import known_answer
from ..limits import Limits
from .bounds import LOSS, NEVER, WIN, Bounds, deepest_question, goal_for
from .table import TranspositionTable
from .workers import Pool, SearchThreads, default_threads

UNLIMITED = 1 << 60
FIRST_TURN_NODES = 2_000

_TIE_ORDER = tuple(map(Move, "4352617LR"))
_ESTIMATE_SHARE, _LONGEST_ESTIMATE_SECONDS = 0.1, 0.25
_FORECAST_PLIES, _FORECAST_CHOICES = 19, 2  # a shorter question is over too soon to repay one
_PROBE_NODES = 64
_QUICK_NODES = 3_000  # most questions end within these, and need neither the disk nor a thread
_CALLER_NODES = 40_000  # after these the calling thread leaves the search to others, if it can
_SLICE_NODES = 20_000


class LimitReachedError(Exception):
    pass


def in_tie_order(position: Position) -> list[Move]:
    """Of equally good moves the engine names the first: the most central, and tilts last."""
    legal = position.legal_moves
    return [move for move in _TIE_ORDER if move in legal]


class Search:
    """One request and its clock. It may have another `book` than the shipped one.

    Whatever searches may raise `LimitReachedError`. No method takes a finished game.
    """

    def __init__(self, pool: Pool, limits: Limits, book: Book | None = None) -> None:
        self.pool, self.limits, self._book = pool, limits, book
        self.deadline = math.inf if limits.seconds is None else limits.seconds
        # Work whose nodes must repeat has no cache, and nor has a browser, whose files do not last.
        must_repeat = pool.table_megabytes or limits.nodes or book or not limits.book
        self.cache = None if must_repeat or IN_BROWSER else ProofCache()
        self._threads = (limits.threads or default_threads()) if pool.has_threads else 1
        self._table: TranspositionTable | None = None
        self._started = time.monotonic()

    # Values and moves

    def probe(self, bounds: Bounds, use_cache: bool = True) -> Steps[None]:
        """Learn what the book, the table or the cache knows already."""
        position = bounds.position
        if entry := self.book_entry(position):
            for about in LOSS, WIN:
                distance = _distance_of(entry, about)
                bounds.learn_bounds(about, distance, distance)
            return
        with suppress(LimitReachedError):  # the book may still know the next position
            for about in LOSS, WIN:
                plies = deepest_question(position, about)
                if answer := (yield from self.ask(position, plies, _PROBE_NODES, use_cache)):
                    bounds.learn(plies, answer)

    def narrow(
        self,
        bounds: Bounds,
        nodes: int = UNLIMITED,
        progress: Callable[[Bounds], None] | None = None,
        with_distance: bool = True,
    ) -> Steps[None]:
        """Ask on until the value is known, or a question needs more than `nodes`."""
        position, likely = bounds.position, None
        while (plies := bounds.next_question(likely)) and (with_distance or not bounds.has_result):
            if likely is None and self._is_worth_a_forecast(bounds, plies):
                # Once the likelier result is proved, the other need not be ruled out.
                loss, win = yield from self.forecast(position, _FORECAST_CHOICES)
                likely = WIN if win > loss else LOSS
                continue
            if progress:
                progress(bounds)
            answer = yield from self.ask(position, plies, nodes)
            if answer is None:
                return
            bounds.learn(plies, answer)

    def _is_worth_a_forecast(self, bounds: Bounds, plies: int) -> bool:
        if plies < _FORECAST_PLIES or bounds.position.tilts or bounds.has_result:
            return False
        return not self.book_entry(bounds.position)  # which needs no back end

    def best_line(
        self, position: Position, distance: int, take: Callable[[Move], None]
    ) -> Steps[None]:
        """`take` gets each move as it is found."""
        while not position.outcome:
            move = yield from self.best_move(position, distance)
            take(move)
            position, distance = position.play(move), max(distance - 1, 0)

    def best_move(self, position: Position, distance: int) -> Steps[Move]:
        """The first move in tie order that keeps the position's exact value."""
        if entry := self.book_entry(position):
            return entry.best_move
        *moves, last = in_tie_order(position)
        goal = goal_for(position, distance)
        return (yield from self._first_meeting(position, moves, goal)) or last

    def first_keeping(self, bounds: Bounds, moves: Sequence[Move]) -> Steps[Move]:
        """One of all the `moves` that keeps what is proved: the first of those quickly shown to.

        The book and the table know one for their own proofs, so the first try has no deadline.
        """
        position, goal, nodes = bounds.position, bounds.goal, FIRST_TURN_NODES
        with self.until(math.inf):
            move = yield from self._first_meeting(position, moves, goal, nodes)
        while not move:
            nodes *= 4
            move = yield from self._first_meeting(position, moves, goal, nodes)
        return move

    def _first_meeting(
        self, position: Position, moves: Sequence[Move], goal: int, nodes: int = UNLIMITED
    ) -> Steps[Move | None]:
        for move in moves:
            if (yield from self.meets(position, move, goal, nodes)):
                return move
        return None

    def meets(
        self, position: Position, move: Move, goal: int, nodes: int = UNLIMITED
    ) -> Steps[bool]:
        """Whether `move` is shown to win within an odd `goal`, or not to lose within an even."""
        after = position.play(move)
        if after.outcome:
            winner = after.outcome.winner
            return winner is position.turn or (winner is None and goal % 2 == LOSS)
        if goal < 2:
            return goal == 0
        answer = yield from self.ask(after, goal - 1, nodes)
        return answer is not None and (answer < goal) == (goal % 2 == WIN)

    # One question

    def ask(
        self, position: Position, plies: int, nodes: int = UNLIMITED, use_cache: bool = True
    ) -> Steps[int | None]:
        """The answer as `bounds` defines it. None if `nodes` were too few, and the limits' not."""
        if entry := self.book_entry(position):
            return _distance_of(entry, plies % 2)
        if self.limits.book and (known := known_answer(position, plies)):
            return known
        if not (self.cache and use_cache):
            most = self.limits.nodes or UNLIMITED
            answer = yield from self._run(position, plies, min(nodes, most))
            if answer is None and nodes >= most:
                raise LimitReachedError
            return answer
        answer = yield from self._run(position, plies, min(nodes, _QUICK_NODES))
        if not answer and (kept := self.cache.answer(position, plies)):
            return kept
        if not answer and nodes > _QUICK_NODES:
            answer = yield from self._run(position, plies, nodes - _QUICK_NODES)
        if answer:
            self.cache.note(position, plies, answer, self.elapsed())
        return answer

    def book_entry(self, position: Position) -> BookEntry | None:
        if not self.limits.book:
            return None
        return (self._book or shipped_book(position.variant)).get(position)

    def forecast(self, position: Position, choices: int) -> Steps[list[float]]:
        """The network's guesses at the mover's chances of a LOSS and of a WIN, with no tilts."""
        table = self._table or self._open_table()
        yield None
        worker = self.pool.take()
        try:
            chances = []
            for about in LOSS, WIN:
                worker.pose(table, position, deepest_question(position, about))
                chances.append(worker.forecast(choices))
            return chances
        finally:
            self.pool.give_back(worker)

    def _run(self, position: Position, plies: int, nodes: int) -> Steps[int | None]:
        """On this thread at first, and then on others. None if one ran out of `nodes`."""
        table = self._table or self._open_table()
        alone = _QUICK_NODES if self._threads > 1 else _CALLER_NODES
        while True:
            answer = yield from self._in_slices(table, position, plies, min(nodes, alone))
            if answer or nodes <= alone:
                return answer
            nodes, alone = nodes - alone, _CALLER_NODES
            if not self.pool.has_threads:
                while not table.is_ready:
                    yield None
                    self._check_time()
                    table.prepare_a_part()
                alone = nodes  # from the root, as a thread would, so that both count the same nodes
            elif table.is_ready:  # until then, starting a thread waits for the system's paging
                megabytes = table.megabytes
                answer = yield from self._on_threads(table, position, plies, nodes)
                if answer or table.megabytes == megabytes:
                    return answer

    def _in_slices(
        self, table: TranspositionTable, position: Position, plies: int, nodes: int
    ) -> Steps[int | None]:
        worker = self.pool.take()
        try:
            last_node, megabytes = worker.nodes + nodes, 0
            while nodes >= 0:
                yield None
                self._check_time()
                if table.is_growing and not self.pool.has_threads:
                    with self._off_the_clock():  # no deadline may fall while no proof can be read
                        while table.is_growing:
                            table.grow_a_part()
                            yield None
                if table.megabytes != megabytes:
                    megabytes = table.megabytes
                    worker.pose(table, position, plies)
                if answer := worker.run(min(nodes, _SLICE_NODES)):
                    return answer
                table.note_a_long_search(self.pool.has_threads)
                nodes = last_node - worker.nodes
            return None
        finally:
            self.pool.give_back(worker)

    def _on_threads(
        self, table: TranspositionTable, position: Position, plies: int, nodes: int
    ) -> Steps[int | None]:
        """It also ends with no answer once the table has grown."""
        megabytes = table.megabytes
        yield None
        self._check_time()
        own, *others = workers = [self.pool.take() for _ in range(self._threads)]
        threads = SearchThreads(workers)
        try:
            for worker in workers:
                worker.pose(table, position, plies, is_shared=bool(others))
            for worker in others:
                threads.start(worker, nodes)
            if others and (answer := own.run(_CALLER_NODES)):
                return answer
            if not threads.has_ended.is_set():
                own.restart()
                threads.start(own, nodes)
                yield None  # this step has had its share of nodes
            while not threads.has_ended.wait(LONGEST_WAIT_SECONDS) and table.megabytes == megabytes:
                yield None
                self._check_time()
                table.note_a_long_search(has_threads=True)
        finally:
            if threads.end():
                for worker in reversed(workers):
                    self.pool.give_back(worker)
        return threads.answer

    def _open_table(self) -> TranspositionTable:
        self.load()
        self._table = self.pool.table()
        return self._table

    # The clock

    def elapsed(self) -> float:
        """Every deadline is a reading of this."""
        return time.monotonic() - self._started

    def has_time(self) -> bool:
        return self.elapsed() < self.deadline

    @contextmanager
    def until(self, deadline: float) -> Iterator[None]:
        usual, self.deadline = self.deadline, deadline
        try:
            yield
        finally:
            self.deadline = usual

    def leaving_time_to_estimate(self) -> AbstractContextManager[None]:
        kept = min(_ESTIMATE_SHARE * self.deadline, _LONGEST_ESTIMATE_SECONDS)
        return self.until(self.deadline - kept)

    def load(self) -> None:
        with self._off_the_clock():
            self.pool.backend.load()

    @contextmanager
    def _off_the_clock(self) -> Iterator[None]:
        elapsed = self.elapsed()
        yield
        self._started = time.monotonic() - elapsed

    def _check_time(self) -> None:
        if not self.has_time():
            raise LimitReachedError


def _distance_of(entry: BookEntry, about: int) -> int:
    return entry.distance if entry.distance and entry.distance % 2 == about else NEVER
