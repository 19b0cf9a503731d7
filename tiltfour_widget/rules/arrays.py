"""Boards as arrays of numbers: one value for each space, or a plane for each player."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from . import bits, cells, setup
from .errors import ImpossiblePositionError
from .terms import WIDTH, Color, Variant

_BOARDS = [(variant.height, WIDTH) for variant in Variant]
_PLANES = (2, 3, 4)
_SWAP = str.maketrans("CG", "GC")
_SHAPES = "(7, 7) or (6, 7), flat or with 2 to 4 planes"


class Array(NamedTuple):
    """`tilts` is who holds one, if that is known."""

    rows: list[str]
    tilts: frozenset[Color] | None
    guesses: list[str]


def read_array(array: Any, tilts: frozenset[Color] | None) -> Array:
    import numpy as np

    has_no_move = False
    if isinstance(array, Mapping) and (
        key := next(iter({"observation", "board"} & {*array}), None)
    ):
        has_no_move = "action_mask" in array and not np.any(array["action_mask"])
        array = array[key]
    try:
        grid = np.asarray(array)
    except ValueError:
        raise ImpossiblePositionError("the rows of the array differ in length") from None
    shape, grid = grid.shape, grid.squeeze()
    if grid.ndim == 1 and grid.size in (42, 49):
        grid = grid.reshape(-1, WIDTH)
    if grid.shape in _BOARDS:
        guesses: list[str] = []
        return Array(cells.upright(_rows_of(grid.tolist()), guesses), tilts, guesses)
    if grid.ndim == 3 and grid.shape[:2] in _BOARDS and grid.shape[2] in _PLANES:
        grid = grid.transpose(2, 0, 1)
    if grid.ndim != 3 or grid.shape[1:] not in _BOARDS or len(grid) not in _PLANES:
        raise ImpossiblePositionError(f"a board has shape {_SHAPES}, not {shape}")
    if strays := [each for each in grid[:2].ravel().tolist() if each not in (0, 1)]:
        raise ImpossiblePositionError(f"a plane holds 0 or 1, not {strays[0]!r:.20}")
    return _read_planes(list(grid), tilts, has_no_move)


def _rows_of(grid: list[list[Any]]) -> list[str]:
    values = [cell for row in grid for cell in row]
    gold = -1 if -1 in values else 2
    if strays := [cell for cell in values if cell not in (0, 1, gold)]:
        raise ImpossiblePositionError(
            f"a space holds 0, 1 for Coral, and either -1 or 2 for Gold, not {strays[0]!r:.20}"
        )
    return [
        "".join("." if cell == 0 else "C" if cell == 1 else "G" for cell in row) for row in grid
    ]


def _read_planes(planes: list[Any], tilts: frozenset[Color] | None, has_no_move: bool) -> Array:
    """The first plane has the discs of the player to move, wherever the counts allow that."""
    guesses: list[str] = []
    if len(planes) == 3:
        planes = _without_third_plane(planes)
        guesses.append("of three planes, the first with discs was read as the player to move's")
    own, other, *rights = (plane != 0 for plane in planes)
    if (own & other).any():
        raise ImpossiblePositionError("both players' planes have a disc in the same space")
    if any(plane.any() != plane.all() for plane in rights):
        raise ImpossiblePositionError("the planes of the tilt rights must be all 0 or all 1")
    variant = setup.variant_with(len(own))
    seen = cells.upright(_rows_of((own.astype(int) - other).tolist()), guesses)
    readings = {}
    for viewer in Color:
        rows = seen if viewer is Color.CORAL else [row.translate(_SWAP) for row in seen]
        sides = zip((viewer, viewer.other), rights, strict=False)
        held = frozenset(color for color, plane in sides if plane.any()) if rights else tilts
        readings[viewer] = Array(rows, held, guesses)

    def fit(viewer: Color) -> int:
        rows, held, _ = readings[viewer]
        spent = frozenset(Color) - held if held is not None and variant is Variant.TILT else ()
        with suppress(ImpossiblePositionError):
            discs = setup.discs_in(rows)
            turn = setup.whose_turn(discs, frozenset(spent), variant)
            setup.check_fours(discs, frozenset(spent), turn)
            is_over = "." not in rows[0] or any(map(bits.fours, discs.values()))
            is_waiting = has_no_move and not is_over
            return 1 + ((turn is viewer) != is_waiting)
        return 0

    found = readings[max(Color, key=fit)]
    if tilts is not None and found.tilts != tilts:
        raise ImpossiblePositionError("tilts differs from what the array's planes say")
    return found


def _without_third_plane(planes: list[Any]) -> list[Any]:
    """It marks the empty spaces, or else has one value throughout, such as the turn."""
    if (planes[0] + planes[1] + planes[2] == 1).all():
        # Empty spaces outnumber either colour in the top row, whichever end that is.
        tops = [(max(plane[0].sum(), plane[-1].sum()), plane.sum()) for plane in planes]
        empty = tops.index(max(tops))
        return [plane for index, plane in enumerate(planes) if index != empty]
    if planes[2].min() != planes[2].max():
        raise ImpossiblePositionError("a third plane must mark the empty spaces, or be constant")
    return planes[:2]
