"""Setting up a board by hand. The draft may be impossible; only a possible one can be used."""

from contextlib import suppress
from typing import NamedTuple

from ...rules import setup
from ...rules.errors import ImpossiblePositionError
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import WIDTH, Color, Variant
from ...support.undo import UndoStack
from ..mode import Command, CommandError, Job, Json, Mode, field, one_of


class _Draft(NamedTuple):
    variant: Variant
    rows: tuple[str, ...]
    turn: Color
    tilts: frozenset[Color]

    @classmethod
    def of(cls, position: Position) -> "_Draft":
        return cls(position.variant, tuple(position.rows()), position.turn, position.tilts)

    def turn_by_counts(self) -> Color:
        spent = Position(self.variant).tilts - self.tilts
        advice = "set the tilt switches so"
        return setup.whose_turn(setup.discs_in(self.rows), spent, self.variant, advice)

    def following_counts(self) -> "_Draft":
        with suppress(ImpossiblePositionError):
            return self._replace(turn=self.turn_by_counts())
        return self

    def painted(self, column: int, row: int, disc: str) -> "_Draft":
        """Painting a disc over itself rubs it out."""
        if not (1 <= column <= WIDTH and 1 <= row <= len(self.rows) and disc in ("C", "G", ".")):
            raise CommandError(f"cannot paint {disc!r:.20} in column {column}, row {row}")
        rows, cells = list(self.rows), list(self.rows[-row])
        cells[column - 1] = "." if cells[column - 1] == disc else disc
        rows[-row] = "".join(cells)
        return self._replace(rows=tuple(rows)).following_counts()


class EditorMode(Mode):
    tab = "analyse"
    name = "the editor"
    uses_engine = False
    can_be_returned_to = False

    def __init__(self, history: History) -> None:
        self._history, self._draft = history, _Draft.of(history.position)
        self._changes = UndoStack(self._swap)

    @property
    def history(self) -> History:
        return self._history

    def load(self, history: History) -> None:
        self._history = history
        self._change_to(_Draft.of(history.position))

    def position(self) -> Position:
        draft = self._draft
        draft.turn_by_counts()  # its error has advice that fits the editor
        return Position.from_rows(draft.rows, draft.turn, draft.tilts)

    def handle(self, command: Command) -> None:
        if command["type"] == "undo":
            self._changes.undo()
        elif command["type"] == "redo":
            self._changes.redo()
        else:
            self._change_to(self._edited(command))

    def _edited(self, command: Command) -> _Draft:
        draft = self._draft
        match command["type"]:
            case "paint":
                column, row = field(command, "column", int), field(command, "row", int)
                return draft.painted(column, row, field(command, "disc", str))
            case "setTurn":
                return draft._replace(turn=one_of(command, "color", Color))
            case "setTilt" if draft.variant is Variant.TILT:
                color = {one_of(command, "color", Color)}
                tilts = draft.tilts | color if field(command, "held", bool) else draft.tilts - color
                return draft._replace(tilts=tilts).following_counts()
            case "setVariant":
                return _Draft.of(Position(one_of(command, "variant", Variant)))
            case "newGame":
                return _Draft.of(Position(draft.variant))
            case unknown:
                raise CommandError(f"there is no command {unknown!r:.40}")

    def _change_to(self, draft: _Draft) -> None:
        if draft != self._draft:
            self._changes.remember(self._swap(draft))

    def _swap(self, draft: _Draft) -> _Draft:
        replaced, self._draft = self._draft, draft
        return replaced

    def wanted_jobs(self) -> list[Job]:
        return []

    def notices(self) -> list[Json]:
        return []

    def screen(self) -> Json:
        try:
            possible, status = True, f"{self.position().caption()}."
        except ImpossiblePositionError as error:
            possible, status = False, f"Not possible: {error}."
        return {
            "kind": "editor",
            "variant": str(self._draft.variant),
            "rows": list(self._draft.rows),
            "turn": str(self._draft.turn),
            "tilts": sorted(map(str, self._draft.tilts)),
            "status": status,
            "possible": possible,
            "canUndo": self._changes.can_undo,
            "canRedo": self._changes.can_redo,
        }
