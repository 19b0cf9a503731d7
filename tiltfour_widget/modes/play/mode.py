"""A game against the computer, or between two people at one device."""

import textwrap
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from msgspec import Meta

from ...engine.evaluation import Evaluation
from ...engine.limits import Limits
from ...players.player import Choice, Player
from ...players.roster import (
    PROFILES,
    Opponent,
    first_unbeaten,
    needs_engine,
    player_for,
    seed_or_random,
)
from ...render import board_view, wording
from ...render.pictures.overlay import Overlay, overlay
from ...rules.game import Game
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color, Move, Variant
from ...storage.progress import Star
from ...storage.record import Record
from ..context import Context
from ..jobs import Job
from ..library.recording import Recording, Setting
from ..mode import Mode, handles, opened_by_tab
from ..notices import CommandError, Fault, troubles
from ..opponents import Players
from ..protocol import (
    AnyBoardCommand,
    BoardCommand,
    Hint,
    MakeMove,
    NewGame,
    Notice,
    Screen,
    SetVariant,
    ShowLatest,
    Undo,
)
from .offer import Offers, offer_in_words, stored_name
from .printout import Printout
from .stars import award_star
from .weights import WeightsGiven

_HINT_LIMITS = Limits(seconds=1.0)


class PlayScreen(board_view.Scene, Screen, tag="play"):
    variant: Variant
    opponent: str | None  # None for two people
    thinking: bool
    has_fault: bool  # the opponent could not move, and a notice says why at some length
    can_hint: bool
    hint: Move | None
    overlay: Overlay
    offer: str | None  # an unfinished game that can be resumed, in words
    printed: str | None  # by the user's bot; None if none plays
    stars: dict[str, Annotated[Star, Meta(title="Star")]]  # those earned, by opponent
    tilt_preview: bool


class Resume(BoardCommand):
    pass


class HideOffer(BoardCommand):
    pass


class SetOpponent(AnyBoardCommand):
    opponent: str


class SetTiltPreview(AnyBoardCommand):
    on: bool


@dataclass
class _Turn:
    """What belongs to the position on the board, and goes when it changes."""

    remark: str = ""
    wants_hint: bool = False
    hint: Evaluation | None = None
    fault: Fault | None = None
    resigned: Color | None = None  # online, before the game came to this board


class PlayMode(Mode):
    is_game = True

    def __init__(
        self,
        context: Context,
        opponent: Opponent | None,
        history: History,
        person: Color = Color.CORAL,
        remark: str = "",
        recording: Recording | None = None,
    ) -> None:
        self._context = context
        self._progress, self._library = context.store.progress, context.store.library
        self._progress.refresh()
        self._seed = seed_or_random(context.seed)
        self._games_begun = 0
        self._begin(opponent, history, person, recording)
        self._turn.remark = remark

    @classmethod
    def resuming(cls, context: Context, record: Record) -> Mode:
        """An online game goes on at this device, ready for a new invitation."""
        opponent = context.opponents.of(record)
        latest = context.store.library.get(record.id) or record
        side = Color(latest.side or Color.CORAL)
        return cls(context, opponent, latest.line_to_resume(), side, "", Recording(context, latest))

    @classmethod
    def against_first_unbeaten(cls, context: Context, variant: Variant) -> Mode:
        context.store.progress.refresh()
        opponent = first_unbeaten(variant, context.store.progress.stars)
        return cls(context, opponent, History.of(Position(variant)))

    @classmethod
    @opened_by_tab(2, "computer", "vs Computer")
    def _against_the_computer(cls, context: Context, left: Mode) -> Mode:
        return cls.against_first_unbeaten(context, left.history.start.variant)

    @classmethod
    @opened_by_tab(3, "friend", "vs Friend")
    def _for_two_people(cls, context: Context, left: Mode) -> Mode:
        return cls(context, None, History.of(Position(left.history.start.variant)))

    def _begin(
        self,
        opponent: Opponent | None,
        history: History,
        person: Color,
        recording: Recording | None = None,
    ) -> None:
        seed = self._seed + (self._games_begun << 32)
        self._computer = (
            None if opponent is None else player_for(opponent, seed, self._context.bot_seconds)
        )
        self._games_begun += 1
        self.opponent = opponent
        self.person = person
        self._recording = recording or Recording(self._context)
        self._printout = Printout()
        self._weights = WeightsGiven()
        self._show(history)
        record = self._recording.record
        if record and record.moves == history.text and not history.position.outcome:
            self._turn.resigned = {"coral": Color.GOLD, "gold": Color.CORAL}.get(record.ending)
        self._offers = Offers(self._context, opponent, history.start.variant)
        self._offer = self._find_offer()

    def refresh(self) -> None:
        self._recording.refresh()
        self._offer = self._find_offer()

    def _find_offer(self) -> Record | None:
        is_empty = not self.history.start.ply and len(self.history.moves) <= 1
        is_new = not (self.has_been_played or self._recording.record or self._recording.branch)
        return self._offers.latest() if is_empty and is_new else None

    @handles
    def _resume(self, command: Resume | ShowLatest) -> None:
        """Another widget may have played on since the offer was made."""
        shown = self._offer if isinstance(command, Resume) else self._recording.record
        record = shown and self._library.get(shown.id)
        if record and not record.is_deleted:
            is_same = record.opponent == stored_name(self.opponent)
            opponent = self.opponent if is_same else self._context.opponents.of(record)
            side = Color(record.side or self.person)
            self._begin(opponent, record.line_to_resume(), side, Recording(self._context, record))
        self.refresh()

    @handles
    def _hide_offer(self, _: HideOffer) -> None:
        self._offers.hide()
        self._offer = None

    def _show(self, history: History) -> None:
        self._history = history
        self._recording.from_empty_board |= history.position.ply == 0
        self._turn = _Turn()

    @property
    def _setting(self) -> Setting:
        if self._computer:
            return Setting("computer", self.person, stored_name(self.opponent))
        return Setting("friend")

    @property
    def recording(self) -> Recording:
        return self._recording

    @property
    def history(self) -> History:
        return self._history

    @property
    def tab(self) -> str:
        return "computer" if self._computer else "friend"

    @property
    def has_been_played(self) -> bool:
        return self._undo_point() is not None

    @property
    def is_over(self) -> bool:
        return bool(self.history.position.outcome or self._turn.resigned)

    @property
    def color(self) -> Color:
        return self.person

    def game(self) -> Game:
        return self._recording.game(self.history, self._setting)

    def line_to_explain(self, path: str | None) -> History:
        if hint := self._turn.hint and self._turn.hint.best_move:
            return self.history.play(hint)
        return super().line_to_explain(path)

    def players(self) -> Players:
        return {self.person: None, self.person.other: self.opponent}

    @handles
    def _move(self, command: MakeMove) -> None:
        if self._computer_to_move():
            raise CommandError("it is the computer's turn")
        if self._turn.resigned:
            raise CommandError("the game is over")
        self._advance(self.history.play(command.move), by_person=True)

    @handles
    def _undo(self, _: Undo) -> None:
        if (count := self._undo_point()) is not None:
            self._show(self.history.first(count))
            self._recording.take_back(self.history, self._setting, self.has_been_played)

    @handles
    def _ask_for_hint(self, _: Hint) -> None:
        self._turn.wants_hint = self._person_to_move()

    @handles
    def _start_again(self, _: NewGame) -> None:
        self._new_game(self.opponent, self.history.start.variant, swap=True)

    @handles
    def _set_variant(self, command: SetVariant) -> None:
        if (variant := command.variant) is not self.history.start.variant:
            rival = first_unbeaten(variant, self._progress.stars)
            is_character = self._computer is not None and needs_engine(self._computer)
            self._new_game(rival if is_character else self.opponent, variant, swap=False)

    @handles
    def _set_opponent(self, command: SetOpponent) -> None:
        picked = self._context.opponents.with_id(command.opponent)
        if picked != self.opponent:
            # Looking through the opponents is not a game, so it swaps nothing.
            self._new_game(picked, self.history.start.variant, swap=self.has_been_played)

    @handles
    def _set_tilt_preview(self, command: SetTiltPreview) -> None:
        self._context.store.previews_tilts = command.on

    def load(self, history: History) -> None:
        if history.is_one_move_after(self.history) and self._person_to_move():
            self._advance(history)
        elif history.position.ply and history.leads_to(self.history):
            self._recording.leave()  # the person has taken nothing back
            self._recording.note_help("undo")
            self._show(history)
        elif (variant := history.start.variant) is self.history.start.variant:
            self._begin(self.opponent, history, self.person)
        else:
            profile = PROFILES.get(self.opponent) if isinstance(self.opponent, str) else None
            stays = not profile or profile.in_python or variant in profile.variants
            rival = self.opponent if stays else first_unbeaten(variant, self._progress.stars)
            self._begin(rival, history, Color.CORAL)

    def _new_game(self, opponent: Opponent | None, variant: Variant, swap: bool) -> None:
        person = self.person.other if swap and self._computer else self.person
        if variant is Variant.CLASSIC or variant is not self.history.start.variant:
            person = Color.CORAL
        self._begin(opponent, History.of(Position(variant)), person)
        self._progress.refresh()

    def _advance(self, history: History, by_person: bool = False) -> None:
        self._show(history)
        recording, outcome = self._recording, history.position.outcome
        recording.save(history, self._setting, by_person)
        if self.has_been_played:
            self._offer = None
        has_won = outcome and outcome.winner is self.person
        if has_won and self._computer and recording.from_empty_board:
            won = self._computer.id, history.start.variant, bool(recording.help)
            self._turn.remark = award_star(self._progress, *won)

    def _computer_to_move(self) -> Player | None:
        return None if self.is_over or self.history.position.turn is self.person else self._computer

    def _person_to_move(self) -> bool:
        return not self.is_over and not self._computer_to_move()

    def _undo_point(self) -> int | None:
        """How many moves an undo keeps: all before the last that a person made."""
        last_mover = self.history.position.turn.other
        return self.history.before_last_move_of(self.person if self._computer else last_mover)

    def wanted_jobs(self) -> list[Job]:
        position, key = self.history.position, (self, self._games_begun, self.history)
        if self._turn.fault:
            return []
        engine = self._context.engine
        if computer := self._computer_to_move():
            failed = partial(self._fail, f"{computer.name} could not move")
            choose = partial(self._printout.choose, computer, position, engine)
            return [Job(key, choose, self._reply, failed)]
        if self._turn.wants_hint and not self._turn.hint:
            solve = partial(engine.solve, position, _HINT_LIMITS)
            return [Job(key, solve, self._give_hint, partial(self._fail, "There is no hint"))]
        return []

    def _reply(self, choice: Choice) -> None:
        self._advance(self._weights.play(self.history, choice))
        self._turn.remark = self._turn.remark or choice.remark

    def _give_hint(self, evaluation: Evaluation) -> None:
        self._recording.note_help("hint")
        self._turn.hint = evaluation
        self._turn.remark = wording.hint(evaluation)

    def _fail(self, what: str, error: BaseException) -> None:
        self._turn.fault = fault = Fault.of(what, self.history, error)
        # In a narrow pane the whole account is far below the board.
        self._turn.remark = f"{textwrap.shorten(fault.cause, 50, placeholder='…')} (see below)"

    def notices(self) -> list[Notice]:
        return self._recording.notices() + troubles(self._turn.fault, self._context.store.problem)

    def screen(self) -> PlayScreen:
        position, turn, offer = self.history.position, self._turn, self._offer
        previews = self._context.store.previews_tilts
        tilter = self.person if self._computer else position.turn
        awaiting_hint = turn.wants_hint and not turn.hint and not turn.fault
        hint = turn.hint.best_move if turn.hint else None
        weights = self._weights.of_last_move(self.history)
        remark = turn.remark or self._weights.remark(self.history)
        board = board_view.board(self.history, self._person_to_move(), previews, tilter)
        winner = position.outcome.winner if position.outcome else None
        if turn.resigned:
            board.turn, winner = None, turn.resigned.other
        return PlayScreen(
            variant=position.variant,
            opponent=self._computer.id if self._computer else None,
            board=board,
            seats=board_view.seats(position, self._sitter),
            status=self._status(),
            winner=winner,
            thinking=bool(self._computer_to_move()) and not turn.fault,
            has_fault=bool(turn.fault and self._computer_to_move()),
            can_undo=self.has_been_played,
            can_hint=self._person_to_move(),
            hint=hint,
            overlay=overlay(position.variant, board_view.hint_marks(position, hint), None, weights),
            remark="Looking for a hint…" if awaiting_hint else remark,
            offer=offer_in_words(offer) if offer else None,
            printed=self._printout.shown_for(self._computer),
            stars=dict(self._progress.stars),
            tilt_preview=previews,
        )

    def _sitter(self, color: Color) -> tuple[str, str | None]:
        if self._computer and color is not self.person:
            return self._computer.name, self._computer.id
        return "You" if self._computer else color.label, None

    def _status(self) -> str:
        position, computer = self.history.position, self._computer
        turn = position.turn.label
        if resigned := self._turn.resigned:
            return wording.result(resigned.other, {}, f"{resigned.label} resigned")
        if position.outcome:
            names = {color: self._sitter(color)[0] for color in Color if computer}
            return wording.result(
                position.outcome.winner, names, wording.why_it_ended(self.history)
            )
        if not computer:
            return f"{turn}'s turn."
        if position.turn is self.person:
            return f"Your turn ({turn})."
        doing = "could not move." if self._turn.fault else "is thinking…"
        return f"{computer.name} ({turn}) {doing}"
