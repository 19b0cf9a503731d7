"""Learn: lessons in which the learner makes the moves."""

import secrets
from dataclasses import dataclass
from functools import partial
from typing import Literal

from ...lessons.course import Course
from ...lessons.lesson import Lesson, guesses_in, read_lesson
from ...lessons.step import Answer, Step
from ...players.roster import opponent
from ...puzzles.tactics import has_won
from ...render import board_view
from ...render.pictures.marks import Ring
from ...render.pictures.overlay import overlay
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Move
from ...support.data import Data
from ...support.steps import Steps
from ..context import Context
from ..jobs import Job
from ..mode import Mode, handles, opened_by_tab
from ..notices import CommandError, Fault, assumptions, troubles
from ..protocol import (
    AnyBoardCommand,
    BoardCommand,
    Hint,
    MakeMove,
    Next,
    Notice,
    OpenFile,
    Retry,
    Screen,
)
from . import lesson_game, lesson_words

_State = Literal["open", "right", "wrong"]
_ResetOffer = Literal["reset", "restore"]


class LessonEntry(Data):
    title: str
    done: bool


class LessonScreen(board_view.Exercise, Screen, tag="lesson"):
    lessons: list[LessonEntry]
    lesson: int  # this and `step` count from 0
    step: int
    steps: int
    done: list[bool]  # for each step
    text: str
    options: list[str]
    chosen: int | None
    state: _State
    next: str | None  # the label of the way on; None after the last step of all
    ending: str  # what is finished, and what to try next; empty until the learner is at the end
    reset: _ResetOffer | None  # the progress can be cleared, or has just been and can be put back
    can_remove: bool


class Choose(BoardCommand):
    index: int


class Previous(BoardCommand):
    pass


class SetStep(AnyBoardCommand):
    index: int


class SetLesson(AnyBoardCommand):
    index: int


class RemoveLesson(BoardCommand):
    pass


class ResetLesson(BoardCommand):
    pass


class RestoreLesson(BoardCommand):
    pass


@dataclass
class _Attempt:
    state: _State = "open"
    feedback: str = ""
    to_play: tuple[Move, ...] = ()
    board_news: str = ""  # true once those are played
    is_news_first: bool = False
    finished_lesson: bool = False  # this answer closed its last open step
    awaits_reply: bool = False
    chosen: int | None = None
    wants_hint: bool = False
    hint: Move | None = None
    error: Fault | None = None


class TutorialMode(Mode):
    tab = "learn"
    name = "the lesson"

    def __init__(self, context: Context, lesson: Lesson | None = None) -> None:
        """By default, the first lesson that is not finished."""
        self._engine, self._progress = context.engine, context.store.progress
        self._has_tabs, self._replies = context.has_tabs, context.replies
        self._progress.refresh()
        self._course = Course(self._progress)
        self._open(self._course.add(lesson) if lesson else self._course.first_unfinished())

    @classmethod
    @opened_by_tab(4, "learn", "Learn")
    def _at_first_unfinished(cls, context: Context, _: Mode) -> Mode:
        return cls(context)

    @property
    def history(self) -> History:
        return self._history

    @property
    def _step(self) -> Step:
        return self._lesson.steps[self._index]

    def _open(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._lessons = self._course.listed(lesson)
        self._go_to(next(iter(self._course.open_steps(lesson)), 0))

    def refresh(self) -> None:
        self._lessons = self._course.listed(self._lesson)

    def _go_to(self, index: int) -> None:
        self._index = index
        self._wins_within: dict[Position, int | None] = {}  # the plies, at the learner's turns
        self._show(self._step.history)
        if not self._step.has_task:
            self._succeed(Answer(""))

    def _show(self, history: History) -> None:
        self._history, self._attempt = history, _Attempt()

    def load(self, history: History) -> None:
        if history.is_one_move_after(self.history) and self._takes_a_move():
            self._try(history.moves[-1])
        elif history == self._step.history:
            self._go_to(self._index)
        else:
            self._show(history)
            self._attempt.state, self._attempt.feedback = "wrong", "This board came from Python."

    @handles
    def _move(self, command: MakeMove) -> None:
        if not self._takes_a_move():
            raise CommandError("this step does not take a move now")
        self._try(command.move)

    @handles
    def _hint(self, _: Hint) -> None:
        self._attempt.wants_hint = self._takes_a_move()
        self._attempt.hint = next(iter(self._step.accepted), None)

    @handles
    def _go_back(self, _: Previous) -> None:
        self._go_to(max(self._index - 1, 0))

    @handles
    def _set_step(self, command: SetStep) -> None:
        if command.index not in range(len(self._lesson.steps)):
            raise CommandError(f"there is no step {command.index}")
        self._go_to(command.index)

    @handles
    def _set_lesson(self, command: SetLesson) -> None:
        if command.index not in range(len(self._lessons)):
            raise CommandError(f"there is no lesson {command.index}")
        self._open(self._lessons[command.index])

    @handles
    def _open_file(self, command: OpenFile) -> None:
        lesson = read_lesson(command.base64)
        self._open(self._course.add(lesson))
        self._replies += assumptions(guesses_in(lesson))

    @handles
    def _remove_lesson(self, _: RemoveLesson) -> None:
        if self._course.is_shipped(self._lesson):
            raise CommandError("only a lesson that you opened can be removed")
        self._course.remove(self._lesson)
        self._open(self._course.first_unfinished())

    @handles
    def _reset_lesson(self, _: ResetLesson) -> None:
        if self._reset_offer() != "reset":
            raise CommandError("this lesson has nothing to reset")
        self._course.reset(self._lesson)
        self._open(self._lesson)

    @handles
    def _restore_lesson(self, _: RestoreLesson) -> None:
        if self._reset_offer() != "restore":
            raise CommandError("this lesson has no reset to undo")
        self._course.restore(self._lesson)
        self._open(self._lesson)

    def _reset_offer(self) -> _ResetOffer | None:
        if self._course.can_restore(self._lesson):
            return "restore"
        first, *others = self._course.done(self._lesson)
        # A first step with no task is done again as soon as it shows.
        return "reset" if any(others) or (first and self._lesson.steps[0].has_task) else None

    def _next_step(self) -> int | None:
        """After the last step come those that were skipped."""
        if self._index + 1 < len(self._lesson.steps) and not self._has_just_finished():
            return self._index + 1
        return next((n for n in self._course.open_steps(self._lesson) if n != self._index), None)

    def _has_just_finished(self) -> bool:
        """A reset in another widget takes this back."""
        return self._attempt.finished_lesson and not self._course.open_steps(self._lesson)

    @handles
    def _go_on(self, _: Next) -> None:
        if (index := self._next_step()) is not None:
            self._go_to(index)
        elif self._lesson != self._lessons[-1]:
            self._open(self._lessons[self._lessons.index(self._lesson) + 1])

    def _takes_a_move(self) -> bool:
        attempt, step = self._attempt, self._step
        return (
            bool(step.accepted or step.opponent)
            and attempt.state == "open"
            and not attempt.awaits_reply
        )

    def _try(self, move: Move) -> None:
        step = self._step
        self._show(self.history.play(move))
        if step.opponent:
            self._attempt.awaits_reply = not self._has_ended()
        elif move in step.accepted:
            self._succeed(step.accepted[move])
        elif move in step.wrong:
            self._tell("wrong", step.wrong[move])
        elif has_won(self.history.position, step.history.position):
            self._succeed(Answer(lesson_words.UNPLANNED_WIN))
        else:  # `otherwise` is written for a game that goes on
            self._tell("wrong", Answer("" if self.history.position.outcome else step.otherwise))

    @handles
    def _choose(self, command: Choose) -> None:
        index = command.index
        if index not in range(len(self._step.options)) or self._attempt.state == "right":
            raise CommandError(f"there is no option {index} to choose")
        option, success = self._step.options[index], self._step.success
        self._show(self._step.history)
        self._attempt.chosen = index
        if option.is_right:
            self._succeed(Answer(option.feedback or success.feedback, success.then))
        else:
            self._tell("wrong", Answer(option.feedback or self._step.otherwise))

    @handles
    def _retry(self, _: Retry) -> None:
        """In a game, back to the learner's last turn."""
        first, count = len(self._step.history.moves), len(self.history.moves)
        if self._step.opponent and count > first and self._step.history.leads_to(self.history):
            self._show(self.history.first(first + (count - first - 1) // 2 * 2))
        else:
            self._go_to(self._index)

    def _has_ended(self) -> bool:
        """Judge a game that is over."""
        if not self.history.position.outcome:
            return False
        start = self._step.history
        if has_won(self.history.position, start.position):
            plies = len(self.history.moves) - len(start.moves)
            pace = lesson_game.pace(plies, self._wins_within.get(start.position))
            self._succeed(Answer(self._step.success.feedback + pace))
        else:
            self._tell("wrong", Answer("Retry takes your last move back."))
        return True

    def _succeed(self, answer: Answer) -> None:
        self._tell("right", answer)
        was_open = self._index in self._course.open_steps(self._lesson)
        self._course.finish(self._lesson, self._index)
        self._attempt.finished_lesson = was_open and not self._course.open_steps(self._lesson)

    def _tell(self, state: _State, answer: Answer) -> None:
        attempt = self._attempt
        attempt.state = state
        attempt.feedback, attempt.to_play = answer
        end = self.history.play_all(answer.then)
        attempt.board_news = lesson_words.board_news(self._step, end, state == "wrong")
        attempt.is_news_first = self.history.position.outcome is not None

    def wanted_jobs(self) -> list[Job]:
        attempt, position = self._attempt, self.history.position
        key = self, self._step.text, self.history
        if attempt.error:
            return []
        if attempt.to_play:  # one at a time, so that the board animates each
            return [Job(key, _pause, self._play_on, self._fail)]
        if attempt.awaits_reply and self._step.opponent:
            rival = opponent(self._step.opponent, secrets.randbits(32))
            defend = partial(
                lesson_game.defend, self._engine, rival, self.history, dict(self._wins_within)
            )
            return [Job(key, defend, self._take_reply, self._fail)]
        if attempt.wants_hint and not attempt.hint:
            solve = partial(lesson_game.best_move, self._engine, position)
            return [Job(key, solve, self._take_hint, self._fail)]
        return []

    def _play_on(self, _: None) -> None:
        move, *rest = self._attempt.to_play
        self._history, self._attempt.to_play = self.history.play(move), tuple(rest)

    def _take_reply(self, reply: lesson_game.Reply) -> None:
        self._wins_within |= reply.wins_within
        self._show(self.history.play(reply.move))
        if not self._has_ended():
            self._tell("wrong" if reply.is_lost else "open", Answer(reply.feedback))

    def _take_hint(self, move: Move) -> None:
        self._attempt.hint = move

    def _fail(self, error: BaseException) -> None:
        self._attempt.error = Fault.of("The lesson could not go on", self.history, error)

    def notices(self) -> list[Notice]:
        return troubles(self._attempt.error, self._progress.problem)

    def screen(self) -> LessonScreen:
        step, attempt, position = self._step, self._attempt, self.history.position
        takes_a_move, done = self._takes_a_move(), self._course.done(self._lesson)
        is_at_end = (self._index + 1 == len(done) and done[-1]) or self._has_just_finished()
        learner = step.history.position.turn
        hint = attempt.hint if attempt.wants_hint else None
        highlights = step.highlights if self._shows_marks() else ()
        rings = [Ring(space, "blue", description="Highlight") for space in highlights]
        return LessonScreen(
            board=board_view.board(self.history, takes_a_move, not step.options, learner),
            lessons=[
                LessonEntry(each.title, all(self._course.done(each))) for each in self._lessons
            ],
            lesson=self._lessons.index(self._lesson),
            step=self._index,
            steps=len(self._lesson.steps),
            done=done,
            text=step.text,
            overlay=overlay(position.variant, [*rings, *board_view.hint_marks(position, hint)]),
            options=[option.text for option in step.options],
            chosen=attempt.chosen,
            state=attempt.state,
            status=self._feedback() or self._prompt(),
            seats=board_view.exercise_seats(position, learner),
            hint=hint,
            can_hint=takes_a_move,
            can_retry=self.history != step.history,
            next=self._way_on(),
            ending=lesson_words.ending(self._course, self._lessons, self._lesson, self._has_tabs)
            if is_at_end
            else "",
            reset=self._reset_offer(),
            can_remove=not self._course.is_shipped(self._lesson),
        )

    def _feedback(self) -> str:
        attempt = self._attempt
        said = [attempt.feedback, "" if attempt.to_play else attempt.board_news]
        return " ".join(filter(None, said[::-1] if attempt.is_news_first else said))

    def _shows_marks(self) -> bool:
        """They outlast an answer, which may speak of them, unless a tilt has moved the discs."""
        start = self._step.history
        if self._step.opponent or not start.leads_to(self.history):
            return self.history == start
        return not any(move.is_tilt for move in self.history.moves[len(start.moves) :])

    def _way_on(self) -> str | None:
        if (index := self._next_step()) is not None:
            return "Next" if index > self._index else f"To step {index + 1}"
        return None if self._lesson == self._lessons[-1] else "Next lesson"

    def _prompt(self) -> str:
        turn = self.history.position.turn.label
        if self._attempt.awaits_reply:
            return f"{turn} is thinking…"
        if self._takes_a_move():
            return f"Your move, as {turn}."
        return "Choose an answer." if self._attempt.state == "open" else ""


def _pause() -> Steps[None]:
    yield None
