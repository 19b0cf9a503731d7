"""From single questions to values, best moves and lines."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..rules.position import Position
from ..rules.terms import Move, Variant
from ..support.stop import Stop
from .book import Book, Entry, shipped_book
from .knowledge import LOSS, NEVER, WIN, Knowledge, deepest_question
from .team import UNLIMITED, OutOfTimeError, Team

TIE_ORDER = tuple(map(Move, "4352617LR"))

_GLANCE_NODES = 64


def in_tie_order(position: Position) -> list[Move]:
    legal = position.legal_moves
    return [move for move in TIE_ORDER if move in legal]


class Solver:
    """Every method may raise what `Team.ask` does. None takes a finished game."""

    def __init__(self, team: Team, book: Book | None = None) -> None:
        self.team = team
        self._book = book

    @classmethod
    def for_analysis(
        cls, variant: Variant, stop: Stop, threads: int | None = None, book: bool = True
    ) -> "Solver":
        """One that uses the shared table."""
        return cls(Team(stop, threads), shipped_book(variant) if book else None)

    def ask(self, position: Position, plies: int, nodes: int = UNLIMITED) -> int | None:
        if entry := self._book and self._book.get(position):
            return _distance_of(entry, plies % 2)
        return self.team.ask(position, plies, nodes)

    def glance(self, knowledge: Knowledge) -> None:
        """Learn what the book or the table knows already."""
        if entry := self._book and self._book.get(knowledge.position):
            for about in LOSS, WIN:
                distance = _distance_of(entry, about)
                knowledge.learn_bounds(about, distance, distance)
            return
        with suppress(OutOfTimeError):  # the book may still know the next position
            for about in LOSS, WIN:
                plies = deepest_question(knowledge.position, about)
                if answer := self.ask(knowledge.position, plies, _GLANCE_NODES):
                    knowledge.learn(plies, answer)

    def study(self, knowledge: Knowledge, nodes: int = UNLIMITED) -> bool:
        """Ask on until the value is exact (True), or a question needs more than `nodes`."""
        while plies := knowledge.next_question():
            answer = self.ask(knowledge.position, plies, nodes)
            if answer is None:
                return False
            knowledge.learn(plies, answer)
        return True

    def value(self, position: Position) -> Knowledge:
        knowledge = Knowledge(position)
        self.study(knowledge)
        return knowledge

    def meets(
        self, position: Position, move: Move, goal: int, nodes: int = UNLIMITED
    ) -> bool | None:
        """Whether `move` wins within an odd `goal`, or does not lose within an even one."""
        after = position.play(move)
        if after.outcome:
            winner = after.outcome.winner
            return winner is position.turn or (winner is None and goal % 2 == LOSS)
        if goal < 2:
            return goal == 0
        answer = self.ask(after, goal - 1, nodes)
        return None if answer is None else (answer < goal) == (goal % 2 == WIN)

    def first_meeting(
        self, position: Position, moves: Sequence[Move], goal: int, nodes: int = UNLIMITED
    ) -> Move | None:
        """The first of `moves` that is shown to meet the goal within `nodes` each."""
        return next((move for move in moves if self.meets(position, move, goal, nodes)), None)

    def best_move(self, position: Position, distance: int) -> Move:
        """The first move in `TIE_ORDER` that keeps the position's exact value."""
        if entry := self._book and self._book.get(position):
            return entry.best_move
        *moves, last = in_tie_order(position)
        return self.first_meeting(position, moves, goal_for(position, distance)) or last

    def best_line(self, position: Position, distance: int) -> Iterator[Move]:
        while not position.outcome:
            move = self.best_move(position, distance)
            yield move
            position, distance = position.play(move), max(distance - 1, 0)


def _distance_of(entry: Entry, about: int) -> int:
    return entry.distance if entry.distance and entry.distance % 2 == about else NEVER


def goal_for(position: Position, distance: int) -> int:
    """The goal that exactly the best moves meet."""
    if distance % 2 == WIN:
        return distance
    return distance - 2 if distance else deepest_question(position, LOSS)
