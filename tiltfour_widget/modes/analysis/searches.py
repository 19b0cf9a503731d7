"""What the analysis board looks up in the background: values, a review and the person's results."""

from collections.abc import Callable
from functools import partial

from ...coaching.blunders import Tactics, find_tactics
from ...coaching.moments import Moment, moments_in
from ...coaching.results import Tally, has_finished_games, results_from
from ...coaching.review import REVIEW_SECONDS, UNPROVEN, MoveReview, judge
from ...engine.engine import Engine
from ...engine.evaluation import Evaluation, ended
from ...engine.game_values import evaluate_positions
from ...engine.limits import Limits
from ...engine.search.analysis import Findings
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color
from ...rules.tree import Node
from ...storage.library import Library
from ...support.rows import Records
from ..jobs import Job
from ..notices import log

THINKING_SECONDS, MORE_THINKING_SECONDS = 10.0, 60.0
GLANCE_SECONDS = 2.0  # for the verdicts in the list of moves, when nobody has asked for a review

_POSITIONS_REMEMBERED = 500

Values = dict[Position, Evaluation]


class Searches:
    """What the solver has found, and the searches that are still to do."""

    def __init__(self, engine: Engine, failed: Callable[[BaseException], None]) -> None:
        self._engine, self._failed = engine, failed
        self.findings: dict[Position, Findings] = {}
        self.reviewed: Values = {}
        self._tactics: Tactics = {}
        self.review_done: History | None = None
        self._glanced_at: History | None = None
        self._thinks_longer: Position | None = None
        self._review_seconds = REVIEW_SECONDS

    def keep_thinking(self, position: Position) -> None:
        self._thinks_longer = position

    def keep_reviewing(self) -> None:
        self.review_done, self._review_seconds = None, MORE_THINKING_SECONDS

    def verdicts(self, line: History) -> Records[MoveReview]:
        return judge(line, self.reviewed, self._tactics)

    def verdict(self, node: Node) -> str:
        """On the move that leads to `node`, from the review or from the board's own searches."""
        if not node.parent or not node.move:
            return UNPROVEN
        play = History.of(node.parent.position, [node.move])
        values = {each: value for each in play.positions if (value := self._value(each))}
        return next((row.verdict for row in judge(play, values, {})), UNPROVEN)

    def _value(self, position: Position) -> Evaluation | None:
        if position.outcome:
            return ended(position)
        found = self.findings.get(position)
        return self.reviewed.get(position) or (found.overall if found else None)

    def moments(self, line: History) -> list[Moment]:
        return moments_in(line, self._tactics, self.reviewed)

    def is_thinking(self, position: Position) -> bool:
        known = self.findings.get(position)
        is_done = known and known.is_last and self._thinks_longer != position
        return not (position.outcome or is_done)

    def jobs(self, position: Position, line: History, is_review_wanted: bool) -> list[Job]:
        """Unless its review is wanted, `line` gets only a glance, after the position's search."""
        jobs = []
        if self.is_thinking(position):
            longer = self._thinks_longer == position
            limits = Limits(seconds=MORE_THINKING_SECONDS if longer else THINKING_SECONDS)
            known, take = self.findings.get(position), self._take_findings
            think = partial(self._engine.analyse, position, limits, resume=known)
            jobs.append(Job((self, position, longer), think, take, self._failed, progress=take))
        if jobs and not is_review_wanted:
            return jobs
        if self._lacks_tactics(line):
            find = partial(find_tactics, self._engine, line, {*self._tactics})
            jobs.append(Job((self, line, "tactics"), find, self._tactics.update, self._failed))
        elif line.moves and line != self.review_done:
            if is_review_wanted:
                jobs.append(self._review(line, self._review_seconds, self._end_review))
            elif line != self._glanced_at:
                jobs.append(self._review(line, GLANCE_SECONDS, self._end_glance))
        return jobs

    def _review(self, line: History, seconds: float, end: Callable[[History, Values], None]) -> Job:
        known, limits = dict(self.reviewed), Limits(seconds=seconds)
        review = partial(evaluate_positions, self._engine, line.positions, known, limits)
        return Job((line, end), review, partial(end, line), self._failed, progress=self._take_value)

    def _lacks_tactics(self, line: History) -> bool:
        plays = zip(line.positions, line.moves, strict=False)
        return any(play not in self._tactics for play in plays)

    def _take_findings(self, findings: Findings) -> None:
        self.findings[findings.position] = findings
        if findings.is_last:
            self._thinks_longer = None
        if len(self.findings) > _POSITIONS_REMEMBERED:
            del self.findings[next(iter(self.findings))]

    def _take_value(self, position: Position, evaluation: Evaluation) -> None:
        self.reviewed[position] = evaluation

    def _end_glance(self, line: History, values: Values) -> None:
        is_exact = all(each.plies is not None for each in values.values())
        self._glanced_at, self.reviewed = line, values
        self.review_done = line if is_exact else None

    def _end_review(self, line: History, values: Values) -> None:
        self._glanced_at = line
        self.review_done, self._review_seconds, self.reviewed = line, REVIEW_SECONDS, values


class OwnResults:
    """How the person's finished games went from the position on the board."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._position: Position | None = None
        self._words = ""
        self._is_current = self._has_games = False

    def refresh(self) -> None:
        self._has_games, self._is_current = has_finished_games(self._library), False

    def jobs(self, position: Position) -> list[Job]:
        if not self._has_games or (self._is_current and position == self._position):
            return []
        count = partial(results_from, self._library, position)
        take, fail = partial(self._take, position), partial(self._fail, position)
        return [Job((self, position), count, take, fail)]

    def shown(self, position: Position) -> str | None:
        """None for someone who has finished no game."""
        return self._words * (position == self._position) if self._has_games else None

    def _take(self, position: Position, tally: Tally) -> None:
        self._position, self._words, self._is_current = position, _in_words(tally), True

    def _fail(self, position: Position, error: BaseException) -> None:
        log.error("The results could not be counted", exc_info=error)
        self._position, self._is_current = position, True
        self._words = "Your own results could not be counted."


def _in_words(tally: Tally) -> str:
    parts = []
    for color in Color:
        endings = {"won": color, "drawn": "draw", "lost": color.other}
        if counts := _counts(tally, color, endings):
            parts.append(f"{counts} as {color.label}")
    endings = {"to Coral": Color.CORAL, "drawn": "draw", "to Gold": Color.GOLD}
    if counts := _counts(tally, "", endings):
        parts.append(f"{counts} at one device")
    return f"Your games from here: {'; '.join(parts) or 'none'}."


def _counts(tally: Tally, side: str, endings: dict[str, str]) -> str:
    counts = {word: tally[side, ending] for word, ending in endings.items()}
    return ", ".join(f"{count} {word}" for word, count in counts.items() if count)
