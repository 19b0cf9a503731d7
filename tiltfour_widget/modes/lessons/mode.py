"""Learn: which lesson and step are on the board, and the way through them."""

from collections.abc import Collection
from typing import Literal

from ...lessons.course import Course
from ...lessons.lesson import Lesson, guesses_in, read_lesson
from ...render import board_view
from ...render.pictures.overlay import overlay
from ...rules.history import History
from ...rules.terms import Move
from ...support.data import Data
from .. import addresses
from ..context import Context
from ..downloads import Piece
from ..homework import HomeworkMode
from ..jobs import Job
from ..mode import Mode, handles, opened_by_link, opened_by_tab
from ..notices import CommandError, assumptions, troubles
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
from .attempt import State, StepAttempt
from .ending import Ending, ending_of

_ResetOffer = Literal["reset", "restore"]


class LessonEntry(Data):
    course: str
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
    state: State
    next: str | None  # the label of the way on; None after the last step of all
    ending: str  # what is finished, and what to try next; empty until the learner is at the end
    open_lesson: int | None  # the first that the ending calls open
    can_explain: bool
    reset: _ResetOffer | None  # the progress can be cleared, or has just been and can be put back
    can_remove: bool
    has_results: bool
    pieces: list[Piece]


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


class TutorialMode(HomeworkMode):
    tab = "learn"
    name = "the lesson"

    def __init__(self, context: Context, lesson: Lesson | None = None) -> None:
        """By default, the first lesson that is not finished."""
        super().__init__(context)
        self._engine, self._progress = context.engine, context.store.progress
        self._has_tabs, self._replies = context.has_tabs, context.replies
        self._progress.refresh()
        self._course = Course(self._progress)
        self._open(self._course.add(lesson) if lesson else self._course.first_unfinished())

    @classmethod
    @opened_by_tab(4, "learn", "Learn")
    def _at_first_unfinished(cls, context: Context, _: Mode) -> Mode:
        return cls(context)

    @classmethod
    @opened_by_link("learn")
    def _at_the_linked_step(cls, context: Context, _: Mode, link: str) -> Mode:
        mode, parts = cls(context), addresses.parts_in(link)
        if id := parts.get("lesson"):
            if not (lesson := next((each for each in mode._lessons if each.id == id), None)):
                raise CommandError(f"there is no lesson {id!r:.40} here: open its file under Learn")
            mode._open(lesson)
        numbers = [str(index + 1) for index in range(len(mode._lesson.steps))]
        if parts.get("step") in numbers:
            mode._go_to(numbers.index(parts["step"]))
        return mode

    @property
    def address(self) -> str:
        return addresses.written("learn", lesson=self._lesson.id, step=self._index + 1)

    @property
    def history(self) -> History:
        return self._attempt.history

    def _open(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._lessons = self._course.listed(lesson)
        self._go_to(next(iter(self._course.open_steps(lesson)), 0))

    def refresh(self) -> None:
        self._lessons = self._course.listed(self._lesson)

    def _go_to(self, index: int) -> None:
        self._index = index
        note = self.homework.notes_on(f"{self._lesson.title}, step {index + 1}")
        self._attempt = StepAttempt(
            self._engine, self._lesson.steps[index], self._finish_step, note
        )

    def _finish_step(self) -> bool:
        was_the_last = self._course.open_steps(self._lesson) == [self._index]
        self._course.finish(self._lesson, self._index)
        return was_the_last

    def load(self, history: History) -> None:
        self._attempt.load(history)

    @handles
    def _move(self, command: MakeMove) -> None:
        self._attempt.play(command.move)

    @handles
    def _choose(self, command: Choose) -> None:
        self._attempt.choose(command.index)

    @handles
    def _hint(self, _: Hint) -> None:
        self._attempt.ask_for_hint()

    @handles
    def _retry(self, _: Retry) -> None:
        self._attempt.retry()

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
        return self._attempt.turn.finished_lesson and not self._course.open_steps(self._lesson)

    @handles
    def _go_on(self, _: Next) -> None:
        if (index := self._next_step()) is not None:
            self._go_to(index)
        elif self._lesson != self._lessons[-1]:
            self._open(self._lessons[self._lessons.index(self._lesson) + 1])

    def line_to_explain(self, path: str | None) -> History:
        return self._attempt.turn.mistake or super().line_to_explain(path)

    @property
    def moves_taught(self) -> Collection[Move]:
        return self._attempt.step.accepted.keys()

    def wanted_jobs(self) -> list[Job]:
        return self._attempt.jobs() + self.homework.downloads.jobs()

    def notices(self) -> list[Notice]:
        return troubles(self._attempt.turn.fault, self._progress.problem) + self.homework.notices

    def screen(self) -> LessonScreen:
        attempt, position = self._attempt, self.history.position
        step, turn, done = attempt.step, attempt.turn, self._course.done(self._lesson)
        is_at_end = (self._index + 1 == len(done) and done[-1]) or self._has_just_finished()
        course, ending = self._course, Ending()
        if is_at_end:
            ending = ending_of(self._lesson, self._lessons, course, self._has_tabs)
        learner = step.history.position.turn
        marks = [*attempt.highlights(), *board_view.hint_marks(position, turn.hint)]
        return LessonScreen(
            board=board_view.board(self.history, attempt.takes_a_move, not step.options, learner),
            lessons=[
                LessonEntry(course.heading(each), each.title, all(course.done(each)))
                for each in self._lessons
            ],
            lesson=self._lessons.index(self._lesson),
            step=self._index,
            steps=len(self._lesson.steps),
            done=done,
            text=step.text,
            overlay=overlay(position.variant, marks),
            options=[option.text for option in step.options],
            chosen=turn.chosen,
            state=turn.state,
            status=attempt.status(),
            seats=board_view.exercise_seats(position, learner),
            hint=turn.hint,
            can_hint=attempt.takes_a_move,
            can_retry=self.history != step.history,
            next=self._way_on(),
            ending=ending.words,
            open_lesson=ending.open_lesson,
            can_explain=turn.mistake is not None,
            reset=self._reset_offer(),
            has_results=bool(self.homework.rows),
            pieces=self.homework.downloads.pieces,
            can_remove=not self._course.is_shipped(self._lesson),
        )

    def _way_on(self) -> str | None:
        if (index := self._next_step()) is not None:
            return "Next" if index > self._index else f"To step {index + 1}"
        return None if self._lesson == self._lessons[-1] else "Next lesson"
