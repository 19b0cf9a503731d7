import pickle

import numpy as np
import pytest
from hypothesis import given, strategies

import tiltfour_widget as t4
from tiltfour_widget import Position

from ..oracle import CASES, VARIANTS, assert_move_counts, games, reference


def result_of(position):
    return position.outcome and (position.outcome.winner or "draw")


@pytest.mark.parametrize("case", CASES["games"], ids=lambda case: case["case"])
def test_edge_cases(case):
    position = Position.from_moves(case["moves"])
    assert position.diagram().split("\n") == case["board"]
    assert result_of(position) == case["result"]
    assert "".join(position.legal_moves) == case["legal"]


@pytest.mark.parametrize("case", CASES["illegal"], ids=lambda case: case["case"])
def test_illegal_cases(case):
    before = Position.from_moves(case["moves"][:-1], case["variant"])
    with pytest.raises(t4.IllegalMoveError, match=f"move {len(case['moves'])}"):
        before.play(case["moves"][-1])
    with pytest.raises((t4.IllegalMoveError, t4.NotationError)):
        Position.from_moves(case["moves"], case["variant"])


@pytest.mark.parametrize("variant", VARIANTS)
def test_move_counts(variant):
    assert_move_counts(variant, Position(variant), lambda each: map(each.play, each.legal_moves))


@pytest.mark.parametrize("variant", VARIANTS)
@given(data=strategies.data())
def test_games_agree_with_the_reference_and_round_trip(variant, data):
    position, state = Position(variant), reference.start(variant)
    for move in data.draw(games(variant)):
        position, state = position.play(move), reference.play(state, move)
        assert position.diagram() == reference.diagram(state)
        assert "".join(position.legal_moves) == reference.legal_moves(state)
        assert position.turn.label[0] == state.turn
        assert {color.label[0] for color in position.tilts} == set(state.tilts)
        assert result_of(position) == {"C": "coral", "G": "gold"}.get(state.result, state.result)
        for copy in Position.parse(str(position)), pickle.loads(pickle.dumps(position)):
            assert (copy, hash(copy), copy.outcome) == (position, hash(position), position.outcome)


@pytest.mark.parametrize(
    ("moves", "variant", "message"),
    [
        ("4L4R", "tilt", "move 4 (R): Gold has already tilted"),
        ("L", "tilt", "move 1 (L): an empty board cannot be tilted"),
        ("11111111", "tilt", "move 8 (1): column 1 is full"),
        ("12121212", "tilt", "move 8 (2): the game is over: Coral has won"),
        ("44L", "classic", "move 3 (L): the classic game has no tilts"),
    ],
)
def test_an_illegal_move_says_which_and_why(moves, variant, message):
    with pytest.raises(t4.IllegalMoveError) as raised:
        Position.from_moves(moves, variant)
    assert str(raised.value) == message


def test_bad_text_and_illegal_moves_are_distinct_value_errors():
    assert issubclass(t4.NotationError, ValueError)
    assert issubclass(t4.IllegalMoveError, ValueError)
    assert not issubclass(t4.NotationError, t4.IllegalMoveError)
    assert not issubclass(t4.IllegalMoveError, t4.NotationError)


@pytest.mark.parametrize("move", [4, "4", np.int64(4), t4.Move.DROP_4])
def test_ways_to_name_a_move(move):
    assert Position().play(move) == Position.from_moves("4")


@pytest.mark.parametrize("move", [0, 8, True, 4.0, None, "", "44"])
def test_what_is_not_a_move(move):
    with pytest.raises(t4.IllegalMoveError, match="is not a move"):
        Position().play(move)


@pytest.mark.parametrize(
    ("moves", "winner", "reason", "line"),
    [
        ("1212121", "coral", "four", [(1, 1), (1, 2), (1, 3), (1, 4)]),
        ("554461253", "coral", "four", [(2, 1), (3, 1), (4, 1), (5, 1), (6, 1)]),
        ("11224466L", "coral", "both_four", [(7, 1), (7, 2), (7, 3), (7, 4)]),
        ("47474764R", "gold", "opponent_four", [(1, 1), (2, 1), (3, 1), (4, 1)]),
    ],
)
def test_the_outcome_names_the_line(moves, winner, reason, line):
    assert Position.from_moves(moves).outcome == (winner, reason, (tuple(line),))


def test_a_position_has_no_history():
    assert Position.from_moves("1234") == Position.from_moves("3214")
    assert Position.from_moves("4") != Position.from_moves("4", "classic")
    assert Position.from_moves("1R").diagram() == Position.from_moves("1").diagram()
    assert Position.from_moves("1R") != Position.from_moves("1")
    with pytest.raises(AttributeError):
        Position().turn = "gold"


def test_to_numpy():
    grid = Position.from_moves("117", "classic").to_numpy()
    assert (grid.dtype, grid.shape) == (np.int8, (6, 7))
    assert grid[-2:].tolist() == [[-1, 0, 0, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0, 1]]
    assert not grid[:-2].any()


def test_a_move_has_a_mirror_image():
    assert [move.mirror() for move in t4.Move] == [*map(t4.Move, "7654321RL")]


@pytest.mark.parametrize("variant", VARIANTS)
@given(data=strategies.data())
def test_mirrored_moves_lead_to_the_mirrored_position(variant, data):
    position = image = Position(variant)
    for move in data.draw(games(variant)):
        position, image = position.play(move), image.play(t4.Move(move).mirror())
        assert (position.mirror(), position.mirror().outcome) == (image, image.outcome)
        assert image.rows() == [row[::-1] for row in position.rows()]


@pytest.mark.parametrize(
    ("moves", "variant", "threats"),
    [
        ("", "tilt", []),
        ("121212", "classic", [("coral", (1, 4), "winning"), ("gold", (2, 4), "winning")]),
        ("1212121", "classic", []),
        ("11335", "tilt", [("coral", (column, 1), "hidden") for column in (2, 4, 6, 7)]),
        (
            "1133557",
            "tilt",
            [("coral", (n, 1), "loaded") for n in (1, 3, 5, 7)] + [("gold", (7, 2), "hidden")],
        ),
    ],
)
def test_threats(moves, variant, threats):
    found = Position.from_moves(moves, variant).threats()
    assert [(each.color, each.space, each.kind) for each in found] == threats
