"""What users' bots print while they choose a move."""

import threading
from contextlib import AbstractContextManager, nullcontext

from ...engine.interface import Engine
from ...players.bots.bot import BotPlayer, caution_about
from ...players.player import Choice, Player
from ...rules.position import Position
from ...support import printing
from ...support.steps import Steps

_CUT = "(Earlier output is not kept.)\n"


class Printout:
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

    def choose(self, player: Player, position: Position, engine: Engine) -> Steps[Choice]:
        with self._listening_to(player, position):
            return (yield from player.choose(position, engine))

    def _listening_to(self, player: Player, position: Position) -> AbstractContextManager[None]:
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

    def shown_for(self, *players: Player | None) -> str | None:
        """None unless a user's bot plays."""
        if not any(isinstance(each, BotPlayer) for each in players):
            return None
        text, caution = self.text, caution_about(*players)
        return f"{text.rstrip()}\n{caution}".lstrip() if caution else text
