"""Analysis of one position that reports as it goes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ...rules.position import Position
from ...rules.terms import Move
from ...support.steps import Steps
from ..evaluation import Evaluation
from .exact_search import ExactSearch
from .root_moves import RootMoves
from .runner import LimitReachedError

_SHORTEST_SHARE_SECONDS = 0.01
_LONGEST_ESTIMATE_SECONDS = 0.3
_QUIET_SECONDS = 0.04  # most positions are solved by then, and need only one report
_LONGEST_GAP_SECONDS = 0.5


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
    search: ExactSearch,
    position: Position,
    progress: Callable[[Findings], None] | None,
    resume: Findings | None,
) -> Steps[Findings]:
    if resume and resume.position != position:
        raise ValueError("the findings to resume from are about another position")
    moves, line = (resume.root_moves.copy(), resume.line) if resume else (RootMoves(position), ())
    runner, elapsed = search.runner, search.runner.elapsed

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
        now = elapsed()
        return now + min(max(now / 4, _SHORTEST_SHARE_SECONDS), longest)

    def estimate() -> Steps[None]:
        return moves.estimate(runner, share_of_time(_LONGEST_ESTIMATE_SECONDS))

    def find_line(deadline: float) -> Steps[tuple[Move, ...]]:
        plies = moves.overall().plies
        if line or plies is None:
            return line
        found: list[Move] = []
        try:
            hurried = search.until(min(deadline, search.deadline))
            yield from hurried.best_line(position, plies, found.append)
        except LimitReachedError:  # the table keeps the work for the next try
            return ()
        return tuple(found)

    with suppress(LimitReachedError):
        yield from moves.probe(search)
        yield from estimate()
        told = report()
        told_at = estimated_at = elapsed()
        for bounds, nodes, with_distance in moves.turns():
            yield from search.narrow(bounds, nodes, with_distance=with_distance)
            now, has_news = elapsed(), moves.news() != told
            if now > _QUIET_SECONDS and (has_news or now - told_at > _LONGEST_GAP_SECONDS):
                told = report()
                if not line and (line := (yield from find_line(share_of_time(search.deadline)))):
                    report()
                if now > 3 * estimated_at:
                    yield from estimate()
                    estimated_at = now
                told_at = elapsed()
        report()
        line = yield from find_line(search.deadline)
    yield from estimate()
    return findings(is_last=True)
