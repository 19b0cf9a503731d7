"""What the review of a game finds, and when it runs."""

import itertools
import random
import sqlite3
import threading
from contextlib import closing
from dataclasses import replace

import pytest

import tiltfour_widget as t4
from tiltfour_widget.coaching import mistakes
from tiltfour_widget.coaching.mistakes import review_game
from tiltfour_widget.coaching.results import decisive_moves
from tiltfour_widget.engine.engine import default_engine
from tiltfour_widget.engine.limits import Limits
from tiltfour_widget.modes import reviewer
from tiltfour_widget.storage.mistakes import (
    count_unreviewed,
    due_mistakes,
    keep_reviews,
    unreviewed,
)
from tiltfour_widget.support.steps import Delay, finish

from ..conftest import ROOT
from ..helpers.driver import Driver, eventually
from ..helpers.finished_games import DRAW_LOST, LOST_ANYWAY, MISSED, UNBLOCKED, keep, record_of
from ..helpers.platforms import both_schedulers, let_work_run

WORTH = {"loss": -1, "draw": 0, "win": 1}


def review(record):
    return finish(review_game(default_engine(), record, {}))


def puzzles(record):
    return [(t4.Position.parse(each.position).ply, *each[2:]) for each in review(record).mistakes]


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        (UNBLOCKED, [(5, "2", "allowed loss", 1, "1")]),
        (MISSED, [(14, "7", "missed win", 3, "6")]),
        (DRAW_LOST, [(12, "3", "allowed loss", 1, "6")]),
        (LOST_ANYWAY, [(5, "2", "allowed loss", 1, "1L")]),
        (("1474157414", "tilt", "coral"), [(8, "1", "allowed loss", 1, "L4R")]),
        (("1212121", "tilt", "coral"), []),
        (("12121232",), [(5, "2", "allowed loss", 1, "1"), (6, "3", "missed win", 1, "1")]),
        # The winner's too, and only once for a chance that was missed twice.
        (("41414256314", "tilt", "coral"), [(6, "5", "missed win", 1, "4")]),
    ],
)
def test_the_puzzles_of_a_game(game, expected):
    assert puzzles(record_of(*game)) == expected


def careless_game(seed):
    """From a late start, so that the solver can check every move quickly."""
    dice = random.Random(seed)
    start = t4.daily_puzzles(f"2027-03-{seed + 1:02}")[3].position
    game = t4.Game(start=start)
    node = game.root
    while not node.position.outcome:
        node = node.play(dice.choice(node.position.legal_moves))
    return replace(record_of(""), start=str(start), moves=game.moves, ending="draw")


def test_every_count_agrees_with_the_solver_and_every_puzzle_with_the_review():
    for record in [record_of(*DRAW_LOST[:2]), *map(careless_game, range(30))]:
        history = record.history()
        if not history.start.ply:  # its opening would take the solver long
            record = replace(record, start=str(history.positions[10]), moves=record.moves[10:])
            history = record.history()
        values = {each: t4.evaluate_moves(each, threads=1) for each in history.positions[:-1]}
        kept = []
        for position, move in zip(history.positions, history.moves, strict=False):
            worths = {each: WORTH[value.result] for each, value in values[position].items()}
            if len({*worths.values()}) > 1:
                kept.append(worths[move] == max(worths.values()))
        found = review(record)
        assert (found.decisive, found.found) == (len(kept), sum(kept))
        assert len(found.mistakes) <= 3
        rows = zip(
            history.positions, t4.review(t4.Game(history.moves, history.start), 0, 1), strict=False
        )
        blunders = {(str(each), row.move, row.blunder) for each, row in rows if row.blunder}
        assert {each[1:4] for each in found.mistakes} <= blunders
        assert bool(found.mistakes) == bool(blunders)


def test_a_move_that_is_not_proved_is_not_counted():
    position = t4.Position.from_moves("1LR7")
    engine = default_engine().separate(table_megabytes=4)
    glance = Limits(threads=1, nodes=100, book=False)
    assert finish(mistakes.prospect(engine, position, glance)) == (-1, 1)
    assert finish(mistakes.decide(engine, position, t4.Move("1"))) is None


def test_a_review_that_is_stopped_goes_on_where_it_was(monkeypatch):
    record, known, asked = record_of(*MISSED), {}, []
    whole = review(record)
    steps = review_game(default_engine(), record, known)
    while len(known) < 2:
        next(steps)
    steps.close()
    left = 9 - len(known)
    decide = mistakes.decide
    monkeypatch.setattr(mistakes, "decide", lambda *given: asked.append(given) or decide(*given))
    assert finish(review_game(default_engine(), record, known)) == whole
    assert len(asked) == left


def test_a_second_review_of_a_game_stores_nothing(home):
    library, first = keep(home, record := record_of(*UNBLOCKED)), review(record)
    other = review(record_of(*MISSED, id=record.id))
    keep_reviews(library, [first])
    keep_reviews(keep(home), [other])
    assert library.query("SELECT decisive, found FROM reviews") == [first[1:3]]
    assert library.query("SELECT kind FROM mistakes") == [("allowed loss",)]


def test_a_game_that_an_earlier_release_reviewed_gains_puzzles_and_keeps_its_own(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "progress.sqlite3")) as database:
        database.executescript((ROOT / "tests/stored/progress-4.sql").read_text())
        lost = "UPDATE games SET moves = '4L45325425641474' WHERE ending = 'gold'; "
        database.executescript(f"{lost} UPDATE mistakes SET kind = 'lost draw'")
    library = keep(home)
    (old,) = due_mistakes(library, 2_000_000_000, 9)
    assert (old.kind, old.is_sound, len(decisive_moves(library))) == ("allowed loss", True, 1)
    keep_reviews(library, [*map(review, unreviewed(library, 9))])
    first, *new = due_mistakes(library, 2_000_000_000, 9)
    assert (first, [each.length for each in new], count_unreviewed(library)) == (old, [1, 5], 0)


@pytest.fixture
def no_wait(monkeypatch):
    monkeypatch.setattr(reviewer, "QUIET_SECONDS", 0)
    default_engine().load()


def reviewed(library):
    return [game for (game,) in library.query("SELECT game FROM reviews ORDER BY rowid")]


def attached(widget):
    view = Driver(widget)
    view.send("attach", view="a")
    return view


@both_schedulers
@pytest.mark.usefixtures("no_wait")
class TestInTheBackground:
    def test_it_takes_finished_played_games_newest_first_and_unseen(self, home):
        library = keep(
            home,
            record_of(*UNBLOCKED, id="old"),
            record_of(*LOST_ANYWAY, day=3, id="new", kind="online"),
            replace(record_of(*UNBLOCKED, day=2, id="damaged"), moves="1111111111"),
            record_of("1212", id="unfinished"),
            record_of(*UNBLOCKED, is_deleted=True),
            record_of(*UNBLOCKED, kind="imported"),
        )
        view, sent = Driver(t4.Play(None)), []
        let_work_run(0.05)
        assert reviewed(library) == []  # it has no view
        with view.widget._session.lock:
            view.send("attach", view="a")
            view.widget.send_state = lambda *given, **named: sent.append(given)
        assert not view.widget.snapshot["pending"]
        eventually(lambda: not count_unreviewed(library))
        assert (reviewed(library), sent) == (["new", "damaged", "old"], [])

    def test_a_game_is_reviewed_when_it_ends(self, home):
        view, library = attached(t4.Play(None)), keep(home)
        let_work_run(0.02)
        view.play(UNBLOCKED[0])
        eventually(lambda: reviewed(library))
        assert library.query("SELECT decisive, found FROM reviews") == [(4, 2)]

    def test_it_gives_way_to_a_search_and_stops_with_the_view(self, home, monkeypatch):
        running, may_reply = [], threading.Event()

        def endless(*_):
            running.append(1)
            try:
                yield from itertools.repeat(Delay(0.001))
            finally:
                running.pop()

        def solve(*given):
            while not may_reply.is_set():
                yield Delay(0.001)
            return (yield from usual(*given))

        keep(home, record_of(*UNBLOCKED))
        monkeypatch.setattr(reviewer, "review_game", endless)
        view = attached(t4.Play(None))
        usual = type(default_engine()).solve
        monkeypatch.setattr(type(default_engine()), "solve", solve)
        for stop, go_on in [
            (lambda: view.send("hint"), may_reply.set),
            (lambda: view.send("detach", view="a"), lambda: view.send("attach", view="a")),
            (view.widget.close, lambda: None),
        ]:
            eventually(lambda: running)
            stop()
            eventually(lambda: not running)
            let_work_run(0.02)
            assert not running
            go_on()

    def test_a_fault_is_told_once_and_tried_again_on_request(self, home, monkeypatch, caplog):
        keep(home, record_of(*UNBLOCKED))
        view = attached(t4.Puzzles())
        with monkeypatch.context() as patch, view.widget._session.lock:
            patch.setattr(reviewer.Reviewer, "_review", lambda *_: 1 / 0)
            view.send("showMistakes")
        view.wait()
        assert view.screen["deck"]["outlook"] == "1 game could not be reviewed (ZeroDivisionError)."
        assert len(caplog.records) == 1
        view.send("today")
        view.send("showMistakes")
        view.wait()
        assert view.screen["deck"]["heading"] == "1 due now"
