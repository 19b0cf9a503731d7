"""The daily pool, against the plain-grid reference."""

import datetime
import statistics

import pytest

import tiltfour_widget as t4
from tiltfour_widget.engine.books.openings import keys
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.puzzles.puzzle import FIRST_DAY, pool_days
from tiltfour_widget.support.steps import finish
from tiltfour_widget.workshop.puzzle_pool import build_pool

from ..conftest import run_python
from ..oracle import reference

PINNED = {
    "2026-12-01": "335352223444 44176153555434 12544761554467662 "
    "4323322141625736246L 544554141446346357776L32233",
    "2027-01-01": "4125337442 225341436721324 62764555525455316 "
    "35151553536534764461 32247545747L3576444745324",
    "2036-12-31": "234374654335 6174R637525676 4225251355443162R "
    "5544523R6541232541174 22371453662543633743446",
}


def kinds_of(game):
    """Checks one puzzle by the reference alone, and says what part the tilts play in it."""
    state, solution = reference.replay(game[:-1]), game[-1]
    assert not reference.winning_moves(state, 1)
    assert reference.winning_moves(state, 2) == solution
    kinds = {state.turn, *([f"first {solution}", "needs tilt"] if solution in "LR" else [])}

    def finishes(after):
        """The wins in one after each reply, unless the reply itself made the solver's four."""
        for reply in reference.legal_moves(after):
            if (answered := reference.play(after, reply)).result != state.turn:
                yield reply, reference.winning_moves(answered, 1)

    for move in reference.legal_moves(state):
        after = reference.play(state, move)
        if move == solution:
            ways = {found for _, found in finishes(after)}
            kinds |= {"needs tilt" for each in ways if set(each) <= set("LR")}
            kinds |= {f"second {each}" for each in ways & {"L", "R"}}
        elif after.result == after.turn:
            kinds.add("tilt backfires")
        elif move not in "LR" and not after.result:
            first_escape = next(reply for reply, found in finishes(after) if not found)
            kinds |= {"defender tilts"} if first_escape in "LR" else set()  # drops come first
    return kinds


def test_two_months_of_puzzles():
    days = [[kinds_of(game) for game in day.split()] for day in pool_days()[:60]]
    for day in days:
        assert len(day) == 5
        assert 3 <= sum("needs tilt" in kinds for kinds in day) <= 4
        assert {"C", "G"} <= set().union(*day)
    themes = {"first L", "first R", "second L", "second R", "tilt backfires", "defender tilts"}
    for start in range(len(days) - 6):
        assert themes <= set().union(*(kinds for day in days[start : start + 7] for kinds in day))
    reference.winning_moves.cache_clear()


def test_ten_years_without_a_repeat_and_every_one_confirmed_by_the_solver():
    engine, limits, seen = default_engine(), Limits(threads=1, book=False), set()
    assert len(pool_days()) >= 3653
    for day in range(len(pool_days())):
        five = t4.daily_puzzles(FIRST_DAY + datetime.timedelta(day))
        discs = [position.occupied.bit_count() for position, _ in five]
        assert discs == sorted(set(discs))
        for position, solutions in five:
            seen.add(min(keys(position)))
            assert finish(engine.wins_within(position, 1, limits)) is False
            wins = finish(engine.good_moves(position, position.legal_moves, 3, limits))
            assert tuple(wins) == solutions
    assert len(seen) == 5 * len(pool_days())


def test_later_puzzles_have_more_moves_that_threaten_and_fail():
    def threatening(game):
        state = reference.replay(game[:-1])
        afters = [reference.play(state, move) for move in reference.legal_moves(state)]
        passed = [after._replace(turn=state.turn) for after in afters if not after.result]
        return sum(bool(reference.winning_moves(each, 1)) for each in passed)

    levels = zip(*(day.split() for day in pool_days()[:60]), strict=True)
    means = [statistics.mean(map(threatening, games)) for games in levels]
    assert means == sorted(means)


@pytest.mark.parametrize("date", PINNED)
def test_the_sets_never_change(date):
    expected = [(t4.Position.from_moves(game[:-1]), (game[-1],)) for game in PINNED[date].split()]
    assert list(t4.daily_puzzles(datetime.date.fromisoformat(date))) == expected


def test_the_command_builds_the_shipped_pool():
    assert list(build_pool(4)) == pool_days()[:4]


def test_dates_are_in_utc():
    late = datetime.datetime.fromisoformat("2026-12-31T20:00-08:00")
    assert (
        t4.daily_puzzles(late) == t4.daily_puzzles("2027-01-01") != t4.daily_puzzles("2026-12-31")
    )
    assert len(t4.daily_puzzles(datetime.date.min)) == 5
    with pytest.raises(ValueError, match="written like 2027-01-31"):
        t4.daily_puzzles("01/02/2027")


def test_a_daily_puzzle_is_shown_and_solved_without_the_engine():
    code = """
        import sys, tiltfour_widget as t4
        from tests.helpers.driver import Driver
        view = Driver(t4.Puzzles("2027-01-01"))
        view.play(t4.daily_puzzles("2027-01-01")[0].solutions)
        now = view.widget.position
        ends = {move: now.play(move).outcome for move in now.legal_moves}
        view.play([move for move, end in ends.items() if end and end.winner == now.turn][:1])
        print(view.screen["state"], "llvmlite" in sys.modules)
    """
    assert run_python(code) == "solved False"
