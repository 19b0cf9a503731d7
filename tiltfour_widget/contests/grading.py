"""`grade`: how often a player keeps a proven win or draw."""

import html
import random
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from functools import partial
from statistics import fmean
from typing import NamedTuple

from ..engine.engine import default_engine
from ..notation.arguments import GameLike, VariantLike, as_positions
from ..players.bots.answer import NO_COLUMN
from ..players.bots.bot import BOT_SECONDS, BotError, caution_about
from ..players.bots.files import isolated
from ..players.roster import Opponent, label_of, player_for, seed_or_random
from ..rules.terms import Variant
from ..support.arguments import check_seconds, whole_number
from ..support.batch import MOST_AT_ONCE, run_all, stop_of_this_task
from ..support.pickling import stored
from ..support.rows import Records
from ..support.steps import finish
from .exam import KINDS, Question, given_question, random_question
from .ratings import score_interval


@stored
class GradedMove(NamedTuple):
    """`move` is None after a `fault`. `good_moves` are all that keep the result."""

    position: str
    kind: str
    move: str | None
    kept: bool
    good_moves: str
    fault: str | None
    chance: float | None = None  # that a random move keeps it


@stored
class GradeSummary(NamedTuple):
    kind: str
    positions: int
    kept: int
    rate: float | None
    rate_low: float
    rate_high: float
    chance: float | None = None  # the rate of random moves


@stored
class Grade:
    """`skipped` counts the given positions that were over, lost or too hard to prove."""

    chance: float | None = None  # a released pickle has none

    def __init__(self, answers: Sequence[GradedMove | None], seed: int) -> None:
        self.seed = seed
        self.records = Records(filter(None, answers))
        self.mistakes = Records(each for each in self.records if not each.kept)
        self.skipped = len(answers) - len(self.records)
        rows = [_sum_up(kind, [a for a in self.records if a.kind == kind]) for kind in KINDS]
        total = _sum_up("all", self.records)
        self.summary = Records([*(row for row in rows if row.positions), total])
        self.rate, self.chance = total.rate, total.chance
        self.rate_interval = total.rate_low, total.rate_high

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Grade):
            return NotImplemented
        return (self.records, self.skipped) == (other.records, other.skipped)

    def _remark(self) -> str:
        faults = [each.fault for each in self.records if each.fault]
        counted = f"Faults, counted as mistakes: {len(faults)}; see .mistakes."
        remarks = [f"{counted} The first: {fault}" for fault in faults[:1]]
        remarks += [f"Skipped as over, lost or unproven: {self.skipped}."] * bool(self.skipped)
        return " ".join(remarks)

    def __repr__(self) -> str:
        return f"{self.summary!r}\n{self._remark()}".rstrip()

    def _repr_html_(self) -> str:
        return f"{self.summary._repr_html_()}<p>{html.escape(self._remark())}</p>"


def grade(
    player: Opponent,
    positions: int | Iterable[GameLike] = 100,
    seed: int | None = None,
    *,
    variant: VariantLike = None,
    seconds: float | None = BOT_SECONDS,
    executor: Executor | None = None,
    progress: bool = True,
) -> Grade:
    """Ask a player for a move in positions that are proved won or drawn, and check each.

    `positions` is how many random ones to use, or a list of your own. A slower win is still a win.
    """
    label_of(player)
    check_seconds(seconds)
    seed = seed_or_random(seed)
    rng = random.Random(f"grade {seed}")
    questions: list[Callable[[], Question | None]]
    if isinstance(positions, Iterable):
        given = as_positions(positions, variant)
        questions = [partial(given_question, each) for each in given]
    else:
        count = whole_number("positions", positions, 1, MOST_AT_ONCE)
        variant = Variant(variant or Variant.TILT)
        questions = [partial(random_question, variant, rng.getrandbits(64)) for _ in range(count)]
    tasks = [partial(_ask, player, each, seed, seconds) for each in questions]

    def retry(lost: list[int]) -> list[partial[GradedMove | None]]:
        contained = isolated(player)
        return [partial(_ask, contained, questions[index], seed, seconds) for index in lost]

    note = caution_about(player)
    report = Grade(run_all(tasks, executor, "position", progress, note, retry), seed)
    _check_columns(label_of(player), report.records)
    return report


def _check_columns(name: str, answers: Sequence[GradedMove]) -> None:
    """Scores from 1 to 7 pass for columns. Only the other numbers give them away."""
    stray = next((each for each in answers if NO_COLUMN in (each.fault or "")), None)
    if stray:
        raise ValueError(
            f"{name} gets no grade, as its numbers may not be columns. "
            f"It was asked about {stray.position!r}. {stray.fault}"
        )


def _ask(
    player: Opponent, set_question: Callable[[], Question | None], seed: int, seconds: float | None
) -> GradedMove | None:
    if not (question := set_question()):
        return None
    try:
        examinee = player_for(player, seed, seconds, seeds_bots=True)
        choosing = examinee.choose(question.position, default_engine())
        move, fault = str(finish(choosing, stop_of_this_task()).move), None
    except BotError as error:
        move, fault = None, error.reason
    keeping = question.keeping
    chance = len(keeping) / len(question.position.legal_moves)
    return GradedMove(
        question.text, question.kind, move, move in keeping, "".join(keeping), fault, chance
    )


def _sum_up(kind: str, answers: Sequence[GradedMove]) -> GradeSummary:
    kept = sum(each.kept for each in answers)
    rate = kept / len(answers) if answers else None
    chance = fmean(each.chance or 0 for each in answers) if answers else None
    return GradeSummary(
        kind, len(answers), kept, rate, *score_interval(rate or 0, len(answers)), chance
    )
