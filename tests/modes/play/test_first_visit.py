"""The aim, and the way to Learn, for someone who has not been here before."""

import datetime

import pytest

import tiltfour_widget as t4
from tiltfour_widget.storage.progress import Mark, Progress

from ...helpers.driver import Driver, eventually
from ...helpers.finished_games import UNBLOCKED, keep, record_of

WELCOME = "Get four in a row. You may tilt once.", True
DAY = datetime.date(2026, 12, 2)


def welcome(view):
    return view.screen["remark"], view.screen["offersLearn"]


def test_it_lasts_until_the_first_move_and_undo_does_not_bring_it_back():
    view, other = Driver(t4.TiltFour()), Driver(t4.TiltFour())
    view.send("setTiltPreview", on=False)
    view.send("setOpponent", opponent="cat")
    assert welcome(view) == WELCOME
    view.play("4")
    assert not view.screen["offersLearn"]
    other.send("refresh")
    eventually(lambda: welcome(other) == ("", False))
    view.send("undo")
    view.send("newGame")
    assert (WELCOME[0] in view.screen["remark"], view.screen["offersLearn"]) == (False, False)


def test_a_look_at_learn_keeps_it_and_a_first_step_ends_it():
    view = Driver(t4.TiltFour())
    for moves, expected in ("", WELCOME), ("4", ("", False)):
        view.send("setTab", tab="learn")
        view.play(moves)
        view.send("setTab", tab="computer")
        assert welcome(view) == expected


@pytest.mark.parametrize(
    "earlier",
    [
        lambda home: keep(home, record_of(*UNBLOCKED)),
        lambda home: Progress().award_star("robo", clean=False),
        lambda home: Progress().mark_puzzle(DAY, 0, Mark.TRIED, DAY),
    ],
    ids=["a game", "a star", "a puzzle"],
)
def test_any_history_ends_it(home, earlier):
    earlier(home)
    assert welcome(Driver(t4.TiltFour())) == ("", False)


def test_a_hint_takes_its_place():
    view = Driver(t4.TiltFour())
    view.send("hint")
    view.wait()
    assert ("column 4" in view.screen["remark"].lower(), view.screen["offersLearn"]) == (
        True,
        False,
    )


def test_with_no_tabs_there_is_only_the_aim_of_that_variant():
    assert welcome(Driver(t4.Play())) == (WELCOME[0], False)
    classic = Driver(t4.Play(variant="classic"))
    assert welcome(classic) == ("Get four in a row: across, up or diagonally.", False)
    assert welcome(Driver(t4.Play(moves="4453"))) == ("", False)
