"""One game between two programs."""

import time
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from typing import NamedTuple

from ..engine.engine import default_engine
from ..notation.game_writer import RESULTS
from ..notation.moves import RecordedMoves
from ..players.bots.bot import BotError, BotPlayer
from ..players.bots.files import FilePlayer
from ..players.bots.function import FunctionPlayer
from ..players.bots.thread import UNSTOPPABLE
from ..players.roster import Opponent, player_for
from ..rules.game import Game
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Color, Move, Variant
from ..support import printing
from ..support.batch import stop_of_this_task
from ..support.pickling import stored
from ..support.steps import finish


class Entrant(NamedTuple):
    name: str
    player: Opponent
    key: str  # another process gets a new copy of the player for each game, and knows it by this


@stored
class Conduct(NamedTuple):
    """How one side behaved in a game."""

    seconds: tuple[float, ...] = ()  # of each move
    output: str = ""
    used_engine: bool = False
    is_unstoppable: bool = False


@stored
class GameRecord(NamedTuple):
    """`game` is its index in `games`. `winner` is a player's name, or None for a draw."""

    game: int
    coral: str
    gold: str
    winner: str | None
    reason: str
    plies: int
    opening: str
    moves: str


@stored
class Fault(NamedTuple):
    """`player` gave no legal move after `moves`, and so lost."""

    game: int
    player: str
    moves: str
    reason: str


@stored
@dataclass(frozen=True)
class Played:
    coral: str
    gold: str
    variant: Variant
    opening: str
    moves: str
    winner: str | None
    reason: str
    fault: str = ""
    trace: str = field(default="", compare=False)  # another process may lack the source
    conduct: tuple[Conduct, Conduct] = field(default=(Conduct(), Conduct()), compare=False)

    def conduct_of(self, name: str) -> Conduct:
        return self.conduct[name != self.coral]

    @property
    def loser(self) -> str:
        return self.gold if self.winner == self.coral else self.coral

    @property
    def recorded_moves(self) -> str:
        return RecordedMoves.of(self.moves, self.variant)

    def as_game(self) -> Game:
        tags = {"Coral": self.coral, "Gold": self.gold}
        if self.fault:
            result = RESULTS[Color.CORAL if self.winner == self.coral else Color.GOLD]
            tags |= {
                "Result": result,
                "Forfeit": f"{self.loser}: {self.fault}",
                "Played": self.moves,
            }
        return Game(self.moves, Position(self.variant), tags)

    def as_record(self, index: int) -> GameRecord:
        return GameRecord(
            index,
            self.coral,
            self.gold,
            self.winner,
            self.reason,
            len(self.moves),
            self.opening,
            self.recorded_moves,
        )


_unstoppable: set[str] = set()  # entrants' keys


class _Side:
    """One entrant in one game."""

    def __init__(self, entrant: Entrant, seed: int, seconds: float | None) -> None:
        self._key = entrant.key
        self._player = player_for(entrant.player, seed, seconds, seeds_bots=True)
        self._times: list[float] = []
        self._output = ""

    def move(self, position: Position) -> Move:
        if self._key in _unstoppable:
            raise BotError(UNSTOPPABLE)
        player, engine = self._player, default_engine()
        started = time.perf_counter()
        try:
            with printing.caught(self._keep) if isinstance(player, FilePlayer) else nullcontext():
                return finish(player.choose(position, engine), stop_of_this_task()).move
        finally:
            self._times.append(time.perf_counter() - started)
            if isinstance(player, FunctionPlayer) and player.is_unstoppable:
                _unstoppable.add(self._key)

    def close(self) -> None:
        if isinstance(self._player, FilePlayer):
            self._player.close()

    def _keep(self, _stream: str, text: str) -> bool:
        self._output = (self._output + text)[-printing.KEPT_CHARACTERS :]
        return True

    def conduct(self) -> Conduct:
        """A bot keeps its own times, which leave out its loading and its wait for a turn."""
        if not isinstance(bot := self._player, BotPlayer):
            return Conduct(tuple(self._times))
        return Conduct(tuple(bot.times), self._output, bot.used_engine, self._key in _unstoppable)


def play_game(
    coral: Entrant, gold: Entrant, variant: Variant, opening: str, seed: int, seconds: float | None
) -> Played:
    names = {Color.CORAL: coral.name, Color.GOLD: gold.name}
    sides = {Color.CORAL: _Side(coral, seed, seconds), Color.GOLD: _Side(gold, seed, seconds)}
    history = History.of(Position(variant), [*opening])

    def ended(winner: Color | None, reason: str, fault: str = "", trace: str = "") -> Played:
        result = history.text, winner and names[winner], reason, fault, trace
        conduct = sides[Color.CORAL].conduct(), sides[Color.GOLD].conduct()
        return Played(coral.name, gold.name, variant, opening, *result, conduct)

    with closing(sides[Color.CORAL]), closing(sides[Color.GOLD]):
        while not (outcome := history.position.outcome):
            turn = history.position.turn
            try:
                history = history.play(sides[turn].move(history.position))
            except BotError as error:
                return ended(turn.other, "forfeit", error.reason, error.trace)
    return ended(outcome.winner, str(outcome.reason))
