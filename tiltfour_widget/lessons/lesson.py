"""A lesson, as `reader` makes it from a file. `docs/lessons.md` gives the format."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..rules.errors import summarise, warn
from ..rules.history import History
from ..rules.terms import Move, Space
from ..rules.text import read_file

_SHIPPED = Path(__file__).with_name("shipped")


class LessonError(ValueError):
    """A lesson that cannot be used. The message names the step."""


class Option(NamedTuple):
    text: str
    is_right: bool
    feedback: str


class Answer(NamedTuple):
    """What is said to a move, and the moves that are then played out."""

    feedback: str
    then: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Step:
    """It asks for a move (`accepted`), a choice (`options`), a game (`opponent`), or nothing."""

    text: str
    history: History
    highlights: tuple[Space, ...]
    accepted: Mapping[Move, Answer]
    wrong: Mapping[Move, Answer]
    otherwise: str  # for any other move
    options: tuple[Option, ...]
    success: Answer  # for the right option, or the game won
    opponent: str | None
    claims: tuple[str, ...]
    guesses: tuple[str, ...] = field(default=(), compare=False)  # made in reading its position

    @property
    def has_task(self) -> bool:
        return bool(self.accepted or self.options or self.opponent)


@dataclass(frozen=True)
class Lesson:
    id: str  # under which progress is saved
    title: str
    steps: tuple[Step, ...]
    source: str = field(default="", compare=False)  # the text that it was read from

    @classmethod
    def parse(cls, text: str | bytes) -> "Lesson":
        from .reader import read_lesson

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
        from .claims import check_claim

        for number, step in enumerate(self.steps, 1):
            for claim in step.claims:
                if fault := check_claim(step.history.position, claim, seconds):
                    raise LessonError(f"step {number}: the claim {claim!r} {fault}")
        return sum(len(step.claims) for step in self.steps)

    def __repr__(self) -> str:
        return f"<Lesson {self.title!r}>"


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
