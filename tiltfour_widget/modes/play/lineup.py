"""The programs that play one game: their moves, their weights and what they print."""

import itertools
import threading
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext

from ...players.bots.bot import BotPlayer, caution_about
from ...players.player import Choice, Player
from ...players.roster import Opponent, player_for, seed_or_random
from ...render import wording
from ...render.pictures.overlay import Weights
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import Color
from ...support import printing
from ...support.steps import Steps
from ..context import Context

_CUT = "(Earlier output is not kept.)\n"


def game_seeds(context: Context) -> Iterator[int]:
    """One for each game in turn, so that a seeded widget does not play one game for ever."""
    return itertools.count(seed_or_random(context.seed), 1 << 32)


class Lineup:
    """A person has any side that no program has."""

    def __init__(self, context: Context, sides: Mapping[Color, Opponent], seed: int) -> None:
        self.sides = sides
        self.programs = {
            color: player_for(each, seed, context.bot_seconds) for color, each in sides.items()
        }
        self._engine = context.engine
        self._printout = _Printout()
        # By the line that the move made, so that an undo brings back the earlier weights.
        self._weights: dict[History, Weights] = {}

    def choose(self, position: Position) -> Steps[Choice]:
        """The work of a job."""
        player = self.programs[position.turn]
        with self._printout.listening_to(player, position):
            return (yield from player.choose(position, self._engine))

    def play(self, history: History, choice: Choice) -> History:
        after = history.play(choice.move)
        self._weights[after] = dict(choice.weights or {})
        return after

    def weights(self, history: History) -> Weights | None:
        """Those with which its last move was chosen."""
        return self._weights.get(history)

    def about_weights(self, history: History) -> str:
        if not self.weights(history):
            return ""
        mover, move = history.positions[-2].turn, history.moves[-1]
        return f"Bars: {mover.label}'s weights when it chose {move.label}."

    def printed(self) -> str | None:
        """None unless a user's bot plays."""
        players = self.programs.values()
        if not any(isinstance(each, BotPlayer) for each in players):
            return None
        text, caution = self._printout.text, caution_about(*players)
        return f"{text.rstrip()}\n{caution}".lstrip() if caution else text

    def sitter(self, color: Color) -> tuple[str, str | None]:
        """The name and the face on a side's seat."""
        if program := self.programs.get(color):
            return program.name, program.id
        return "You" if self.programs else color.label, None

    def result(self, history: History, winner: Color | None) -> str:
        names = {color: self.sitter(color)[0] for color in Color if self.programs}
        return wording.result(winner, names, wording.why_it_ended(history))


class _Printout:
    """The end of one game's output. Bots write to it on their own threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._text = ""
        self._is_cut = False
        self._writer: object = None

    @property
    def text(self) -> str:
        with self._lock:
            return _CUT * self._is_cut + printing.without_terminal_codes(self._text)

    def listening_to(self, player: Player, position: Position) -> AbstractContextManager[None]:
        if not isinstance(player, BotPlayer):
            return nullcontext()
        heading = f"[{player.name} as {position.turn.label}, move {position.ply // 2 + 1}]\n"

        def write(_: str, text: str) -> bool:
            with self._lock:
                if text and self._writer is not write:
                    self._writer = write
                    text = "\n" * (self._text[-1:] not in "\n") + heading + text
                self._is_cut |= len(self._text) + len(text) > printing.KEPT_CHARACTERS
                self._text = (self._text + text)[-printing.KEPT_CHARACTERS :]
            return True

        return printing.caught(write)
