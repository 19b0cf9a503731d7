"""Learn: lessons in which the learner makes the moves."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from ...analysis.values import span
from ...engine.solving import solve_until
from ...lessons.lesson import Answer, Lesson, Step, shipped_lessons
from ...players.player import Player
from ...players.roster import opponent
from ...puzzles.tactics import has_won
from ...rules.history import History
from ...rules.position import Position, as_move
from ...rules.terms import Move
from ...storage.progress import Progress
from ...support.stop import Stop
from .. import board_view, wording
from ..mode import Command, CommandError, Job, Json, Mode, describe_fault, field, file_in, troubles

_JUDGING_SECONDS = 1.0


@dataclass
class _Attempt:
    state: str = "open"  # or "right" or "wrong"
    feedback: str = ""
    to_play: tuple[Move, ...] = ()
    awaits_reply: bool = False
    chosen: int | None = None
    wants_hint: bool = False
    hint: Move | None = None
    error: str | None = None


class TutorialMode(Mode):
    tab = "learn"
    name = "the lesson"

    def __init__(self, progress: Progress, lesson: Lesson | None = None) -> None:
        """By default, the first lesson that is not finished."""
        self._progress = progress
        self._lessons = list(shipped_lessons())
        unfinished = (each for each in self._lessons if self._done(each) < len(each.steps))
        self._open(lesson or next(unfinished, self._lessons[0]))

    @property
    def history(self) -> History:
        return self._history

    @property
    def uses_engine(self) -> bool:
        return self._step.opponent is not None

    @property
    def _step(self) -> Step:
        return self._lesson.steps[self._index]

    def _key(self, lesson: Lesson) -> str:
        """A teacher's lesson never shares its progress with a shipped one."""
        return lesson.id if lesson in shipped_lessons() else f"own:{lesson.id}"

    def _done(self, lesson: Lesson) -> int:
        return min(self._progress.lessons.get(self._key(lesson), 0), len(lesson.steps))

    def _open(self, lesson: Lesson) -> None:
        if lesson not in self._lessons:  # a new version of a teacher's file replaces the old
            self._lessons = [each for each in self._lessons if self._key(each) != self._key(lesson)]
            self._lessons.append(lesson)
        self._lesson = lesson
        self._go_to(self._done(lesson) % len(lesson.steps))

    def _go_to(self, index: int) -> None:
        self._index = index
        self._show(self._step.history)
        if not (self._step.accepted or self._step.options or self._step.opponent):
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

    def handle(self, command: Command) -> None:
        match command["type"]:
            case "move":
                if not self._takes_a_move():
                    raise CommandError("this step does not take a move now")
                self._try(as_move(field(command, "move", str)))
            case "choose":
                self._choose(field(command, "index", int))
            case "retry":
                self._retry()
            case "hint":
                self._attempt.wants_hint = self._takes_a_move()
                self._attempt.hint = next(iter(self._step.accepted), None)
            case "previous":
                self._go_to(max(self._index - 1, 0))
            case "next":
                if self._index + 1 < len(self._lesson.steps):
                    self._go_to(self._index + 1)
                elif self._lesson != self._lessons[-1]:
                    self._open(self._lessons[self._lessons.index(self._lesson) + 1])
            case "setLesson":
                if (index := field(command, "index", int)) not in range(len(self._lessons)):
                    raise CommandError(f"there is no lesson {index}")
                self._open(self._lessons[index])
            case "openFile":
                self._open(Lesson.parse(file_in(command)))
            case unknown:
                raise CommandError(f"there is no command {unknown!r:.40}")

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
        else:
            self._tell("wrong", step.wrong.get(move, Answer(step.otherwise)))

    def _choose(self, index: int) -> None:
        if index not in range(len(self._step.options)) or self._attempt.state == "right":
            raise CommandError(f"there is no option {index} to choose")
        option, success = self._step.options[index], self._step.success
        self._show(self._step.history)
        self._attempt.chosen = index
        if option.is_right:
            self._succeed(Answer(option.feedback or success.feedback, success.then))
        else:
            self._tell("wrong", Answer(option.feedback or self._step.otherwise))

    def _retry(self) -> None:
        """In a game, back to the learner's last turn."""
        first, count = len(self._step.history.moves), len(self.history.moves)
        if self._step.opponent and count > first and self._step.history.leads_to(self.history):
            self._show(self.history.first(first + (count - first - 1) // 2 * 2))
        else:
            self._go_to(self._index)

    def _has_ended(self) -> bool:
        """Judge a game that is over."""
        if not (outcome := self.history.position.outcome):
            return False
        if has_won(self.history.position, self._step.history.position):
            self._succeed(self._step.success)
        else:
            self._tell("wrong", Answer(f"No win this time: {wording.why_it_ended(outcome)}."))
        return True

    def _succeed(self, answer: Answer) -> None:
        self._tell("right", answer)
        if self._index == self._done(self._lesson):  # skipping a step does not finish it
            self._progress.finish_step(self._key(self._lesson), self._index + 1)

    def _tell(self, state: str, answer: Answer) -> None:
        self._attempt.state = state
        self._attempt.feedback, self._attempt.to_play = answer

    def wanted_jobs(self) -> list[Job]:
        attempt, position = self._attempt, self.history.position
        key = self, self._step.text, self.history
        if attempt.error:
            return []
        if attempt.to_play:  # one at a time, so that the board animates each
            return [Job(key, lambda _: [None], self._play_on, self._fail)]
        if attempt.awaits_reply and self._step.opponent:
            rival = opponent(self._step.opponent, secrets.randbits(32))
            return [Job(key, partial(_defend, rival, position), self._take_reply, self._fail)]
        if attempt.wants_hint and not attempt.hint:
            return [Job(key, partial(_best_move, position), self._take_hint, self._fail)]
        return []

    def _play_on(self, _: None) -> None:
        move, *rest = self._attempt.to_play
        self._history, self._attempt.to_play = self.history.play(move), tuple(rest)

    def _take_reply(self, reply: tuple[Move, str, str]) -> None:
        move, state, feedback = reply
        self._show(self.history.play(move))
        if not self._has_ended():
            self._tell(state, Answer(feedback))

    def _take_hint(self, move: Move) -> None:
        self._attempt.hint = move

    def _fail(self, error: BaseException) -> None:
        self._attempt.error = describe_fault("The lesson could not go on", self.history, error)

    def notices(self) -> list[Json]:
        return troubles(self._attempt.error, self._progress.problem)

    def screen(self) -> Json:
        step, attempt, position = self._step, self._attempt, self.history.position
        takes_a_move = self._takes_a_move()
        return {
            "kind": "lesson",
            "board": board_view.board(
                self.history, takes_a_move, not step.options, step.history.position.turn
            ),
            "lessons": [
                {"title": each.title, "done": self._done(each) == len(each.steps)}
                for each in self._lessons
            ],
            "lesson": self._lessons.index(self._lesson),
            "step": self._index,
            "steps": len(self._lesson.steps),
            "text": step.text,
            "highlights": [list(each) for each in step.highlights if self.history == step.history],
            "options": [option.text for option in step.options],
            "chosen": attempt.chosen,
            "state": attempt.state,
            "status": attempt.feedback or self._prompt(),
            "seats": board_view.seats(position, step.history.position.turn),
            "hint": str(attempt.hint) if attempt.wants_hint and attempt.hint else None,
            "canHint": takes_a_move,
            "canRetry": self.history != step.history,
            "next": self._way_on(),
        }

    def _way_on(self) -> str | None:
        if self._index + 1 < len(self._lesson.steps):
            return "Next"
        return None if self._lesson == self._lessons[-1] else "Next lesson"

    def _prompt(self) -> str:
        turn = self.history.position.turn.label
        if self._attempt.awaits_reply:
            return f"{turn} is thinking…"
        if self._takes_a_move():
            return f"Your move, as {turn}."
        return "Choose an answer." if self._attempt.state == "open" else ""


def _best_move(position: Position, stop: Stop) -> Iterator[Move | None]:
    yield solve_until(position, _JUDGING_SECONDS, stop).best_move


def _defend(rival: Player, position: Position, stop: Stop) -> Iterator[tuple[Move, str, str]]:
    """The reply, and whether the learner is still on course."""
    move = rival.choose(position, stop).move
    found = solve_until(position.play(move), _JUDGING_SECONDS, stop)
    if found.wins_within:
        yield move, "open", f"On course: you can win {span(found, found.wins_within)}."
    elif rival.id == "perfect" and (found.result or found.loses_within):
        yield move, "wrong", "Against the best defence, there is no win from here. Retry that move."
    else:
        yield move, "open", ""
