"""The shipped puzzles, against the solver and the coach."""

import pickle
import random
from collections import Counter

import pytest

import tiltfour_widget as t4
from tiltfour_widget.cli.commands import main
from tiltfour_widget.coaching.rated_puzzles import PATH, THEMES
from tiltfour_widget.puzzles.puzzle import pool_days
from tiltfour_widget.storage.cards import card_name

from ..helpers.depth import values_to


def check(row):
    if row.win_in:
        plies = 2 * row.win_in - 1
        wins = {move: each.wins_within for move, each in values_to(row.position, plies).items()}
        in_time = {move: within for move, within in wins.items() if within and within <= plies}
        assert in_time == dict.fromkeys(row.solutions, plies), row
    else:
        lost = {move: each.loses_within for move, each in values_to(row.position, 10).items()}
        assert row.solutions == tuple(move for move in lost if (lost[move] or 99) > 10), row
        assert t4.solve(row.position.play(*row.solutions), 5).result in ("loss", "draw"), row


def test_there_are_enough_of_every_kind_and_none_twice():
    rows = t4.rated_puzzles()
    kinds = Counter((row.position.variant, row.win_in) for row in rows)
    assert (len(rows) >= 5000, PATH.stat().st_size < 300_000) == (True, True)
    assert (len(kinds), min(kinds.values()) >= 100) == (18, True)
    themes = Counter(theme for row in rows for theme in row.themes)
    assert (themes.keys(), min(themes.values()) >= 30) == ({*THEMES}, True)
    assert all(row.themes for row in rows)
    assert [row.rating for row in rows] == sorted(row.rating for row in rows)
    names = {card_name(row.position) for row in rows}
    daily = (t4.Position.from_moves([*game[:-1]]) for day in pool_days() for game in day.split())
    assert (len(names), names & {*map(card_name, daily)}) == (len(rows), set())


def test_a_sample_is_right():
    for row in random.Random(0).sample(t4.rated_puzzles(), 60):
        check(row)


def test_a_theme_is_found_as_people_type_it_or_the_choices_are_named():
    rows = t4.rated_puzzles(" double  Threat")
    assert rows == [row for row in t4.rated_puzzles() if "A double threat" in row.themes]
    row = next(row for row in rows if row.win_in == 2)
    assert "A double threat" in t4.explain(row.position, row.solutions[0]).ideas
    assert pickle.loads(pickle.dumps(rows[:3])) == rows[:3]
    assert f"{len(rows) - 10:,} more rows" in repr(rows)
    for wrong in "fork", 3:
        with pytest.raises(ValueError, match="choose from 'Four in a row'"):
            t4.rated_puzzles(wrong)


@pytest.mark.slow
def test_the_command_mines_right_puzzles(tmp_path, monkeypatch):
    from tiltfour_widget.coaching import rated_puzzles

    assert main(["rated-puzzles", str(tmp_path / "mined.txt"), "--count", "20"]) == 0
    monkeypatch.setattr(rated_puzzles, "PATH", tmp_path / "mined.txt")
    monkeypatch.setattr(rated_puzzles, "entries", rated_puzzles.entries.__wrapped__)
    rows = t4.rated_puzzles()
    assert len(rows) == 27
    for row in rows:
        check(row)
