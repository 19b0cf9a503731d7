"""A board in lists: by rows, flat, or by columns."""

from collections.abc import Sequence

from ..rules.errors import NotationError
from ..rules.terms import WIDTH
from . import cells
from .flat_boards import SIZES
from .grid_lines import row_in
from .literals import Value


def words_in(value: Value) -> list[str] | None:
    if not isinstance(value, list):
        return None
    words = [item for item in value if isinstance(item, str)]
    return words if len(words) == len(value) else None


def is_grid(value: Sequence[Value]) -> bool:
    """Rows of few symbols, whether or not they make a board."""
    rows = [_cells(row) for row in value]
    if len(rows) < 4 or len(rows) > 9 or any(row is None or len(row) > 9 for row in rows):
        return False
    symbols = [cell for row in rows for cell in row or ()]
    are_lists = all(isinstance(row, list) for row in value)
    has_rows = (len(rows) == WIDTH and are_lists) or all(len(row or ()) > 4 for row in rows)
    return has_rows and len(set(symbols)) <= 4 and not set(symbols) & set("3456789")


def _cells(row: Value) -> list[str] | None:
    words = row_in(row).cells if isinstance(row, str) else words_in(row)
    return None if words is None else [cells.symbol_of(word) for word in words]


def grid_of(value: Value, guesses: list[str]) -> cells.Grid:
    """The rows of a board that is given flat, by rows, or as seven columns."""
    if (words := words_in(value)) is not None and len(words) in SIZES:
        return cells.in_rows([cells.symbol_of(word) for word in words])
    if not isinstance(value, list) or not is_grid(value):
        raise NotationError("a board is 6 or 7 rows of 7 spaces, or those 42 or 49 in one list")
    rows = [_cells(row) or [] for row in value]
    if all(len(row) == WIDTH for row in rows):
        return rows
    lengths = {len(row) for row in rows}
    is_stacked = not any(cell in cells.EMPTY or cell == "0" for row in rows for cell in row)
    if len(rows) == WIDTH and max(lengths) <= 6 and (lengths == {6} or is_stacked):
        guesses.append("the 7 lists were read as the columns of a classic board")
        return list(zip(*([*row, *[""] * (6 - len(row))][::-1] for row in rows), strict=True))
    number, row = next((number, row) for number, row in enumerate(rows, 1) if len(row) != WIDTH)
    raise NotationError(f"row {number} has {len(row)} spaces, not {WIDTH}")
