"""A learner's lessons, and the steps done in each."""

import hashlib
import json
from collections import Counter
from functools import lru_cache

from ..rules.errors import LessonError
from ..storage.progress import Progress
from .lesson import Lesson, read_lesson, shipped_courses, shipped_lessons
from .step import Step


class Course:
    """A shipped step is saved by its number, so that it outlasts rewording. A teacher's step is
    saved by what it asks, so that it is open again once that changes, wherever it has moved.
    """

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._named: dict[str, tuple[Lesson, list[str]]] = {}

    def is_shipped(self, lesson: Lesson) -> bool:
        return lesson in shipped_lessons()

    def heading(self, lesson: Lesson) -> str:
        """What it is listed under."""
        titles = (title for title, lessons in shipped_courses().items() if lesson in lessons)
        return next(titles, "Your lessons")

    def listed(self, current: Lesson | None = None) -> list[Lesson]:
        """The shipped lessons, then the kept ones. `current` stands in for its kept version."""
        kept = {key: _read(source) for key, source in self._progress.lesson_files.items()}
        if current and not self.is_shipped(current):
            kept[self._key(current)] = current
        return [*shipped_lessons(), *filter(None, kept.values())]

    def first_unfinished(self) -> Lesson:
        """Never a kept one, whose text would be saved with a notebook that did not ask for it."""
        return next(filter(self.open_steps, shipped_lessons()), shipped_lessons()[0])

    def add(self, lesson: Lesson) -> Lesson:
        """Keep a teacher's lesson in the list, in place of any earlier version."""
        if not self.is_shipped(lesson):
            key, source = self._key(lesson), _storable(lesson.source)
            # One that was built or altered in Python has no text that reads back as it.
            if self._progress.lesson_files.get(key) != source and _read(source) == lesson:
                self._progress.keep_lesson_file(key, source)
            self._claim_numbered_steps(lesson)
        return lesson

    def _claim_numbered_steps(self, lesson: Lesson) -> None:
        """Version 2 saved only a count. It goes to the first lesson that it can be meant for."""
        numbered = {step for step in self._saved(lesson) if step.isdecimal()}
        names = dict(zip(_numbers(lesson), self._names(lesson), strict=True))
        if numbered and numbered <= names.keys():
            self._progress.rename_steps(self._key(lesson), names)

    def remove(self, lesson: Lesson) -> None:
        self._progress.forget_lesson_file(self._key(lesson))

    def done(self, lesson: Lesson) -> list[bool]:
        saved = self._saved(lesson)
        return [saved.get(name, False) for name in self._names(lesson)]

    def open_steps(self, lesson: Lesson) -> list[int]:
        return [index for index, is_done in enumerate(self.done(lesson)) if not is_done]

    def finish(self, lesson: Lesson, index: int) -> None:
        self._progress.finish_step(self._key(lesson), self._names(lesson)[index])

    def reset(self, lesson: Lesson) -> None:
        self._progress.reset_lesson(self._key(lesson))

    def can_restore(self, lesson: Lesson) -> bool:
        """From a reset until the next right answer. Only reading a step does not end that."""
        saved = self._saved(lesson)
        states = [saved.get(name) for name in self._names(lesson)]
        pairs = zip(states, lesson.steps, strict=True)
        return False in states and not any(done and step.has_task for done, step in pairs)

    def restore(self, lesson: Lesson) -> None:
        self._progress.restore_lesson(self._key(lesson))

    def _key(self, lesson: Lesson) -> str:
        """A teacher's lesson never shares its progress with a shipped one."""
        return lesson.id if self.is_shipped(lesson) else f"own:{_storable(lesson.id)}"

    def _saved(self, lesson: Lesson) -> dict[str, bool]:
        return self._progress.steps.get(self._key(lesson), {})

    def _names(self, lesson: Lesson) -> list[str]:
        key = self._key(lesson)
        if key not in self._named or self._named[key][0] is not lesson:
            names = _numbers(lesson) if self.is_shipped(lesson) else _digests(lesson)
            self._named[key] = lesson, names
        return self._named[key][1]


def _numbers(lesson: Lesson) -> list[str]:
    return [str(index + 1) for index in range(len(lesson.steps))]


def _digests(lesson: Lesson) -> list[str]:
    """Steps that ask the same are told apart by their order."""
    seen: Counter[str] = Counter()
    names = []
    for digest in map(_digest, lesson.steps):
        seen[digest] += 1
        names.append(f"{digest}-{seen[digest]}")
    return names


def _digest(step: Step) -> str:
    """This is stored: any change to it reopens every step of every teacher's lesson."""
    position = step.history.position
    asked = [
        step.text.split(),
        position.rows(),
        sorted(position.tilts),
        sorted(step.accepted),
        sorted((option.text, option.is_right) for option in step.options),
        step.opponent,
    ]
    return hashlib.sha256(json.dumps(asked).encode()).hexdigest()[:16]


def _storable(text: str) -> str:
    """SQLite refuses half a surrogate pair."""
    return text.encode(errors="replace").decode()


@lru_cache(maxsize=256)
def _read(source: str) -> Lesson | None:
    try:
        return read_lesson(source)
    except LessonError:  # a newer release may have kept a newer format
        return None
