"""A game against the computer, or between two people at one device."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from ...engine.evaluation import Evaluation
from ...engine.solving import solve_until
from ...players.player import Choice, Player
from ...players.roster import (
    PROFILES,
    Opponent,
    Profile,
    first_unbeaten,
    player_for,
    seed_or_random,
)
from ...rules.game import Game
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color, Variant
from ...storage.shelf import Unfinished
from ...support.stop import Stop
from .. import board_view, wording
from ..household import Household
from ..mode import (
    Command,
    CommandError,
    Job,
    Json,
    Mode,
    Players,
    describe_fault,
    field,
    one_of,
    troubles,
)
from . import play_view, resuming
from .printout import Printout

_HINT_SECONDS = 1.0


@dataclass
class _Turn:
    """What belongs to the position on the board, and goes when it changes."""

    remark: str = ""
    wants_hint: bool = False
    hint: Evaluation | None = None
    fault: str | None = None


def _find_hint(position: Position, stop: Stop) -> Iterator[Evaluation]:
    yield solve_until(position, _HINT_SECONDS, stop)


class PlayMode(Mode):
    name = "the game"

    def __init__(
        self,
        household: Household,
        opponent: Opponent | None,
        history: History,
        person: Color = Color.CORAL,
        remark: str = "",
    ) -> None:
        self._household = household
        self._progress, self._shelf = household.progress, household.shelf
        self._seed = seed_or_random(household.seed)
        self._games_begun = 0
        self._begin(opponent, history, person)
        self._turn.remark = remark

    def _begin(self, opponent: Opponent | None, history: History, person: Color) -> None:
        seed = self._seed + (self._games_begun << 32)
        self._computer = (
            None if opponent is None else player_for(opponent, seed, self._household.bot_seconds)
        )
        self._games_begun += 1
        self.opponent = opponent
        self.person = person
        self._helped = False
        self._from_empty_board = False
        self._printout = Printout()
        self._show(history)
        self._offer, self._offer_folder = self._find_offer(), self._shelf.folder

    def refresh(self) -> None:
        if self._offer_folder != self._shelf.folder:  # a visitor has come, with games of their own
            self._offer, self._offer_folder = self._find_offer(), self._shelf.folder

    def _find_offer(self) -> Unfinished | None:
        if self.history.start.ply or len(self.history.moves) > 1 or self.has_been_played:
            return None
        return resuming.offer_for(self._household, self.opponent, self.history.start.variant)

    def _answer_offer(self, resume: bool) -> None:
        """Another widget may have played on since the offer was made."""
        shown, games = self._offer, self._shelf.games()
        game = shown and next((each for each in games if each.path == shown.path), None)
        if game and resume:
            is_same = game.opponent == resuming.stored_name(self.opponent)
            self._begin(
                self.opponent if is_same else game.opponent or None, game.history, game.person
            )
            self._helped, self._from_empty_board = game.helped, game.from_empty_board
            self._shelf.take_up(game)
        elif game and game == shown:
            self._shelf.remove(game)
        self._offer = self._find_offer()

    def _save(self, before: History, by_person: bool = False) -> None:
        """A game is kept from the first move that a person makes in it."""
        if by_person or self._shelf.follows(before):
            self._offer = None
            flags = self._helped, self._from_empty_board
            game = Unfinished(
                self.history, resuming.stored_name(self.opponent), self.person, *flags
            )
            self._shelf.keep(before, game)

    def note_help(self) -> None:
        """The solver has been asked about this game."""
        self._helped = True
        self._save(self.history)

    def _show(self, history: History) -> None:
        self._history = history
        self._from_empty_board |= history.position.ply == 0
        self._turn = _Turn()

    @property
    def history(self) -> History:
        return self._history

    @property
    def tab(self) -> str:
        return "computer" if self._computer else "friend"

    @property
    def has_been_played(self) -> bool:
        return self._undo_point() is not None

    def as_game(self) -> Game:
        seats = play_view.seats(self.history.position, self.person, self._computer)
        names = {color.label: seats[color]["name"] for color in Color if self._computer}
        return Game(self.history.moves, self.history.start, names)

    def players(self) -> Players:
        return {self.person: None, self.person.other: self.opponent}

    def handle(self, command: Command) -> None:
        variant = self.history.start.variant
        match command["type"]:
            case "move":
                if self._computer_to_move():
                    raise CommandError("it is the computer's turn")
                self._advance(self.history.play(field(command, "move", str)))
            case "undo":
                if (count := self._undo_point()) is not None:
                    self._go_back(self.history.first(count))
            case "hint":
                self._turn.wants_hint = self._person_to_move()
            case "resume" | "discard":
                self._answer_offer(resume=command["type"] == "resume")
            case "newGame":
                self._shelf.drop(self.history)
                self._new_game(self.opponent, variant, swap=True)
            case "setVariant":
                if (chosen := one_of(command, "variant", Variant)) is not variant:
                    rival = first_unbeaten(chosen, self._progress.stars)
                    self._new_game(rival if self.uses_engine else self.opponent, chosen, swap=False)
            case "setOpponent":
                picked = self._household.opponent_with(field(command, "opponent", str))
                if picked != self.opponent:
                    # Looking through the opponents is not a game, so it swaps nothing.
                    self._new_game(picked, variant, swap=self.has_been_played)
            case "setTiltPreview":
                self._household.previews_tilts = field(command, "on", bool)
            case unknown:
                raise CommandError(f"there is no command {unknown!r:.40}")

    def load(self, history: History) -> None:
        if history.is_one_move_after(self.history) and self._person_to_move():
            self._advance(history)
        elif history.position.ply and history.leads_to(self.history):
            self._go_back(history)
        elif (variant := history.start.variant) is self.history.start.variant:
            self._begin(self.opponent, history, self.person)
        else:
            profile = PROFILES.get(self.opponent) if isinstance(self.opponent, str) else None
            stays = not profile or variant in profile.variants
            rival = self.opponent if stays else first_unbeaten(variant, self._progress.stars)
            self._begin(rival, history, Color.CORAL)

    def _go_back(self, history: History) -> None:
        before, self._helped = self.history, True
        self._show(history)
        self._save(before)
        if not self.has_been_played:
            self._shelf.drop(history)

    def _new_game(self, opponent: Opponent | None, variant: Variant, swap: bool) -> None:
        person = self.person.other if swap and self._computer else self.person
        if variant is Variant.CLASSIC or variant is not self.history.start.variant:
            person = Color.CORAL
        self._begin(opponent, History.of(Position(variant)), person)
        self._progress.refresh()

    def _advance(self, history: History) -> None:
        before, by_person = self.history, self._person_to_move()
        self._show(history)
        self._save(before, by_person)
        outcome = history.position.outcome
        profile = self._computer and PROFILES.get(self._computer.id)
        if (
            outcome
            and outcome.winner is self.person
            and self._from_empty_board
            and profile
            and profile.has_star
            and history.start.variant in profile.variants
        ):
            self._turn.remark = self._award_star(profile)

    def _award_star(self, profile: Profile) -> str:
        """What to say of it."""
        self._progress.refresh()
        held = self._progress.stars.get(profile.id)
        if held == "clean" or (held and self._helped):
            return f"You already hold {profile.name}'s star."
        self._progress.award_star(profile.id, clean=not self._helped)
        if held:
            return f"No undo or hint: {profile.name}'s star gets its ring!"
        return (
            f"You earned {profile.name}'s star{'' if self._helped else ', with no undo or hint'}!"
        )

    def _computer_to_move(self) -> Player | None:
        position = self.history.position
        return None if position.outcome or position.turn is self.person else self._computer

    def _person_to_move(self) -> bool:
        return not self.history.position.outcome and not self._computer_to_move()

    def _undo_point(self) -> int | None:
        """How many moves an undo keeps: all before the last that a person made."""
        last_mover = self.history.position.turn.other
        return self.history.before_last_move_of(self.person if self._computer else last_mover)

    @property
    def uses_engine(self) -> bool:
        return self._computer is not None and self._computer.id in PROFILES

    def wanted_jobs(self) -> list[Job]:
        position, key = self.history.position, (self, self._games_begun, self.history)
        if self._turn.fault:
            return []
        if computer := self._computer_to_move():
            failed = partial(self._fail, f"{computer.name} could not move")
            choose = partial(self._printout.choose, computer, position)
            return [Job(key, lambda stop: [choose(stop)], self._reply, failed)]
        if self._turn.wants_hint and not self._turn.hint:
            work = partial(_find_hint, position)
            return [Job(key, work, self._give_hint, partial(self._fail, "There is no hint"))]
        return []

    def _reply(self, choice: Choice) -> None:
        self._advance(self.history.play(choice.move))
        self._turn.remark = self._turn.remark or choice.remark

    def _give_hint(self, evaluation: Evaluation) -> None:
        self.note_help()
        self._turn.hint = evaluation
        self._turn.remark = wording.hint(evaluation)

    def _fail(self, what: str, error: BaseException) -> None:
        self._turn.fault = describe_fault(what, self.history, error)
        # In a narrow pane the whole account is far below the board.
        cause = self._turn.fault.partition("\n")[0].removeprefix(f"{what}. ")
        self._turn.remark = f"{textwrap.shorten(cause, 50, placeholder='…')} (see below)"

    def notices(self) -> list[Json]:
        return troubles(self._turn.fault, self._household.problem)

    def screen(self) -> Json:
        position, turn = self.history.position, self._turn
        winner = position.outcome and position.outcome.winner
        previews = self._household.previews_tilts
        tilter = self.person if self._computer else position.turn
        awaiting_hint = turn.wants_hint and not turn.hint and not turn.fault
        return {
            "kind": "play",
            "variant": str(position.variant),
            "opponent": self._computer and self._computer.id,
            "board": board_view.board(self.history, self._person_to_move(), previews, tilter),
            "seats": play_view.seats(position, self.person, self._computer),
            "status": play_view.status(self.history, self.person, self._computer, bool(turn.fault)),
            "winner": winner and str(winner),
            "thinking": bool(self._computer_to_move()) and not turn.fault,
            "hasFault": bool(turn.fault and self._computer_to_move()),
            "canUndo": self.has_been_played,
            "canHint": self._person_to_move(),
            "hint": turn.hint and str(turn.hint.best_move),
            "remark": "Looking for a hint…" if awaiting_hint else turn.remark,
            "offer": self._offer and resuming.in_words(self._offer),
            "printed": self._printout.shown_for(self._computer),
            "stars": dict(self._progress.stars),
            "tiltPreview": previews,
        }
