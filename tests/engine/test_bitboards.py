"""The compiled rules against the plain-grid reference."""

import numba
import pytest
from hypothesis import given, strategies

from tiltfour_widget.engine.kernels import boards
from tiltfour_widget.engine.kernels.lanes import greatest_half, lane_numbers, where
from tiltfour_widget.rules.bits import BOARDS

from ..oracle import CASES, VARIANTS, assert_move_counts, can_win_at_once, games, reference

MOVES = "1234567LR"
ON, ILLEGAL, MOVER_WON, MOVER_LOST, DRAWN = range(5)
START = {"tilt": (0, 0, 3, ON), "classic": (0, 0, 0, ON)}


@numba.njit
def play(mine, occupied, tilts, board, move):
    if move < 7:
        theirs, after = (
            mine ^ occupied,
            occupied | boards.playable(occupied, board) & 255 << 8 * move,
        )
        legal = after != occupied
    else:
        left, theirs, after = boards.both_tilts(mine ^ occupied, occupied)
        if move == 7:
            theirs, after = boards.mirror(left), boards.mirror(after)
        legal = occupied != 0 and tilts & boards.MY_TILT != 0
    result = DRAWN if after == board else ON
    result = (
        MOVER_WON
        if boards.fours(theirs ^ after)
        else MOVER_LOST
        if boards.fours(theirs)
        else result
    )
    return theirs, after, boards.tilts_after(tilts, int(move >= 7)), result if legal else ILLEGAL


@numba.njit
def wins_at_once(mine, occupied, tilts, board):
    return boards.wins_at_once(mine, occupied, tilts, board) != 0


@numba.njit
def in_lane(lanes, column):
    alone = where(lane_numbers() - column, 0, lanes)
    return greatest_half(alone >> 32) << 32 | greatest_half(alone & 0xFFFFFFFF)


@numba.njit
def tilts_both_ways(mine, occupied, column):
    """After a drop: updated in lanes, and worked out afresh."""
    drops = boards.playable(occupied, boards.TILT_BOARD) & boards.columns()
    left, right, outline = boards.both_tilts(mine, occupied)
    lefts, rights, outlines = boards.both_tilts_after(drops, occupied, left, right, outline)
    drop = in_lane(drops, column)
    updated = in_lane(lefts, column), in_lane(rights, column), in_lane(outlines, column)
    return updated, boards.both_tilts(mine | drop, occupied | drop)


def successors(position, variant):
    if position[3] != ON:
        return {}
    afters = {move: play(*position[:3], BOARDS[variant], MOVES.index(move)) for move in MOVES}
    return {move: after for move, after in afters.items() if after[3] != ILLEGAL}


def bitboard(state, players):
    cells = (
        (c, r, disc) for c, column in enumerate(state.columns) for r, disc in enumerate(column)
    )
    return sum(1 << 8 * c + r for c, r, disc in cells if disc in players)


def assert_game_agrees(moves, variant):
    position, state = START[variant], reference.start(variant)
    for move in moves:
        assert wins_at_once(*position[:3], BOARDS[variant]) == can_win_at_once(state)
        if move not in "LR":
            updated, afresh = tilts_both_ways(*position[:2], int(move) - 1)
            assert updated == afresh
        mover = state.turn
        position, state = successors(position, variant)[move], reference.play(state, move)
        assert position == (
            bitboard(state, state.turn),
            bitboard(state, "CG"),
            (state.turn in state.tilts) + 2 * (mover in state.tilts),
            {None: ON, "draw": DRAWN, mover: MOVER_WON, state.turn: MOVER_LOST}[state.result],
        )
        assert "".join(successors(position, variant)) == reference.legal_moves(state)


@pytest.mark.parametrize("case", CASES["games"], ids=lambda case: case["case"])
def test_edge_cases(case):
    assert_game_agrees(case["moves"], "tilt")


@pytest.mark.parametrize("variant", VARIANTS)
@given(data=strategies.data())
def test_games(variant, data):
    assert_game_agrees(data.draw(games(variant)), variant)


@pytest.mark.parametrize("variant", VARIANTS)
def test_move_counts(variant):
    assert_move_counts(variant, START[variant], lambda each: successors(each, variant).values())
