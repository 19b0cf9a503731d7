"""Read a board diagram, or the one-line form that `str(position)` writes."""

import re
from typing import NamedTuple

from .errors import NotationError
from .terms import WIDTH, Color, Variant
from .text import plain, tidy

TILT_HOLDERS = {
    "both": frozenset(Color),
    "coral": frozenset({Color.CORAL}),
    "gold": frozenset({Color.GOLD}),
    "none": frozenset[Color](),
}

_CELLS = str.maketrans("cgxoXO_·", "CGCGCG..")
_ROW = re.compile(r"[CG.]+")
_SETTING = re.compile(
    r"\b(?:turn ?[=:] ?(?P<turn>\w+)|(?P<mover>coral|gold) to (?:move|play)\b"
    r"|tilts(?: held)? ?[=:] ?(?P<tilts>\w+)"
    r"(?:(?:[ ,&+]|and)+(?P<also>coral|gold)\b(?! to ))?)[.,]?",
    re.IGNORECASE,
)
_VARIANT = re.compile(r"\A\s*(tilt|classic)[ \t]+(?=\S+/)", re.IGNORECASE)
_ROW_NUMBER = re.compile(r"^[1-7](?=[\s|])|(?<=[\s|])[1-7]$")
_BLANK_ROW = re.compile(r"\s*[|│](?:(?: +[|│]){7}| {7}[|│])\s*")
_FRAME = re.compile(r"[\s|+=`─-╿-]*|\W*1\W*2\W*3\W*4\W*5\W*6\W*7\W*")


class Diagram(NamedTuple):
    """`turn` and `tilts` are None where the text does not give them."""

    rows: list[str]
    turn: Color | None
    tilts: frozenset[Color] | None


def read_diagram(text: str | bytes) -> Diagram | None:
    """The diagram in `text`, or None if the text looks nothing like one."""
    text = plain(tidy(text))
    found = (item for match in _SETTING.finditer(text) for item in match.groupdict().items())
    settings = {name: value.lower() for name, value in found if value}
    named_variant = _VARIANT.match(text)
    rows = _read_rows(_SETTING.sub("", _VARIANT.sub("", text)))
    if not rows:
        return None
    if named_variant and len(rows) != (variant := Variant(named_variant[1].lower())).height:
        raise NotationError(f"a {variant} board has {variant.height} rows, not {len(rows)}")
    turn, tilts = settings.get("turn") or settings.get("mover"), settings.get("tilts")
    if {tilts, settings.get("also")} == set(Color):
        tilts = "both"
    if turn not in (None, *Color):
        raise NotationError(f"turn must be coral or gold, not {turn!r:.30}")
    if tilts not in (None, *TILT_HOLDERS):
        raise NotationError(f"tilts must be both, coral, gold or none, not {tilts!r:.30}")
    return Diagram(rows, Color(turn) if turn else None, TILT_HOLDERS[tilts] if tilts else None)


def _read_rows(text: str) -> list[str]:
    lines = [
        (number, _cells(part))
        for number, line in enumerate(text.split("\n"), 1)
        for part in line.split("/")
        if _BLANK_ROW.fullmatch(part) or not _FRAME.fullmatch(part)
    ]
    first = next((index for index, (_, cells) in enumerate(lines) if _resembles_row(cells)), None)
    if first is None:
        return []
    for number, cells in lines[first:]:
        if stray := _ROW.sub("", cells):
            raise NotationError(
                f"line {number}: {stray[0]!r} is not a disc: use C and G (or X and O), "
                "and a dot for an empty space"
            )
        if len(cells) != WIDTH:
            raise NotationError(f"line {number}: a row has {WIDTH} spaces, not {len(cells)}")
    return [cells for _, cells in lines[first:]]


def _cells(line: str) -> str:
    line = _ROW_NUMBER.sub("", line.replace("│", "|").strip()).strip()
    if line.count("|") == WIDTH + 1:  # between bars, a blank is an empty space
        line = "".join(cell.strip() or "." for cell in line.split("|")[1:-1])
    elif len(line) == WIDTH + 2 and line[0] == line[-1] == "|":
        line = line.replace(" ", ".")
    return "".join(line.replace("|", " ").replace("…", "...").split()).translate(_CELLS)


def _resembles_row(cells: str) -> bool:
    """True even with one slip in it, so that a mistyped top row is not taken for a title."""
    strays = len(_ROW.sub("", cells))
    return strays <= 1 if len(cells) >= WIDTH - 2 else not strays and ".." in cells
