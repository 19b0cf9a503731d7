"""One puzzle on the board: the moves tried, the answers to them, and the hints."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from ...engine.engine import Engine
from ...puzzles import coach
from ...puzzles.goal import Goal, find_goal, title_of
from ...puzzles.tactics import PLAIN_PYTHON_MOVES, has_won, short_wins
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Move
from ...support.steps import Steps
from ..homework import Event, Note
from ..jobs import Job
from ..notices import CommandError, JobFault

State = Literal["open", "solved", "failed"]


@dataclass
class _Turn:
    """What belongs to the position on the board."""

    awaits_reply: bool = False
    is_judged: bool = False  # before the reply came
    has_held: bool = False
    fault: str = ""
    wrong_line: History | None = None  # up to the move that has the fault
    hint_step: int = 0
    solution: Move | None = None
    error: JobFault | None = None


class Attempt:
    """With no `goal`, a job runs `find`. `note` hears of all that the person does."""

    def __init__(
        self,
        engine: Engine,
        start: Position,
        goal: Goal | None,
        note: Callable[[Event], None] = lambda _: None,
        find: Callable[[], Steps[Goal]] | None = None,
    ) -> None:
        self._engine, self.goal, self._note = engine, goal, note
        self.note_for_homework: Note = lambda *_: None
        self._find = find or partial(find_goal, engine, start)
        self._show(History.of(start))

    def note(self, event: Event) -> None:
        self._note(event)
        self.note_for_homework(event, self.history, "")

    def _show(self, history: History) -> None:
        self.history, self.turn = history, _Turn()

    @property
    def is_open(self) -> bool:
        """Whether the person is to move."""
        turn = self.turn
        is_over = turn.fault or turn.has_held or self._obstacle or self.history.position.outcome
        return not (turn.awaits_reply or is_over)

    @property
    def is_solved(self) -> bool:
        history = self.history
        was_played = bool(history.moves) and not self.turn.fault
        return self.turn.has_held or (was_played and has_won(history.position, history.start))

    @property
    def state(self) -> State:
        return "solved" if self.is_solved else "failed" if self.turn.fault else "open"

    @property
    def can_hint(self) -> bool:
        return self.is_open and self.turn.hint_step < coach.HINT_STEPS

    @property
    def shown_solution(self) -> Move | None:
        return self.turn.solution if self.turn.hint_step == coach.HINT_STEPS else None

    @property
    def _obstacle(self) -> str:
        return self.goal.obstacle if self.goal else ""

    @property
    def _moves_left(self) -> int:
        assert self.goal
        return self.goal.moves - len(self.history.moves) // 2

    def line_to_explain(self) -> History | None:
        """It ends in the wrong move, or in the key move once that is no secret."""
        if self.is_solved:
            return self.history.first(1)
        if solution := self.shown_solution:
            return self.history.play(solution)
        return self.turn.wrong_line

    def load(self, history: History) -> None:
        """From Python, only the next move is a try."""
        if history.is_one_move_after(self.history) and self.is_open:
            self.play(history.moves[-1])
        else:
            self._show(history)
            self.turn.fault = "These moves came from Python." if history.moves else ""

    def retry(self) -> None:
        self._show(self.history.first(0))

    def hint(self) -> None:
        if self.is_open:
            self.turn.hint_step = min(self.turn.hint_step + 1, coach.HINT_STEPS)
            self.note("hint")
            if self.turn.hint_step == coach.HINT_STEPS:
                self.note("shown")
            self._go_on_without_the_engine()

    def play(self, move: Move) -> None:
        if not self.is_open:
            raise CommandError("it is not your turn")
        self._show(self.history.play(move))
        if self.is_solved:
            self.note("solved")
        else:
            self.turn.awaits_reply = True
            self._go_on_without_the_engine()

    def _go_on_without_the_engine(self) -> None:
        """A move is judged here if it can be, as the reply may wait and never be shown."""
        turn, goal = self.turn, self.goal
        if not goal or goal.obstacle:
            return
        if goal.hold and turn.hint_step:
            turn.solution = goal.hold.holding[0]
        if not turn.awaits_reply:
            return
        before, move = self.history.positions[-2], self.history.moves[-1]
        if goal.hold:
            turn.is_judged, turn.has_held = True, move not in goal.hold.losing
            turn.awaits_reply = not turn.has_held
            self.note("solved" if turn.has_held else "wrong")
        elif self._moves_left <= PLAIN_PYTHON_MOVES:
            turn.is_judged = True
            self.note("right" if move in short_wins(before, self._moves_left) else "wrong")

    def jobs(self) -> list[Job]:
        turn, history, engine = self.turn, self.history, self._engine
        if turn.error or self._obstacle:
            return []
        if not self.goal:
            return [Job(self, self._find, self._take_goal, self.fail)]
        if turn.awaits_reply:
            tried = engine, history.positions[-2], history.moves[-1]
            answer = partial(coach.respond, *tried, self._moves_left)
            if self.goal.hold:
                answer = partial(coach.punish, *tried, self.goal.hold.aim)
            return [Job((self, history), answer, self._take_response, self.fail)]
        if turn.hint_step and not turn.solution:
            solve = partial(coach.solution, engine, history.position, self._moves_left)
            return [Job((self, history), solve, self._take_solution, self.fail)]
        return []

    def _take_goal(self, goal: Goal) -> None:
        self.goal = goal
        self._go_on_without_the_engine()

    def _take_response(self, response: coach.Response) -> None:
        tried, was_judged = self.history, self.turn.is_judged
        self._show(tried.play(response.reply) if response.reply else tried)
        if response.fault:
            self.turn.fault, self.turn.wrong_line = response.fault, tried
            if not was_judged:
                self.note("wrong")
        else:
            self.note("solved" if self.is_solved else "right")

    def _take_solution(self, move: Move) -> None:
        self.turn.solution = move

    def fail(self, error: BaseException) -> None:
        self.turn.error = JobFault.of("The puzzle could not go on", self.history, error)

    def title(self) -> str:
        return title_of(self.history.start, self.goal)

    def status(self) -> str:
        history, solver = self.history, self.history.start.turn
        if self.goal and self.goal.hold and self.turn.has_held:
            return coach.held(self.goal.hold, history.moves[-1])
        if self.is_solved:
            return coach.status(history, 0)
        if self.turn.fault:
            return coach.FAILED
        if not self.goal:
            return f"Looking for {solver.label}'s best moves…"
        if self._obstacle:
            return "There is no puzzle here."
        if self.turn.awaits_reply:
            return f"{solver.other.label} is thinking…"
        return coach.status(history, self._moves_left)

    def remark(self) -> str:
        turn = self.turn
        hint = coach.hint(turn.solution, turn.hint_step) if turn.solution else ""
        return turn.fault or self._obstacle or hint


class NoPuzzle(Attempt):
    """An empty board that takes no moves, and words that say why."""

    is_open = False

    def __init__(self, engine: Engine, title: str, status: str, remark: str = "") -> None:
        super().__init__(engine, Position(), Goal(0, obstacle=remark))
        self._title, self._status = title, status

    def title(self) -> str:
        return self._title

    def status(self) -> str:
        return self._status
