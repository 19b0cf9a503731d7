"""Puzzles that come back: My mistakes, and sets of positions. And Why? in any puzzle."""

from dataclasses import replace

import pytest

import tiltfour_widget as t4
from tiltfour_widget.modes.notices import CommandError

from ...helpers.driver import Driver, eventually
from ...helpers.finished_games import DRAW_LOST, LOST_ANYWAY, MISSED, UNBLOCKED, keep, record_of
from ...helpers.platforms import both_schedulers
from .test_solving import solve

NOON = "2027-02-10 12:00"
WIN_IN_1, WIN_IN_2 = "445566", "4433"
LOST, OVER = "1R44335", "1212121"
DRAWN = t4.Position.from_moves(DRAW_LOST[0][:12], "classic")


@pytest.fixture(autouse=True)
def noon(clock):
    clock.set(NOON)


def my_mistakes():
    view = Driver(t4.Puzzles())
    view.send("attach", view="a")
    view.send("showMistakes")
    view.wait()
    return view


def a_set(*positions):
    view = Driver(t4.Puzzles(positions=iter(positions)))
    view.wait()
    return view


def go_on(view):
    view.send("next")
    view.wait()
    return view.screen["title"].partition(" (")[0]


def deck(view, *fields):
    return tuple(view.screen["deck"][name] for name in fields)


def explained(view):
    return view.widget._session.mode.line_to_explain(None).text


@both_schedulers
def test_a_failed_mistake_comes_back_soon_and_a_solved_one_much_later(home, clock):
    keep(home, record_of(*UNBLOCKED, day=3))
    view = my_mistakes()
    source = {"rival": "Sly Reynard", "began": "2027-02-03T09:00:00+00:00"}
    assert (view.screen["title"], view.widget.start) == (
        "Avoid a quick loss (tilts allowed)",
        t4.Position.from_moves("12121"),
    )
    assert deck(view, "heading", "source", "outlook") == ("1 due now", source, "")
    view.play("4")
    assert view.screen["remark"] == "That lets Coral win at once, with column 1."
    view.send("retry")
    view.play("1")  # only the first try counts
    assert view.screen["status"] == "Solved. That avoids the quick loss."
    assert deck(view, "about") == (
        "After your column 2, Coral could make four. This puzzle is due again in 10 minutes.",
    )
    assert go_on(view) == "My mistakes"
    assert deck(view, "heading", "outlook") == ("None due", "The next is due in 10 minutes.")
    assert (view.screen["refreshIn"], view.screen["board"]["legal"]) == (600, [])

    clock.set("2027-02-10 12:10")
    view.send("refresh")
    view.play("1")
    assert deck(my_mistakes(), "outlook") == ("The next is due in 1 day.",)
    clock.set("2027-02-11 12:10")
    view = my_mistakes()
    view.play("1")
    assert deck(view, "outlook") == ("The next is due in 2 days.",)


@pytest.mark.parametrize(
    ("commands", "wait"),
    [
        ([], "2 days"),
        (["hint"], "15 minutes"),
        (["hint"] * 3, "10 minutes"),
        (["analyse", "back"], "10 minutes"),
    ],
)
def test_help_brings_it_back_sooner(home, commands, wait):
    keep(home, record_of(*UNBLOCKED))
    view = my_mistakes()
    for command in commands:
        view.send(command)
    view.play("1")
    assert deck(view, "outlook") == (f"The next is due in {wait}.",)


def test_a_clock_that_is_set_back_hides_nothing_for_long(home, clock):
    keep(home, record_of(*UNBLOCKED))
    my_mistakes().play("1")
    clock.set("2027-02-10 11:59")
    assert deck(my_mistakes(), "heading") == ("None due",)
    clock.set("2026-12-05 12:00")
    view = my_mistakes()
    view.play("1")
    assert (view.notices, *deck(view, "outlook")) == ("", "The next is due in 2 days.")


def test_the_shortest_come_first_once_each_and_a_skipped_one_waits(home):
    mirrored = record_of("7676767", side="gold")
    games = [MISSED, DRAW_LOST, UNBLOCKED, LOST_ANYWAY]
    keep(home, mirrored, *(record_of(*game, day=2 + day) for day, game in enumerate(games)))
    my_mistakes()
    view = my_mistakes()
    assert deck(view, "heading", "count") == ("4 due now", "4 in all")
    plies = zip(games, [14, 12, 5, 5], strict=True)
    starts = {game: t4.Position.from_moves(game[0][:count], game[1]) for game, count in plies}

    def next_game():
        go_on(view)
        return next(game for game, start in starts.items() if start == view.widget.start)

    order = [UNBLOCKED, DRAW_LOST, MISSED, LOST_ANYWAY]
    assert [next_game() for _ in order] == order
    view.play("L")
    assert view.screen["status"] == "Solved. That avoids the quick loss."
    assert [next_game() for _ in range(3)] == order[:3]
    solve(view, 3)
    assert "You had a win in 3 moves, but chose column 7." in deck(view, "about")[0]
    assert deck(view, "heading") == ("2 due now",)


def test_the_mistakes_of_a_deleted_game_go_and_return_with_it(home):
    library = keep(home, record := record_of(*UNBLOCKED))
    view = my_mistakes()
    library.update(record.id, lambda stored: replace(stored, is_deleted=True))
    eventually(lambda: view.screen["status"] == "Nothing to practise yet.")
    library.update(record.id, lambda stored: replace(stored, is_deleted=False))
    eventually(lambda: deck(view, "heading", "isEmpty") == ("1 due now", False))


def test_it_says_what_is_still_being_reviewed(home):
    keep(home, record_of(*UNBLOCKED), record_of(*MISSED))
    view = Driver(t4.Puzzles())
    with view.widget._session.lock:
        view.send("attach", view="a")
        view.send("showMistakes")
        assert deck(view, "outlook", "isEmpty") == ("Reviewing 2 games…", True)
        assert view.widget.snapshot["pending"]
    view.wait()
    assert deck(view, "outlook", "heading", "isEmpty") == ("", "2 due now", False)


@both_schedulers
def test_a_set_has_true_goals_brings_back_a_failure_and_ends():
    view = a_set(DRAWN, t4.Game(WIN_IN_1), LOST, OVER, t4.daily_puzzles(NOON[:10])[0])
    assert view.screen["title"] == "Hold the draw (classic)"
    view.play("3")
    assert deck(view, "heading", "count") == ("Puzzle 1 of 5", "5 to come")
    assert go_on(view) == "Win in 1"
    solve(view, 1)
    titles = ["No forced win for Gold", "The game is over", "Hold the draw"]
    assert [go_on(view) for _ in titles] == titles
    view.play("6")
    assert view.screen["status"] == "Solved. That holds the draw."
    assert [go_on(view), go_on(view)] == ["Win in 2", "End of the set"]
    assert view.screen["status"] == "1 of 3 solved at the first try, unaided."
    assert deck(view, "count", "outlook") == ("Finished", "The next is due in 1 day.")
    assert view.screen["day"]["marks"] == ["none"] * 5
    assert go_on(view) == "No forced win for Gold"  # those that are not due come last


def test_a_set_opened_later_starts_with_what_is_due(clock):
    view = a_set(WIN_IN_2, WIN_IN_1)
    go_on(view)
    view.play("1")
    clock.set("2027-02-10 13:00")
    assert deck(a_set(WIN_IN_2, WIN_IN_1), "heading") == ("Puzzle 2 of 2",)


def test_an_assigned_position_leaves_the_set_its_place():
    view = a_set(WIN_IN_1)
    with view.widget._session.lock:  # a move that comes before the goal is known
        view.widget.position = DRAWN
        view.widget.moves = "6"
    view.wait()
    assert (view.screen["title"], view.screen["state"]) == ("Hold the draw (classic)", "solved")
    assert [go_on(view), go_on(view)] == ["Win in 1", "End of the set"]


def test_a_slow_loss_is_answered_with_its_length():
    view = a_set(t4.Position.from_moves("3", "classic"))
    view.play("1")
    value = t4.solve(t4.Position.from_moves("31", "classic"))
    assert view.screen["remark"] == (
        f"That lets Coral win in {(value.plies + 1) // 2} moves, "
        f"starting with {value.best_move.label}."
    )


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"positions": ["44", "48"]}, ValueError, r"positions\[1\]: .*8"),
        ({"positions": ["44", None]}, TypeError, r"positions\[1\]: .*NoneType"),
        ({"positions": "44"}, TypeError, "a list of positions, not one str"),
        ({"positions": t4.Game("44")}, TypeError, "not one Game"),
        ({"positions": []}, ValueError, "positions is empty"),
        ({"positions": ["44"], "date": "2027-01-01"}, TypeError, "not both"),
        ({"date": ["44"]}, TypeError, r"positions=\[\.\.\.\]"),
    ],
)
def test_bad_positions_are_refused(arguments, error, message):
    with pytest.raises(error, match=message):
        t4.Puzzles(**arguments)


def test_why_is_about_the_wrong_move_and_costs_a_daily_puzzle():
    view = Driver(t4.Puzzles())
    (key,) = t4.daily_puzzles(NOON[:10])[0].solutions
    wrong = next(move for move in view.screen["board"]["legal"] if move != key)
    for moves in "", key:
        view.play(moves)
        assert not view.screen["canExplain"]
        with pytest.raises(CommandError):
            explained(view)
    view.send("retry")
    view.play(wrong)
    assert (view.screen["canExplain"], view.screen["day"]["marks"][0]) == (True, "tried")
    assert explained(view) == wrong
    view.send("why")
    assert view.screen["kind"] == "why"
    view.wait()
    view.send("back")
    assert (view.screen["state"], view.screen["day"]["marks"][0]) == ("failed", "shown")


def test_why_is_about_the_key_move_once_that_is_known():
    view = Driver(t4.Puzzles())
    first, second, *_ = t4.daily_puzzles(NOON[:10])
    solve(view)
    assert explained(view) == first.solutions[0]
    view.send("next")
    for _ in range(3):
        assert not view.screen["canExplain"]
        view.send("hint")
        view.wait()
    assert explained(view) == second.solutions[0]
    assert view.screen["day"]["marks"][:2] == ["clean", "shown"]


@pytest.mark.parametrize("has_begun", [False, True])
def test_solo_meets_the_new_day_on_return(clock, has_begun):
    view = Driver(t4.TiltFour())
    view.send("setTab", tab="solo")
    view.play(t4.daily_puzzles(NOON[:10])[0].solutions * has_begun)
    view.send("setTab", tab="friend")
    clock.set("2027-02-11 00:01")
    view.send("setTab", tab="solo")
    day = "2027-02-10" if has_begun else "2027-02-11"
    assert (view.screen["day"]["date"], view.screen["refreshIn"]) == (day, 86_340)
    assert view.widget.start == t4.daily_puzzles(day)[0].position
