"""Openings, and what a contest says about itself."""

import html
import re
import time

import pandas as pd
import pytest

import tiltfour_widget as t4

from ..helpers.bots import anything, first


def match(*arguments, **options):
    return t4.match(*arguments, **options, progress=False)


@pytest.mark.parametrize(("variant", "plies"), [("tilt", {4, 5, 6}), ("classic", {4})])
def test_balanced_openings_are_distinct_proved_draws(variant, plies):
    quits = lambda _: None  # noqa: E731
    rows = match(quits, quits, 60, seed=1, variant=variant, openings="balanced").openings
    positions = {t4.Position.from_moves(row.opening, variant) for row in rows}
    assert (len(positions), {len(row.opening) for row in rows}) == (30, plies)
    assert {row.best_play for row in rows} == {"draw"}
    assert {t4.solve(each, progress=False).result for each in positions} == {"draw"}


def test_a_list_of_openings_is_played_in_order_and_what_is_left_over_is_said():
    openings = ["4, left", t4.Game("44"), ""]
    result = match(first, anything, 8, openings=openings)
    assert [row[:2] for row in result.openings] == [("4L", 4), ("44", 2), ("", 2)]
    assert "unused" not in repr(result)
    assert "2 openings of the list went unused" in repr(match(first, first, 2, openings=openings))


@pytest.mark.parametrize(
    ("openings", "cause"),
    [
        ("4453", "'random', 'balanced' or a list"),
        (None, "'random', 'balanced' or a list"),
        ([], "an empty list"),
        (["44", "49"], r"openings\[1\]"),
        (["1212121"], r"openings\[0\]: the game is over"),
        ([t4.Position.from_moves("4")], "expected moves from the empty tilt board"),
        ([t4.Game("44", t4.Position("classic"))], "the game is classic"),
    ],
)
def test_bad_openings_are_named(openings, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        match(first, first, openings=openings)


@pytest.mark.parametrize(("games", "is_trusted"), [(2, False), (4, False), (6, True)])
def test_intervals_are_shown_only_from_enough_openings(games, is_trusted):
    result = t4.tournament([first, anything, "robo"], games, progress=False)
    for shown in repr(result), result._repr_html_():
        assert ("score_low" in shown, "Too few openings" not in shown) == (is_trusted, is_trusted)


def test_an_odd_number_of_games_is_remarked_on():
    assert ["is odd" in repr(match(first, first, games)) for games in (2, 3)] == [False, True]


def test_the_games_that_an_opening_lost_for_the_solver_are_counted():
    result = t4.tournament({"best": "perfect", "one": lambda _: 1}, 2, openings=["121212"])
    assert result.openings == [("121212", 2, "coral")]
    assert "left best a lost position in 1 of its 2 games, and it lost 1 of those" in repr(result)
    assert not result.flags


def test_the_crosstable_and_the_times():
    def dawdles(position):
        time.sleep(0.002)
        return first(position)

    result = t4.tournament([anything, "cat", dawdles], 4, seed=1, progress=False)
    table = result.crosstable
    assert list(table) == [row.player for row in result.standings]
    for (a, b), each in result.matches.items():
        assert table[a][b] == each.wins + each.draws / 2
    assert pd.DataFrame.from_dict(table, orient="index").sum().sum() == 12
    times = {row.player: row for row in result.times}
    moves = sum(row.plies - len(row.opening) for row in result.records)
    assert sum(row.moves for row in times.values()) == moves
    assert 0.002 <= times["dawdles"].mean_seconds <= times["dawdles"].longest_seconds


def test_an_entry_that_cannot_play_has_a_row_that_says_why(tmp_path):
    (tmp_path / "bots/zoe").mkdir(parents=True)
    entries = t4.load_bots(tmp_path / "bots")
    why = f"not loaded: {entries['zoe'].error}"
    for rivals in {"a": "random", "b": "random"}, {"a": "random"}:
        result = t4.tournament(entries | rivals, 2, progress=False)
        assert re.search(rf"^ +zoe .* {re.escape(why)}$", repr(result), re.M)
        for page in result._repr_html_(), result.to_site(tmp_path / "site").read_text("utf-8"):
            assert any(">zoe<" in row and html.escape(why) in row for row in page.split("<tr>")[1:])
            assert ("No game was played" in page) == (len(rivals) == 1)


def test_a_site_replaces_an_earlier_one_and_nothing_else(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    match(first, anything, 4).to_site(tmp_path)
    result = match(first, anything, 2)
    assert result.to_site(tmp_path) == tmp_path / "index.html"
    assert sorted(path.name for path in (tmp_path / "games").iterdir()) == ["0.html", "1.html"]
    assert [*map(str, t4.Game.load_all(tmp_path / "games.t4"))] == [*map(str, result.games)]
    assert (tmp_path / "notes.txt").read_text() == "mine"
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(ValueError, match="is left as it is"):
        result.to_site(tmp_path)
