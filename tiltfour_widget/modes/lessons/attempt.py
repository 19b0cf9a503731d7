"""One step of a lesson on the board: the learner's answers, and what is said and played to them."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple

from ...engine.engine import Engine
from ...engine.limits import Limits
from ...lessons.step import Answer, Step
from ...players.player import Player
from ...players.roster import built_in
from ...puzzles.tactics import has_won, short_wins
from ...render import wording
from ...render.pictures.marks import Ring
from ...render.wording import own_moves, span
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Move
from ...support.steps import Steps
from ..homework import Event, Note
from ..jobs import Job
from ..notices import CommandError, JobFault

State = Literal["open", "right", "wrong"]
_WinsWithin = Mapping[Position, int | None]  # the plies of the quickest win found, if any

_LIMITS = Limits(seconds=1.0)
_EVENTS: dict[State, Event] = {"open": "right", "right": "solved", "wrong": "wrong"}


@dataclass
class _Turn:
    """What belongs to the latest answer."""

    state: State = "open"
    feedback: str = ""
    to_play: tuple[Move, ...] = ()
    board_news: str = ""  # true once those are played
    is_news_first: bool = False
    finished_lesson: bool = False  # this answer closed its last open step
    awaits_reply: bool = False
    chosen: int | None = None
    mistake: History | None = None  # it ends with the learner's move that was wrong
    wants_hint: bool = False
    hint: Move | None = None
    fault: JobFault | None = None


class _Reply(NamedTuple):
    """The opponent's, in a step that is played out."""

    move: Move
    feedback: str
    is_lost: bool
    wins_within: _WinsWithin


class StepAttempt:
    def __init__(self, engine: Engine, step: Step, finish: Callable[[], bool], note: Note) -> None:
        """`finish` is called at a right answer, and says whether that has finished the lesson."""
        self._engine, self.step, self._finish, self._noted = engine, step, finish, note
        self._start()

    def _start(self) -> None:
        self._wins_within: dict[Position, int | None] = {}  # at the learner's turns
        self._show(self.step.history)
        if not self.step.has_task:
            self._succeed(Answer(""))

    def _show(self, history: History) -> None:
        self.history, self.turn = history, _Turn()

    @property
    def takes_a_move(self) -> bool:
        is_open = self.turn.state == "open" and not self.turn.awaits_reply
        return is_open and bool(self.step.accepted or self.step.opponent)

    def load(self, history: History) -> None:
        """From Python, only the next move is an answer."""
        if history.is_one_move_after(self.history) and self.takes_a_move:
            self.play(history.moves[-1])
        elif history == self.step.history:
            self._start()
        else:
            self._show(history)
            self.turn.state, self.turn.feedback = "wrong", "This board came from Python."

    def play(self, move: Move) -> None:
        if not self.takes_a_move:
            raise CommandError("this step does not take a move now")
        step = self.step
        self._show(self.history.play(move))
        if step.opponent and self.history.position.outcome:
            self._judge_game()
        elif step.opponent:
            self.turn.awaits_reply = True
        elif move in step.accepted:
            self._succeed(step.accepted[move])
        elif move in step.wrong:
            self._reject(step.wrong[move])
        elif has_won(self.history.position, step.history.position):
            self._succeed(Answer("The lesson had another move in mind, but yours works."))
        else:  # `otherwise` is written for a game that goes on
            self._reject(Answer("" if self.history.position.outcome else step.otherwise))

    def choose(self, index: int) -> None:
        if index not in range(len(self.step.options)) or self.turn.state == "right":
            raise CommandError(f"there is no option {index} to choose")
        option, success = self.step.options[index], self.step.success
        self._show(self.step.history)
        self.turn.chosen = index
        if option.is_right:
            self._succeed(Answer(option.feedback or success.feedback, success.then))
        else:
            self._tell("wrong", Answer(option.feedback or self.step.otherwise))

    def ask_for_hint(self) -> None:
        if self.takes_a_move and not self.turn.wants_hint:
            self._note("hint")
            self.turn.wants_hint, self.turn.hint = True, next(iter(self.step.accepted), None)

    def retry(self) -> None:
        """In a game, back to the learner's last turn."""
        first, count = len(self.step.history.moves), len(self.history.moves)
        if self.step.opponent and count > first and self.step.history.leads_to(self.history):
            self._show(self.history.first(first + (count - first - 1) // 2 * 2))
        else:
            self._start()

    def _judge_game(self) -> None:
        start = self.step.history
        if has_won(self.history.position, start.position):
            plies = len(self.history.moves) - len(start.moves)
            pace = _pace(plies, self._wins_within.get(start.position))
            self._succeed(Answer(self.step.success.feedback + pace))
        else:
            self._reject(Answer("Retry takes your last move back."))

    def _reject(self, answer: Answer) -> None:
        """In a game, the mistake is the last move from a known win, which may be long past."""
        self._tell("wrong", answer)
        turns = range(len(self.step.history.moves), len(self.history.moves), 2)
        won = [count for count in turns if self._wins_within.get(self.history.positions[count])]
        self.turn.mistake = self.history.first((won or turns)[-1] + 1)

    def _succeed(self, answer: Answer) -> None:
        self._tell("right", answer)
        self.turn.finished_lesson = self._finish()

    def _tell(self, state: State, answer: Answer) -> None:
        turn = self.turn
        turn.state = state
        self._note(_EVENTS[state])
        turn.feedback, turn.to_play = answer
        end = self.history.play_all(answer.then)
        turn.board_news = _board_news(self.step, end, state == "wrong")
        turn.is_news_first = self.history.position.outcome is not None

    def _note(self, event: Event) -> None:
        step, chosen, first = self.step, self.turn.chosen, len(self.step.history.moves)
        if step.has_task:
            line = History(self.history.positions[first:], self.history.moves[first:])
            self._noted(event, line, "" if chosen is None else step.options[chosen].text)

    def jobs(self) -> list[Job]:
        turn, key = self.turn, (self, self.history)
        if turn.fault:
            return []
        if turn.to_play:  # one at a time, so that the board animates each
            return [Job(key, _pause, self._play_on, self._fail)]
        if turn.awaits_reply and self.step.opponent:
            rival = built_in(self.step.opponent, secrets.randbits(32))
            defend = partial(_defend, self._engine, rival, self.history, dict(self._wins_within))
            return [Job(key, defend, self._take_reply, self._fail)]
        if turn.wants_hint and not turn.hint:
            solve = partial(_best_move, self._engine, self.history.position)
            return [Job(key, solve, self._take_hint, self._fail)]
        return []

    def _play_on(self, _: None) -> None:
        move, *rest = self.turn.to_play
        self.history, self.turn.to_play = self.history.play(move), tuple(rest)

    def _take_reply(self, reply: _Reply) -> None:
        self._wins_within |= reply.wins_within
        self._show(self.history.play(reply.move))
        if self.history.position.outcome:
            self._judge_game()
        elif reply.is_lost:
            self._reject(Answer(reply.feedback))
        else:
            self._tell("open", Answer(reply.feedback))

    def _take_hint(self, move: Move) -> None:
        self.turn.hint = move

    def _fail(self, error: BaseException) -> None:
        self.turn.fault = JobFault.of("The lesson could not go on", self.history, error)

    def status(self) -> str:
        turn, mover = self.turn, self.history.position.turn.label
        said = [turn.feedback, "" if turn.to_play else turn.board_news]
        if any(said):
            return " ".join(filter(None, said[::-1] if turn.is_news_first else said))
        if turn.awaits_reply:
            return f"{mover} is thinking…"
        if self.takes_a_move:
            return f"Your move, as {mover}."
        return "Choose an answer." if turn.state == "open" else ""

    def highlights(self) -> list[Ring]:
        """They outlast an answer, which may speak of them, unless a tilt has moved the discs."""
        start = self.step.history
        if self.step.opponent or not start.leads_to(self.history):
            are_shown = self.history == start
        else:
            are_shown = not any(move.is_tilt for move in self.history.moves[len(start.moves) :])
        spaces = self.step.highlights if are_shown else ()
        return [Ring(space, "blue", description="Highlight") for space in spaces]


def _board_news(step: Step, end: History, is_wrong: bool) -> str:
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


def _pause() -> Steps[None]:
    yield None


def _best_move(engine: Engine, position: Position) -> Steps[Move | None]:
    return (yield from engine.solve(position, _LIMITS)).best_move


def _defend(engine: Engine, rival: Player, history: History, known: _WinsWithin) -> Steps[_Reply]:
    """Answer the learner's move, which is the last of `history`."""
    move = (yield from rival.choose(history.position, engine)).move
    before, after = history.positions[-2], history.position.play(move)
    if before in known:
        could = known[before]
    else:
        could = (yield from engine.solve(before, _LIMITS)).wins_within
    if after.outcome:
        return _Reply(move, "", False, {before: could})
    found = yield from engine.solve(after, _LIMITS)
    feedback, is_lost = "", False
    if found.wins_within:
        is_slower = could and found.plies and found.plies + 2 > could
        verdict = (
            "There was a quicker way, but you can still" if is_slower else "On course: you can"
        )
        feedback = f"{verdict} win {span(found)}."
    elif rival.id == "perfect":  # any other may yet go wrong
        is_lost = found.result is not None
        feedback = (
            "Against the best defence, there is no win from here. Retry that move."
            if is_lost
            else "The solver cannot tell yet whether you can still win. Play on."
        )
    return _Reply(move, feedback, is_lost, {before: could, after: found.wins_within})


def _pace(plies: int, quickest: int | None) -> str:
    """To add to the praise, if the win took longer than it had to."""
    if quickest is None or own_moves(plies) <= own_moves(quickest):
        return ""
    return f" That took {own_moves(plies)} moves, and it can be done in {own_moves(quickest)}."
