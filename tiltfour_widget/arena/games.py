"""One game between two programs, and the openings that make such games differ."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ..engine.interface import default_engine
from ..game.game import Game
from ..players.bot import BotError
from ..players.roster import Opponent, player_for
from ..rules.history import History
from ..rules.move_text import RecordedMoves
from ..rules.position import Position
from ..rules.terms import Color, Variant
from ..support.batch import stop_of_this_task
from ..support.steps import finish

LONGEST_OPENING = 6  # drops; a seventh could win


class Entrant(NamedTuple):
    name: str
    player: Opponent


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


class Fault(NamedTuple):
    """`player` gave no legal move after `moves`, and so lost."""

    game: int
    player: str
    moves: str
    reason: str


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

    @property
    def loser(self) -> str:
        return self.gold if self.winner == self.coral else self.coral

    @property
    def recorded_moves(self) -> str:
        return RecordedMoves.of(self.moves, self.variant)

    def as_game(self) -> Game:
        tags = {"Coral": self.coral, "Gold": self.gold}
        if self.fault:
            tags["Forfeit"] = f"{self.loser}: {self.fault}"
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


def openings(variant: Variant, plies: int, seed: int) -> Iterator[str]:
    """Random drops, without end. No position comes again until all have come."""

    def distinct() -> Iterator[str]:
        lines = ["".join(line) for line in itertools.product("1234567", repeat=plies)]
        random.Random(f"openings {seed}").shuffle(lines)
        seen = set()
        for line in lines:
            if (position := Position.from_moves([*line], variant)) not in seen:
                seen.add(position)
                yield line

    return itertools.cycle(distinct())


def play_game(
    coral: Entrant, gold: Entrant, variant: Variant, opening: str, seed: int, seconds: float | None
) -> Played:
    names = {Color.CORAL: coral.name, Color.GOLD: gold.name}
    players = {
        color: player_for(entrant.player, seed, seconds, seeds_bots=True)
        for color, entrant in zip(Color, (coral, gold), strict=True)
    }
    history = History.of(Position(variant), [*opening])

    def ended(winner: Color | None, reason: str, fault: str = "", trace: str = "") -> Played:
        name = winner and names[winner]
        return Played(
            coral.name, gold.name, variant, opening, history.text, name, reason, fault, trace
        )

    while not (outcome := history.position.outcome):
        turn = history.position.turn
        choosing = players[turn].choose(history.position, default_engine())
        try:
            history = history.play(finish(choosing, stop_of_this_task()).move)
        except BotError as error:
            return ended(turn.other, "forfeit", error.reason, error.trace)
    return ended(outcome.winner, str(outcome.reason))
