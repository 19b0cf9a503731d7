"""A lesson, and the ways to get one. `docs/lessons.md` gives the format."""

import os
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ..rules.errors import summarise, warn
from ..rules.text import read_file
from .claims import check_claim
from .reader import read_contents
from .step import Answer, Option, Step

# Released pickles look for Answer, Option and Step in this module.
__all__ = [
    "Answer",
    "Lesson",
    "LessonError",
    "Option",
    "Step",
    "find_lesson",
    "guesses_in",
    "read_lesson",
    "shipped_lessons",
]

_SHIPPED = Path(__file__).with_name("shipped")


class LessonError(ValueError):
    """A lesson that cannot be used. The message names the step."""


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


def guesses_in(lesson: Lesson) -> list[str]:
    steps = enumerate(lesson.steps, 1)
    return summarise(f"step {number}: {each}" for number, step in steps for each in step.guesses)


@cache
def shipped_lessons() -> tuple[Lesson, ...]:
    return tuple(map(Lesson.load, sorted(_SHIPPED.glob("*.toml"))))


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
