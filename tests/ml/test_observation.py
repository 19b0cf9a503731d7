import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tiltfour_widget as t4
from tiltfour_widget.rules.history import History

from .. import oracle


def plainly_observed(position, color):
    me = t4.Color(color or position.turn)
    mine, theirs = "CG" if me == "coral" else "GC"
    rights = [me in position.tilts, me.other in position.tilts]
    return {
        "observation": [
            [[cell == mine, cell == theirs, *rights] for cell in row] for row in position.rows()
        ],
        "action_mask": [me is position.turn and move in position.legal_moves for move in t4.Move],
    }


@pytest.mark.parametrize("variant", oracle.VARIANTS)
@settings(max_examples=15)
@given(data=st.data(), color=st.sampled_from([None, "coral", "gold"]))
def test_a_list_gives_the_arrays_of_each_position_in_rows(variant, data, color):
    positions = History.of(t4.Position(variant), data.draw(oracle.games(variant))).positions
    together = t4.observe(iter(positions), color)
    for index, position in enumerate(positions):
        alone = t4.observe(position, color)
        for name, expected in plainly_observed(position, color).items():
            assert together[name][index].tolist() == alone[name].tolist() == expected


@pytest.mark.parametrize("given", [t4.Position(), ["4", t4.Position()]])
def test_the_arrays_are_plain_and_the_callers_own(given):
    for name, array in t4.observe(given).items():
        assert (array.dtype, array.flags.c_contiguous) == (np.int8, True)
        array[:] = 7
        assert t4.observe(given)[name].max() == 1


def test_an_empty_list_gives_no_rows():
    assert [each.shape for each in t4.observe([]).values()] == [(0, 7, 7, 4), (0, 9)]


@pytest.mark.parametrize(
    ("given", "error", "words"),
    [
        (None, TypeError, "a Game, not NoneType"),
        ([t4.Position(), 4], TypeError, r"positions\[1\]: expected moves"),
        ([t4.Position(), t4.Position("classic")], ValueError, "mix the two variants"),
    ],
)
def test_bad_positions_are_refused(given, error, words):
    with pytest.raises(error, match=words):
        t4.observe(given)
