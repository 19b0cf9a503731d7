"""Which move to try first: a weighted sum of features of the position after it.

The order changes how long a proof takes, and never its answer. `workshop.tuning` fits the weights.
In this file "own" is the player who has just moved.
"""

from ...rules.bits import FLOOR
from .boards import (
    EVEN_ROWS,
    ODD_ROWS,
    TILT_BOARD,
    at_or_above,
    count_half_built,
    count_lines,
    count_towers,
    fours,
    playable,
    safe_drops,
    threats,
)
from .features import FEATURE_COUNT, FEATURES, Drop, Shape, Tilt, Tilted
from .jit import inline
from .lanes import Lanes, count, lane_numbers, times_small, where
from .memory import load
from .workspace import BOARD, MY_TILT, THEIR_TILT, WEIGHTS

_SHAPE, _DROP, _TILTED, _TILT = (
    FEATURES.index(group._fields[0]) for group in (Shape, Drop, Tilted, Tilt)
)
NEUTRAL_MERIT = 1 << 24


@inline
def weights_for(space: int, tilts: int, plies: int) -> int:
    holders = tilts if load(space, BOARD) == TILT_BOARD else 4
    return load(space, WEIGHTS) + 8 * FEATURE_COUNT * (2 * holders + (plies & 1))


@inline
def rank(merit: Lanes, moves: int, first_slot: int) -> Lanes:
    """A positive number that sorts by merit and ends in the slot; 0 where there is no move."""
    ranked = (merit + NEUTRAL_MERIT) << 4 | lane_numbers() + first_slot
    return where(moves >> lane_numbers() & 1, ranked, 0)


@inline
def _weigh(weights: int, first: int, features: tuple[int, ...]) -> int:
    total = features[0] & 0
    for index in range(len(features)):
        total += times_small(features[index], load(weights, first + index))
    return total


@inline
def _any(spaces: Lanes) -> Lanes:
    return where(spaces, 1, 0)


@inline
def own_rows(is_gold: int) -> int:
    """When the board fills up in pairs, Coral gets the odd rows and Gold the even."""
    return EVEN_ROWS if is_gold else ODD_ROWS


@inline
def shape_merit(
    weights: int, own: Lanes, occupied: Lanes, own_threats: Lanes, board: int, rows: int
) -> Lanes:
    theirs, empty = own ^ occupied, board ^ occupied
    now = playable(occupied, board)
    soon = (now | now << 1) & board
    near = (soon | soon << 1) & board
    waiting = own_threats & ~now
    replies = count(safe_drops(now, own_threats))
    features = Shape(
        forces_a_block=_any(own_threats & now),
        replies=replies,
        one_reply=where(replies - 1, 0, 1),
        threats=count(waiting),
        threats_in_own_rows=count(waiting & rows),
        threats_soon=count(waiting & soon),
        towers=count_towers(own, empty),
        lines_now=count_lines(own | now),
        twos_soon=count_half_built(own, soon),
        twos_near=count_half_built(own, near),
        twos_in_own_rows=count_half_built(own, empty & rows | now),
        their_twos_soon=count_half_built(theirs, soon),
        their_lines_near=count_lines(theirs | near),
        their_lines=count_lines(theirs | empty & ~at_or_above(waiting, board)),
    )
    return _weigh(weights, _SHAPE, features)


@inline
def drop_merit(weights: int, column: Lanes, drop: Lanes, rows: int) -> Lanes:
    central = 0x0245420 >> column * 4 & 15
    return _weigh(weights, _DROP, Drop(central, _any(drop & FLOOR), _any(drop & rows)))


@inline
def tilted_merit(weights: int, left: Lanes, right: Lanes, outline: Lanes, tilts: int) -> Lanes:
    """`tilts` are as they were before the drop."""
    empty, now = TILT_BOARD ^ outline, playable(outline, TILT_BOARD)
    left_wins, right_wins = fours(left), fours(right)
    left_threats, right_threats = threats(left, empty), threats(right, empty)
    theirs = left & 0
    if tilts & THEIR_TILT:
        theirs = count(threats(left ^ outline, empty)) + count(threats(right ^ outline, empty))
    features = Tilted(
        tilt_wins=_any(left_wins | right_wins) & (tilts & MY_TILT),
        both_tilts_win=_any(left_wins) & _any(right_wins),
        tilts_that_force=_any(left_wins | left_threats & now)
        + _any(right_wins | right_threats & now),
        own_threats=count(left_threats) + count(right_threats),
        their_threats=theirs,
    )
    return _weigh(weights, _TILTED, features)


@inline
def tilt_merit(weights: int, occupied: int, plies: int) -> int:
    return _weigh(weights, _TILT, Tilt(1, plies, count(occupied)))
