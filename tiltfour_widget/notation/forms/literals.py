"""Values as JSON, Python, numpy and other languages print them. Commas are optional."""

import json
import re
from collections.abc import Sequence
from typing import TypeAlias

from ...rules.errors import NotationError
from ...rules.terms import WIDTH
from ..common import cells
from ..common.grid_lines import row_in
from ..text import MOST_GAMES, error_at
from .flat_boards import SIZES

Value: TypeAlias = str | list["Value"] | dict[str, "Value"]  # a number stays as it is written

DEEPEST = 20
CALL = r"(?:np\.|numpy\.|torch\.|tf\.)?(?:[aA]rray|[tT]ensor|matrix)\("

_TOKEN = re.compile(
    r"(?P<gap>(?:[\s,;]|(?:dtype|device|shape|requires_grad)="
    r"(?:\([0-9, ]{0,30}\)|[\w.:'\"<]{1,40}))++)"
    rf"|(?P<open>[\[({{]|{CALL})|(?P<close>[\])}}])|(?P<colon>:)"
    r"|(?:np\.\w{1,12}\((?P<scalar>[\w.'+-]{1,30})\))"
    r"|(?P<string>\"(?:[^\"\\\n]|\\.)*+\"|'(?:[^'\\\n]|\\.)*+')"
    r"|(?P<word>[^\s,;\[\](){}:\"']++)"
)
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


def read_value(text: str, index: int) -> tuple[Value, int]:
    """The value that starts at `index`, and where it ends."""
    return _read(text, index, 0)


def _read(text: str, start: int, depth: int) -> tuple[Value, int]:
    token = _TOKEN.match(text, start)
    if not token or token.lastgroup in ("close", "colon", "gap"):
        cause = "this quote is never closed" if not token else f"{text[start]!r} is out of place"
        raise error_at(text, start, cause)
    if token.lastgroup == "string":
        return _unquote(token[0]), token.end()
    if token.lastgroup != "open":
        return (token["scalar"] or token[0]).strip("'"), token.end()
    if depth == DEEPEST:
        raise error_at(text, start, f"brackets are nested past the limit of {DEEPEST}")
    items: list[Value] = []
    keys: list[int] = []
    index = token.end()
    while index < len(text):
        following = _TOKEN.match(text, index)
        kind = following and following.lastgroup
        if following and kind == "close" and following[0] == _CLOSERS[token[0][-1]]:
            return _gather(text, token, items, keys), following.end()
        if following and (kind == "gap" or (kind == "colon" and token[0] == "{")):
            keys += [len(items) - 1] * (kind == "colon")
            index = following.end()
        else:
            item, index = _read(text, index, depth + 1)
            items.append(item)
            if len(items) > MOST_GAMES:
                raise error_at(text, start, f"this has more items than the limit of {MOST_GAMES:,}")
    raise error_at(text, start, f"this {token[0][-1]!r} is never closed")


def _gather(text: str, opening: re.Match[str], items: list[Value], keys: list[int]) -> Value:
    if not keys:
        return items[0] if len(opening[0]) > 1 and len(items) == 1 else items
    names = [item for item in items[::2] if isinstance(item, str)]
    if keys != [*range(0, len(items), 2)] or len(items) != 2 * len(set(names)):
        raise error_at(text, opening.start(), "each key of an object needs one value, given once")
    return dict(zip(names, items[1::2], strict=True))


def _unquote(quoted: str) -> str:
    inside = quoted[1:-1]
    if "\\" not in inside:
        return inside
    try:
        return str(json.loads(f'"{inside}"', strict=False))
    except ValueError:
        return inside.replace("\\n", "\n")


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
