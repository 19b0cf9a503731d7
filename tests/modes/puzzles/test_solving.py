"""Solo as the front end sees it."""

import datetime
import re

import pytest

import tiltfour_widget as t4
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.puzzles import coach, goal
from tiltfour_widget.puzzles.tactics import short_wins, winning_moves
from tiltfour_widget.support.steps import finish

from ...helpers.depth import values_to
from ...helpers.driver import Driver
from ...helpers.platforms import both_schedulers

DAY = datetime.date(2027, 2, 10)


@pytest.fixture
def solo(clock):
    clock.set(f"{DAY} 12:00")
    return Driver(t4.Puzzles())


def solve(view, moves=2, pick=0):
    for left in range(moves, 0, -1):
        if view.screen["state"] == "open":
            view.play([finish(winning_moves(default_engine(), view.widget.position, left))[pick]])
    assert view.screen["state"] == "solved"


@both_schedulers
def test_a_days_marks_streak_and_result(solo):
    five = t4.daily_puzzles(DAY)
    assert (solo.screen["title"], solo.screen["board"]["previews"]) == (
        "Win in 2 (tilts allowed)",
        {},
    )
    solve(solo)
    solo.send("next")
    assert solo.widget.position == five[1].position
    solo.play([next(m for m in five[1].position.legal_moves if m not in five[1].solutions)])
    assert (solo.screen["state"], solo.screen["board"]["legal"]) == ("failed", [])
    solo.send("retry")
    solve(solo, pick=-1)
    solo.send("next")
    hints = []
    for _ in range(3):
        assert solo.screen["hint"] is None
        solo.send("hint")
        solo.wait()
        hints.append(solo.screen["remark"])
    assert (len(set(hints)), solo.screen["hint"]) == (3, five[2].solutions[0])
    solve(solo)

    again = Driver(t4.Puzzles())
    assert again.screen["day"]["marks"] == ["clean", "solved", "shown", "none", "none"]
    assert again.screen["day"]["result"] == "Tilt Four 2027-02-10\n★ ✓ ✕ · ·  2/5"
    assert (again.screen["day"]["streak"], again.screen["index"]) == (1, 3)


def test_every_wrong_move_is_refuted_truthfully_and_the_defence_is_the_hardest():
    said = set()
    for day in range(6):
        for position, (solution,) in t4.daily_puzzles(DAY + datetime.timedelta(day))[2:]:
            for move, value in values_to(position, 6).items():
                reply, fault = finish(coach.respond(default_engine(), position, move, 2))
                after = position.play(move)
                assert bool(fault) == (move != solution)
                assert (reply is None) == bool(after.outcome)
                if move == solution:
                    ways = {r: short_wins(after.play(r), 1) for r in after.legal_moves}
                    forces_tilt = {
                        r for r, each in ways.items() if each and all(w.is_tilt for w in each)
                    }
                    assert ways[reply]
                    assert reply in forces_tilt or not forces_tilt
                elif reply:
                    assert not short_wins(after.play(reply), 1)
                    assert value.result is None or ("slower win" in fault) == (
                        value.result == "win"
                    )
                    assert ("slower" in fault) == (
                        f"{position.turn.label} has only a slower win" in fault
                    )
                    assert f"{position.turn.label} can force" not in fault
                    assert reply.label in fault
                    if count := re.search(r"slower win: in (\d+)", fault):
                        assert t4.solve(after.play(reply)).plies == 2 * int(count[1]) - 1
                said |= {
                    key for key in ("slower", "at once", "No drop", "makes four") if key in fault
                }
    assert len(said) == 4


def test_the_archive(solo):
    solo.send("setDate", date="2027-01-05")
    solve(solo)
    solo.send("setMonth", date="2027-01-05")
    month = solo.screen["archive"]
    assert (month["label"], month["weekday"], month["days"][4]["solved"]) == ("January 2027", 4, 1)
    assert solo.screen["day"]["streak"] == 0
    solo.send("setMonth", date=month["later"])
    month = solo.screen["archive"]
    assert (sum(day["open"] for day in month["days"]), month["later"]) == (10, None)


def test_analyse_opens_the_position_and_counts_as_seeing_the_solution(solo):
    start = solo.widget.start
    assert solo.screen["analyseCosts"]
    solo.send("analyse")
    assert (solo.screen["kind"], solo.widget.position) == ("analysis", start)
    solo.send("back")
    assert (solo.screen["day"]["marks"][0], solo.screen["analyseCosts"]) == ("shown", False)


@both_schedulers
def test_analyse_is_free_once_solved(solo):
    solve(solo)
    assert not solo.screen["analyseCosts"]
    solo.send("analyse")
    solo.send("back")
    assert solo.screen["day"]["marks"] == ["clean", *["none"] * 4]


def test_a_wrong_move_counts_even_if_its_answer_never_comes(solo):
    position, solutions = t4.daily_puzzles(DAY)[0]
    with solo.widget._session.lock:  # no job can report
        solo.send("move", move=next(m for m in position.legal_moves if m not in solutions))
        solo.send("retry")
    solve(solo)
    assert solo.screen["day"]["marks"][0] == "solved"


def test_a_right_move_taken_back_costs_nothing(solo):
    solo.play(t4.daily_puzzles(DAY)[0].solutions)
    solo.send("retry")
    solve(solo)
    assert solo.screen["day"]["marks"][0] == "clean"


@pytest.mark.parametrize(
    ("moves", "variant", "title", "remark"),
    [
        ("445566", "tilt", "Win in 1 (tilts allowed)", ""),
        ("4433", "classic", "Win in 2 (classic)", ""),
        ("44", "tilt", "Win in 14 (tilts allowed)", ""),
        ("75636L77L34", "tilt", "Win in 16 (no tilts left)", ""),
        ("1R44335", "tilt", "No forced win for Gold (your tilt is spent)", "Coral wins"),
        ("3", "classic", "Hold the draw (classic)", ""),
        ("1223343447L", "tilt", "The game is over", "Gold wins"),
    ],
)
def test_an_assigned_position_gets_its_true_title(solo, moves, variant, title, remark):
    with solo.widget._session.lock:
        solo.widget.position = t4.Position.from_moves(moves, variant)
        assert not solo.screen["title"].startswith("Win")
    solo.wait()
    screen = solo.screen
    assert (screen["title"], screen["state"], screen["analyseCosts"]) == (title, "open", False)
    assert remark in screen["remark"]
    assert screen["canHint"] == bool(screen["board"]["legal"]) == (not remark)


@both_schedulers
def test_a_win_that_is_not_found_in_time_is_not_denied(solo, monkeypatch, unsolved):
    monkeypatch.setattr(goal, "SEARCH_SECONDS", 0)
    solo.widget.position = t4.Position.from_moves(unsolved)
    solo.wait()
    assert solo.screen["title"] == "No win found for Coral (no tilts left)"
    assert "too long to find" in solo.screen["remark"]


def test_a_long_win_is_judged_and_hinted_by_its_own_length(solo):
    with solo.widget._session.lock:  # a move that comes before the length is known
        solo.widget.position = t4.Position.from_moves("44")
        solo.send("move", move="3")
    solo.wait()
    assert "Coral has only a slower win" in solo.screen["remark"]
    solo.send("retry")
    statuses = []
    while solo.screen["state"] == "open":
        for _ in range(3):
            solo.send("hint")
        solo.wait()
        solo.play([solo.screen["hint"]])
        statuses.append(solo.screen["status"])
    assert statuses[0] == "Good. 13 moves left."
    assert statuses[-1].startswith("Solved. Coral wins")
    assert len(statuses) <= 14
    solo.send("next")
    assert solo.screen["deck"]["kind"] == "practice"


@pytest.mark.parametrize("command", ["setDate", "setMonth"])
def test_a_bad_date_is_a_refusal(solo, command):
    solo.send(command, date="soon")
    assert re.match("That was refused: .* date", solo.notices)


def test_python_can_try_moves_but_not_write_a_solution(solo):
    line = "".join(t4.solve(solo.widget.start).line)
    solo.widget.moves = line
    assert (solo.screen["state"], solo.screen["day"]["marks"][0]) == ("failed", "none")
    solo.widget.moves = ""
    solo.widget.moves = line[0]
    solo.wait()
    assert (len(solo.widget.moves), solo.screen["state"]) == (2, "open")
