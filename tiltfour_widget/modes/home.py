"""The sessions behind the public widgets, and the ways from one mode to another."""

import datetime
from collections.abc import Callable

from ..lessons.lesson import Lesson
from ..players.roster import Opponent, first_unbeaten
from ..rules.game import Game
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Color, Variant
from .connected import ConnectedMode
from .exercises.puzzles import PuzzleMode
from .exercises.tutorial import TutorialMode
from .games import retrying
from .games.play import PlayMode
from .games.watch import WatchMode
from .household import Household
from .mode import Command, CommandError, Mode, Players, field, reading_input
from .session import Session, Tab
from .studying.analysis import AnalysisMode
from .studying.editor import EditorMode


class Home:
    """One widget's modes. They share its household and its one analysis board."""

    def __init__(self, household: Household | None = None, game: Game | None = None) -> None:
        self.analysis = AnalysisMode(game or Game())
        self._household = household or Household()
        self._progress = self._household.progress
        self._played: list[tuple[Game, Players]] = []  # brought for analysis

    def session(self, first: Mode | Callable[[], Mode]) -> Session:
        """Give a function for a mode whose opening depends on the progress."""
        tabs = [
            Tab("solo", "Solo", lambda _: self.puzzles(None)),
            Tab("computer", "vs Computer", lambda left: self.new_game(left.history.start.variant)),
            Tab("friend", "vs Friend", self._play_a_friend),
            Tab("learn", "Learn", lambda _: self.tutorial(None)),
            Tab("analyse", "Analyse", self._analyse),
        ]
        routes = {
            "review": self._review,
            "analyse": self._analyse_puzzle,
            "playFrom": self._play_from,
            "tryAgain": self._try_again,
            "edit": lambda left, _: EditorMode(left.history),
            "useEdit": self._use_edit,
            "invite": self._invite,
            "join": self._join,
            "leave": self._leave,
        }
        household = self._household
        mode, reopen = (first, None) if isinstance(first, Mode) else (first(), first)
        return Session(mode, routes, tabs if household.has_tabs else (), household, reopen)

    def play(
        self, opponent: Opponent | None, history: History, person: Color, remark: str = ""
    ) -> Mode:
        self._progress.refresh()
        return PlayMode(self._household, opponent, history, person, remark)

    def new_game(self, variant: Variant) -> Mode:
        """Against the first character still to be beaten."""
        self._progress.refresh()
        opponent = first_unbeaten(variant, self._progress.stars)
        return PlayMode(self._household, opponent, History.of(Position(variant)))

    def watch(self, players: tuple[Opponent, Opponent], history: History, paused: bool) -> Mode:
        return WatchMode(self._household, players, history, paused)

    def puzzles(self, date: datetime.date | None) -> Mode:
        """With no `date`, they follow today."""
        return PuzzleMode(self._progress, date)

    def tutorial(self, lesson: Lesson | None) -> Mode:
        self._progress.refresh()
        return TutorialMode(self._progress, lesson)

    def _analyse_puzzle(self, left: Mode, _: Command) -> Mode:
        if not isinstance(left, PuzzleMode):
            raise CommandError("no puzzle is open")
        left.look_up()
        study = self.analysis.study
        self.analysis.open(Game(left.history.moves, left.history.start))
        study.go_to(study.game.root)
        self.analysis.pane = "moves"
        return self.analysis

    def _play_a_friend(self, left: Mode) -> Mode:
        return self.play(None, History.of(Position(left.history.start.variant)), Color.CORAL)

    def _invite(self, left: Mode, command: Command) -> Mode:
        from .online.host import HostMode  # the server's libraries load only for an invitation

        friends = _two_people(left)
        history = friends.history
        if history.position.outcome:
            history = History.of(Position(history.start.variant))
        return HostMode(self._household, history, friends.person, bool(command.get("https")))

    def _join(self, left: Mode, command: Command) -> Mode:
        from .online.guest import GuestMode

        history = _two_people(left).history
        with reading_input():
            return GuestMode(field(command, "link", str), history)

    def _leave(self, left: Mode, _: Command) -> Mode:
        assert isinstance(left, ConnectedMode)
        return self.play(None, left.history, left.color)

    def _analyse(self, left: Mode) -> Mode:
        """A game that someone has played in comes along."""
        if (isinstance(left, PlayMode) and left.has_been_played) or _is_finished(left):
            self._bring(left)
        return self.analysis

    def _review(self, left: Mode, _: Command) -> Mode:
        if not _is_finished(left):
            raise CommandError("only a finished game can be reviewed")
        self._bring(left)
        self.analysis.pane = "review"
        return self.analysis

    def _bring(self, played: Mode) -> None:
        if isinstance(played, PlayMode):
            played.note_help()
        self.analysis.open(played.as_game())
        if players := played.players():
            self._played.append((self.analysis.study.game, players))

    def _play_from(self, left: Mode, command: Command) -> Mode:
        if command.get("opponent") is None:
            return self._take_over(None, left.history)
        opponent = self._household.opponent_with(field(command, "opponent", str))
        return self._take_over(opponent, left.history)

    def _try_again(self, _: Mode, command: Command) -> Mode:
        history = self.analysis.study.main_line.first(max(0, field(command, "index", int)))
        game = self.analysis.study.game
        known = (players for each, players in reversed(self._played) if each is game)
        players = next(known, None) or retrying.named_in(game, self._household)
        opponent, remark = retrying.rival_and_remark(players, history.position.turn)
        return self._take_over(opponent, history, remark)

    def _take_over(self, opponent: Opponent | None, history: History, remark: str = "") -> Mode:
        if history.position.outcome:
            raise CommandError("the game is over here")
        return self.play(opponent, history, history.position.turn, remark)

    def _use_edit(self, left: Mode, _: Command) -> Mode:
        if not isinstance(left, EditorMode):
            raise CommandError("no board is being edited")
        position = left.position()
        if position != self.analysis.history.position:
            self.analysis.open(Game(start=position))
        return self.analysis


def _is_finished(mode: Mode) -> bool:
    if isinstance(mode, ConnectedMode):
        return mode.is_over
    return isinstance(mode, PlayMode | WatchMode) and bool(mode.history.position.outcome)


def _two_people(mode: Mode) -> PlayMode:
    if not isinstance(mode, PlayMode) or mode.opponent is not None:
        raise CommandError("online games begin from vs Friend")
    return mode
