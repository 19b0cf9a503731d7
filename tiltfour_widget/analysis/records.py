"""Results as plain rows."""

from html import escape
from typing import Any, TypeVar

Row = TypeVar("Row", bound=tuple[Any, ...])


def _show(name: str, cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:+z.0f}" if name.startswith("elo") else f"{cell:z.3f}"
    return "" if cell is None else str(cell)


class Records(list[Row]):
    """A list of named tuples that shows as a table, and that `pandas.DataFrame` takes as it is."""

    def _cells(self) -> list[list[str]]:
        heading = list(getattr(self[0], "_fields", ())) if self else []
        return [heading, *([*map(_show, heading, row)] for row in self)]

    def __repr__(self) -> str:
        if not self:
            return "[]"
        cells = self._cells()
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)

    def _repr_html_(self) -> str:
        def row(tag: str, cells: list[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

        heading, *rows = self._cells()
        body = "".join(row("td", cells) for cells in rows)
        return f"<table><thead>{row('th', heading)}</thead><tbody>{body}</tbody></table>"
