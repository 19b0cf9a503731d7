"""A still picture of a board."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape

from ..terms import WIDTH, Line, Space

_CELL = 40
_MARGIN = 10
_CAPTION_HEIGHT = 24
# Each colour has its own mark, so that the two differ by more than colour.
_CELLS = {
    ".": '<circle r="16" fill="#e9eef7"/>',
    "C": '<circle r="16" fill="#f4645a"/>'
    '<circle r="7.5" fill="none" stroke="#9c2b24" stroke-width="2.5"/>',
    "G": '<circle r="16" fill="#f8c33c"/><path d="M0-8.5 8.5 0 0 8.5-8.5 0z" fill="#a06d05"/>',
}


def svg(rows: Sequence[str], lines: Sequence[Line], caption: str) -> str:
    width = WIDTH * _CELL + 2 * _MARGIN
    height = len(rows) * _CELL + 2 * _MARGIN + _CAPTION_HEIGHT

    def centre(space: Space) -> str:
        across, down = space.column - 0.5, len(rows) - space.row + 0.5
        return f"{_MARGIN + across * _CELL:g} {_MARGIN + down * _CELL:g}"

    cells = "".join(
        f'<g transform="translate({centre(Space(column, row))})">{_CELLS[cell]}</g>'
        for row, text in enumerate(reversed(rows), 1)
        for column, cell in enumerate(text, 1)
    )
    strokes = "".join(f'<path d="M{centre(line[0])}L{centre(line[-1])}"/>' for line in lines)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img"><title>{escape(caption)}</title>'
        f'<rect width="{width}" height="{height}" rx="16" fill="#1f3a6e"/>{cells}'
        f'<g stroke="#fff" stroke-width="6" stroke-linecap="round" opacity=".9">{strokes}</g>'
        f'<text x="{width // 2}" y="{height - 13}" text-anchor="middle" fill="#fff" '
        f'font-family="system-ui,sans-serif" font-size="14">{escape(caption)}</text></svg>'
    )


def html_image(drawing: str, description: str) -> str:
    """An `<img>`, which untrusted notebooks show although they skip raw SVG."""
    data = b64encode(drawing.encode()).decode()
    return f'<img alt="{escape(description)}" src="data:image/svg+xml;base64,{data}">'
