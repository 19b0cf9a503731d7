"""What is said at the end of a lesson: what is finished, what is open, and what to try next."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from ...lessons.course import Course
from ...lessons.lesson import Lesson, shipped_courses

_AFTER_BASICS = "Next come the lessons on strategy, and Openings trains Coral's winning moves."
_AFTER_ALL = "Next, try the daily puzzles or play the computer: the Solo and vs Computer tabs"


class Ending(NamedTuple):
    words: str = ""
    open_lesson: int | None = None  # the first that the words name


def ending_of(lesson: Lesson, listed: Sequence[Lesson], course: Course, has_tabs: bool) -> Ending:
    if steps := course.open_steps(lesson):
        return Ending(_still_open("Step", steps))
    basics, strategy = shipped_courses().values()
    unfinished = [index for index, each in enumerate(listed) if course.open_steps(each)]
    what_next = f"{_AFTER_ALL}{'' if has_tabs else ' of t4.TiltFour()'}."
    if not unfinished:
        finished = "all the lessons"
    elif not course.is_shipped(lesson):
        finished, what_next = "this lesson", ""
    elif lesson == basics[-1]:
        unfinished = [index for index in unfinished if listed[index] in basics]
        finished, what_next = "this lesson" if unfinished else "the basics", _AFTER_BASICS
    elif lesson == strategy[-1]:
        finished = "the last lesson" if lesson == listed[-1] else "the last built-in lesson"
    else:
        return Ending()
    still_open = _still_open("Lesson", unfinished) if unfinished else ""
    said = filter(None, [f"You have finished {finished}.", still_open, what_next])
    return Ending(" ".join(said), next(iter(unfinished), None))


def _still_open(noun: str, indexes: Sequence[int]) -> str:
    """As in: Steps 1 to 3 and 5 are still open."""
    parts: list[str] = []
    for _, pairs in groupby(enumerate(indexes), lambda pair: pair[1] - pair[0]):
        run = [str(index + 1) for _, index in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    listed = " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
    return (
        f"{noun} {listed} is still open."
        if len(indexes) == 1
        else f"{noun}s {listed} are still open."
    )
