"""What Learn says beside a lesson's own words."""

from collections.abc import Sequence
from itertools import groupby

from ...lessons.course import Course
from ...lessons.lesson import Lesson, shipped_lessons
from ...lessons.step import Step
from ...puzzles.tactics import short_wins
from ...render import wording
from ...rules.history import History

UNPLANNED_WIN = "The lesson had another move in mind, but yours works."
_WHAT_NEXT = "Next, try the daily puzzles or play the computer: the Solo and vs Computer tabs"


def board_news(step: Step, end: History, is_wrong: bool) -> str:
    """That an answer has ended the game, or that a wrong one has thrown it away."""
    if end == step.history:
        return ""
    learner, position = step.history.position.turn, end.position
    if outcome := position.outcome:
        names = {} if step.options else {learner: "You"}
        return wording.result(outcome.winner, names, wording.why_it_ended(end))
    if is_wrong and position.turn is not learner and (wins := short_wins(position, 1)):
        return f"{position.turn.label} can now win at once, with {wins[0].label}."
    return ""


def ending(course: Course, lessons: Sequence[Lesson], lesson: Lesson, has_tabs: bool) -> str:
    """For a learner at the end of `lesson`."""
    what_next = f"{_WHAT_NEXT}{'' if has_tabs else ' of t4.TiltFour()'}."
    if steps := course.open_steps(lesson):
        return _still_open("Step", steps)
    unfinished = [index for index, each in enumerate(lessons) if course.open_steps(each)]
    if not unfinished:
        return f"You have finished all the lessons. {what_next}"
    still_open = _still_open("Lesson", unfinished)
    if not course.is_shipped(lesson):
        return f"You have finished this lesson. {still_open}"
    if lesson != shipped_lessons()[-1]:
        return ""
    which = "last" if lesson == lessons[-1] else "last built-in"
    return f"You have finished the {which} lesson. {still_open} {what_next}"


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
