"""Solo as the clock moves, and in two widgets at once."""

import pytest

import tiltfour_widget as t4

from ...helpers.driver import Driver, eventually
from ...helpers.platforms import both_schedulers
from .test_solving import solve

LATE, EARLY = "2027-01-31 23:59:30.5", "2027-02-01 00:00:10"


@pytest.fixture
def set_clock(clock):
    clock.set(LATE)
    return clock.set


@pytest.fixture
def solo(set_clock):
    return Driver(t4.Puzzles())


def day(view):
    return view.screen["day"]["date"], view.screen["day"]["isToday"]


def test_an_untouched_widget_moves_to_the_new_day(solo, set_clock):
    assert (day(solo), solo.screen["refreshIn"]) == (("2027-01-31", True), 30)
    set_clock(EARLY)
    solo.send("refresh")
    assert (day(solo), solo.screen["refreshIn"]) == (("2027-02-01", True), 86_390)
    assert solo.widget.position == t4.daily_puzzles("2027-02-01")[0].position


def test_a_solved_puzzle_gives_way_and_the_streak_crosses_the_months_end(solo, set_clock):
    solve(solo)
    set_clock(EARLY)
    solo.send("refresh")
    assert (day(solo), solo.screen["day"]["streak"]) == (("2027-02-01", True), 1)
    solve(solo)
    assert solo.screen["day"]["streak"] == 2


@pytest.mark.parametrize("retries", [False, True])
def test_a_puzzle_in_mid_try_stays_and_counts_for_its_day(solo, set_clock, retries):
    solo.play(t4.daily_puzzles("2027-01-31")[0].solutions)
    if retries:
        solo.send("retry")
    moves = solo.widget.moves
    set_clock(EARLY)
    solo.send("refresh")
    assert (day(solo), solo.widget.moves) == (("2027-01-31", False), moves)
    solve(solo, 2 if retries else 1)
    solo.send("refresh")
    assert (solo.screen["state"], solo.screen["day"]["streak"]) == ("solved", 1)
    solo.send("next")
    assert day(solo) == ("2027-02-01", True)


def test_yesterdays_puzzle_opened_today_does_not_count(solo, set_clock):
    solo.send("hint")
    set_clock(EARLY)
    solo.send("setPuzzle", index=1)
    solo.send("refresh")
    solve(solo)
    assert (day(solo), solo.screen["day"]["streak"]) == (("2027-01-31", False), 0)


def test_a_puzzle_left_open_for_days_does_not_count(solo, set_clock):
    solo.send("hint")
    set_clock("2027-02-02 00:00")
    solve(solo)
    set_clock(LATE)
    solo.send("refresh")
    assert solo.screen["day"]["streak"] == 0


def test_a_chosen_day_stays_until_today_is_asked_for(solo, set_clock):
    solo.send("setDate", date="2027-01-05")
    solo.send("setMonth", date="2027-01-05")
    set_clock(EARLY)
    solo.send("refresh")
    assert day(solo) == ("2027-01-05", False)
    solo.send("today")
    assert (day(solo), solo.screen["archive"]) == (("2027-02-01", True), None)
    set_clock("2027-02-02 08:00")
    solo.send("refresh")
    assert day(solo) == ("2027-02-02", True)


def test_practice_goes_on_past_midnight(solo, set_clock):
    solo.send("practise")
    solo.wait()
    start = solo.widget.start
    set_clock(EARLY)
    solo.send("refresh")
    assert (day(solo), solo.widget.start) == (("2027-02-01", True), start)
    solo.send("today")
    assert (solo.screen["deck"], solo.screen["index"]) == (None, 0)


def test_a_look_at_the_archive_keeps_todays_try(solo):
    solo.play(t4.daily_puzzles("2027-01-31")[0].solutions)
    solo.send("setMonth", date="2027-01-31")
    solo.send("today")
    assert (len(solo.widget.moves), solo.screen["archive"]) == (2, None)


def test_a_day_solved_early_counts_when_it_comes(set_clock):
    view = Driver(t4.Puzzles("2027-02-01"))
    solve(view)
    assert view.screen["day"]["streak"] == 0
    set_clock(EARLY)
    view.send("refresh")
    assert view.screen["day"]["streak"] == 1


@both_schedulers
def test_two_widgets_agree(solo):
    other = Driver(t4.Puzzles())
    solve(solo)
    eventually(lambda: other.screen["day"] == solo.screen["day"])
    assert (other.screen["day"]["marks"][0], other.screen["analyseCosts"]) == ("clean", False)
