"""Keeps a game in the library while it is annotated."""

import hashlib
from dataclasses import replace

from ...rules.game import Game
from ...rules.tree import line_through
from ...storage.record import Record, stamp
from ..context import Context
from ..opponents import Players
from .open_record import OpenRecord


class Notes(OpenRecord):
    """A game for the analysis board, and its record if it has one."""

    _SHOWN = "moves", "notes"

    def __init__(self, context: Context, game: Game, record: Record | None = None) -> None:
        super().__init__(context, record)
        self.game = game
        self.players: Players | None = None  # if it has been brought from a game
        self.origin = record.origin if record else _digest(game)
        self.was_kept = record is not None

    @classmethod
    def of(cls, context: Context, record: Record) -> "Notes":
        latest = context.store.library.get(record.id) or record
        return cls(context, latest.game(), latest)

    def earlier(self) -> Record | None:
        """What the person has made of this same game before."""
        return self._library.latest(
            "origin = ? AND origin != '' AND kind = 'analysis'", [self.origin]
        )

    def save(self) -> None:
        """An analysis that is back to what was opened holds nothing of the person's, and goes."""
        stored, self._is_a_copy = self.current(), False
        if stored and stored.is_played:
            self._save(stored, stored.with_notes(self.game))
        elif _digest(self.game) != self.origin:
            blank = Record(kind="analysis", began=stamp(self._clock.now()), origin=self.origin)
            self._save(stored, self._filled(stored or blank))
        elif stored or not self.latest:  # else the record holds another board's work
            self._save(stored, None)
        self.was_kept |= self.latest is not None

    def _filled(self, record: Record) -> Record:
        coral, gold = (self.game.tags.get(side, "") for side in ("Coral", "Gold"))
        line = line_through(self.game.root)
        return replace(record, coral=coral, gold=gold).with_line(line).with_notes(self.game)


def _digest(game: Game) -> str:
    return hashlib.sha256(str(game).encode(errors="replace")).hexdigest()[:32]
