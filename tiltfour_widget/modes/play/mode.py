"""vs Computer and vs Friend: which game is on the board, and against whom."""

from ...coaching.moments import Moment, mistakes_of
from ...coaching.rating import current, game_ratings
from ...players.rival import RIVAL, rating_in, rival_at
from ...players.roster import (
    PROFILES,
    Opponent,
    first_unbeaten,
    needs_engine,
)
from ...render import board_view
from ...render.pictures.overlay import overlay
from ...rules.game import Game
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color, Variant
from ...storage.record import Record
from ..context import Context
from ..jobs import Job
from ..library.recording import Recording
from ..mode import Mode, handles, opened_by_link, opened_by_tab
from ..notices import CommandError, troubles
from ..opponents import Players, stored_name
from ..protocol import (
    Hint,
    MakeMove,
    NewGame,
    Notice,
    SetVariant,
    ShowLatest,
    Undo,
)
from .address import address_of, read_address
from .game import LiveGame
from .key_moment import key_moment, most_useful
from .lineup import game_seeds
from .offer import Offers, offer_in_words
from .screen import (
    HideOffer,
    PlayScreen,
    Resume,
    SetHandicap,
    SetNextColor,
    SetOpponent,
    SetTiltPreview,
)

_AIM = "Get four in a row: across, up or diagonally."
_UNRATED = "A handicap game earns no star and no rating."
_AIM_WITH_A_TILT = "Get four in a row. You may tilt once."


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
        self._seeds = game_seeds(context)
        self._is_newcomer = True
        self._next_colors = {Variant.TILT: None, Variant.CLASSIC: Color.CORAL}  # None swaps
        self._begin(opponent, history, person, recording)
        self._live.turn.remark = remark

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

    @classmethod
    @opened_by_link("computer", "friend")
    def _as_linked(cls, context: Context, _: Mode, link: str) -> Mode:
        opponent, history, person, record = read_address(context, link)
        return cls(context, opponent, history, person, "", Recording(context, record))

    @property
    def address(self) -> str:
        return address_of(self._live, self._is_fresh)

    def _begin(
        self,
        opponent: Opponent | None,
        history: History,
        person: Color,
        recording: Recording | None = None,
    ) -> None:
        recording = recording or Recording(self._context)
        if history.position.ply and not (recording.record or recording.from_empty_board):
            recording.note_help("analysis")  # a game from chosen moves proves nothing
        if opponent == RIVAL:
            variant = history.start.variant
            opponent = rival_at(current(game_ratings(self._library, variant)), variant)
        seed = next(self._seeds)
        self._live = LiveGame(self._context, opponent, history, person, seed, recording)
        self._offers = Offers(self._context, opponent, history.start.variant)
        self._look_at_the_store()

    def _new_game(self, opponent: Opponent | None, like: History, swap: bool) -> None:
        """With the variant and the handicap of the game that it is `like`."""
        variant, person = like.start.variant, self.color.other if swap else self.color
        if variant is not self.history.start.variant:
            person = Color.CORAL
        person = (self._next_colors[variant] or person) if opponent else self.color
        empty = like.anew(swapped=person is not self.color)
        self._begin(RIVAL if rating_in(opponent) else opponent, empty, person)
        self._progress.refresh()

    def refresh(self) -> None:
        self.recording.refresh()
        self._look_at_the_store()

    @property
    def _is_fresh(self) -> bool:
        is_empty = not self.history.start.ply and len(self.history.moves) <= 1
        recording = self.recording
        return is_empty and not (self.has_been_played or recording.record or recording.branch)

    def _look_at_the_store(self) -> None:
        """For what is said over a game that has not begun."""
        self._offer = self._offers.latest() if self._is_fresh else None
        self._is_newcomer = (
            self._is_newcomer
            and self._is_fresh
            and self._progress.is_blank
            and not self._library.find("TRUE", limit=1)
        )

    @property
    def history(self) -> History:
        return self._live.history

    @property
    def opponent(self) -> Opponent | None:
        return self._live.opponent

    @property
    def recording(self) -> Recording:
        return self._live.recording

    @property
    def tab(self) -> str:
        return "computer" if self._live.computer else "friend"

    @property
    def has_been_played(self) -> bool:
        return self._live.has_been_played

    @property
    def is_over(self) -> bool:
        return self._live.is_over

    @property
    def color(self) -> Color:
        return self._live.person

    def game(self) -> Game:
        return self.recording.game(self.history, self._live.setting)

    @property
    def learner(self) -> Color | None:
        record = self.recording.record  # an online game ends up on this board
        return self.color if self._live.computer or (record and record.side) else None

    def moments_to_practise(self) -> list[Moment]:
        return mistakes_of(self.learner, self._live.turn.moments or [])

    @property
    def _key_moment(self) -> Moment | None:
        return most_useful(self._live.turn.moments or [], self.learner)

    def line_to_explain(self, path: str | None) -> History:
        if moment := self._key_moment:
            return self.history.first(moment.index + 1)
        hint = self._live.turn.hint
        return self.history.play(hint) if hint else super().line_to_explain(path)

    def players(self) -> Players:
        return {self.color: None, self.color.other: self.opponent}

    def load(self, history: History) -> None:
        if history.is_one_move_after(self.history) and self._live.is_persons_turn:
            self._live.advance(history)
            self._look_at_the_store()
        elif history.position.ply and history.leads_to(self.history):
            self._live.rewind(history)
        elif (variant := history.start.variant) is self.history.start.variant:
            self._begin(self.opponent, history, self.color)
        else:
            profile = PROFILES.get(self.opponent) if isinstance(self.opponent, str) else None
            stays = not profile or profile.in_python or variant in profile.variants
            rival = self.opponent if stays else first_unbeaten(variant, self._progress.stars)
            self._begin(rival, history, Color.CORAL)

    @handles
    def _move(self, command: MakeMove) -> None:
        if self._live.is_computers_turn:
            raise CommandError("it is the computer's turn")
        if self._live.turn.resigned:
            raise CommandError("the game is over")
        self._live.advance(self.history.play(command.move), by_person=True)
        self._look_at_the_store()

    @handles
    def _undo(self, _: Undo) -> None:
        self._live.undo()

    @handles
    def _ask_for_hint(self, _: Hint) -> None:
        self._live.ask_for_hint()

    @handles
    def _start_again(self, _: NewGame) -> None:
        self._new_game(self.opponent, self.history, swap=True)

    @handles
    def _set_variant(self, command: SetVariant) -> None:
        if (variant := command.variant) is not self.history.start.variant:
            rival, computer = first_unbeaten(variant, self._progress.stars), self._live.computer
            is_character = computer and needs_engine(computer) and computer.id != RIVAL
            empty = History.of(Position(variant))
            self._new_game(rival if is_character else self.opponent, empty, swap=False)

    @handles
    def _set_opponent(self, command: SetOpponent) -> None:
        picked = self._context.opponents.with_id(command.opponent)
        if picked != self.opponent:
            # Looking through the opponents is not a game, so it swaps nothing.
            self._new_game(picked, self.history, swap=self.has_been_played)

    @handles
    def _set_next_color(self, command: SetNextColor) -> None:
        """A game that the person has not begun is the next one."""
        self._next_colors[self.history.start.variant] = command.color
        if command.color is self.color.other and self._is_fresh:
            self._new_game(self.opponent, self.history, swap=False)

    @handles
    def _set_handicap(self, command: SetHandicap) -> None:
        if self.history.start.variant is Variant.CLASSIC:
            raise CommandError("the classic game has no tilts")
        self._new_game(self.opponent, History.of(Position(tilts=command.tilts)), swap=False)

    @handles
    def _set_tilt_preview(self, command: SetTiltPreview) -> None:
        self._context.store.previews_tilts = command.on

    @handles
    def _resume(self, command: Resume | ShowLatest) -> None:
        """Another widget may have played on since the offer was made."""
        shown = self._offer if isinstance(command, Resume) else self.recording.record
        record = shown and self._library.get(shown.id)
        if record and not record.is_deleted:
            is_same = record.opponent == stored_name(self.opponent)
            opponent = self.opponent if is_same else self._context.opponents.of(record)
            side = Color(record.side or self.color)
            self._begin(opponent, record.line_to_resume(), side, Recording(self._context, record))
        self.refresh()

    @handles
    def _hide_offer(self, _: HideOffer) -> None:
        self._offers.hide()
        self._offer = None

    def wanted_jobs(self) -> list[Job]:
        return self._live.jobs()

    def notices(self) -> list[Notice]:
        problem = self._context.store.problem
        return self.recording.notices() + troubles(self._live.turn.fault, problem)

    def screen(self) -> PlayScreen:
        live, history, previews = self._live, self.history, self._context.store.previews_tilts
        position, turn = history.position, live.turn
        tilter = live.person if live.computer else position.turn
        board = board_view.board(history, live.is_persons_turn, previews, tilter)
        winner = position.outcome.winner if position.outcome else None
        if turn.resigned:
            board.turn, winner = None, turn.resigned.other
        marks, moment = board_view.hint_marks(position, turn.hint), self._key_moment
        lesson = f"Move {moment.number}: {moment.words(self.learner)}" if moment else ""
        remark = live.remark() or lesson or _UNRATED * (live.is_handicap and self._is_fresh)
        aim = _AIM_WITH_A_TILT if tilter in position.tilts else _AIM
        aim = aim if self._is_newcomer and not remark else ""
        return PlayScreen(
            variant=position.variant,
            opponent=live.computer.id if live.computer else None,
            color=self.color,
            next_color=self._next_colors[position.variant],
            tilts=sorted(position.first_tilts),
            board=board,
            seats=board_view.seats(position, live.lineup.sitter),
            status=live.status(),
            winner=winner,
            thinking=live.is_computers_turn and not turn.fault,
            has_fault=live.is_computers_turn and bool(turn.fault),
            can_undo=live.has_been_played,
            can_hint=live.is_persons_turn,
            hint=turn.hint,
            overlay=overlay(position.variant, marks, None, live.lineup.weights(history)),
            moment=key_moment(history, moment, self.learner) if moment else None,
            remark=remark or aim,
            offer=offer_in_words(self._offer) if self._offer else None,
            offers_learn=bool(aim) and self._context.has_tabs,
            printed=live.lineup.printed(),
            stars=dict(self._progress.stars),
            tilt_preview=previews,
        )
