"""Which game of the library the analysis board has open, and keeping the two in step."""

from contextlib import suppress

from ...rules.errors import NotationError
from ...rules.game import Game
from ...rules.history import History
from ...rules.tree import Node
from ...storage.record import Record
from ..context import Context
from ..library.notes import Notes
from ..mode import Mode
from ..notices import CommandError, troubles
from ..opponents import Players
from ..protocol import Notice, NoticeButton
from .study import Study

_OFFER = Notice(
    "info", "You have earlier notes on this game.", button=NoticeButton("Open them", "openNotes")
)


class KeptStudy(Study):
    def __init__(self, context: Context) -> None:
        self._context, self._library = context, context.store.library
        self._side_line: History | None = None
        self._branch: Game | None = None  # the game that was begun from here, and brought back
        self._earlier: Record | None = None  # notes that were made on the game on the board
        super().__init__(Notes(context, Game()))

    @property
    def reviewed_line(self) -> History:
        """The main line, unless the place is still on another that was brought here."""
        return self._side_line or self.main_line

    @property
    def line(self) -> History:
        return self._side_line or super().line

    @property
    def players(self) -> Players | None:
        return self.notes.players or self._context.opponents.named_in(self.game)

    def shared(self) -> Game:
        game = super().shared()
        if self._branch and self._branch.moves == game.moves:  # it had players of its own
            game.tags = dict(self._branch.tags)
        elif self.notes.record:
            game.tags |= self.notes.record.resignation_tags()
        return game

    def go_to(self, node: Node) -> None:
        super().go_to(node)
        if (line := self._side_line) and not (self.history.leads_to(line) and self.has(line)):
            self._side_line = None

    def replace(self, notes: Notes) -> None:
        super().replace(notes)
        self._side_line = self._branch = None
        self.refresh()

    def bring(self, played: Mode) -> None:
        """Open another mode's game at its last move, with the notes of its own record."""
        recording, line = played.recording, played.history
        branch = recording and recording.branch
        if recording and not played.is_over:
            recording.note_help("analysis")
        if branch:
            self.replace(branch.notes)
            self._branch = played.game()
        elif record := recording and recording.stored(line):
            self.replace(Notes.of(self._context, record))
        else:
            bare = Notes(self._context, played.game())
            self.replace(self.notes if self.notes.origin == bare.origin else bare)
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

    def open_notes(self) -> None:
        """Only when the person asks, as what is on show is saved with the notebook."""
        if self._earlier:
            self._reopen(self._earlier)

    def _reopen(self, record: Record) -> None:
        """At the same place, if the record has it."""
        place = self.history
        self.replace(Notes.of(self._context, record))
        with suppress(CommandError):
            self.go_to(self.find(place.text))

    def refresh(self) -> None:
        self.notes.refresh()
        self._earlier = None if self.notes.record else self.notes.earlier()

    def catch_up(self) -> None:
        notes = self.notes
        notes.refresh()
        if notes.is_stale and notes.latest and not notes.latest.is_deleted:
            self._reopen(notes.latest)

    def save(self) -> None:
        self.notes.save()
        self._earlier = None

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
        about = [_OFFER] if self._earlier else []
        problem = self._library.problem if self.notes.was_kept else None
        return self.notes.notices() + about + troubles(None, problem)
