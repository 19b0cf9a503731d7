"""Analysis of one position that reports as it goes."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ..engine.evaluation import Evaluation
from ..engine.solver import Solver
from ..engine.survey import Survey
from ..engine.team import OutOfTimeError
from ..rules.terms import Move
from ..support.stop import Stop

_SHORTEST_SHARE_SECONDS = 0.01
_LONGEST_ESTIMATE_SECONDS = 0.3
_QUIET_SECONDS = 0.04  # most positions are solved by then, and need only one report
_LONGEST_GAP_SECONDS = 0.5


class Findings(NamedTuple):
    values: dict[Move, Evaluation]
    overall: Evaluation
    line: tuple[Move, ...]  # best play to the end; empty until the position is solved
    survey: Survey  # to go on from
    is_last: bool

    @property
    def is_complete(self) -> bool:
        return bool(self.line) and all(value.result for value in self.values.values())


def think(survey: Survey, line: tuple[Move, ...], seconds: float, stop: Stop) -> Iterator[Findings]:
    """Go on from a survey and a best line, which are left as they are."""
    survey, position = survey.copy(), survey.position
    solver = Solver.for_analysis(position.variant, stop)
    started = solver.team.started
    end = solver.team.deadline = started + seconds

    def findings(is_last: bool = False) -> Findings:
        overall = survey.overall()
        if line:
            overall = replace(overall, best_move=line[0])
        return Findings(survey.evaluations(), overall, line, survey.copy(), is_last)

    def share_of_time(longest: float) -> float:
        """When side work must end, so that it takes a fair part of the time and no more."""
        now = time.monotonic()
        return now + min(max((now - started) / 4, _SHORTEST_SHARE_SECONDS), longest)

    def find_line(deadline: float) -> tuple[Move, ...]:
        plies = survey.overall().plies
        if line or plies is None:
            return line
        solver.team.deadline = min(deadline, end)
        try:
            return tuple(solver.best_line(position, plies))
        except OutOfTimeError:  # the table keeps the work for the next try
            return ()
        finally:
            solver.team.deadline = end

    with suppress(OutOfTimeError):
        survey.glance(solver)
        survey.estimate(stop, share_of_time(_LONGEST_ESTIMATE_SECONDS))
        yield (told := findings())
        told_at = estimated_at = time.monotonic()
        for _ in survey.prove(solver):
            now = time.monotonic()
            has_news = survey.open_moves() != told.survey.open_moves()
            if now - started > _QUIET_SECONDS and (
                has_news or now - told_at > _LONGEST_GAP_SECONDS
            ):
                yield (told := findings())
                if not line and (line := find_line(share_of_time(seconds))):
                    yield findings()
                if now - started > 3 * (estimated_at - started):
                    survey.estimate(stop, share_of_time(_LONGEST_ESTIMATE_SECONDS))
                    estimated_at = now
                told_at = time.monotonic()
        yield findings()
        line = find_line(end)
    survey.estimate(stop, share_of_time(_LONGEST_ESTIMATE_SECONDS))
    yield findings(is_last=True)
