"""The values of all the moves in one position, found a little at a time, with early reports."""

import copy
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ...rules.position import Position
from ...rules.terms import Move
from ...support.steps import Steps
from ..evaluation import Evaluation, ended, solved, unfinished
from .bounds import LOSS, NEVER, WIN, Bounds
from .exact import FIRST_TURN_NODES, LimitReachedError, Search, in_tie_order
from .heuristic import Estimates, estimate_moves

_DISTANCE_SHARE = 16  # while any move has no result, a distance gets one part in this
_SHORTEST_SHARE_SECONDS = 0.01
_LONGEST_ESTIMATE_SECONDS = 0.3
_QUIET_SECONDS = 0.04  # most positions are solved by then, and need only one report
_LONGEST_GAP_SECONDS = 0.5


class RootMoves:
    """For a game that is not over. Call `estimate` once before asking for evaluations."""

    def __init__(self, position: Position) -> None:
        self.position = position
        afters = {move: position.play(move) for move in position.legal_moves}
        self._replies = {m: Bounds(after) for m, after in afters.items() if not after.outcome}
        self._own = Bounds(position)
        self._estimates = Estimates({}, 0)

    def copy(self) -> "RootMoves":
        """One that another thread may go on with."""
        other = copy.copy(self)
        other._replies = {move: known.copy() for move, known in self._replies.items()}
        other._own = self._own.copy()
        return other

    def open_moves(self) -> list[Move]:
        return [move for move, known in self._replies.items() if not known.is_exact]

    def news(self) -> list[tuple[bool, bool]]:
        """It changes when a move's result or distance is found."""
        return [(known.has_result, known.is_exact) for known in self._replies.values()]

    def probe(self, search: Search) -> Steps[None]:
        replies = self._replies.values()
        if not all(search.book_entry(known.position) for known in replies):
            # Else it follows from theirs, with no back end. The cache's may have no move to show.
            yield from search.probe(self._own, use_cache=False)
        for known in replies:
            yield from search.probe(known)

    def turns(self) -> Iterator[tuple[Bounds, int, bool]]:
        """What to narrow next, with how many nodes, and whether as far as its distance.

        Results come first, and a hard move does not starve the rest.
        """
        nodes, replies = FIRST_TURN_NODES, self._replies.values()
        while self.open_moves():
            for known in replies:
                if not known.has_result:
                    yield known, nodes, False
            share = 1 if all(known.has_result for known in replies) else _DISTANCE_SHARE
            for known in replies:
                if known.has_result and not known.is_exact:
                    yield known, nodes // share, True
            nodes *= 4

    def estimate(self, search: Search) -> Steps[None]:
        if moves := self.open_moves():
            found = yield from estimate_moves(search, self.position, moves)
            self._estimates = max(found, self._estimates, key=lambda each: each.depth)

    def evaluations(self) -> dict[Move, Evaluation]:
        return {move: self._evaluation(move) for move in self.position.legal_moves}

    def _evaluation(self, move: Move) -> Evaluation:
        if move not in self._replies:
            return ended(self.position, move)
        seen = self._replies[move].seen_from(self.position)
        if self._replies[move].is_exact:
            return solved(seen, move)
        return unfinished(seen, move, self._estimates.values[move], self._estimates.depth)

    def overall(self) -> Evaluation:
        """What the moves add up to, with the move that is the best as far as is known."""
        values = self.evaluations()
        best = max((values[move] for move in in_tie_order(self.position)), key=_merit)
        assert best.best_move
        known, each = self._own.copy(), values.values()
        known.learn_bounds(
            WIN,
            min(value.no_win_within for value in each) + 1,
            min(value.wins_within or NEVER for value in each),
        )
        known.learn_bounds(
            LOSS,
            max(value.no_loss_within for value in each) + 1,
            max(value.loses_within or NEVER for value in each),
        )
        if not known.is_exact:
            return unfinished(known, best.best_move, best.estimate, self._estimates.depth)
        return solved(known, best.best_move)


def _merit(value: Evaluation) -> tuple[float, int]:
    return value.estimate, -(value.wins_within or 0) + (
        value.no_loss_within * (value.estimate <= 0)
    )


class Findings(NamedTuple):
    values: dict[Move, Evaluation]
    overall: Evaluation
    line: tuple[Move, ...]  # best play to the end; empty until the position is solved
    root_moves: RootMoves  # to go on from
    is_last: bool

    @property
    def position(self) -> Position:
        return self.overall.position

    @property
    def is_complete(self) -> bool:
        return bool(self.line) and all(each.plies is not None for each in self.values.values())


def analyse(
    search: Search,
    position: Position,
    progress: Callable[[Findings], None] | None,
    resume: Findings | None,
) -> Steps[Findings]:
    if resume and resume.position != position:
        raise ValueError("the findings to resume from are about another position")
    moves, line = (resume.root_moves.copy(), resume.line) if resume else (RootMoves(position), ())

    def findings(is_last: bool = False) -> Findings:
        overall = moves.overall()
        if line:
            overall = replace(overall, best_move=line[0])
        return Findings(moves.evaluations(), overall, line, moves.copy(), is_last)

    def report() -> object:
        """Returns the news that it has told."""
        if progress:
            progress(findings())
        return moves.news()

    def share_of_time(longest: float) -> float:
        """When side work must end, so that it takes a fair part of the time and no more."""
        now = search.elapsed()
        return now + min(max(now / 4, _SHORTEST_SHARE_SECONDS), longest)

    def estimate() -> Steps[None]:
        with search.until(share_of_time(_LONGEST_ESTIMATE_SECONDS)):
            yield from moves.estimate(search)

    def find_line(deadline: float) -> Steps[tuple[Move, ...]]:
        plies = moves.overall().plies
        if line or plies is None:
            return line
        found: list[Move] = []
        try:
            with search.until(min(deadline, search.deadline)):
                yield from search.best_line(position, plies, found.append)
        except LimitReachedError:  # the table keeps the work for the next try
            return ()
        return tuple(found)

    with suppress(LimitReachedError):
        yield from moves.probe(search)
        yield from estimate()
        told = report()
        told_at = estimated_at = search.elapsed()
        for bounds, nodes, with_distance in moves.turns():
            yield from search.narrow(bounds, nodes, with_distance=with_distance)
            now, has_news = search.elapsed(), moves.news() != told
            if now > _QUIET_SECONDS and (has_news or now - told_at > _LONGEST_GAP_SECONDS):
                told = report()
                if not line and (line := (yield from find_line(share_of_time(search.deadline)))):
                    report()
                if now > 3 * estimated_at:
                    yield from estimate()
                    estimated_at = now
                told_at = search.elapsed()
        report()
        line = yield from find_line(search.deadline)
    yield from estimate()
    return findings(is_last=True)
