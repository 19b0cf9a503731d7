"""The progress view, and the person's own results on the analysis board."""

import random
from collections import Counter

import pytest

import tiltfour_widget as t4
from tiltfour_widget.coaching.results import results_from
from tiltfour_widget.rules.history import History
from tiltfour_widget.storage.record import Record
from tiltfour_widget.storage.store import Store
from tiltfour_widget.support.steps import finish

from ...helpers.driver import Driver, eventually
from .test_keeping_games import CORAL_WINS, left_after

CORAL, GOLD = t4.Color


@pytest.fixture
def library(home):
    return Store(home).library


def played(moves, opponent="owl", side=CORAL, day=1, start=None, **more):
    record = Record(kind="computer", began=f"2027-01-{day:02}T00:00:00+00:00", **more)
    return record.against(opponent, side).with_line(History.of(start or t4.Position(), moves))


def progress():
    view = Driver(t4.Play(None))
    view.send("showProgress")
    return view.screen


def test_progress_plots_the_recent_share_against_each_opponent(library):
    assert (progress()["opponents"], progress()["decisive"]["points"]) == ([], [])
    losses = [played(CORAL_WINS, side=GOLD, day=day) for day in range(1, 4)]
    wins = [played(CORAL_WINS, day=day, help="hint" * (day == 4)) for day in range(4, 15)]
    uncounted = [played("44"), played(CORAL_WINS, is_deleted=True)]
    library.add(
        [*wins, *losses, *uncounted, played(CORAL_WINS, "custom:<b>"), played(CORAL_WINS, "robo")]
    )
    robo, owl, bot = progress()["opponents"]
    assert [each["title"] for each in (robo, owl, bot)] == ["Rookie Robo", "Grandmaster Owl", "<b>"]
    assert owl["summary"] == "11 won, 0 drawn, 3 lost. Help in 1 of 14 games"
    percents = [0, 0, 0, 25, 40, 50, 57, 62, 67, 70, 80, 90, 100, 100]
    assert [point["percent"] for point in owl["points"]] == percents
    assert owl["points"][-1]["date"].startswith("2027-01-14")


def test_a_long_record_has_few_points_and_each_game_counts(library):
    library.add(played(CORAL_WINS, side=GOLD if number < 500 else CORAL) for number in range(1000))
    (owl,) = progress()["opponents"]
    assert [point["percent"] for point in owl["points"]] == [0] * 20 + [100] * 20


def test_decisive_moves_are_pooled_over_the_reviewed_games(library):
    games = [played(CORAL_WINS, day=day) for day in (1, 2, 3)]
    library.add(games)
    rows = [
        (game.id, *counts) for game, counts in zip(games, [(4, 1), (0, 0), (6, 6)], strict=True)
    ]
    insert = "INSERT INTO reviews (game, decisive, found) VALUES (?, ?, ?)"
    library.write(lambda database: database.executemany(insert, rows))
    decisive = progress()["decisive"]
    assert decisive["summary"] == "7 of 10 right, in 2 games"
    assert [point["percent"] for point in decisive["points"]] == [25, 70]


def test_results_from_a_position_agree_with_replaying_every_game(library):
    dice, expected, records = random.Random(0), {}, []
    for _ in range(150):
        history = History.of(t4.Position.from_moves(dice.choice(["", "", "12", "1L"])))
        while not (position := history.position).outcome:
            near = [move for move in position.legal_moves if move in "123LR"]
            history = history.play(dice.choice(near or position.legal_moves))
        records.append(played(history.moves, side=dice.choice([CORAL, GOLD]), start=history.start))
        for position in history.positions:
            expected.setdefault(position, []).append((records[-1].side, records[-1].ending))
    library.add(records)
    asked = [position for position, games in expected.items() if len(games) > 1]
    for position in asked + dice.sample([*expected], 50):
        assert finish(results_from(library, position)) == Counter(expected[position])
    assert len(asked) > 50


def test_the_analysis_board_shows_results_by_any_order_of_moves(library):
    board = Driver(t4.Analysis("3212"))
    assert board.screen["ownResults"] is None
    library.add([played("123212171"), played("32125272"), played("321212171", side=GOLD)])
    left_after("12324252")
    board.send("refresh")
    words = "1 won, 1 lost as Coral; 1 lost as Gold; 1 to Gold at one device"
    eventually(lambda: board.screen["ownResults"] == f"Your games from here: {words}.")
    board.send("move", move="6")
    eventually(lambda: board.screen["ownResults"] == "Your games from here: none.")
    board.widget.close()
