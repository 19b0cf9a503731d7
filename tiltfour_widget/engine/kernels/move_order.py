"""A move's merit at a glance: a weighted sum of features of the position after it.

`workshop.tuning` fits the weights. In this file "own" is the player who has just moved.
"""

from ...rules.bits import FLOOR
from .boards import (
    EVEN_ROWS,
    ODD_ROWS,
    TILT_BOARD,
    count_half_built,
    count_lines,
    count_towers,
    fours,
    gold_to_move,
    playable,
    safe_drops,
    threats,
)
from .features import FEATURE_COUNT, FEATURES, Drop, Shape, Tilt, Tilted
from .jit import inline
from .lanes import count, lowest_bit, where
from .memory import load
from .ranks import add_merit
from .workspace import (
    BOARD,
    DANGER,
    LEFT,
    MINE,
    MY_TILT,
    OCCUPIED,
    OUTLINE,
    RIGHT,
    THEIR_TILT,
    TILT_SLOT,
    WEIGHTS,
)

_SHAPE, _DROP, _TILTED, _TILT = (
    FEATURES.index(group._fields[0]) for group in (Shape, Drop, Tilted, Tilt)
)

WEIGHED_PLIES = 6  # below this, weighing the moves takes longer than it saves


@inline
def _weights_for(space: int, tilts: int, plies: int) -> int:
    holders = tilts if load(space, BOARD) == TILT_BOARD else 4
    return load(space, WEIGHTS) + 8 * FEATURE_COUNT * (2 * holders + (plies & 1))


@inline
def _weigh(weights: int, first: int, features: tuple[int, ...]) -> int:
    total = 0
    for index in range(len(features)):
        total += features[index] * load(weights, first + index)
    return total


@inline
def _any(spaces: int) -> int:
    return where(spaces, 1, 0)


@inline
def own_rows(is_gold: int) -> int:
    """When the board fills up in pairs, Coral gets the odd rows and Gold the even."""
    return EVEN_ROWS if is_gold else ODD_ROWS


@inline
def _shape_merit(
    weights: int, own: int, occupied: int, own_threats: int, board: int, rows: int
) -> int:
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
    )
    return _weigh(weights, _SHAPE, features)


@inline
def _drop_merit(weights: int, column: int, drop: int, rows: int) -> int:
    central = 0x0245420 >> column * 4 & 15
    return _weigh(weights, _DROP, Drop(central, _any(drop & FLOOR), _any(drop & rows)))


@inline
def _tilted_merit(weights: int, left: int, right: int, outline: int, tilts: int) -> int:
    """`tilts` are as they were before the drop."""
    empty, now = TILT_BOARD ^ outline, playable(outline, TILT_BOARD)
    left_wins, right_wins = fours(left), fours(right)
    left_threats, right_threats = threats(left, empty), threats(right, empty)
    theirs = 0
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
def _tilt_merit(weights: int, occupied: int, plies: int) -> int:
    return _weigh(weights, _TILT, Tilt(1, plies, count(occupied)))


@inline
def add_features(space: int, frame: int, moves: int, occupied: int, tilts: int, plies: int) -> None:
    """To the ranks of `moves`, which lead from a position with these `occupied` spaces.

    It takes one move at a time, as only AVX-512 can count the bits of whole lanes.
    """
    weights, rows = _weights_for(space, tilts, plies), own_rows(gold_to_move(occupied, tilts))
    board = load(space, BOARD)
    while moves:
        slot = lowest_bit(moves)
        moves &= moves - 1
        after = load(frame, OCCUPIED + slot)
        own = load(frame, MINE + slot) ^ after
        merit = _shape_merit(weights, own, after, load(frame, DANGER + slot), board, rows)
        if slot >= TILT_SLOT:
            merit += _tilt_merit(weights, occupied, plies)
        else:
            merit += _drop_merit(weights, slot, after ^ occupied, rows)
            if tilts:
                outline = load(frame, OUTLINE + slot)
                left = load(frame, LEFT + slot) ^ outline
                right = load(frame, RIGHT + slot) ^ outline
                merit += _tilted_merit(weights, left, right, outline, tilts)
        add_merit(frame, slot, merit)
