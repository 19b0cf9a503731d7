"""Rated puzzles: which one comes, what a try does to the rating, and where a failed one goes."""

import sqlite3
from contextlib import closing
from functools import cache

import pytest

import tiltfour_widget as t4
from tiltfour_widget.modes.puzzles import practice

from ...helpers.driver import Driver
from ...helpers.platforms import both_schedulers
from .test_solving import solve


@cache
def rows():
    return {row.position: row for row in t4.rated_puzzles()}


@pytest.fixture
def view(clock):
    clock.set("2027-02-10 12:00")
    view = Driver(t4.TiltFour(seed=0))
    view.send("setTab", tab="solo")
    view.send("practise")
    return view


def row_of(view):
    return rows()[view.widget.start]


def rating(view):
    return int(view.screen["deck"]["heading"].split()[-1])


def fail(view):
    view.play([next(m for m in view.widget.start.legal_moves if m not in row_of(view).solutions)])
    assert view.screen["state"] == "failed"


def succeed(view):
    if row_of(view).win_in:
        solve(view, row_of(view).win_in)
    else:
        view.play(row_of(view).solutions)
    assert view.screen["state"] == "solved"


@both_schedulers
def test_puzzles_follow_the_rating_and_never_repeat(view):
    seen, ratings = set(), [rating(view)]
    for act in [succeed] * 4 + [fail] * 4:
        assert abs(row_of(view).rating - ratings[-1]) < 100
        seen.add(view.widget.start)
        act(view)
        ratings.append(rating(view))
        assert (ratings[-1] > ratings[-2]) == (act is succeed)
        view.send("next")
    assert (ratings[0], len(seen)) == (900, 8)
    later = Driver(t4.Puzzles())
    later.send("practise")
    assert (rating(later), later.widget.start in seen) == (ratings[-1], False)


@pytest.mark.parametrize("variant", t4.Variant)
def test_every_topic_on_offer_gives_its_own_puzzles(view, variant):
    view.send("practise", variant=variant)
    for topic in view.screen["deck"]["topics"]["choices"][1:]:
        view.send("practise", topic=topic)
        row = row_of(view)
        assert row.position.variant is variant
        assert topic in (f"Win in {row.win_in}" if row.win_in else "Defences", *row.themes)
    view.send("practise", topic="A fork")
    assert "no puzzles on 'A fork'" in view.notices


def test_a_theme_that_classic_lacks_gives_way_to_any_puzzle(view):
    view.send("practise", topic="A gapped row")
    view.send("practise", variant="classic")
    assert view.screen["deck"]["topics"]["chosen"] == "Any puzzle"


def test_only_the_first_try_counts_and_a_skip_does_not(view):
    view.send("next")
    assert (rating(view), view.screen["analyseCosts"]) == (900, True)
    fail(view)
    after = rating(view)
    view.send("retry")
    succeed(view)
    assert (rating(view), view.screen["analyseCosts"]) == (after, False)
    view.send("next")
    view.send("analyse")
    view.send("back")
    assert rating(view) < after


def test_the_tab_comes_back_to_its_topic_and_does_not_skip_a_puzzle(view):
    view.send("practise", topic="Win in 3")
    start = view.widget.start
    view.send("setMonth", date="2027-02-01")
    view.send("practise")
    assert (view.widget.start, view.screen["archive"]) == (start, None)
    view.play(row_of(view).solutions[:1])
    view.send("showMistakes")
    view.send("practise")
    assert (view.widget.start, len(view.widget.moves)) == (start, 2)


@pytest.mark.parametrize("topic", ["Win in 2", "Defences"])
def test_a_failed_one_comes_back_in_my_mistakes_and_a_solved_one_does_not(view, clock, topic):
    view.send("practise", topic=topic)
    succeed(view)
    view.send("next")
    failed, title = view.widget.start, view.screen["title"]
    fail(view)
    before = rating(view)
    view.send("showMistakes")
    assert (view.screen["deck"]["count"], view.screen["deck"]["isEmpty"]) == ("1 in all", True)
    clock.set("2027-02-10 12:11")
    view.send("refresh")
    assert (view.widget.start, view.screen["title"]) == (failed, title)
    succeed(view)
    assert view.screen["deck"]["about"].startswith("From Practice. This puzzle is due again in")
    view.send("practise")
    view.send("next")
    assert rating(view) == before


def test_skipped_ones_come_last_and_then_the_topic_runs_out(view, monkeypatch):
    few = {practice.ANY: practice._by_topic(t4.Variant.TILT)["Win in 2"][:2]}
    monkeypatch.setattr(practice, "_by_topic", lambda _: few)
    view.send("next")
    skipped = view.widget.start
    view.send("next")
    for is_skipped in False, True:
        assert (view.widget.start == skipped) == is_skipped
        fail(view)
        view.send("next")
    assert view.screen["status"] == "You have tried all of these."


def test_progress_names_the_weakest_theme_and_leads_to_it(view, home):
    for topic, act in ("Four in a row", succeed), ("Odd and even threats", fail):
        view.send("practise", topic=topic)
        for _ in range(3):
            act(view)
            view.send("next")
    now = rating(view)
    with closing(sqlite3.connect(home / "progress.sqlite3")) as file, file:
        file.execute("INSERT INTO tries VALUES ('x', 'x', 0, '', x'00', 'high', 'failed', 'then')")
    view.send("showProgress")
    (plot,) = view.screen["ratings"]
    assert (plot["title"], plot["points"][-1]["text"]) == ("Your puzzle rating", str(now))
    weakest = {"theme": "Odd and even threats", "summary": "0 of the last 3 solved"}
    assert view.screen["weakest"] == weakest
    view.send("practiseTheme", theme=weakest["theme"])
    assert (weakest["theme"] in row_of(view).themes, view.snapshot["tab"]) == (True, "solo")


def test_a_set_asks_of_each_row_what_practice_does():
    defences = [row for row in rows().values() if not row.win_in]
    chosen = [*defences[-3:], next(row for row in rows().values() if row.win_in == 6)]
    view = Driver(t4.Puzzles(positions=chosen))
    for row in chosen:
        view.wait()
        assert view.screen["title"].startswith("Win in 6" if row.win_in else "Avoid a quick loss")
        succeed(view)
        view.send("next")
