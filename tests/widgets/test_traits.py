"""`start`, `moves` and `position` from Python."""

import pytest
import traitlets

import tiltfour_widget as t4
from tiltfour_widget import Position

from ..helpers.driver import Driver
from ..helpers.platforms import both_schedulers

pytestmark = both_schedulers


@pytest.fixture
def widget():
    return t4.Play(None)


def test_assigning_moves_replays_them(widget):
    widget.moves = "4, 4, left"
    assert (widget.moves, widget.start) == ("44L", Position())
    assert widget.position == Position.from_moves("44L")
    assert widget.snapshot["screen"]["board"]["rows"] == widget.position.rows()


def test_assigning_a_position_makes_it_the_start(widget):
    widget.position = Position.from_moves("44", "classic")
    Driver(widget).play("3")
    assert (widget.start, widget.moves) == (Position.from_moves("44", "classic"), "3")
    assert widget.snapshot["screen"]["variant"] == "classic"


def test_observers_see_each_move_with_its_position(widget):
    seen = []
    widget.observe(lambda change: seen.append((change.old, change.new, widget.position)), "moves")
    Driver(widget).play("4")
    widget.moves += "L"
    assert seen == [("", "4", Position.from_moves("4")), ("4", "4L", Position.from_moves("4L"))]


def test_two_widgets_can_be_linked(widget):
    other = t4.Play(None)
    traitlets.link((widget, "moves"), (other, "moves"))
    Driver(widget).play("4")
    Driver(other).play("3")
    assert widget.moves == other.moves == "43"


def test_the_computer_answers_assigned_moves():
    game = Driver(t4.Play(lambda _: 2))
    game.widget.moves = "1"
    game.wait()
    assert game.widget.moves == "12"


def test_a_failing_observer_is_shown_and_loses_no_move(widget):
    widget.observe(lambda _: 1 / 0, "position")
    game = Driver(widget)
    game.play("4")
    assert widget.moves == "4"
    assert "ZeroDivisionError" in game.notices


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("moves", "4L4R", t4.IllegalMoveError),
        ("moves", "4x", t4.NotationError),
        ("moves", 44, TypeError),
        ("position", "49", t4.NotationError),
    ],
)
def test_a_bad_assignment_changes_nothing(widget, name, value, error):
    widget.moves = "12"
    with pytest.raises(error):
        setattr(widget, name, value)
    assert (widget.moves, widget.position) == ("12", Position.from_moves("12"))


def test_a_view_cannot_write_the_state(widget):
    before = widget.snapshot
    widget.set_state({"snapshot": {}, "moves": "44"})
    assert (widget.snapshot, widget.moves) == (before, "")


def test_there_is_a_still_picture_for_hosts_without_widgets(widget):
    widget.moves = "4"
    bundle, _ = widget._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in bundle
    assert bundle["text/html"].startswith('<img alt="Gold to move')
    assert "...C..." in bundle["text/plain"]


def test_the_traits_can_be_given_to_any_constructor():
    start = Position.from_moves("4")
    widget = t4.Analysis(start=start)
    assert widget.position == start
    assert t4.Play(None, position=start).start == start
    assert t4.TiltFour(start=start, moves="3").position == start.play(3)


def test_an_unknown_argument_is_refused():
    with pytest.raises(TypeError, match="no argument 'oponent'"):
        t4.Play(oponent="robo")


def test_holding_notifications_keeps_the_assignment(widget):
    seen = []
    widget.observe(lambda change: seen.append(change.new), "moves")
    with widget.hold_trait_notifications():
        widget.moves = "4"
        widget.moves = "44"
    assert (widget.moves, seen) == ("44", ["44"])


def test_assigning_a_classic_board_seats_a_classic_opponent():
    game = Driver(t4.Play("robo", color="gold"))
    game.widget.position = Position("classic")
    assert (game.screen["opponent"], game.screen["status"]) == ("casual", "Your turn (Coral).")


@pytest.mark.parametrize("moves", ["4453L", "11335577L"])
def test_a_positions_plain_output_reads_back(moves):
    position = Position.from_moves(moves)
    assert Position.parse(position._repr_mimebundle_()["text/plain"]) == position
