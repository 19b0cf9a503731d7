"""What the solver has found for the analysis board, and the searches that are still to do."""

from collections.abc import Callable
from functools import partial

from ...coaching.review import REVIEW_SECONDS, evaluate_game
from ...engine.engine import Engine
from ...engine.evaluation import Evaluation
from ...engine.limits import Limits
from ...engine.search.analysis import Findings
from ...rules.history import History
from ...rules.position import Position
from ..jobs import Job

THINKING_SECONDS, MORE_THINKING_SECONDS = 10.0, 60.0

_POSITIONS_REMEMBERED = 500


class Searches:
    def __init__(self, engine: Engine, failed: Callable[[BaseException], None]) -> None:
        self._engine, self._failed = engine, failed
        self.findings: dict[Position, Findings] = {}
        self.reviewed: dict[Position, Evaluation] = {}
        self.review_done: History | None = None
        self._thinks_longer: Position | None = None
        self._review_seconds = REVIEW_SECONDS

    def keep_thinking(self, position: Position) -> None:
        self._thinks_longer = position

    def keep_reviewing(self) -> None:
        self.review_done, self._review_seconds = None, MORE_THINKING_SECONDS

    def is_thinking(self, position: Position) -> bool:
        known = self.findings.get(position)
        is_done = known and known.is_last and self._thinks_longer != position
        return not (position.outcome or is_done)

    def jobs(self, position: Position, to_review: History | None) -> list[Job]:
        jobs = []
        if self.is_thinking(position):
            longer = self._thinks_longer == position
            limits = Limits(seconds=MORE_THINKING_SECONDS if longer else THINKING_SECONDS)
            known, take = self.findings.get(position), self._take_findings
            think = partial(self._engine.analyse, position, limits, resume=known)
            jobs.append(Job((self, position, longer), think, take, self._failed, progress=take))
        if to_review and to_review != self.review_done:
            limits = Limits(seconds=self._review_seconds)
            review = partial(evaluate_game, self._engine, to_review, dict(self.reviewed), limits)
            end = partial(self._end_review, to_review)
            jobs.append(
                Job((self, to_review), review, end, self._failed, progress=self._take_value)
            )
        return jobs

    def _take_findings(self, findings: Findings) -> None:
        self.findings[findings.position] = findings
        if findings.is_last:
            self._thinks_longer = None
        if len(self.findings) > _POSITIONS_REMEMBERED:
            del self.findings[next(iter(self.findings))]

    def _take_value(self, position: Position, evaluation: Evaluation) -> None:
        self.reviewed[position] = evaluation

    def _end_review(self, line: History, values: dict[Position, Evaluation]) -> None:
        self.review_done, self._review_seconds, self.reviewed = line, REVIEW_SECONDS, values
