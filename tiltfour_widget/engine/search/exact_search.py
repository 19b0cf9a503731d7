"""From single questions to values, best moves and lines."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from ...rules.position import Position
from ...rules.terms import Move, Variant
from ...support.steps import Steps
from ..books.openings import Book, Entry
from ..books.proof_cache import ProofCache
from ..books.results import known_answer
from ..tie_order import in_tie_order
from .bounds import LOSS, NEVER, WIN, Bounds, deepest_question, goal_for
from .runner import UNLIMITED, LimitReachedError, SearchRunner

FIRST_TURN_NODES = 2_000

_PROBE_NODES = 64
_QUICK_NODES = 3_000  # most questions end within these, and need not look on the disk
_FORECAST_PLIES, _FORECAST_CHOICES = 19, 2  # a shorter question is over too soon to repay one


class ExactSearch:
    """Whatever searches may raise `LimitReachedError`. No method takes a finished game."""

    def __init__(
        self,
        runner: SearchRunner,
        books: Callable[[Variant], Book],
        deadline: float | None = None,
        cache: ProofCache | None = None,
    ) -> None:
        self.runner, self.cache = runner, cache
        self.deadline = math.inf if deadline is None else deadline
        self._books = books

    def until(self, deadline: float) -> "ExactSearch":
        return ExactSearch(self.runner, self._books, deadline, self.cache)

    def without_cache(self) -> "ExactSearch":
        return ExactSearch(self.runner, self._books, self.deadline)

    def book_entry(self, position: Position) -> Entry | None:
        return self._books(position.variant).get(position) if self.runner.limits.book else None

    def ask(self, position: Position, plies: int, nodes: int = UNLIMITED) -> Steps[int | None]:
        """None if `nodes` were too few, and the limits would allow more."""
        if entry := self.book_entry(position):
            return _distance_of(entry, plies % 2)
        if self.runner.limits.book and (known := known_answer(position, plies)):
            return known
        if self.cache:
            return (yield from self._ask_with_cache(self.cache, position, plies, nodes))
        most = self.runner.limits.nodes or UNLIMITED
        answer = yield from self.runner.ask(position, plies, min(nodes, most), self.deadline)
        if answer is None and nodes >= most:
            raise LimitReachedError
        return answer

    def _ask_with_cache(
        self, cache: ProofCache, position: Position, plies: int, nodes: int
    ) -> Steps[int | None]:
        ask = partial(self.runner.ask, position, plies, deadline=self.deadline)
        answer = yield from ask(min(nodes, _QUICK_NODES))
        if not answer and (kept := cache.answer(position, plies)):
            return kept
        if not answer and nodes > _QUICK_NODES:
            answer = yield from ask(nodes - _QUICK_NODES)
        if answer:
            cache.note(position, plies, answer, self.runner.elapsed())
        return answer

    def probe(self, bounds: Bounds) -> Steps[None]:
        """Learn what the book, the table or the cache knows already."""
        if entry := self.book_entry(bounds.position):
            for about in LOSS, WIN:
                distance = _distance_of(entry, about)
                bounds.learn_bounds(about, distance, distance)
            return
        with suppress(LimitReachedError):  # the book may still know the next position
            for about in LOSS, WIN:
                plies = deepest_question(bounds.position, about)
                if answer := (yield from self.ask(bounds.position, plies, _PROBE_NODES)):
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
                likely = yield from self._likelier_result(position)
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

    def _likelier_result(self, position: Position) -> Steps[int]:
        """WIN or LOSS. Once one is proved, the other need not be ruled out."""
        loss, win = yield from self.runner.forecast(position, _FORECAST_CHOICES)
        return WIN if win > loss else LOSS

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

    def first_meeting(
        self, position: Position, moves: Sequence[Move], goal: int, nodes: int = UNLIMITED
    ) -> Steps[Move | None]:
        """The first of `moves` that is shown to meet the goal within `nodes` each."""
        for move in moves:
            if (yield from self.meets(position, move, goal, nodes)):
                return move
        return None

    def first_keeping(self, bounds: Bounds, moves: Sequence[Move]) -> Steps[Move]:
        """One of all the `moves` that keeps what is proved: the first of those quickly shown to.

        The book and the table know one for their own proofs, so the first try has no deadline.
        """
        position, goal, nodes = bounds.position, bounds.goal, FIRST_TURN_NODES
        move = yield from self.until(math.inf).first_meeting(position, moves, goal, nodes)
        while not move:
            nodes *= 4
            move = yield from self.first_meeting(position, moves, goal, nodes)
        return move

    def best_move(self, position: Position, distance: int) -> Steps[Move]:
        """The first move in tie order that keeps the position's exact value."""
        if entry := self.book_entry(position):
            return entry.best_move
        *moves, last = in_tie_order(position)
        goal = goal_for(position, distance)
        return (yield from self.first_meeting(position, moves, goal)) or last

    def best_line(
        self, position: Position, distance: int, take: Callable[[Move], None]
    ) -> Steps[None]:
        """`take` gets each move as it is found."""
        while not position.outcome:
            move = yield from self.best_move(position, distance)
            take(move)
            position, distance = position.play(move), max(distance - 1, 0)


def _distance_of(entry: Entry, about: int) -> int:
    return entry.distance if entry.distance and entry.distance % 2 == about else NEVER
