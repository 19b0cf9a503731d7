"""`Board` and its overlays, from Python and as a view writes to it."""

import json
import pickle

import ipywidgets
import numpy as np
import pandas as pd
import pytest

import tiltfour_widget as t4

from ..conftest import run_python

HEAT = np.arange(49).reshape(7, 7)


def send(board, kind, **fields):
    usual = {
        "type": kind,
        "id": f"{board.snapshot['ack']}+",
        "revision": board.snapshot["revision"],
    }
    board.set_state({"_message": usual | fields})


def drawn(board):
    return board.snapshot["overlay"]


@pytest.fixture
def sent(monkeypatch):
    """The names in each update that a board sends to its views."""
    updates = []

    def note(_, message, buffers=None):
        if message["method"] == "update":
            updates.append(sorted(message["state"]))

    monkeypatch.setattr(t4.Board, "_send", note)
    return updates


@pytest.mark.parametrize(
    ("make", "moves"),
    [
        (lambda: t4.Board("4453L"), "4453L"),
        (lambda: t4.Board(t4.Game("4453L")), "4453L"),
        (lambda: t4.Board(t4.Position.from_moves("4453L")), ""),
        (lambda: t4.Board(position=t4.Position.from_moves("4453L")), ""),
        (lambda: t4.Board("53L", start=t4.Position.from_moves("44")), "53L"),
    ],
)
def test_it_opens_on_text_a_game_or_a_position(make, moves):
    board, position = make(), t4.Position.from_moves("4453L")
    assert (board.moves, board.position, board.value) == (moves, position, position)
    assert board.snapshot["board"]["rows"] == position.rows()


def test_it_loads_no_engine_and_stores_nothing(home):
    code = """
        import sys, tiltfour_widget as t4
        t4.Board("4453L", interactive=True, heat=[[1] * 7] * 7).moves = "44"
        print([name for name in sys.modules if {"engine", "storage", "numpy"} & {*name.split(".")}])
    """
    assert (run_python(code), home.exists()) == ("[]", False)


def test_only_an_interactive_board_takes_a_move_and_only_once():
    board = t4.Board("4")
    send(board, "press", move="4")
    board.interactive = True
    send(board, "press", move="L", id="once")
    send(board, "press", move="L", id="once")
    send(board, "press", move="1", revision=0)
    assert (board.moves, board.snapshot["problem"]) == ("4L", None)


def test_an_observer_may_answer_a_move():
    board, seen = t4.Board(interactive=True), []

    def answer(change):
        seen.append((change.new, board.position.ply))
        if board.position.turn == "gold":
            board.moves += "1"

    board.observe(answer, "moves")
    send(board, "press", move="4")
    assert seen == [("4", 1), ("41", 2)]


def test_python_hears_every_click_and_a_callbacks_error_shows():
    board, heard = t4.Board(), []
    board.on_click(heard.append)
    for _ in range(2):
        send(board, "press", space=[2, 3])
    assert (heard, board.clicked.row) == ([t4.Space(2, 3)] * 2, 3)
    board.on_click(heard.append, remove=True)
    board.on_click(lambda space: 1 / 0)
    send(board, "press", space=[1, 1])
    assert (len(heard), board.snapshot["problem"]) == (2, "ZeroDivisionError: division by zero")
    board.moves = "4"
    assert board.snapshot["problem"] is None


def test_an_observers_error_outlasts_the_click_that_made_the_move(caplog):
    board = t4.Board(interactive=True)
    board.observe(lambda change: 1 / (change.new.ply - 1), "position")
    for problem in "ZeroDivisionError: division by zero", None:
        send(board, "press", move="4", space=[4, 7])
        assert (board.snapshot["problem"], board.clicked) == (problem, (4, 7))
    assert "ZeroDivisionError" in caplog.text


def test_a_typed_drop_clicks_where_it_lands_and_one_too_many_does_nothing():
    board, heard = t4.Board(interactive=True), []
    board.on_click(lambda space: heard.append((board.moves[-1], *space)))
    for move in "LR44444444L":
        send(board, "press", move=move)
        assert board.snapshot["problem"] is None
    assert (board.moves, heard) == ("4444444L", [("4", 4, row) for row in range(1, 8)])
    board.moves = "1212121"
    send(board, "press", move="3", space=[3, 5])
    assert (board.moves, board.snapshot["problem"], heard[7:]) == ("1212121", None, [("1", 3, 5)])


def test_a_change_is_one_message_and_what_a_view_wrote_is_not_sent_back(sent):
    board = t4.Board()
    sent.clear()
    board.moves = "4"
    board.set_state({"moves": "44"})
    assert sent == [["moves", "position", "snapshot"], ["position", "snapshot"]]


def test_a_bad_value_from_the_browser_changes_nothing_and_is_shown():
    board = t4.Board("4", marks=[t4.Ring((1, 1))])
    for state in {"moves": "49"}, {"position": "x"}, {"marks": [{"kind": "Ring"}]}, {"size": 5}:
        board.set_state(state)
        assert board.snapshot["problem"]
        assert (board.moves, board.marks, board.size) == ("4", [t4.Ring((1, 1))], 240)
    board.set_state({"snapshot": {}, "clicked": [1, 1], "moves": "45"})
    assert (board.moves, board.clicked, board.snapshot["problem"]) == ("45", None, None)


def test_every_trait_survives_the_trip_through_the_browser():
    marks = [t4.Ring((1, 1), "#abc", "dashed"), t4.Arrow((1, 1), (2, 2)), t4.Label((3, 1), 7)]
    first = t4.Board("44L", marks=marks, heat=HEAT, weights={4: 1, "left": 2})
    state, second = json.loads(json.dumps(first.get_state())), t4.Board()
    second.set_state({name: state[name] for name in ("position", "marks", "heat", "weights")})
    assert (second.position, second.marks, drawn(second)) == (first.position, marks, drawn(first))
    first.set_state({"position": state["position"]})  # as a link sends it back
    assert first.moves == "44L"


def test_a_linked_position_is_animated_and_keeps_the_sources_moves():
    game, board = t4.Play(None), t4.Board()
    ipywidgets.dlink((game, "position"), (board, "position"))
    game.moves = "4"
    game.moves = "4L"
    assert (board.position, board.snapshot["board"]["last"]["move"]) == (game.position, "L")
    game.moves = "123"
    assert (game.moves, board.snapshot["board"]["last"]) == ("123", None)


def test_interact_takes_a_board_as_its_control():
    board, seen = t4.Board(interactive=True), []
    ipywidgets.interactive(lambda position: seen.append(position), position=board)
    send(board, "press", move="4")
    assert seen[-1] == t4.Position.from_moves("4")


def test_overlays_are_scaled_and_described():
    heat = np.zeros((7, 7))
    heat[0, 0], heat[6, 3], heat[1, 1] = -2, 4, np.nan
    marks = [t4.Label((3, 1), "<b>"), t4.Ring((4, 1)), t4.Ring((4, 1), "red", description="Mine")]
    found = drawn(t4.Board(marks=marks, heat=heat, weights={"L": 0.2, "4": 0.8}))
    assert [(each["kind"], each["place"]) for each in found["shapes"]] == [
        ("solid", 0),
        ("solid", 1),
        ("label", 0),
    ]
    strengths = {tuple(each["space"]): each["strength"] for each in found["shades"]}
    assert (strengths[1, 7], strengths[4, 1], len(strengths)) == (0.5, 1, 48)
    assert [(each["move"], each["share"]) for each in found["bars"]] == [("4", 1), ("L", 0.25)]
    assert found["words"] == (
        "Label <b> at column 3, row 1. Green ring at column 4, row 1. Mine at column 4, row 1. "
        "Heat is highest, 4, at column 4, row 1, and lowest, -2, at column 1, row 7. "
        "Weights: column 4, 0.8; tilt left, 0.2."
    )


@pytest.mark.parametrize(
    ("name", "given", "kept"),
    [
        ("heat", pd.DataFrame(HEAT), HEAT.tolist()),
        ("heat", HEAT > 0, (HEAT > 0).tolist()),
        (
            "weights",
            np.float32([1, 0, 0, 0, 0, 0, 2]),
            dict(zip("1234567", [1, 0, 0, 0, 0, 0, 2], strict=True)),
        ),
        ("weights", pd.Series({4: 1.0, "R": 2.0}), {"4": 1, "R": 2}),
        ("marks", iter([t4.Ring(np.array([1, 2]))]), [t4.Ring((1, 2))]),
    ],
)
def test_overlays_take_arrays_and_tables(name, given, kept):
    assert getattr(t4.Board(**{name: given}), name) == kept


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("marks", lambda: [t4.Ring((0, 1))], "count from 1"),
        ("marks", lambda: [t4.Ring("a1")], "column, row"),
        ("marks", lambda: [t4.Ring((1, 1), "url(x)")], "no colour"),
        ("marks", lambda: [t4.Ring((1, 1), style="disc")], "coral or gold"),
        ("marks", lambda: [t4.Ring((1, 7))], "6 rows"),
        ("marks", lambda: [t4.Arrow((1, 1), (1, 1))], "two different"),
        ("marks", lambda: [t4.Label((1, 1), "x" * 13)], "at most 12"),
        ("marks", lambda: [t4.Label((1, 1), "\ud800")], "cannot hold"),
        ("marks", lambda: [t4.Ring((2, 2)), (1, 1)], r"marks\[1\] must be"),
        ("marks", lambda: t4.Ring((1, 1)), "a list of marks"),
        ("heat", lambda: HEAT, r"6 rows of 7 numbers, but its shape is \(7, 7\)"),
        ("heat", lambda: np.full((6, 7), np.inf), "finite"),
        ("heat", lambda: [["1"] * 7] * 6, r"heat\[0\]\[0\] must be a number"),
        ("weights", lambda: {0: 1}, "count from 1"),
        ("weights", lambda: {4: -1}, "0 or more"),
        ("weights", lambda: {4: 1, "4": 1}, "twice"),
        ("weights", lambda: {"L": 1}, "has none"),
        ("weights", lambda: [1] * 8, "7 or 9"),
    ],
)
def test_a_bad_overlay_raises_and_changes_nothing(name, make, cause):
    good = {"marks": [t4.Ring((1, 1))], "heat": HEAT[1:], "weights": {1: 1}}
    board = t4.Board(variant="classic", **good)
    before = board.get_state()
    with pytest.raises((TypeError, ValueError), match=cause):
        setattr(board, name, make())
    assert board.get_state() == before


def test_marks_can_be_added_to_and_pickled():
    board, seen = t4.Board(), []
    board.observe(lambda change: seen.append(len(change.new)), "marks")
    board.marks += [t4.Ring((1, 1))]
    with pytest.raises(TypeError):
        board.marks += ["a ring"]
    assert (seen, len(drawn(board)["shapes"])) == ([1], 1)
    assert pickle.loads(pickle.dumps(board.marks)) == [t4.Ring((1, 1))]


def test_what_does_not_fit_another_variant_is_hidden_and_kept():
    board = t4.Board(marks=[t4.Ring((1, 7))], heat=HEAT, weights={"L": 1})
    before = drawn(board)
    board.position = t4.Position("classic")
    assert drawn(board) == {"shapes": [], "shades": [], "bars": [], "words": ""}
    assert "<img" in board._repr_mimebundle_()[0]["text/html"]
    board.position = t4.Position()
    assert drawn(board) == before
