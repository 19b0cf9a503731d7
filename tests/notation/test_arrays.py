"""`Position.from_numpy`."""

import numpy as np
import pytest
from hypothesis import given, strategies

import tiltfour_widget as t4
from tiltfour_widget import Position

from ..oracle import VARIANTS, games
from .outcome import outcome


@pytest.mark.parametrize("variant", VARIANTS)
@given(data=strategies.data())
def test_every_kind_of_array_gives_its_position(variant, data):
    moves = data.draw(games(variant))
    for position in Position.from_moves(moves, variant), Position.from_moves(moves[:9], variant):
        board, seen = position.to_numpy(), t4.observe(position)
        planes = seen["observation"]
        for array in (
            board,
            board % 3,
            (board % 3).ravel().tolist(),
            board[None] / 1,
            planes[..., :2],
        ):
            assert Position.from_numpy(array, position.turn, position.tilts) == position
        for array in seen, planes, planes.transpose(2, 0, 1).astype(bool):
            assert Position.from_numpy(array) == position
        if not position.outcome:
            assert Position.from_numpy(t4.observe(position, position.turn.other)) == position


@pytest.mark.parametrize(
    "read", [lambda p: Position.from_numpy(p.to_numpy()), lambda p: Position.from_rows(p.rows())]
)
def test_assumed_tilts_are_warned_of(read):
    found, said = outcome(read, Position.from_moves("4453L"))
    assert (found, "no tilt spent: pass tilts=" in said) == (
        Position.from_rows(found.rows(), tilts="both"),
        True,
    )
    for position in Position(), Position.from_moves("44", "classic"):
        assert outcome(read, position) == (position, "")


def test_a_board_upside_down_is_warned_of():
    position = Position.from_moves("445", "classic")
    found, said = outcome(Position.from_numpy, position.to_numpy()[::-1])
    assert (found, "upside down" in said) == (position, True)


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.zeros((7, 6)), "shape"),
        (np.zeros((3, 6, 7)), "2 or 4 planes"),
        (np.zeros(48), "shape"),
        (np.full((7, 7), 3), "not 3"),
        ([0] * 40 + [-1, 2], "either -1 or 2"),
        ([[0] * 7, [0] * 6], "differ in length"),
        (np.ones((6, 7, 2)), "the same space"),
        (np.full((6, 7, 2), 0.5), "not 0.5"),
    ],
)
def test_a_bad_array_names_the_cause(array, cause):
    with pytest.raises(t4.ImpossiblePositionError, match=cause):
        Position.from_numpy(array)
