"""Keeps a game in the library while it is played."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ...rules import tree
from ...rules.errors import NotationError
from ...rules.game import Game
from ...rules.history import History
from ...rules.terms import Color
from ...storage.record import Help, Kind, Record, stamp
from ...storage.saver import Watchers
from ..context import Context
from .notes import Notes
from .open_record import OpenRecord

_watchers: Watchers["Recording"] = Watchers()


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


class Recording(OpenRecord):
    """A finished game stays as it ended. What is played after an undo is a variation of it."""

    _SHOWN = "moves", "ending"

    def __init__(
        self,
        context: Context,
        record: Record | None = None,
        branch: Branch | None = None,
        origin: str = "",
    ) -> None:
        super().__init__(context, record)
        self.branch = branch
        self.help: set[str] = {*record.help.split()} if record else set()
        self.from_empty_board = bool(record and record.from_empty_board)
        if record and record.ending:  # only a retry goes on from there
            self.help.add("undo")
        self.origin = origin
        self._before_undo: Record | None = None  # as it was at the last move
        self._has_joined = False
        if record:
            _watchers.tell(lambda other: bool(other.record and other.record.id == record.id))

    def when_resumed(self, method: Callable[[], None]) -> None:
        """Call a method, while its object lives, when another board here takes up the record."""
        _watchers.add(self, method)

    def stored(self, history: History) -> Record | None:
        """The record, if it holds just these moves, or they are a retry of it."""
        record = self.current()
        return record if record and (record.ending or record.moves == history.text) else None

    def game(self, history: History, setting: Setting) -> Game:
        """Its main line is the board's."""
        record = self.stored(history)
        if not record or record.moves != history.text:
            record = self._described(None, history, setting, None)
        game = _with_main_line(record.game(), history)
        game.tags |= record.resignation_tags()
        return game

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
        self._before_undo = None
        if (ended := self.record) and ended.ending:
            if setting.kind != "online" and self._join(history):
                return
            if ended == ended.with_line(history, resigned):
                return
            self.record = self.latest = None
        self._is_a_copy &= not by_person
        if self.record or by_person:
            self._write(history, setting, by_person, resigned)

    def take_back(self, history: History, setting: Setting, has_been_played: bool) -> None:
        self.help.add("undo")
        if not (seen := self.record):
            return
        whole = self._before_undo or seen
        if has_been_played:
            self.save(history, setting, by_person=False)
            self._before_undo = whole
            return
        if not seen.ending:
            self._put_away(whole.history())
        self.record = self.latest = self._before_undo = None

    def leave(self) -> None:
        """The board goes its own way, and the record stays as it is."""
        self.record = self.latest = self.branch = None

    def _join(self, retry: History) -> bool:
        """False if the finished game has been deleted, or has no room."""
        if not (ended := self.current()):
            return False
        try:
            self._save(ended, ended.with_retry(retry))
        except NotationError:
            return False
        return True

    def _put_away(self, whole: History) -> None:
        """A game that is taken back whole gets its moves again. Without notes, it is deleted."""
        if stored := self.current():
            put_away = replace(stored.with_line(whole), is_deleted=not stored.notes)
            self._library.save(stored, put_away.with_help("undo"))

    def _write(
        self, history: History, setting: Setting, may_copy: bool, resigned: Color | None
    ) -> None:
        stored = self.current()
        other = self.latest if self.is_stale else None
        if other and other.moves == history.text and not (other.is_deleted or resigned):
            self.record = other  # the same move has been made elsewhere
        elif stored or may_copy:
            self._save(stored, self._described(stored, history, setting, resigned))
        if self.record:
            self.help |= {*self.record.help.split()}

    def _described(
        self, stored: Record | None, history: History, setting: Setting, resigned: Color | None
    ) -> Record:
        record = stored or Record(
            kind=setting.kind,
            began=stamp(self._clock.now()),
            from_empty_board=self.from_empty_board,
        )
        if setting != (record.kind, record.side or None, record.opponent):
            record = replace(record, kind=setting.kind, side="", coral="", gold="")
            record = record.against(setting.opponent, setting.side) if setting.side else record
        record = replace(record.with_line(history, resigned), origin=record.origin or self.origin)
        if self.help:
            record = record.with_help(*self.help)
        if not record.is_offered:
            record = replace(record, is_offered=True)
        return (
            record.with_notes(_with_main_line(record.game(), history)) if record.notes else record
        )


def _with_main_line(game: Game, history: History) -> Game:
    node = game.root
    for move in history.moves:
        node = node.play(move)
        while tree.variation_start(node):
            node.promote()
    return game
