"""Which game of the library the analysis board has open, and keeping the two in step."""

from contextlib import suppress

from ...game.game import Game
from ...rules.errors import NotationError
from ...rules.history import History
from ...rules.tree import Node
from ...storage.record import Record
from ..context import Context
from ..library.notes import Notes
from ..mode import Mode
from ..notices import CommandError, troubles
from ..protocol import Notice, NoticeButton
from .study import Study

_OFFER = Notice(
    "info", "You have notes from this board.", button=NoticeButton("Open them", "openNotes")
)
_OPENED = Notice(
    "info", "Opened with your notes.", button=NoticeButton("Start afresh", "leaveNotes")
)


class KeptStudy(Study):
    def __init__(self, context: Context) -> None:
        self._context, self._library = context, context.store.library
        self._side_line: History | None = None
        self._earlier: Record | None = None  # notes that were made on the game on the board
        self._without_notes: Notes | None = None  # what was opened, if its notes came with it
        super().__init__(Notes(context, Game()))

    @property
    def reviewed_line(self) -> History:
        """The main line, unless the place is still on another that was brought here."""
        return self._side_line or self.main_line

    def go_to(self, node: Node) -> None:
        super().go_to(node)
        if (line := self._side_line) and not (self.history.leads_to(line) and self.has(line)):
            self._side_line = None

    def replace(self, notes: Notes) -> None:
        super().replace(notes)
        self._side_line = self._without_notes = None
        self.refresh()

    def bring(self, played: Mode) -> None:
        """Open another mode's game, with any notes, at its last move."""
        recording, line = played.recording, played.history
        branch = recording and recording.branch
        if recording and not played.is_over:
            recording.note_help("analysis")
        if branch:
            self.replace(branch.notes)
        elif record := recording and recording.stored(line):
            self.replace(Notes.of(self._context, record))
        else:
            bare = Notes(self._context, played.game())
            self.replace(Notes.of(self._context, earlier) if (earlier := bare.earlier()) else bare)
        self.notes.players = self.notes.players or played.players()
        is_new = not self.has(line)
        self._go_to_end_of(line)
        if branch and is_new:
            self.save()

    def open_record(self, record: Record) -> None:
        if record.is_played and not record.ending:
            self._library.note_help(record.id, "analysis")
        self.replace(Notes.of(self._context, record))
        self._go_to_end_of(record.history())

    def _go_to_end_of(self, line: History) -> None:
        self.follow(line)
        self._side_line = None if line.leads_to(self.main_line) else line

    def begin_with_notes(self) -> None:
        """So that running a cell again loses nothing. An empty board only offers them."""
        self.refresh()
        if self._earlier and self.game != Game(variant=self.game.start.variant):
            bare, place = self.notes, self.history
            self.open_notes()
            self.follow(place)
            self.forget_changes()
            self._without_notes = bare

    def open_notes(self) -> None:
        if self._earlier:
            self.replace(Notes.of(self._context, self._earlier))

    def leave_notes(self) -> None:
        if self._without_notes:
            self.replace(self._without_notes)

    def refresh(self) -> None:
        self.notes.refresh()
        self._earlier = None if self.notes.record else self.notes.earlier()

    def catch_up(self) -> None:
        notes, place = self.notes, self.history
        notes.refresh()
        if notes.is_stale and notes.latest and not notes.latest.is_deleted:
            self.replace(Notes.of(self._context, notes.latest))
            with suppress(CommandError):
                self.go_to(self.find(place.text))

    def save(self) -> None:
        self.notes.save()
        self._earlier = self._without_notes = None

    def join(self, notes: Notes, line: History) -> bool:
        """Add a line that is being played elsewhere, and say whether there was room."""
        study = self if self.notes is notes else Study(notes)
        place = study.node
        try:
            study.follow(line)
        except NotationError:
            return False
        study.go_to(place)
        notes.save()
        return True

    def notices(self) -> list[Notice]:
        about = [_OFFER] if self._earlier else [_OPENED] if self._without_notes else []
        problem = self._library.problem if self.notes.was_kept else None
        return self.notes.notices() + about + troubles(None, problem)
