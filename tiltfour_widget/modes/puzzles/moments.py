"""Find the better move: the person's mistakes in one game, one after another."""

from functools import partial
from typing import Literal

from ...coaching.mistakes import goal_after
from ...coaching.moments import Moment
from ...engine.engine import Engine
from ...engine.game_values import proved_range
from ...engine.limits import Limits
from ...puzzles import coach
from ...puzzles.goal import Goal, Hold
from ...render import board_view
from ...render.pictures.overlay import overlay
from ...support.steps import Steps
from ..analysis.why import WhyMode
from ..context import Context
from ..detour import DetourMode
from ..homework import Event
from ..jobs import Job
from ..mode import Mode, handles, opened_by
from ..notices import CommandError, troubles
from ..protocol import BoardCommand, FindBetter, Hint, MakeMove, Next, Notice, Retry, Screen
from .attempt import Attempt, State

_COMPARING = Limits(seconds=3.0, depth=1)

Result = Literal["untried", "found", "helped", "missed"]


class MomentsScreen(board_view.Exercise, Screen, tag="moments"):
    title: str
    remark: str
    state: State
    hint_label: str
    can_explain: bool
    results: list[Result]  # of each moment's first try
    place: int
    tally: str


class ExplainTry(BoardCommand):
    pass


class MomentsMode(DetourMode):
    name = "practice"
    view = "moments"
    can_be_returned_to = True

    def __init__(self, context: Context, left: Mode, moments: list[Moment]) -> None:
        super().__init__(left)
        self._context, self._moments = context, moments
        self._results: list[Result] = ["untried"] * len(moments)
        self._open(0)

    @classmethod
    @opened_by
    def _of_the_game_left(cls, context: Context, left: Mode, _: FindBetter) -> Mode:
        if not (moments := left.moments_to_practise()):
            raise CommandError("no mistake has been found in this game")
        return cls(context, left, moments)

    def _open(self, place: int) -> None:
        self._place, self._had_hint = place, False
        moment, engine = self._moments[place], self._context.engine
        goal = None
        if moment.kind in ("missed win", "allowed loss"):
            goal = goal_after(moment.kind, moment.position, moment.length, moment.answers)
        find = partial(_keeping_the_result, engine, moment)
        self._attempt = Attempt(engine, moment.position, goal, self._note, find)

    def _note(self, event: Event) -> None:
        self._had_hint |= event == "hint"
        if self._results[self._place] == "untried" and event not in ("right", "hint"):
            solved: Result = "helped" if self._had_hint else "found"
            self._results[self._place] = solved if event == "solved" else "missed"

    @handles
    def _move(self, command: MakeMove) -> None:
        self._attempt.play(command.move)

    @handles
    def _retry(self, _: Retry) -> None:
        self._attempt.retry()

    @handles
    def _hint(self, _: Hint) -> None:
        self._attempt.hint()

    @handles
    def _explain(self, _: ExplainTry) -> Mode:
        if not (line := self._attempt.line_to_explain()):
            raise CommandError("there is no move to explain")
        return WhyMode(self._context, self, line)

    @handles
    def _next(self, _: Next) -> None:
        if self._place + 1 < len(self._moments):
            self._open(self._place + 1)
        else:
            self._has_ended = True

    def wanted_jobs(self) -> list[Job]:
        return self._attempt.jobs()

    def notices(self) -> list[Notice]:
        return troubles(self._attempt.turn.error)

    def screen(self) -> MomentsScreen:
        attempt, moment = self._attempt, self._moments[self._place]
        history, solver, solution = attempt.history, moment.position.turn, attempt.shown_solution
        marks = board_view.hint_marks(history.position, solution)
        if not history.moves:
            marks += board_view.played_marks(history.position, moment.played)
        is_fresh = attempt.is_open and not history.moves
        found = self._results.count("found")
        return MomentsScreen(
            board=board_view.board(history, attempt.is_open, True, solver),
            seats=board_view.exercise_seats(history.position, solver),
            status=f"Find a better move for {solver.label}." if is_fresh else attempt.status(),
            hint=solution,
            overlay=overlay(history.start.variant, marks),
            can_hint=attempt.can_hint,
            can_retry=bool(history.moves),
            title=f"Move {moment.number}: {_task(moment)}",
            remark=attempt.remark() or moment.words(self._left.learner) * is_fresh,
            state=attempt.state,
            hint_label=coach.hint_label(attempt.turn.hint_step),
            can_explain=attempt.line_to_explain() is not None,
            results=[*self._results],
            place=self._place,
            tally=f"{found} of {len(self._moments)} found at the first try",
        )


def _task(moment: Moment) -> str:
    if moment.kind == "deep":
        return "hold the draw" if moment.was_draw else "keep the win"
    return f"win in {moment.length}" if moment.kind == "missed win" else "avoid a quick loss"


def _keeping_the_result(engine: Engine, moment: Moment) -> Steps[Goal]:
    """A deep mistake's win is too long to play out, so one right move is enough."""
    values = yield from engine.evaluate_moves(moment.position, _COMPARING)
    ranges = {move: proved_range(value) for move, value in values.items()}
    wanted = 0 if moment.was_draw else 1
    holding = (*moment.answers, *(move for move, (worst, _) in ranges.items() if worst >= wanted))
    losing = (moment.played, *(move for move, (_, best) in ranges.items() if best < wanted))
    return Goal(0, hold=Hold("draw" if moment.was_draw else "win", holding, losing))
