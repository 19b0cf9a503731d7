"""Boards as arrays of numbers: one value for each space, or a plane for each player."""

import operator
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from ..rules import bits, setup
from ..rules.errors import ImpossiblePositionError
from ..rules.terms import WIDTH, Color, Variant
from .common import cells
from .common.boards import upright

Values = list[Any]  # an array or a plane, flattened

_BOARDS = [(variant.height, WIDTH) for variant in Variant]
_PLANES = (2, 4)  # each side's discs, and perhaps its tilt
_SWAP = str.maketrans("CG", "GC")
_SHAPES = "(7, 7) or (6, 7), flat or with 2 or 4 planes"
_RAGGED = "the rows of the array differ in length"


class Array(NamedTuple):
    """`tilts` is who holds one, if that is known."""

    rows: list[str]
    tilts: frozenset[Color] | None
    guesses: list[str]
    turn: Color | None = None


def read_array(array: Any, tilts: frozenset[Color] | None, turn: Color | None = None) -> Array:
    import numpy as np

    can_move = None
    if isinstance(array, Mapping) and (
        key := next(iter({"observation", "board"} & {*array}), None)
    ):
        can_move = bool(np.any(array["action_mask"])) if "action_mask" in array else None
        array = array[key]
    try:
        grid = np.asarray(array)
    except ValueError:
        raise ImpossiblePositionError(_RAGGED) from None
    return _read_values(grid.shape, grid.ravel().tolist(), tilts, turn, can_move)


def read_plane_lists(lists: list[list[list[int]]]) -> Array:
    """As `read_array`, but without numpy, which reading a text should not load."""
    rows = [row for each in lists for row in each]
    if len({*map(len, lists)}) > 1 or len({*map(len, rows)}) > 1:
        raise ImpossiblePositionError(_RAGGED)
    shape = len(lists), len(lists[0]), len(rows[0])
    return _read_values(shape, [value for row in rows for value in row], None, None, None)


def _read_values(
    shape: tuple[int, ...],
    values: Values,
    tilts: frozenset[Color] | None,
    turn: Color | None,
    can_move: bool | None,
) -> Array:
    sizes = tuple(size for size in shape if size != 1)
    if sizes in (*_BOARDS, (42,), (49,)):
        guesses: list[str] = []
        return Array(upright(_rows_of(values), guesses), tilts, guesses, turn)
    if sizes[:-1] in _BOARDS and sizes[-1] in _PLANES:
        planes = [values[first :: sizes[-1]] for first in range(sizes[-1])]
    elif sizes[1:] in _BOARDS and sizes[0] in _PLANES:
        area = sizes[1] * WIDTH
        planes = [values[first : first + area] for first in range(0, len(values), area)]
    else:
        raise ImpossiblePositionError(f"a board has shape {_SHAPES}, not {shape}")
    if strays := [each for each in planes[0] + planes[1] if each not in (0, 1)]:
        raise ImpossiblePositionError(f"a plane holds 0 or 1, not {strays[0]!r:.20}")
    return _read_planes(planes, tilts, turn, can_move)


def _rows_of(values: Values) -> list[str]:
    gold = -1 if -1 in values else 2
    if strays := [cell for cell in values if cell not in (0, 1, gold)]:
        raise ImpossiblePositionError(
            f"a space holds 0, 1 for Coral, and either -1 or 2 for Gold, not {strays[0]!r:.20}"
        )
    letters = ["." if cell == 0 else "C" if cell == 1 else "G" for cell in values]
    return ["".join(row) for row in cells.in_rows(letters)]


def _read_planes(
    planes: list[Values], tilts: frozenset[Color] | None, said: Color | None, can_move: bool | None
) -> Array:
    """The first plane has the discs of the player to move, wherever the counts allow that."""
    guesses: list[str] = []
    own, other, *rights = ([value != 0 for value in plane] for plane in planes)
    if any(map(operator.and_, own, other)):
        raise ImpossiblePositionError("both players' planes have a disc in the same space")
    if any(any(plane) != all(plane) for plane in rights):
        raise ImpossiblePositionError("the planes of the tilt rights must be all 0 or all 1")
    variant = setup.variant_with(len(own) // WIDTH)
    seen = upright(_rows_of([*map(operator.sub, own, other)]), guesses)
    readings = {}
    for viewer in Color:
        rows = seen if viewer is Color.CORAL else [row.translate(_SWAP) for row in seen]
        sides = zip((viewer, viewer.other), rights, strict=False)
        held = frozenset(color for color, plane in sides if any(plane)) if rights else tilts
        readings[viewer] = Array(rows, held, guesses, said)

    def fit(viewer: Color) -> int:
        rows, held, _, wanted = readings[viewer]
        lacking = frozenset(Color) - held if held is not None and variant is Variant.TILT else ()
        with suppress(ImpossiblePositionError):
            discs = setup.discs_in(rows)
            spent = setup.who_tilted(discs, frozenset(lacking), wanted)
            turn = setup.whose_turn(discs, spent, variant)
            setup.check_fours(discs, spent, turn)
            is_over = "." not in rows[0] or any(map(bits.fours, discs.values()))
            is_waiting = can_move is False and not is_over
            return 1 + ((turn is viewer) != is_waiting) + 2 * (turn is said)
        return 0

    if can_move and rights and not said and max(map(fit, Color)) < 2:  # so there was a handicap
        readings = {viewer: each._replace(turn=viewer) for viewer, each in readings.items()}
    found = readings[max(Color, key=fit)]
    if tilts is not None and found.tilts != tilts:
        raise ImpossiblePositionError("tilts differs from what the array's planes say")
    return found
