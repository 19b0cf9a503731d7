"""Setting up a board by hand. The draft may be impossible; only a possible one can be used."""

from contextlib import suppress
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from ...render.board_view import Rows
from ...rules import setup
from ...rules.errors import ImpossiblePositionError
from ...rules.game import Game
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import WIDTH, Color, Variant
from ...support.undo import UndoStack
from ..context import Context
from ..mode import Mode, handles, opened_by
from ..notices import CommandError
from ..protocol import BoardCommand, NewGame, Redo, Screen, SetVariant, Undo
from .mode import AnalysisMode


class EditorScreen(Screen, tag="editor"):
    variant: Variant
    rows: Rows
    turn: Color
    tilts: list[Color]  # who holds one
    status: str  # the state of the game, or why no game reaches this board
    possible: bool
    can_undo: bool
    can_redo: bool


class Edit(BoardCommand):
    pass


class Paint(BoardCommand):
    column: Annotated[int, Meta(ge=1, le=WIDTH)]
    row: Annotated[int, Meta(ge=1)]
    disc: Literal["C", "G", "."]


class SetTurn(BoardCommand):
    color: Color


class SetTilt(BoardCommand):
    color: Color
    held: bool


class UseEdit(BoardCommand):
    pass


class _Draft(NamedTuple):
    variant: Variant
    rows: tuple[str, ...]
    turn: Color
    tilts: frozenset[Color]

    @classmethod
    def of(cls, position: Position) -> "_Draft":
        return cls(position.variant, tuple(position.rows()), position.turn, position.tilts)

    def turn_by_counts(self, wanted: Color | None = None) -> Color:
        discs = setup.discs_in(self.rows)
        spent = setup.who_tilted(discs, Position(self.variant).tilts - self.tilts, wanted)
        return setup.whose_turn(discs, spent, self.variant, "set the tilt switches so")

    def following_counts(self) -> "_Draft":
        with suppress(ImpossiblePositionError):
            return self._replace(turn=self.turn_by_counts())
        return self

    def painted(self, column: int, row: int, disc: str) -> "_Draft":
        """Painting a disc over itself rubs it out."""
        if row > len(self.rows):
            raise CommandError(f"there is no row {row}")
        rows, cells = list(self.rows), list(self.rows[-row])
        cells[column - 1] = "." if cells[column - 1] == disc else disc
        rows[-row] = "".join(cells)
        return self._replace(rows=tuple(rows)).following_counts()


class EditorMode(Mode):
    tab = "analyse"
    name = "the editor"
    can_be_returned_to = False

    def __init__(self, context: Context, history: History) -> None:
        self._context = context
        self._history, self._draft = history, _Draft.of(history.position)
        self._changes = UndoStack(self._swap)

    @classmethod
    @opened_by
    def _edit(cls, context: Context, left: Mode, _: Edit) -> Mode:
        return cls(context, left.history)

    @property
    def history(self) -> History:
        return self._history

    @property
    def address(self) -> str:
        return f"{self._context.single(AnalysisMode).address}&view=editor"

    def game(self) -> Game:
        analysis = self._context.single(AnalysisMode)
        return analysis.game() if analysis.history == self.history else super().game()

    def load(self, history: History) -> None:
        self._history = history
        self._change_to(_Draft.of(history.position))

    def _position(self) -> Position:
        draft = self._draft
        draft.turn_by_counts(draft.turn)  # its error has advice that fits the editor
        return Position.from_rows(draft.rows, draft.turn, draft.tilts)

    @handles
    def _undo(self, _: Undo) -> None:
        self._changes.undo()

    @handles
    def _redo(self, _: Redo) -> None:
        self._changes.redo()

    @handles
    def _paint(self, command: Paint) -> None:
        self._change_to(self._draft.painted(command.column, command.row, command.disc))

    @handles
    def _set_turn(self, command: SetTurn) -> None:
        self._change_to(self._draft._replace(turn=command.color))

    @handles
    def _set_tilt(self, command: SetTilt) -> None:
        draft, color = self._draft, {command.color}
        if draft.variant is Variant.CLASSIC:
            raise CommandError("the classic game has no tilts")
        tilts = draft.tilts | color if command.held else draft.tilts - color
        self._change_to(draft._replace(tilts=tilts).following_counts())

    @handles
    def _set_variant(self, command: SetVariant) -> None:
        self._change_to(_Draft.of(Position(command.variant)))

    @handles
    def _clear(self, _: NewGame) -> None:
        self._change_to(_Draft.of(Position(self._draft.variant)))

    @handles
    def _use(self, _: UseEdit) -> Mode:
        position, analysis = self._position(), self._context.single(AnalysisMode)
        if position != analysis.history.position:
            analysis.set_game(Game(start=position), is_own_work=bool(position.ply))
        return analysis

    def _change_to(self, draft: _Draft) -> None:
        if draft != self._draft:
            self._changes.remember(self._swap(draft))

    def _swap(self, draft: _Draft) -> _Draft:
        replaced, self._draft = self._draft, draft
        return replaced

    def screen(self) -> EditorScreen:
        try:
            possible, status = True, f"{self._position().caption()}."
        except ImpossiblePositionError as error:
            possible, status = False, f"Not possible: {error}."
        return EditorScreen(
            variant=self._draft.variant,
            rows=[*self._draft.rows],
            turn=self._draft.turn,
            tilts=sorted(self._draft.tilts),
            status=status,
            possible=possible,
            can_undo=self._changes.can_undo,
            can_redo=self._changes.can_redo,
        )
