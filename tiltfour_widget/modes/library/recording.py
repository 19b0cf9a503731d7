"""Keeps a game in the library while it is played."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ...game.game import Game
from ...rules import tree
from ...rules.history import History
from ...rules.terms import Color
from ...storage.record import Help, Kind, Record, new_id, stamp
from ..context import Context
from ..protocol import Notice
from .notes import Notes, stale_notices


class Setting(NamedTuple):
    """Who plays. Two people at one device have no `side`."""

    kind: Kind
    side: Color | None = None
    opponent: str = ""


class Branch(NamedTuple):
    """The analysis that a game was begun from, where it is shown as a variation."""

    notes: Notes
    # For a retry, which is kept there and is no game of its own. False if there is no room for it.
    join: Callable[[History], bool] | None


class Recording:
    """It never overwrites moves that it has not seen: it goes on in a copy."""

    def __init__(
        self,
        context: Context,
        record: Record | None = None,
        branch: Branch | None = None,
        origin: str = "",
    ) -> None:
        self._library, self._clock = context.store.library, context.clock
        self.record = self.latest = record  # as this board last had it, and as it is stored
        self.branch = branch
        self.help: set[str] = {*record.help.split()} if record else set()
        self.from_empty_board = bool(record and record.from_empty_board)
        self._origin = origin
        self._has_joined = False
        self._is_a_copy = False  # since the last move

    @property
    def is_stale(self) -> bool:
        return self.record is not None and not _agree(self.record, self.latest)

    def refresh(self) -> None:
        self.latest = self.record and self._library.get(self.record.id)

    def notices(self) -> list[Notice]:
        return stale_notices(self.is_stale, self.latest, self._is_a_copy)

    def stored(self, history: History) -> Record | None:
        """The record, if it holds just these moves."""
        self.refresh()
        is_current = self.latest and not self.is_stale and self.latest.moves == history.text
        return self.latest if is_current else None

    def game(self, history: History, setting: Setting) -> Game:
        return (self.stored(history) or self._described(None, history, setting, None)).game()

    def note_help(self, help: Help) -> None:
        self.help.add(help)
        if self.record and not self.record.ending:
            self._library.note_help(self.record.id, help)

    def save(
        self, history: History, setting: Setting, by_person: bool, resigned: Color | None = None
    ) -> None:
        """After a move. Only a person's move begins a record, or a copy of a stale one."""
        if self.branch and self.branch.join:
            self._has_joined |= by_person
            if not self._has_joined or self.branch.join(history):
                return
            self.branch = None
        if self.record and self.record.ending:  # a finished game stays as it ended
            if self.record == self.record.with_line(history, resigned):
                return
            self.record = self.latest = None
        self._is_a_copy &= not by_person
        if self.record or by_person:
            self._write(history, setting, by_person, resigned)

    def take_back(self, history: History, setting: Setting, has_been_played: bool) -> None:
        self.help.add("undo")
        if not (seen := self.record):
            return
        if has_been_played:
            self.save(history, setting, by_person=bool(seen.ending))
        elif seen.ending:
            self.record = self.latest = None
        else:
            self._write(history, setting, False, None)
            self.latest = self._library.update(
                seen.id, lambda stored: None if self._is_bare(stored) else stored
            )
            self.record = self.latest and self.record

    def leave(self) -> None:
        """The board goes its own way, and the record stays as it is."""
        self.record = self.latest = self.branch = None

    def _is_bare(self, stored: Record | None) -> bool:
        return bool(self.record and stored and _agree(self.record, stored) and not stored.notes)

    def _write(
        self, history: History, setting: Setting, may_copy: bool, resigned: Color | None
    ) -> None:
        seen, id = self.record, self.record.id if self.record else new_id()

        def change(stored: Record | None) -> Record | None:
            if not seen:
                return replace(self._described(None, history, setting, resigned), id=id)
            if stored and not stored.is_deleted and stored.moves == history.text and not resigned:
                return stored  # the same move has been made elsewhere
            if _agree(seen, stored):
                return self._described(stored, history, setting, resigned)
            return self._described(None, history, setting, resigned) if may_copy else stored

        self.latest = saved = self._library.update(id, change)
        if saved and not saved.is_deleted and saved.moves == history.text:
            self.record = saved
            self.help |= {*saved.help.split()}
            self._is_a_copy |= saved.id != id

    def _described(
        self, stored: Record | None, history: History, setting: Setting, resigned: Color | None
    ) -> Record:
        record = stored or Record(
            kind=setting.kind,
            began=stamp(self._clock.now()),
            origin=self._origin,
            from_empty_board=self.from_empty_board,
        )
        if setting != (record.kind, record.side or None, record.opponent):
            record = replace(record, kind=setting.kind, side="", coral="", gold="")
            record = record.against(setting.opponent, setting.side) if setting.side else record
        record = record.with_line(history, resigned)
        if self.help:
            record = record.with_help(*self.help)
        if not record.is_offered:
            record = replace(record, is_offered=True)
        return (
            record.with_notes(_with_main_line(record.game(), history)) if record.notes else record
        )


def _agree(seen: Record, stored: Record | None) -> bool:
    if not stored or stored.is_deleted:
        return False
    return (stored.moves, stored.ending) == (seen.moves, seen.ending)


def _with_main_line(game: Game, history: History) -> Game:
    node = game.root
    for move in history.moves:
        node = node.play(move)
        while tree.variation_start(node):
            node.promote()
    return game
