"""Setting up a board by hand. The draft may be impossible; only a possible one can be used."""

from contextlib import suppress

from ...rules import setup
from ...rules.errors import ImpossiblePositionError
from ...rules.history import History
from ...rules.position import Position
from ...rules.terms import WIDTH, Color, Variant
from ..mode import Command, CommandError, Job, Json, Mode, field


class EditorMode(Mode):
    tab = "analyse"
    name = "the editor"
    uses_engine = False

    def __init__(self, history: History) -> None:
        self.load(history)

    @property
    def history(self) -> History:
        return self._history

    def load(self, history: History) -> None:
        self._history = history
        self._copy(history.position)

    def _copy(self, position: Position) -> None:
        self._rows, self._turn, self._tilts = position.rows(), position.turn, position.tilts
        self._variant = position.variant

    def position(self) -> Position:
        return Position.from_rows(self._rows, self._turn, self._tilts)

    def handle(self, command: Command) -> None:
        match command["type"]:
            case "paint":
                column, row = field(command, "column", int), field(command, "row", int)
                self._paint(column, row, field(command, "disc", str))
            case "setTurn":
                self._turn = Color(field(command, "color", str))
            case "setTilt" if self._variant is Variant.TILT:
                color = {Color(field(command, "color", str))}
                held = field(command, "held", bool)
                self._tilts = self._tilts | color if held else self._tilts - color
                self._follow_counts()
            case "setVariant":
                self._copy(Position(field(command, "variant", str)))
            case "newGame":
                self._copy(Position(self._variant))
            case unknown:
                raise CommandError(f"there is no command {unknown!r:.40}")

    def _paint(self, column: int, row: int, disc: str) -> None:
        """Painting a disc over itself rubs it out."""
        if not (1 <= column <= WIDTH and 1 <= row <= len(self._rows) and disc in ("C", "G", ".")):
            raise CommandError(f"cannot paint {disc!r:.20} in column {column}, row {row}")
        cells = list(self._rows[-row])
        cells[column - 1] = "." if cells[column - 1] == disc else disc
        self._rows[-row] = "".join(cells)
        self._follow_counts()

    def _follow_counts(self) -> None:
        with suppress(ImpossiblePositionError):
            spent = Position(self._variant).tilts - self._tilts
            self._turn = setup.whose_turn(setup.discs_in(self._rows), spent, self._variant)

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
            "variant": str(self._variant),
            "rows": list(self._rows),
            "turn": str(self._turn),
            "tilts": sorted(map(str, self._tilts)),
            "status": status,
            "possible": possible,
        }
