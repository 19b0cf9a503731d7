"""Keeps a game in the library while it is annotated."""

import hashlib
from dataclasses import replace

from ...rules.game import Game
from ...rules.tree import line_through
from ...storage.record import Record, new_id, stamp
from ..context import Context
from ..opponents import Players
from ..protocol import Notice, NoticeButton

_CHANGED = "This game has changed elsewhere. If you go on here, yours is kept as a copy."
_DELETED = "This game has been deleted. If you go on here, it is kept anew."
_COPIED = "The game had changed elsewhere, so this one is now a copy. My games has both."


class Notes:
    """A game for the analysis board, and its record if it has one.

    It never overwrites notes or moves that it has not seen: it goes on in a copy.
    """

    def __init__(self, context: Context, game: Game, record: Record | None = None) -> None:
        self._library, self._clock = context.store.library, context.clock
        self.game = game
        self.record = self.latest = record  # as this board last had it, and as it is stored
        self.players: Players | None = None  # if it has been brought from a game
        self.origin = record.origin if record else _digest(game)
        self.was_kept = record is not None
        self._is_a_copy = False  # since the last change

    @classmethod
    def of(cls, context: Context, record: Record) -> "Notes":
        latest = context.store.library.get(record.id) or record
        return cls(context, latest.game(), latest)

    @property
    def is_stale(self) -> bool:
        return self.record is not None and not _agree(self.record, self.latest)

    def earlier(self) -> Record | None:
        """What the person has made of this same game before."""
        return self._library.latest(
            "origin = ? AND origin != '' AND kind = 'analysis'", [self.origin]
        )

    def refresh(self) -> None:
        self.latest = self.record and self._library.get(self.record.id)

    def notices(self) -> list[Notice]:
        return stale_notices(self.is_stale, self.latest, self._is_a_copy)

    def save(self) -> None:
        """An analysis that is back to what was opened holds nothing of the person's, and goes."""
        seen, id = self.record, self.record.id if self.record else new_id()
        is_as_opened = bool(self.origin) and _digest(self.game) == self.origin

        def change(stored: Record | None) -> Record | None:
            if seen and stored and _agree(seen, stored):
                if stored.is_played:
                    return stored.with_notes(self.game)
                return None if is_as_opened and stored.kind == "analysis" else self._filled(stored)
            if is_as_opened:
                return stored
            new = Record(kind="analysis", began=stamp(self._clock.now()), origin=self.origin)
            return self._filled(new if seen else replace(new, id=id))

        self.latest = saved = self._library.update(id, change)
        if not (saved and is_as_opened and saved.kind == "analysis"):  # else it is another's work
            self.record = saved
        self.was_kept |= saved is not None
        self._is_a_copy = bool(saved and saved.id != id)

    def _filled(self, record: Record) -> Record:
        coral, gold = (self.game.tags.get(side, "") for side in ("Coral", "Gold"))
        line = line_through(self.game.root)
        return replace(record, coral=coral, gold=gold).with_line(line).with_notes(self.game)


def stale_notices(is_stale: bool, latest: Record | None, is_a_copy: bool) -> list[Notice]:
    if not is_stale:
        return [Notice("warning", _COPIED)] if is_a_copy else []
    if not latest or latest.is_deleted:
        return [Notice("warning", _DELETED)]
    return [Notice("warning", _CHANGED, button=NoticeButton("Show the latest", "showLatest"))]


def _agree(seen: Record, stored: Record | None) -> bool:
    if not stored or stored.is_deleted:
        return False
    return (stored.moves, stored.notes) == (seen.moves, seen.notes)


def _digest(game: Game) -> str:
    return hashlib.sha256(str(game).encode(errors="replace")).hexdigest()[:32]
