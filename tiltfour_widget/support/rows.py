"""Results as plain rows."""

from typing import Any, NamedTuple, TypeVar

from .pickling import stored

Row = TypeVar("Row", bound=tuple[Any, ...])

_MOST_SHOWN, _GLIMPSE = 500, 10


def _show(name: str, cell: object) -> str:
    if isinstance(cell, float):
        if name.endswith("_seconds"):  # a simple bot's move takes microseconds
            return f"{cell:.4f}"
        return f"{cell:+z.0f}" if name.startswith("elo") else f"{cell:z.3f}"
    return "" if cell is None else str(cell)


class TextTable(NamedTuple):
    """Cells of text, to print or to put in a page."""

    heading: list[str]
    rows: list[list[str]]

    def without(self, *endings: str) -> "TextTable":
        """Less the columns whose names end so."""
        kept = [at for at, name in enumerate(self.heading) if not name.endswith(endings)]
        heading, *rows = ([cells[at] for at in kept] for cells in (self.heading, *self.rows))
        return TextTable(heading, rows)

    def text(self) -> str:
        cells = [self.heading, *self.rows]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)

    def html(self) -> str:
        from html import escape  # which is slow to load in a browser

        def row(tag: str, cells: list[str]) -> str:
            return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

        body = "".join(row("td", cells) for cells in self.rows)
        return f"<table><thead>{row('th', self.heading)}</thead><tbody>{body}</tbody></table>"


@stored
class Records(list[Row]):
    """A list of named tuples that shows as a table, and that `pandas.DataFrame` takes as it is."""

    def _table(self) -> TextTable:
        heading = list(getattr(self[0], "_fields", ())) if self else []
        return TextTable(heading, [[*map(_show, heading, row)] for row in self])

    def _glimpse(self) -> TextTable:
        """Thousands of rows would swamp a notebook."""
        if len(self) <= _MOST_SHOWN:
            return self._table()
        heading, rows = Records(self[:_GLIMPSE])._table()
        rest = f"… and {len(self) - _GLIMPSE:,} more rows"
        return TextTable(heading, [*rows, [rest, *[""] * (len(heading) - 1)]])

    def __repr__(self) -> str:
        return self._glimpse().text() if self else "[]"

    def _repr_html_(self) -> str:
        return self._glimpse().html()
