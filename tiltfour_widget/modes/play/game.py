"""One game that a person plays: its moves, the replies, the hints, the star and its moments."""

import textwrap
from dataclasses import dataclass
from functools import partial

from ...coaching.moments import Moment, quick_review
from ...engine.evaluation import Evaluation
from ...engine.limits import Limits
from ...players.player import Choice
from ...players.roster import PROFILES, Opponent
from ...render import wording
from ...rules.history import History
from ...rules.terms import Color, Move
from ..context import Context
from ..jobs import Job
from ..library.recording import Recording, Setting
from ..notices import JobFault
from ..opponents import stored_name
from .lineup import Lineup

_HINT_LIMITS = Limits(seconds=1.0)


@dataclass
class _Turn:
    """What belongs to the position on the board, and goes when it changes."""

    remark: str = ""
    wants_hint: bool = False
    hint: Move | None = None
    fault: JobFault | None = None
    resigned: Color | None = None  # online, before the game came to this board
    moments: list[Moment] | None = None  # once the game is over and has been looked through


class LiveGame:
    """With no `opponent`, two people share the device."""

    def __init__(
        self,
        context: Context,
        opponent: Opponent | None,
        history: History,
        person: Color,
        seed: int,
        recording: Recording,
    ) -> None:
        self._engine, self._progress = context.engine, context.store.progress
        self.opponent, self.person, self.recording = opponent, person, recording
        self.lineup = Lineup(context, {} if opponent is None else {person.other: opponent}, seed)
        self.computer = self.lineup.programs.get(person.other)
        self._show(history)
        record = recording.record
        if record and record.moves == history.text and not history.position.outcome:
            self.turn.resigned = {"coral": Color.GOLD, "gold": Color.CORAL}.get(record.ending)

    def _show(self, history: History) -> None:
        self.history, self.turn = history, _Turn()
        self.recording.from_empty_board |= history.position.ply == 0

    @property
    def setting(self) -> Setting:
        if self.computer:
            return Setting("computer", self.person, stored_name(self.opponent))
        return Setting("friend")

    @property
    def is_over(self) -> bool:
        return bool(self.history.position.outcome or self.turn.resigned)

    @property
    def is_handicap(self) -> bool:
        """Against the computer."""
        return bool(self.computer) and self.history.start.is_handicap

    @property
    def is_computers_turn(self) -> bool:
        return not self.is_over and self.history.position.turn in self.lineup.programs

    @property
    def is_persons_turn(self) -> bool:
        return not self.is_over and not self.is_computers_turn

    @property
    def has_been_played(self) -> bool:
        return self._undo_point() is not None

    def _undo_point(self) -> int | None:
        """How many moves an undo keeps: all before the last that a person made."""
        last_mover = self.history.position.turn.other
        return self.history.before_last_move_of(self.person if self.computer else last_mover)

    def advance(self, history: History, by_person: bool = False) -> None:
        """To a line that is one move longer."""
        self._show(history)
        self.recording.save(history, self.setting, by_person)
        outcome = history.position.outcome
        if outcome and outcome.winner is self.person and self.recording.from_empty_board:
            self.turn.remark = self._award_star()

    def undo(self) -> None:
        if (count := self._undo_point()) is not None:
            self._show(self.history.first(count))
            self.recording.take_back(self.history, self.setting, self.has_been_played)

    def rewind(self, history: History) -> None:
        """For Python. The person has taken nothing back, so their record stays as it is."""
        self.recording.leave()
        self.recording.note_help("undo")
        self._show(history)

    def ask_for_hint(self) -> None:
        self.turn.wants_hint = self.is_persons_turn

    def _award_star(self) -> str:
        """Returns what to say of it."""
        profile = PROFILES.get(self.computer.id) if self.computer else None
        if not (profile and profile.has_star and self.history.start.variant in profile.variants):
            return ""
        if self.is_handicap:
            return "A handicap game earns no star."
        self._progress.refresh()
        held, was_helped = self._progress.stars.get(profile.id), bool(self.recording.help)
        if held == "clean" or (held and was_helped):
            return f"You already hold {profile.name}'s star."
        self._progress.award_star(profile.id, clean=not was_helped)
        if held:
            return f"No undo or hint: {profile.name}'s star gets its ring!"
        return f"You earned {profile.name}'s star{'' if was_helped else ', with no undo or hint'}!"

    @property
    def _awaits_hint(self) -> bool:
        return self.turn.wants_hint and not (self.turn.hint or self.turn.fault)

    def jobs(self) -> list[Job]:
        position, key = self.history.position, (self, self.history)
        if self.computer and self.is_computers_turn and not self.turn.fault:
            failed = partial(self._fail, f"{self.computer.name} could not move")
            return [Job(key, partial(self.lineup.choose, position), self._reply, failed)]
        if self._awaits_hint:
            solve = partial(self._engine.solve, position, _HINT_LIMITS)
            return [Job(key, solve, self._give_hint, partial(self._fail, "There is no hint"))]
        if self.is_over and self.turn.moments is None and not self.turn.fault:
            review = partial(quick_review, self._engine, self.history)
            return [Job(key, review, self._keep_moments, partial(self._fail, "There is no review"))]
        return []

    def _keep_moments(self, moments: list[Moment]) -> None:
        self.turn.moments = moments

    def _reply(self, choice: Choice) -> None:
        self.advance(self.lineup.play(self.history, choice))
        self.turn.remark = self.turn.remark or choice.remark

    def _give_hint(self, evaluation: Evaluation) -> None:
        self.recording.note_help("hint")
        self.turn.hint, self.turn.remark = evaluation.best_move, wording.hint(evaluation)

    def _fail(self, what: str, error: BaseException) -> None:
        self.turn.fault = fault = JobFault.of(what, self.history, error)
        # In a narrow pane the whole account is far below the board.
        self.turn.remark = f"{textwrap.shorten(fault.cause, 50, placeholder='…')} (see below)"

    def status(self) -> str:
        position = self.history.position
        turn = position.turn.label
        if resigned := self.turn.resigned:
            return wording.result(resigned.other, {}, f"{resigned.label} resigned")
        if position.outcome:
            return self.lineup.result(self.history, position.outcome.winner)
        if not self.computer:
            return f"{turn}'s turn."
        if position.turn is self.person:
            return f"Your turn ({turn})."
        doing = "could not move." if self.turn.fault else "is thinking…"
        return f"{self.computer.name} ({turn}) {doing}"

    def remark(self) -> str:
        if self._awaits_hint:
            return "Looking for a hint…"
        return self.turn.remark or self.lineup.about_weights(self.history)
