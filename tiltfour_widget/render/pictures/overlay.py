"""Marks, heat and weights: checked, scaled and put into words for whatever draws them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any, Literal

from ...rules.errors import IllegalMoveError
from ...rules.position import as_move
from ...rules.terms import WIDTH, Move, Space, Variant
from ...support.arguments import as_plain
from .marks import COLORS, Arrow, Label, Mark, hex_of, spaces_of

Heat = list[list[float | None]]  # row 0 on top
Weights = dict[Move, float]

_ABOVE_ZERO, _BELOW_ZERO = "#3df0a8", "#e07bff"  # neither like a disc
_LARGEST = 1e300
_DARK, _LIGHT = COLORS["black"], COLORS["white"]


@dataclass(frozen=True)
class MarkShape:
    kind: Literal["solid", "dashed", "filled", "disc", "arrow", "label"]
    spaces: list[tuple[int, int]]  # an arrow has two
    color: str  # as #rrggbb; for a disc, "coral" or "gold"
    ink: str  # black or white, whichever shows on the colour
    text: str
    # It is this one, from 0, of so many on its space. Rings nest, and others stand side by side.
    place: int
    count: int


@dataclass(frozen=True)
class Shade:
    space: tuple[int, int]
    color: str
    strength: float  # from 0 to 1
    text: str


@dataclass(frozen=True)
class Bar:
    move: Move
    share: float  # of the longest
    text: str


@dataclass(frozen=True)
class Overlay:
    shapes: list[MarkShape]
    shades: list[Shade]
    bars: list[Bar]
    words: str  # for screen readers


def overlay(
    variant: Variant,
    marks: Sequence[Mark] = (),
    heat: Heat | None = None,
    weights: Weights | None = None,
) -> Overlay:
    """From checked values."""
    marks, heat, weights = fitting(variant, marks, heat, weights)
    shades, bars = _shades(heat or []), _bars(weights or {})
    sentences = [*map(_in_words, marks)]
    if shades and heat:
        sentences.append(_heat_in_words(heat))
    if bars:
        sentences.append(f"Weights: {'; '.join(f'{bar.move.label}, {bar.text}' for bar in bars)}.")
    return Overlay(_shapes(marks), shades, bars, " ".join(sentences))


def fitting(
    variant: Variant, marks: Sequence[Mark], heat: Heat | None, weights: Weights | None
) -> tuple[list[Mark], Heat | None, Weights]:
    """Without what was meant for the other variant."""
    has_tilts = variant is Variant.TILT
    return (
        [each for each in marks if all(row <= variant.height for _, row in spaces_of(each))],
        heat if heat and len(heat) == variant.height else None,
        {move: each for move, each in (weights or {}).items() if has_tilts or not move.is_tilt},
    )


def checked_heat(heat: Any, variant: Variant) -> Heat | None:
    """From an array or nested lists. A space with None or NaN has no heat."""
    if heat is None:
        return None
    rows = _listed(getattr(heat, "values", heat) if hasattr(heat, "to_numpy") else heat)
    cells = [_listed(row) for row in rows or ()]
    if len(cells) != variant.height or any(row is None or len(row) != WIDTH for row in cells):
        found = getattr(heat, "shape", None)
        raise ValueError(
            f"heat must have {variant.height} rows of {WIDTH} numbers"
            + (f", but its shape is {(*found,)}" if found is not None else "")
        )
    return [
        [_number(f"heat[{down}][{across}]", cell) for across, cell in enumerate(row or ())]
        for down, row in enumerate(cells)
    ]


def checked_weights(weights: Any, variant: Variant) -> Weights | None:
    """From a mapping of moves, or a list for columns 1 to 7 and then, if it has 9, the tilts."""
    if weights is None:
        return None
    if isinstance(weights, Mapping) or hasattr(weights, "items"):
        pairs = [*weights.items()]
    elif (listed := _listed(weights)) is not None and len(listed) in (WIDTH, len(Move)):
        pairs = [*zip(Move, listed, strict=False)]
    else:
        raise TypeError("weights must be a dict of moves and numbers, or a list of 7 or 9 numbers")
    found: Weights = {}
    for key, given in pairs:
        try:
            move = as_move(key)
        except IllegalMoveError as error:
            raise ValueError(f"in weights, {error}") from None
        weight = _number(f"the weight of {move.label}", given)
        if move in found:
            raise ValueError(f"weights names {move.label} twice")
        if weight and weight < 0:
            raise ValueError(f"the weight of {move.label} must be 0 or more, not {weight:g}")
        if move.is_tilt and variant is Variant.CLASSIC:
            if weight:
                raise ValueError("weights names a tilt, but the classic game has none")
        elif weight is not None:
            found[move] = weight
    return found


def _listed(value: Any) -> list[Any] | None:
    plain = as_plain(value)
    is_list = isinstance(plain, Iterable) and not isinstance(plain, str | bytes | Mapping | set)
    return [*islice(plain, len(Move) + 1)] if is_list else None


def _number(what: str, value: Any) -> float | None:
    plain = as_plain(value)
    if plain is None:
        return None
    if not isinstance(plain, int | float | Fraction):
        raise TypeError(f"{what} must be a number, not {type(plain).__name__}")
    if plain < -_LARGEST or plain > _LARGEST:
        raise ValueError(f"{what} must be a finite number, not {plain!r:.20}")
    return None if math.isnan(plain) else float(plain)


def _shapes(marks: Sequence[Mark]) -> list[MarkShape]:
    """Arrows lie over rings, and labels over both."""

    def kind_of(mark: Mark) -> Any:
        return (
            "arrow"
            if isinstance(mark, Arrow)
            else "label"
            if isinstance(mark, Label)
            else mark.style
        )

    layers = {"disc": 1, "arrow": 2, "label": 3}
    groups = [(layers.get(kind_of(mark), 0), tuple(spaces_of(mark))) for mark in marks]
    counts, seen, shapes = Counter(groups), Counter[object](), []
    for group, mark in sorted(zip(groups, marks, strict=True), key=lambda pair: pair[0][0]):
        kind, code = kind_of(mark), hex_of(mark.color)
        shapes.append(
            MarkShape(
                kind=kind,
                spaces=[*spaces_of(mark)],
                color=mark.color if kind == "disc" else code,
                ink=_ink_on(code),
                text=mark.text if isinstance(mark, Label) else "",
                place=seen[group],
                count=counts[group],
            )
        )
        seen[group] += 1
    return shapes


def _ink_on(code: str) -> str:
    red, green, blue = ((byte / 255) ** 2.2 for byte in bytes.fromhex(code[1:]))
    return _DARK if 0.21 * red + 0.72 * green + 0.07 * blue > 0.18 else _LIGHT


def _values(heat: Heat) -> dict[Space, float]:
    return {
        Space(column, row): value
        for row, cells in enumerate(reversed(heat), 1)
        for column, value in enumerate(cells, 1)
        if value is not None
    }


def _shades(heat: Heat) -> list[Shade]:
    """Zero is clear, and the value furthest from it is the strongest."""
    values = _values(heat)
    most = max(map(abs, values.values()), default=0) or 1
    return [
        Shade(
            space,
            _BELOW_ZERO if value < 0 else _ABOVE_ZERO,
            round(abs(value) / most, 2),
            _short(value),
        )
        for space, value in values.items()
    ]


def _bars(weights: Weights) -> list[Bar]:
    most = max(weights.values(), default=0) or 1
    moves = [move for move in Move if move in weights]
    return [Bar(move, round(weights[move] / most, 2), _short(weights[move])) for move in moves]


def _short(number: float) -> str:
    """In about the width of a column."""
    size = abs(number)
    if 10 <= size < 99_999:
        return f"{number:.0f}"
    if size and not 0.001 <= size < 10:
        return f"{number:.0e}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")
    return f"{round(number, 3 if size < 0.01 else 2):zg}"


def _place(space: Space) -> str:
    return f"column {space.column}, row {space.row}"


def _in_words(mark: Mark) -> str:
    places = [*map(_place, spaces_of(mark))]
    if isinstance(mark, Label):
        what = f"Label {mark.text}"
    elif isinstance(mark, Arrow):
        what = f"{_named(mark.color)} arrow"
    else:
        shape = {"solid": "ring", "disc": "small disc"}.get(mark.style, f"{mark.style} ring")
        what = f"{_named(mark.color)} {shape}"
    where = f"from {places[0]} to {places[1]}" if isinstance(mark, Arrow) else f"at {places[0]}"
    return f"{mark.description or what} {where}."


def _named(color: str) -> str:
    return color.capitalize() if color in COLORS else "Coloured"


def _heat_in_words(heat: Heat) -> str:
    values = _values(heat)
    low, high = min(values, key=values.__getitem__), max(values, key=values.__getitem__)
    if values[low] == values[high]:
        return f"Heat is {_short(values[low])} wherever it is given."
    return (
        f"Heat is highest, {_short(values[high])}, at {_place(high)}, "
        f"and lowest, {_short(values[low])}, at {_place(low)}."
    )
