"""A lesson, and the ways to get one. `docs/guide/lessons.md` gives the format."""

import os
import warnings
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ..engine.engine import Engine, default_engine
from ..notation.arguments import GameLike, VariantLike, as_game
from ..notation.text import read_file
from ..rules.errors import LessonError, summarise, warn
from ..rules.game import Game
from ..rules.terms import Color
from ..support.files import write_whole
from ..support.pickling import stored
from ..support.steps import Steps, finish
from .claims import check_claim
from .reader import read_contents
from .step import Answer, Option, Step  # noqa: F401 - where released pickles look for them
from .writer import write_lesson

_SHIPPED = Path(__file__).parent


@stored
@dataclass(frozen=True)
class Lesson:
    id: str  # under which progress is saved
    title: str
    steps: tuple[Step, ...]
    source: str = field(default="", compare=False)  # the text that it was read from

    @classmethod
    def parse(cls, text: str | bytes) -> "Lesson":
        lesson = read_lesson(text)
        warn(guesses_in(lesson))
        return lesson

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Lesson":
        data = read_file(path)
        try:
            return cls.parse(data)
        except LessonError as error:
            raise LessonError(f"{path}: {error}") from None

    @classmethod
    def from_game(
        cls,
        game: GameLike,
        *,
        color: Color | str | None = None,
        title: str | None = None,
        check: bool = True,
        variant: VariantLike = None,
    ) -> "Lesson":
        """A lesson that asks for the moves of the main line, with variations as the feedback.

        The learner plays `color`: by default the winner, or else the side that starts.
        Unless `check` is False, a move that the solver proves a mistake counts as wrong, the
        lesson asks for a better one, and a warning says so.
        """
        game = as_game(game, variant)
        if not isinstance(title, str | None):
            raise TypeError(f"title must be text, not {type(title).__name__}")
        learner = None if color is None else Color(color)
        lesson, warning = finish(
            lesson_of(game, learner, title, default_engine() if check else None)
        )
        if warning:
            warnings.warn(f"{warning} To trust the game, pass check=False.", stacklevel=2)
        return lesson

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the lesson's file, whole or not at all."""
        data = self.source.encode(errors="replace")
        if not data or read_lesson(data) != self:
            raise LessonError("this lesson has no text that reads back as it, so it has no file")
        write_whole(path, data)

    def check_claims(self, seconds: float | None = 60.0) -> int:
        """Have the solver confirm every claim, each within `seconds`, and return their number."""
        for number, step in enumerate(self.steps, 1):
            for claim in step.claims:
                if fault := check_claim(step.history.position, claim, seconds):
                    raise LessonError(f"step {number}: the claim {claim!r} {fault}")
        return sum(len(step.claims) for step in self.steps)

    def __repr__(self) -> str:
        return f"<Lesson {self.title!r}>"


def read_lesson(source: str | bytes) -> Lesson:
    """As `Lesson.parse`, but without the warnings."""
    try:
        return Lesson(*read_contents(source))
    except ValueError as error:
        raise LessonError(str(error)) from None


def lesson_of(
    game: Game, learner: Color | None, title: str | None, engine: Engine | None
) -> Steps[tuple[Lesson, str]]:
    """As `Lesson.from_game`, but it returns its warning."""
    try:
        data, warning = yield from write_lesson(game, learner, title, engine)
    except ValueError as error:
        raise LessonError(str(error)) from None
    return read_lesson(data), warning


def guesses_in(lesson: Lesson) -> list[str]:
    steps = enumerate(lesson.steps, 1)
    return summarise(f"step {number}: {each}" for number, step in steps for each in step.guesses)


@cache
def shipped_courses() -> dict[str, tuple[Lesson, ...]]:
    """By title. Programs open a lesson by its number, so new ones go at the very end."""
    return {
        title: tuple(map(Lesson.load, sorted((_SHIPPED / title.lower()).glob("*.toml"))))
        for title in ("Basics", "Strategy")
    }


@cache
def shipped_lessons() -> tuple[Lesson, ...]:
    return tuple(lesson for course in shipped_courses().values() for lesson in course)


def find_lesson(wanted: "Lesson | int | str | os.PathLike[str]") -> Lesson:
    """A lesson itself, a shipped one by its number or id, or a file."""
    if isinstance(wanted, Lesson):
        return wanted
    if not isinstance(wanted, int | str | os.PathLike):
        raise TypeError(
            f"expected a lesson, its number, its id or a path, not {type(wanted).__name__}"
        )
    for number, lesson in enumerate(shipped_lessons(), 1):
        if str(wanted) in (str(number), lesson.id):
            return lesson
    if isinstance(wanted, int) or not Path(wanted).expanduser().exists():
        ids = ", ".join(lesson.id for lesson in shipped_lessons())
        choices = f"a number from 1 to {len(shipped_lessons())}, one of {ids}, or a file"
        raise LessonError(f"there is no lesson {str(wanted)!r:.200}: give {choices}")
    return Lesson.load(wanted)
